"""What an "Always allow" covers: a kind of request on one site, with the kinds of field that it was given for."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from assistant.approval.effects import stakes_of_request
from assistant.approval.gate import Entry, Stopped
from assistant.approval.intent import Intent
from assistant.approval.outgoing import Outgoing, as_words
from assistant.approval.sites import site_of
from assistant.approval.stakes import stakes_for
from assistant.browser.tab import Tab
from assistant.errors import StoreError
from assistant.guard.batch import batch_of
from assistant.store.permissions import Permissions, Scope
from assistant.task.task import Task
from assistant.text import clipped, folded

DRAFTS = Scope("drafts and suggestions")
_WRAPPERS = ("variables", "input", "params")


def scopes_of(
    task: Task, tab: Tab, intent: Intent, stopped: Sequence[Stopped], entries: Sequence[Entry]
) -> list[Scope]:
    """Before an action no request exists, so it goes by the form's address and the button."""
    labels = [entry.label for entry in entries]
    if stopped:
        return [_scope(task, stop.request.shape, [*_field_names(stop.request), *labels]) for stop in stopped]
    target = intent.target
    if target and target.href:
        request = Outgoing(target.href, "GET", "page")
    elif target and target.form and target.form.real:
        request = Outgoing(target.form.action, target.form.method, "page")
        labels += [field.label for field in target.form.fields if field.value and field.shown]
    else:
        request = Outgoing(tab.page.url, "GET", "page")
    return [_scope(task, f"{request.shape} by “{folded(intent.button)}”", labels)]


def is_allowed_unasked(task: Task, tab: Tab, stop: Stopped) -> bool:
    """For the gate: drafts, and requests that hold none of the user's values. The rest go through a review's record."""
    page, request = stop.page, stop.request
    if not (page and page.is_driven and page.intent) or stakes_of_request(request) != "send":
        return False
    entries = {*stop.carried, *task.browser.gate.entries_in(request, tab.family)}
    is_draft = page.is_typed_into and stop.is_own and not (request.kind == "page" and request.tab)
    is_plain = all(_may_be_drafted(task, entry, request.site) for entry in entries)
    if is_draft and is_plain and (page.takes_drafts or _stands(task, page.site, DRAFTS)):
        return True
    if entries or not stop.changes or request.kind == "page" or batch_of(task):
        return False
    scope = _scope(task, request.shape, _field_names(request))
    is_ordinary = page.keeps_by_itself(request) or stakes_for(page.intent, [request]) == "send"
    return is_ordinary and _stands(task, page.site, scope)


def _may_be_drafted(task: Task, entry: Entry, site: str) -> bool:
    is_sensitive = entry.secret or task.parts.masker.mask(entry.text) != entry.text
    return site_of(entry.address) in (site, "") and not is_sensitive


def _stands(task: Task, site: str, scope: Scope) -> bool:
    with suppress(StoreError):  # The review that follows will report it.
        return task.authority.has_permissions and Permissions(task.parts.database).allows(site, scope)
    return False


def _scope(task: Task, request: str, fields: Iterable[str]) -> Scope:
    """A permission is stored, and a page may put anything into an address or a field's name."""
    names = {clipped(as_words(task.parts.masked(name)), 40) for name in fields}
    return Scope(task.parts.masked(request), tuple(sorted(names - {""})))


def _field_names(request: Outgoing) -> list[str]:
    """Only the outermost: what is nested in them varies with the data."""
    paths = (name.replace("[", ".").split(".") for name, _ in request.fields)
    return [next((part for part in path if part not in _WRAPPERS), "") for path in paths]
