"""Asking about what an action has caused, and letting the page go on after a yes or a no."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from playwright.async_api import Error as PlaywrightError

from assistant.approval.gate import Permit, Stopped
from assistant.approval.intent import Intent
from assistant.browser.changes import Changes
from assistant.browser.holding import refusals_told
from assistant.browser.script import call
from assistant.browser.settling import settling
from assistant.browser.snapshot import Snapshot
from assistant.browser.tab import Tab
from assistant.errors import DeclinedError, StepError
from assistant.guard.after_sending import Sending, learn_from_submission
from assistant.guard.attempts import Acting, Action, Try
from assistant.guard.bot_checks import past_bot_check
from assistant.guard.decisions import record_failure
from assistant.guard.drafts import release_covered_drafts
from assistant.guard.permits import refill, seek_lookup_permit, seek_permit
from assistant.guard.proof import check_sent, check_unasked

_MOST_REVIEWS = 3
_LOOKS_CHANGED = "The page looks changed all the same. Reload it to see what the site has."


@dataclass
class Asking:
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
        for tab in task.browser.tabs:
            if tab is changes.opened and not tab.page.is_closed():
                await task.browser.switch_to(tab)
                break
        if permit:
            try:
                await check_sent(acting.frame, intent, permit, changes, was_stopped=was_stopped and not intent.question)
            except StepError:
                await record_failure(task)
                raise
        else:
            changes = await past_bot_check(task, changes)
            check_unasked(intent, changes)
        if changes.failures or changes.refusal:
            await record_failure(task)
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
            went = await self._let_go(done)
            if went is not None:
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
        question = changes.unconfirmed
        if question is not None:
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
            requests = [each for kind, each in waiting if kind != "page"]
            if requests:
                async with settling(acting.live_frame):
                    went.extend([await each.go() for each in requests])
            went.extend([await each.go() for each in navigations[-1:]])

        acting.frame = acting.live_frame
        acting.tab.latest = self.before  # What changed is told from before the action, not from before the yes.
        after = await acting.attempt(go)
        after.changes.dialogs[:0] = done.changes.dialogs
        after.changes.prompt_answered |= done.changes.prompt_answered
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
    return bool(
        set(now.states) & set(at_first.states)
        or set(now.appeared) & set(at_first.appeared)
        or set(now.vanished) & set(at_first.vanished)
    )


async def _reopen(tab: Tab, stop: Stopped) -> None:
    """The action led to a page which then tried to send something, so it is that page which must try again."""
    is_link = stop.request.kind == "page" and stop.request.method == "GET"
    await tab.page.goto(stop.request.url if is_link else tab.page.url.partition("#")[0], wait_until="commit")
