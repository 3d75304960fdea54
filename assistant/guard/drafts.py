"""A site's own drafts and suggestions. They wait until their values are approved, or the page is stuck."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.approval.gate import Fate, Permit, Stopped
from assistant.approval.intent import Intent
from assistant.browser.changes import Changes
from assistant.browser.tab import Tab
from assistant.errors import DeclinedError
from assistant.guard.attempts import Acting
from assistant.guard.permits import seek_lookup_permit
from assistant.guard.standing import DRAFTS
from assistant.task.task import Task


def drafts_in(task: Task, tab: Tab) -> list[Stopped]:
    gate = task.browser.gate
    return gate.waiting_in(gate.page(tab.family), Fate.DRAFT)


def waits_for_drafts(task: Task, tab: Tab) -> bool:
    """Is the page waiting to send something that was typed into it?"""
    return any(stop.carried or task.browser.gate.entries_in(stop.request, tab.family) for stop in drafts_in(task, tab))


async def allow_drafts(task: Task, tab: Tab) -> Changes:
    """Ask whether the site may have what is typed into it, and let its drafts go. No raises `DeclinedError`."""
    drafts = drafts_in(task, tab)
    action = "Let drafts and suggestions have what is typed"
    try:
        permit = await seek_lookup_permit(task, tab, tab.page.main_frame, action, drafts, scopes=[DRAFTS])
    except DeclinedError:
        for stop in drafts:
            stop.refuse()
        raise
    task.browser.gate.page(tab.family).takes_drafts = True
    return await _release(task, tab, action, drafts, permit)


async def release_covered_drafts(task: Task, tab: Tab, permit: Permit) -> None:
    """Do this before an approved action. The site is about to get these values anyway, and may be busy until it has."""
    drafts = [stop for stop in drafts_in(task, tab) if permit.entries and _is_covered(stop, permit)]
    if drafts:
        endpoints = frozenset(stop.request.endpoint for stop in drafts)
        own = replace(permit, lookups=endpoints, requests=[])
        await _release(task, tab, "Let the page save its draft", drafts, own)


def _is_covered(stop: Stopped, permit: Permit) -> bool:
    if stop.request.site not in permit.sites or (permit.only_looks_up and stop.request.endpoint not in permit.lookups):
        return False
    fields = {entry.element for entry in permit.entries}
    return all(e in permit.entries or e.element in fields or stop.request.site in e.known_to for e in stop.carried)


async def _release(task: Task, tab: Tab, action: str, drafts: Sequence[Stopped], permit: Permit) -> Changes:
    gate = task.browser.gate
    gate.take_up(drafts)

    async def let_go() -> None:
        for stop in drafts:
            # One that holds a value which has since been changed is out of date, and was not approved.
            if stop.waiting and not gate.objection(stop.request):
                await stop.waiting.go()
            else:
                stop.refuse()

    # The page may have put off its answer to the last action until now, and that answer is no draft.
    last = gate.page(tab.family).intent or Intent(action, "type")
    done = await Acting(task, tab, tab.page.main_frame, replace(last, action=action), permit).attempt(let_go)
    gate.set_aside(done.stopped, is_late=True)
    return done.changes
