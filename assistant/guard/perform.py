"""Every action on a page runs through here: ask if it commits, act, and ask if the wire stopped something."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame

from assistant.approval.gate import Gate, Permit, Stopped
from assistant.approval.intent import Intent, Target
from assistant.approval.sites import site_of
from assistant.approval.wording import mentions
from assistant.browser.changes import Changes
from assistant.browser.element import Element
from assistant.browser.script import call
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.guard.after_sending import Sending, learn_from_submission
from assistant.guard.permits import refill, seek_lookup_permit, seek_permit, would_pay
from assistant.guard.personal_questions import refuse_guess
from assistant.guard.proof import check_sent
from assistant.task.task import Task
from assistant.text import listed

Action = Callable[[], Awaitable[object]]
_MOST_REVIEWS = 3
DROPPED = "Background requests that carried your details"


async def inspect(element: Element) -> Target:
    """Read this before acting: a page cannot be asked anything while its navigation is held."""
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

    A stopped request is never held while the user decides. After a yes the action is repeated, as `again` if given.
    A request that `is_needless` for the action is dropped without a question.
    If the action `lacks_options` after a try, what was stopped in the background was their look-up.
    """
    tab, gate = await task.tab(), task.browser.gate
    if frame and frame.page is not tab.page:
        raise StepError("That control is in another tab.", "Switch to it first.")
    if frame and not tab.guarded:
        raise StepError(
            "This page was open before the assistant attached, so what it sends cannot be stopped.",
            "Say “reload” first.",
        )
    await refuse_guess(task, intent)
    if frame and intent.gesture in ("click", "choose"):
        await _leave_typed_field(task, tab, frame, intent)
    if (
        frame
        and not permit
        and (intent.commits(has_unsent=bool(gate.unsent(tab.family))) or await would_pay(tab, intent))
    ):
        async with tab.overlay.pointing_at(frame, intent.target.id if intent.target else None):
            permit = await seek_permit(task, tab, frame, intent)

    await task.browser.guard_workers()
    may_finish = frame and intent.gesture in ("click", "enter")
    sending = Sending(tab.site, tab.latest or await tab.snapshot()) if may_finish else None
    for reviews in range(_MOST_REVIEWS + 1):
        attempt = partial(
            _attempt, gate, tab, frame, intent, action, permit, prompt_reply, is_needless, repeated=reviews > 0
        )
        changes, stopped = await (_on_record(task, intent, permit, attempt) if permit else attempt())
        if changes.closed or not (stopped or changes.unconfirmed is not None):
            break
        if reviews == _MOST_REVIEWS:
            raise StepError("The page keeps trying to send more than was approved.", "Finish this one by hand.")
        if changes.opened and not changes.opened.site:
            await changes.opened.page.close()  # It was opened for the answer to the stopped request.
        if changes.arrived and changes.new_document and stopped:
            frame, intent, action = None, Intent(intent.action, "move"), _resume(tab, stopped[0])
        elif again:
            action = again
        if changes.unconfirmed is not None:
            intent = replace(
                intent, action=f"{intent.action}, and say yes to “{changes.unconfirmed}”", question=changes.unconfirmed
            )
        here = frame if frame and not frame.is_detached() else tab.page.main_frame
        await refill(task, tab, here)
        if intent.target and intent.sends:  # Many pages lock their button until an answer comes, and none will.
            await call(here, "unlock", intent.target.id)
        in_background = not intent.question and all(stop.request.kind != "page" for stop in stopped)
        if not permit and intent.target and in_background and lacks_options():
            what = f"“{intent.target.name}”" if intent.target.name else "its options"
            permit = await seek_lookup_permit(task, tab, here, what, stopped)
        else:
            permit = await seek_permit(task, tab, here, intent, stopped, earlier=permit)

    if changes.opened and not changes.opened.page.is_closed():
        await task.browser.switch_to(changes.opened)
    if permit:
        await check_sent(frame, intent, permit, changes, was_stopped=reviews > 0 and not intent.question)
    if changes.failures:
        raise StepError(f"{intent.action} failed. {changes}")
    if permit and permit.used and intent.sends and not (permit.only_looks_up or intent.searches):
        if sending:
            await sending.note_answer(task, intent, changes)
        await learn_from_submission(task)
    return changes


