"""Every action on a page runs through here: act, ask about what would change something, and let the page go on."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame

from assistant.approval.gate import Fate, Permit, Stopped
from assistant.approval.intent import Intent, Target
from assistant.approval.stakes import goes_on_to_pay
from assistant.browser.changes import Changes
from assistant.browser.element import Element, GoneError
from assistant.browser.holding import refusals_told
from assistant.browser.script import call
from assistant.browser.settling import settling
from assistant.browser.snapshot import Snapshot
from assistant.browser.tab import Tab
from assistant.errors import DeclinedError, StepError
from assistant.events import Notice
from assistant.guard.after_sending import Sending, learn_from_submission
from assistant.guard.attempts import Acting, Action, Try
from assistant.guard.drafts import allow_drafts, release_covered_drafts, waits_for_drafts
from assistant.guard.permits import refill, seek_lookup_permit, seek_permit
from assistant.guard.personal_questions import refuse_guess
from assistant.guard.proof import check_sent
from assistant.guard.scene import scene_of
from assistant.guard.standing import is_allowed_unasked
from assistant.task.task import Task
from assistant.text import listed

_MOST_REVIEWS = 3
_LOOKS_CHANGED = "The page looks changed all the same. Reload it to see what the site has."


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
    intent = replace(intent, by_user=not task.by_model)
    if frame and before:
        intent = replace(intent, scene=scene_of(before, intent.target))
        if not permit and (intent.commits(has_unsent=bool(gate.unsent(tab.family))) or goes_on_to_pay(intent)):
            async with tab.overlay.pointing_at(frame, intent.target.id if intent.target else None):
                permit = await seek_permit(task, tab, frame, intent)
    if frame and permit:
        await release_covered_drafts(task, tab, permit)
    if again and intent.target and intent.target.id in gate.page(tab.family).unsaved:
        action = again  # The control still shows the change that was declined.

    await task.browser.guard_workers()
    acting = Acting(task, tab, frame, intent, permit, prompt_reply, is_needless)
    first = await _try_unblocked(acting, action)
    return await _Reviewing(acting, before, again or action, lacks_options).see_through(first)


async def send_late_requests(task: Task) -> Changes | None:
    """Ask about the changes that the page has tried to make since its last action was over, if there are any."""
    tab = task.browser.current
    intent = task.browser.gate.page(tab.family).intent if tab else None
    if not (tab and intent and task.browser.gate.waiting_in(task.browser.gate.page(tab.family), Fate.DUE)):
        return None
    before = await tab.snapshot()
    acting = Acting(task, tab, tab.page.main_frame, intent)
    return await _Reviewing(acting, before).see_through(Try(stopped=_take_late(task, tab)))


def _take_late(task: Task, tab: Tab) -> list[Stopped]:
    gate = task.browser.gate
    late = gate.waiting_in(gate.page(tab.family), Fate.DUE)
    gate.take_up(late)
    return late


@dataclass
class _Reviewing:
    """The questions and answers between an action and its end."""

    acting: Acting
    before: Snapshot | None
    repeat: Action | None = None
    lacks_options: Callable[[], bool] = lambda: False

    async def see_through(self, done: Try) -> Changes:
        acting, was_stopped = self.acting, done.needs_review
        sending = Sending(acting.tab.site, self.before) if self.before and acting.intent.sends else None
        for _ in range(_MOST_REVIEWS):
            if done.needs_review:
                done = await self._review(done)
        if done.needs_review:
            done.refuse()
            raise StepError("The page keeps trying to send more than was approved.", "Finish this one by hand.")

        task, intent, permit, changes = acting.task, acting.intent, acting.permit, done.changes
        if changes.opened and not changes.opened.page.is_closed():
            await task.browser.switch_to(changes.opened)
        if permit:
            await check_sent(acting.frame, intent, permit, changes, was_stopped=was_stopped and not intent.question)
        if changes.failures or changes.refusal:
            raise StepError(f"{intent.action} failed. {changes}")
        if permit and permit.used and intent.sends and not (permit.only_looks_up or intent.searches):
            if sending:
                await sending.note_answer(task, intent, changes)
            await learn_from_submission(task)
        return changes

    async def _review(self, done: Try) -> Try:
        try:
            await self._follow(done)
            self.acting.permit = await self._ask(done.stopped)
            if (went := await self._let_go(done)) is not None:
                return went
        except DeclinedError as error:
            raise await self._declined(done, error) from None
        except BaseException:
            done.refuse()
            raise
        done.refuse()
        return await self._repeat()

    async def _follow(self, done: Try) -> None:
        """Bring the intent up to date with what the action has led to."""
        acting, changes, stopped = self.acting, done.changes, done.stopped
        if changes.opened and not changes.opened.site:
            await changes.opened.page.close()  # It was opened for the answer to the stopped request.
        has_left = changes.arrived and changes.new_document
        if stopped and (has_left or (not acting.frame and stopped[0].request.redirected_from)):
            acting.frame = acting.tab.page.main_frame if has_left and stopped[0].waiting else None
            acting.intent = Intent(acting.intent.action, "move")
            self.repeat = partial(_reopen, acting.tab, stopped[0])
        if (question := changes.unconfirmed) is not None:
            action = f"{acting.intent.action}, and say yes to “{question}”"
            acting.intent = replace(acting.intent, action=action, question=question)

    async def _ask(self, stopped: Sequence[Stopped]) -> Permit:
        acting = self.acting
        task, tab, intent = acting.task, acting.tab, acting.intent
        in_background = not intent.question and all(stop.request.kind != "page" for stop in stopped)
        if not acting.permit and intent.target and in_background and self.lacks_options():
            what = f"“{intent.target.name}”" if intent.target.name else "its options"
            return await seek_lookup_permit(task, tab, acting.live_frame, f"Let the form look up {what}", stopped)
        return await seek_permit(task, tab, acting.live_frame, intent, stopped, earlier=acting.permit)

    async def _let_go(self, done: Try) -> Try | None:
        """Let the page go on from where it waits. None if it is the action that must be repeated."""
        acting, permit = self.acting, self.acting.permit
        assert permit
        waiting = [(stop.request.kind, stop.waiting) for stop in done.stopped if stop.waiting]
        if not (waiting and acting.frame) or permit.is_edited or done.changes.unconfirmed is not None:
            return None
        await release_covered_drafts(acting.task, acting.tab, permit)
        went = []

        async def go() -> None:
            navigations = [each for kind, each in waiting if kind == "page"]
            if requests := [each for kind, each in waiting if kind != "page"]:
                async with settling(acting.live_frame):
                    went.extend([await each.go() for each in requests])
            went.extend([await each.go() for each in navigations[-1:]])

        acting.frame = acting.live_frame
        acting.tab.latest = self.before  # What changed is told from before the action, not from before the yes.
        after = await acting.attempt(go)
        after.changes.dialogs[:0] = done.changes.dialogs
        # A list whose options have only now arrived has yet to be chosen from.
        return after if any(went) and not permit.only_looks_up else None

    async def _repeat(self) -> Try:
        if not self.repeat:
            raise StepError("The page no longer waits to send that, so nothing was sent.", "Do the step again.")
        await self._restore()
        try:
            return await self.acting.attempt(self.repeat)
        except StepError as error:
            raise StepError(
                f"You approved, but the action cannot be repeated, so nothing was sent. {error.problem}",
                "Reload the page and fill it in again.",
            ) from error

    async def _restore(self) -> None:
        """Many pages clear their form and lock its button the moment that they send it."""
        acting, target = self.acting, self.acting.intent.target
        await refill(acting.task, acting.tab, acting.live_frame)
        if target and acting.intent.sends:
            await call(acting.live_frame, "unlock", target.id)

    async def _declined(self, done: Try, error: DeclinedError) -> DeclinedError:
        acting, tab = self.acting, self.acting.tab
        page = acting.task.browser.gate.page(tab.family)
        page.refused |= {stop.request.fingerprint for stop in done.stopped}
        if not (acting.frame and self.before) or done.changes.new_document:
            done.refuse()
            return error

        async def refuse() -> None:
            done.refuse()
            await refusals_told()

        with suppress(PlaywrightError, StepError):
            # Under the gate, so that what the page does about the refusal is seen and goes no further.
            (await Acting(acting.task, tab, acting.live_frame, acting.intent).attempt(refuse)).refuse()
            await self._restore()
            left = Changes()
            left.compare(self.before, await tab.snapshot())
            if done.stopped and _looks_changed(left, done.changes):
                if acting.intent.target:
                    page.unsaved.add(acting.intent.target.id)
                return DeclinedError(f"{error.problem} {_LOOKS_CHANGED}", reason=error.reason)
        return error


def _looks_changed(now: Changes, at_first: Changes) -> bool:
    """Is anything left of what the page did in the hope of sending? Its complaints about the refusal do not count."""
    kept = [(now.states, at_first.states), (now.appeared, at_first.appeared), (now.vanished, at_first.vanished)]
    return any(set(still) & set(then) for still, then in kept)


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
    if put_off := _take_late(task, tab):
        return Try(stopped=put_off)
    return await acting.attempt(action)


async def _clear_late_requests(task: Task, tab: Tab, *, is_leaving: bool) -> None:
    """What an earlier task left waiting is not this task's business, so a no to it does not end this one."""
    gate = task.browser.gate
    if gate.has_acted:
        changes = await send_late_requests(task)
    elif is_leaving:
        late = _take_late(task, tab)
        if sites := sorted({stop.request.site for stop in late}):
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


async def _reopen(tab: Tab, stop: Stopped) -> None:
    """The action led to a page which then tried to send something, so it is that page which must try again."""
    is_link = stop.request.kind == "page" and stop.request.method == "GET"
    await tab.page.goto(stop.request.url if is_link else tab.page.url.partition("#")[0], wait_until="commit")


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
