"""Putting a submission before the user, and turning their yes into a permit."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Frame

from assistant.approval.gate import Entry, Permit, Stopped
from assistant.approval.intent import Intent
from assistant.approval.sites import site_of
from assistant.approval.sources import Origin, Source
from assistant.approval.wording import mentions
from assistant.browser.element import Element, GoneError, is_same_value
from assistant.browser.script import call
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.guard.approvals import Approvals
from assistant.guard.batch import batch_of
from assistant.guard.decisions import decide, declined
from assistant.guard.entering import new_entry, type_entry, watch
from assistant.guard.review import write_review
from assistant.guard.rows import RowReview
from assistant.guard.standing import scopes_of
from assistant.store.permissions import Scope
from assistant.task.choosing import NotFoundError
from assistant.task.task import Task
from assistant.text import listed


async def seek_permit(
    task: Task,
    tab: Tab,
    frame: Frame,
    intent: Intent,
    stopped: Sequence[Stopped] = (),
    earlier: Permit | None = None,
    scopes: Sequence[Scope] = (),
) -> Permit:
    """Ask about an action that is about to be done, or whose requests were `stopped`. No raises `DeclinedError`.

    `scopes` are what an "Always allow" would cover, where that is not just this action.
    """
    if task.authority.only_looks and (intent.question or any(map(_is_a_link, stopped))):
        raise NotFoundError("That link would change something, so I left it alone.")
    if earlier and earlier.only_looks_up:
        earlier = None  # Or the site that was asked for options would be given the whole form.
    entries, on_page = await _entries_at_stake(task, tab, frame, intent, stopped)
    review = await write_review(task, tab, intent, stopped, entries, on_page)
    scopes, promise = scopes or scopes_of(task, tab, intent, stopped, entries), None
    async with tab.unless_lost():  # A review of a page that has gone is withdrawn.
        batch = batch_of(task)
        if batch:
            of_row = RowReview(task, batch, review, intent, entries, tuple(scope.request for scope in scopes))
            decision, promise = await of_row.settle(stopped, earlier)
        else:
            decision = await decide(task, review, scopes)
    if not decision:
        kept = " The form is still filled in." if on_page else ""
        gone = (
            f"It had reached {listed(sorted(earlier.reached))}, and went no further"
            if earlier and earlier.used
            else "Nothing was sent"
        )
        raise declined(task, review, decision, f"{gone}.{kept}")
    for position, text in decision.edits.items():
        if not (0 <= position < len(entries) and review.values[position].editable):
            raise StepError("That value cannot be edited in the review, so nothing was sent.", "Change it on the page.")
        task.state(Approvals).edited[review.values[position]] = entries[position].source
        entries[position] = await _edit(task, tab, entries[position], text)
    approved = {entry.text for entry in entries}  # A text that was entered twice is listed once.
    entries += [entry for stop in stopped for entry in stop.carried if entry.text in approved]
    earlier = earlier or Permit(frozenset(), frozenset())
    return Permit(
        earlier.sites.union(review.destinations),
        earlier.entries.union(entries),
        review.stakes,
        is_edited=bool(decision.edits),
        promise=promise,
    )


async def seek_lookup_permit(
    task: Task, tab: Tab, frame: Frame, action: str, stopped: Sequence[Stopped], scopes: Sequence[Scope] = ()
) -> Permit:
    """Ask about requests that only fetch options or save a draft. A yes covers what they carry, and not the form."""
    intent = Intent(action, "type")
    if not scopes:
        carried = [entry for stop in stopped for entry in stop.carried]
        own = scopes_of(task, tab, intent, stopped, carried)
        scopes = [replace(scope, request=f"look-up by {scope.request}") for scope in own]
    permit = await seek_permit(task, tab, frame, intent, stopped, scopes=scopes)
    return replace(permit, lookups=frozenset(stop.request.endpoint for stop in stopped))


async def _entries_at_stake(
    task: Task, tab: Tab, frame: Frame, intent: Intent, stopped: Sequence[Stopped]
) -> tuple[list[Entry], set[Entry]]:
    """The entered values that a yes would release, and which of them are still in a field."""
    gate, target = task.browser.gate, intent.target
    unsent = gate.unsent(tab.family)
    carried = dict.fromkeys(e for stop in stopped for e in (*stop.carried, *gate.entries_in(stop.request, tab.family)))
    if stopped and not (carried or _may_hide_values(intent, stopped)):
        # A yes to a switch or to the page's own housekeeping releases nothing that was typed beside it.
        return [entry for entry in unsent if target and entry.element == target.id], set()
    holdings = await call(frame, "holdings", [entry.element or "" for entry in unsent], target and target.id)
    held = dict(zip(unsent, holdings, strict=True))
    on_page = {entry for entry in unsent if held[entry] and held[entry]["value"]}
    sends_a_form = intent.sends and not (target and (target.href or target.in_search))
    if not sends_a_form and not any(stop.request.method == "POST" and stop.request.kind == "page" for stop in stopped):
        # A field's text may have been entered more than once.
        return list({(entry.label, entry.text): entry for entry in carried}.values()), on_page & set(carried)
    own = [entry for entry in unsent if entry.element and not (held[entry] and held[entry]["elsewhere"])]
    places = {field.id: place for place, field in enumerate(target.form.fields)} if target and target.form else {}
    own.sort(key=lambda entry: places.get(entry.element or "", -1))
    # An earlier entry of the same text is carried too, and would only be listed twice.
    texts = {entry.text for entry in own}
    return [*own, *(entry for entry in carried if entry.text not in texts)], on_page


def _may_hide_values(intent: Intent, stopped: Sequence[Stopped]) -> bool:
    """A form's values may go as codes that are not recognised."""
    if mentions(intent.button, "onward", "closing") or (intent.target and intent.target.submits):
        return True
    return any(stop.request.kind == "page" or stop.request.contents.is_opaque for stop in stopped)


async def _edit(task: Task, tab: Tab, entry: Entry, text: str) -> Entry:
    assert entry.element
    element = Element(await tab.frame_of(entry.element) or tab.page.main_frame, entry.element, f"“{entry.label}”")
    edited = new_entry(tab, element, entry.label, text, Source(Origin.EDIT))
    await watch(task, tab, element, [edited])
    await _retype(task, tab, element, edited)
    if not is_same_value(held := await element.call("held"), text):
        raise StepError(f"{element.name} holds “{held}” instead of your edit, so nothing was sent.", "Check the form.")
    return edited


async def refill(task: Task, tab: Tab, frame: Frame) -> None:
    """Many pages clear their form the moment that they send it, even if the request is then stopped."""
    typed = [entry for entry in task.browser.gate.unsent(tab.family) if entry.element and entry.text]
    holdings = await call(frame, "holdings", [entry.element for entry in typed], None)
    for entry, holding in zip(typed, holdings, strict=True):
        if entry.element and holding and not holding["value"] and entry.typed:
            with suppress(GoneError):
                await _retype(task, tab, Element(frame, entry.element, f"“{entry.label}”"), entry)


async def _retype(task: Task, tab: Tab, element: Element, entry: Entry) -> None:
    gate = task.browser.gate
    with gate.acting(tab.family, Intent(f"Type into {element.name}", "type"), inside=site_of(entry.address)) as attempt:
        await type_entry(element, entry)
        await element.call("blur")
    gate.set_aside(attempt.stopped)


def _is_a_link(stop: Stopped) -> bool:
    return stop.request.kind == "page" and stop.request.method == "GET"
