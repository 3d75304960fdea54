"""Acting once under the gate, and telling the requests that the action caused from those around it."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame

from assistant.approval.effects import is_counter
from assistant.approval.gate import Attempt, Permit, Stopped
from assistant.approval.intent import Intent
from assistant.approval.sites import site_of
from assistant.approval.wording import mentions
from assistant.browser.changes import Changes
from assistant.browser.holding import hold_requests
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.guard.batch import batch_of
from assistant.task.task import Task
from assistant.text import listed

Action = Callable[[], Awaitable[object]]


class SetAsideNote(str):
    """A note on requests that were dropped or that wait. It is out of date once they have been let go."""


@dataclass
class Try:
    """What came of acting once."""

    changes: Changes = field(default_factory=Changes)
    stopped: list[Stopped] = field(default_factory=list)
    """The requests that are worth a question."""

    @property
    def needs_review(self) -> bool:
        return not self.changes.closed and bool(self.stopped or self.changes.unconfirmed is not None)

    def refuse(self) -> None:
        for stop in self.stopped:
            stop.refuse()


@dataclass
class Acting:
    """One action, for as long as it takes to see it through."""

    task: Task
    tab: Tab
    frame: Frame | None
    """None for an action that replaces the page."""
    intent: Intent
    permit: Permit | None = None
    prompt_reply: str | None = None
    is_needless: Callable[[Stopped], bool] = lambda _: False

    @property
    def live_frame(self) -> Frame:
        if self.frame and not self.frame.is_detached():
            return self.frame
        return self.tab.page.main_frame

    async def attempt(self, action: Action) -> Try:
        """A row of a batch is in doubt from before any action that may send it."""
        batch = batch_of(self.task)
        if not batch:
            return await self._on_record(action)
        may_change = bool(self.frame and self.intent.sends)
        await (batch.risk_sending() if self.permit or may_change else batch.lift_doubt())
        if self.permit:
            batch.row.permits.append(self.permit)
        done = await self._on_record(action)
        batch.row.changed_unasked |= may_change and not self.permit and self._has_changed_something(done)
        return done

    def _has_changed_something(self, done: Try) -> bool:
        stopped = {stop.request.endpoint for stop in (*done.stopped, *self.task.browser.gate.dropped)}
        went = (one for one in done.changes.exchanges if one.request.endpoint not in stopped)
        return any(one.is_own and (one.writes or self.intent.adds_to_cart) for one in went)

    async def _on_record(self, action: Action) -> Try:
        """With a permit, it counts as perhaps sent until the site has answered."""
        permit, outbox = self.permit, self.task.outbox
        if not permit:
            return await self._act(action)
        named = self.task.parts.masked(self.intent.action)
        parcel = await outbox.sending(named, permit.sites)
        try:
            done = await self._act(action)
        except StepError:
            parcel.seems_unsent = not permit.used
            raise
        changes = done.changes
        if not (permit.used or done.stopped or changes.arrived or changes.failures):
            parcel.seems_unsent = True
        elif changes.errors or not changes.failures:
            await outbox.answered(parcel, permit.reached or (() if done.stopped else permit.sites))
        return done

    async def _act(self, action: Action) -> Try:
        gate, tab, frame, permit = self.task.browser.gate, self.tab, self.frame, self.permit
        inside = (site_of(frame.url) or tab.site) if frame else None
        with gate.acting(tab.family, self.intent, permit, inside=inside) as attempt:
            try:
                changes = await self._watch(action)
            except BaseException:
                gate.set_aside(attempt.stopped)
                raise
        wanted = [stop for stop in self._worth_asking(attempt, changes) if not self.is_needless(stop)]
        others = [stop for stop in attempt.stopped if stop not in wanted]
        gate.set_aside(others)
        changes.notes += notes_on(others)
        return Try(changes, wanted)

    async def _watch(self, action: Action) -> Changes:
        tab, frame, target = self.tab, self.frame, self.intent.target
        is_permitted = bool(self.permit and not self.permit.only_looks_up)
        watching = tab.watching(
            frame,
            approved=bool(self.permit),
            holds_own=not is_permitted,
            prompt_reply=self.prompt_reply,
            typing=self.intent.gesture == "type",
        )
        async with tab.overlay.aside(), watching as changes:
            if frame:
                await tab.overlay.outline(frame, target.id if target else None)
            try:
                await action()
            except PlaywrightError as error:
                if "ABORTED" not in error.message.upper() and "interrupted by another" not in error.message:
                    raise
        if frame and is_permitted and not (changes.new_document or changes.closed or changes.failures):
            await hold_requests(tab.page, frame)  # The permit will run out.
        return changes

    def _worth_asking(self, attempt: Attempt, changes: Changes) -> list[Stopped]:
        intent, permit = self.intent, self.permit
        has_sent = permit is not None and permit.used and not permit.only_looks_up
        navigations = [stop for stop in attempt.stopped if self._is_its_navigation(stop)]
        if has_sent:  # To ask about anything but where it leads would be to send it twice.
            return [stop for stop in navigations if stop.request.redirected_from or changes.new_document]
        others = [stop for stop in attempt.stopped if stop.request.kind != "page"]
        if changes.new_document or not self.frame:
            # The old page's requests went with it. The new one's matter if they delete.
            return navigations or [stop for stop in others if stop.changes and stop.page and not stop.page.intent]
        if intent.gesture == "type":
            return navigations
        moves_on = mentions(intent.button, "onward", "closing")
        caused = [stop for stop in others if attempt.has_caused(stop) or (moves_on and stop.is_own)]
        if "?" in changes.dialog:  # The action has only led to a question, whatever the page notes of that.
            caused = [stop for stop in caused if not (stop.page and stop.page.keeps_by_itself(stop.request))]
        changing = [stop for stop in caused if stop.changes and stop.request.kind == "data"]
        if navigations:
            return [*changing, *navigations]
        carrying = [stop for stop in caused if stop.carried and intent.sends and not _only_counts(stop)]
        likely = [stop for stop in caused if stop in changing or (stop in carrying and _is_no_pixel(stop))]
        # A beacon is the action's effect only where there is no other.
        beacons = [stop for stop in caused if stop.changes and not (changes.requests or changes.arrived)]
        return likely or carrying or beacons

    def _is_its_navigation(self, stop: Stopped) -> bool:
        """Frames load adverts and drafts by themselves."""
        if stop.request.kind != "page":
            return False
        form = self.intent.target.form if self.intent.target else None
        is_related = stop.carried or stop.is_own or (form and site_of(form.action) == stop.request.site)
        return bool(stop.request.tab or (self.intent.sends and is_related))


def notes_on(stops: Iterable[Stopped]) -> list[str]:
    """What the user should know of the requests that were set aside."""
    carrying = [stop for stop in stops if stop.carried]
    dropped = sorted({stop.request.site for stop in carrying if not stop.waiting})
    held = sorted({stop.request.site for stop in carrying if stop.waiting})
    return [
        SetAsideNote(f"Background requests that carried your details to {listed(sites)} {fate}.")
        for sites, fate in ((dropped, "were dropped"), (held, "wait for your yes"))
        if sites
    ]


def _only_counts(stop: Stopped) -> bool:
    return not (stop.is_own or stop.changes) and stop.page is not None and is_counter(stop.request, stop.page)


def _is_no_pixel(stop: Stopped) -> bool:
    return stop.request.kind == "data" or stop.is_own
