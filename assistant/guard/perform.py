"""Every action on a page runs through here: act, ask about what would change something, and let the page go on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from playwright.async_api import Frame

from assistant.approval.gate import Fate, Permit, Stopped
from assistant.approval.intent import Intent, Target
from assistant.approval.stakes import goes_on_to_pay
from assistant.browser.changes import Changes
from assistant.browser.element import Element, GoneError
from assistant.browser.script import call
from assistant.browser.tab import Tab
from assistant.errors import DeclinedError, StepError
from assistant.events import Notice
from assistant.guard.asking import Asking
from assistant.guard.attempts import Acting, Action, Try
from assistant.guard.drafts import allow_drafts, release_covered_drafts, waits_for_drafts
from assistant.guard.permits import seek_permit
from assistant.guard.personal_questions import refuse_guess
from assistant.guard.scene import scene_of
from assistant.guard.standing import is_allowed_unasked
from assistant.task.task import Task
from assistant.text import listed


async def inspect(element: Element) -> Target:
    """Read this before acting, as the action may remove the control."""
    raw = None if element.frame.is_detached() else await call(element.frame, "inspect", element.id)
    if not raw:
        raise element.gone()
    return Target.from_page(raw)


async def perform(
    task: Task,
    frame: Frame | None,
    intent: Intent,
    action: Action,
    *,
    again: Action | None = None,
    permit: Permit | None = None,
    prompt_reply: str | None = None,
    is_needless: Callable[[Stopped], bool] = lambda _: False,
    lacks_options: Callable[[], bool] = lambda: False,
) -> Changes:
    """Do `action` in `frame` under the gate, and return what changed. Without a frame, it replaces the page.

    What the action causes waits while the user decides. Only what cannot wait, such as a worker's request, needs the
    action repeated after a yes, as `again` if given. A request that `is_needless` for the action is not asked about.
    If the action `lacks_options` after a try, what was stopped in the background was their look-up.
    """
    tab, gate = await task.tab(), task.browser.gate
    _check_guarded(tab, frame)
    await refuse_guess(task, intent)
    gate.is_allowed = partial(is_allowed_unasked, task, tab)
    if frame and intent.gesture in ("click", "choose"):
        await _leave_typed_field(task, tab, frame, intent)
    await _clear_late_requests(task, tab, is_leaving=not frame)

    before = (tab.latest or await tab.snapshot()) if frame else None
    intent = replace(intent, by_user=not task.authority.is_delegated)
    if frame and before:
        intent = replace(intent, scene=scene_of(before, intent.target))
        has_unsent = bool(gate.unsent(tab.family))
        if not permit and (intent.commits(has_unsent=has_unsent) or goes_on_to_pay(intent)):
            async with tab.overlay.pointing_at(frame, intent.target.id if intent.target else None):
                permit = await seek_permit(task, tab, frame, intent)
    if frame and permit:
        await release_covered_drafts(task, tab, permit)
    if again and intent.target and intent.target.id in gate.page(tab.family).unsaved:
        action = again  # The control still shows the change that was declined.

    await task.browser.guard_workers()
    acting = Acting(task, tab, frame, intent, permit, prompt_reply, is_needless)
    first = await _try_unblocked(acting, action)
    return await Asking(acting, before, again or action, lacks_options).see_through(first)


async def send_late_requests(task: Task) -> Changes | None:
    """Ask about the changes that the page has tried to make since its last action was over, if there are any."""
    tab, gate = task.browser.current, task.browser.gate
    if not tab:
        return None
    page = gate.page(tab.family)
    intent = page.intent
    if not intent or not gate.waiting_in(page, Fate.DUE):
        return None
    before = await tab.snapshot()
    acting = Acting(task, tab, tab.page.main_frame, intent)
    return await Asking(acting, before).see_through(Try(stopped=_take_late(task, tab)))


def _take_late(task: Task, tab: Tab) -> list[Stopped]:
    gate = task.browser.gate
    late = gate.waiting_in(gate.page(tab.family), Fate.DUE)
    gate.take_up(late)
    return late


def _check_guarded(tab: Tab, frame: Frame | None) -> None:
    if frame and frame.page is not tab.page:
        raise StepError("That control is in another tab.", "Switch to it first.")
    if frame and not tab.guarded:
        raise StepError(
            "This page was open before the assistant attached, so what it sends cannot be stopped.",
            "Say “reload” first.",
        )


async def _try_unblocked(acting: Acting, action: Action) -> Try:
    """A page that is saving a draft may cover or ignore its controls until it has."""
    task, tab = acting.task, acting.tab
    may_be_blocked = acting.frame and acting.intent.gesture in ("click", "enter") and waits_for_drafts(task, tab)
    if not may_be_blocked or acting.permit:
        return await acting.attempt(action)
    try:
        done = await acting.attempt(action)
        if done.needs_review or str(done.changes):
            return done
    except GoneError:
        raise
    except StepError:
        pass
    await allow_drafts(task, tab)
    put_off = _take_late(task, tab)
    if put_off:
        return Try(stopped=put_off)
    return await acting.attempt(action)


async def _clear_late_requests(task: Task, tab: Tab, *, is_leaving: bool) -> None:
    """What an earlier task left waiting is not this task's business, so a no to it does not end this one."""
    gate = task.browser.gate
    if gate.has_acted:
        changes = await send_late_requests(task)
    elif is_leaving:
        late = _take_late(task, tab)
        sites = sorted({stop.request.site for stop in late})
        if sites:
            task.emit(Notice(message=f"The page was waiting to send a change to {listed(sites)}. It was not sent."))
        for stop in late:
            stop.refuse()
        return
    else:
        try:
            changes = await send_late_requests(task)
        except DeclinedError:
            return
    if changes:
        task.emit(Notice(message=str(changes)))


async def _leave_typed_field(task: Task, tab: Tab, frame: Frame, intent: Intent) -> None:
    """What a page sends when a field loses focus belongs to the filling, not to the click that follows."""
    gate = task.browser.gate
    typed = {entry.element for entry in gate.unsent(tab.family) if entry.marks}
    if typed and intent.target and intent.target.role not in ("option", "clickable", "menuitem"):
        focused = await call(frame, "focused")
        if focused and focused in typed and focused != intent.target.id:
            page = gate.page(tab.family)
            typing = page.intent if page.intent and page.is_typed_into else Intent("Leave the field", "type")
            await perform(task, frame, typing, partial(Element(frame, focused, "The field").call, "blur"))