async def _on_record(
    task: Task, intent: Intent, permit: Permit, attempt: Callable[[], Awaitable[tuple[Changes, list[Stopped]]]]
) -> tuple[Changes, list[Stopped]]:
    """Until the site has answered, what was approved counts as perhaps sent."""
    action = task.means.masker.mask(task.means.placeholders.scrub(intent.action))
    parcel = await task.outbox.sending(action, permit.sites)
    try:
        changes, stopped = await attempt()
    except StepError:
        parcel.seems_unsent = not permit.used
        raise
    if not (permit.used or stopped or changes.arrived or changes.failures):
        parcel.seems_unsent = True
    elif changes.errors or not changes.failures:
        # The gate does not count a link that commits, since it carries nothing.
        await task.outbox.answered(parcel, permit.reached or (() if stopped else permit.sites))
    return changes, stopped


async def _attempt(
    gate: Gate,
    tab: Tab,
    frame: Frame | None,
    intent: Intent,
    action: Action,
    permit: Permit | None,
    prompt_reply: str | None,
    is_needless: Callable[[Stopped], bool],
    *,
    repeated: bool,
) -> tuple[Changes, list[Stopped]]:
    """Act once. Returns the changes, and the stopped requests that are worth a question."""
    background = {stop.request.endpoint for stop in gate.dropped}
    site = tab.site
    with gate.acting(tab.family, intent, permit) as attempt:
        watching = tab.watching(
            frame,
            approved=bool(permit),
            confirms=bool(permit and not permit.only_looks_up),
            prompt_reply=prompt_reply,
            typing=intent.gesture == "type",
        )
        try:
            async with tab.overlay.aside(), watching as changes:
                if frame:
                    await tab.overlay.outline(frame, intent.target.id if intent.target else None)
                try:
                    await action()
                except PlaywrightError as error:
                    if "ABORTED" not in error.message.upper() and "interrupted by another" not in error.message:
                        raise
        except StepError as error:
            if repeated:
                raise StepError(
                    f"You approved, but the action cannot be repeated, so nothing was sent. {error.problem}",
                    "Reload the page and fill it in again.",
                ) from error
            raise
    needed = [stop for stop in attempt.stopped if not is_needless(stop)]
    wanted = _worth_asking(needed, site, intent, changes, permit, background)
    dropped = [stop for stop in attempt.stopped if stop not in wanted]
    gate.dropped.extend(dropped)
    changes.notes += notes_on(dropped)
    return changes, wanted


def notes_on(dropped: Iterable[Stopped]) -> list[str]:
    sites = sorted({stop.request.site for stop in dropped if stop.carried})
    return [f"{DROPPED} to {listed(sites)} were dropped."] if sites else []


def _worth_asking(
    stopped: Sequence[Stopped], site: str, intent: Intent, changes: Changes, permit: Permit | None, background: set[str]
) -> list[Stopped]:
    """Tell the submission that an action caused from the trackers and autosaves around it."""
    form = intent.target.form if intent.target else None
    own_sites = {site, site_of(form.action) if form else site, site_of(intent.target.origin) if intent.target else site}
    sent = permit is not None and permit.used and not permit.only_looks_up
    navigations = [
        stop
        for stop in stopped
        if stop.request.kind == "page"
        and (stop.request.tab or (intent.sends and (stop.carried or stop.request.site in own_sites)))
        # After a submission has gone, repeating the action for anything but its redirect would send it twice.
        and (not sent or stop.request.redirected_from or changes.new_document)
    ]
    if navigations or sent or changes.new_document or not intent.sends:
        return navigations
    moves_on = mentions(intent.button, "onward", "closing")
    caused = [
        stop
        for stop in stopped
        if stop.carried and (stop.request.endpoint not in background or (moves_on and stop.request.site in own_sites))
    ]
    return [stop for stop in caused if stop.request.kind == "data" or stop.request.site in own_sites] or caused


def _resume(tab: Tab, stop: Stopped) -> Action:
    """The action led to a page which then tried to send something, so it is that page which must try again."""

    async def resume() -> None:
        if stop.request.method == "GET":
            await tab.page.goto(stop.request.url, wait_until="commit")
        else:
            await tab.page.goto(tab.page.url.partition("#")[0], wait_until="commit")

    return resume


async def _leave_typed_field(task: Task, tab: Tab, frame: Frame, intent: Intent) -> None:
    """What a page sends when a field loses focus belongs to the filling, not to the click that follows."""
    typed = {entry.element for entry in task.browser.gate.unsent(tab.family) if entry.marks}
    if typed and intent.target and intent.target.role not in ("option", "clickable", "menuitem"):
        focused = await call(frame, "focused")
        if focused and focused in typed and focused != intent.target.id:
            field = Element(frame, focused, "The field")
            await perform(task, frame, Intent("Leave the field", "type"), lambda: field.call("blur"))
