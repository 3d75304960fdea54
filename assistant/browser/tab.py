"""One tab: reading it, moving it, and watching what an action does to it."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.async_api import Dialog, Download, Frame, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from assistant.approval.gate import Gate
from assistant.approval.sites import site_of
from assistant.browser.activity import MOST_HOPS, Activity, endpoint_of
from assistant.browser.changes import Changes
from assistant.browser.failures import is_an_error_page
from assistant.browser.fields import Field, read_fields
from assistant.browser.holding import watch_and_hold
from assistant.browser.http_auth import Challenge, challenge_in
from assistant.browser.loss import Loss, unresponsive
from assistant.browser.panel.overlay import Overlay
from assistant.browser.pulse import Pulse, was_stopped
from assistant.browser.script import call
from assistant.browser.snapshot import Snapshot, take_snapshot
from assistant.browser.traffic import Traffic
from assistant.errors import BrowserError, StepError
from assistant.text import clipped

_READ_PATIENCE_S = 25
_STOPPED = "The page was stopped: a script of it would not end, or it is too large for this machine."
_MOST_DIALOGS = 30
_AT_ONCE_S = 0.9
"""A page that stays longer than this was meant to be seen, as one that refreshes every second is."""


class Tab:
    ready: Awaitable[None]

    def __init__(
        self, page: Page, gate: Gate, *, family: str, downloads: Path, give_up: Callable[["Tab", Loss], None]
    ) -> None:
        self.page = page
        self.family = family
        """Shared with the tabs that this one opened; the gate's name for all of them."""
        self.target = ""
        """Chrome's id for it and for its main frame, once it is ready. Other engines give none."""
        self.guarded = True
        """False for a page that loaded before the gate was laid."""
        self.last_address = page.url
        """Of the last page that was not the browser's own error page."""
        self.is_popup = False
        self.loss: Loss | None = None
        self.challenge: Challenge | None = None
        """Set while the page is withheld for want of HTTP authentication."""
        self.overlay = Overlay(page)
        self.traffic = Traffic(page)
        self._give_up = give_up
        self._pulse = Pulse(page)
        self._interruptible: set[asyncio.Timeout] = set()
        self._acting_in: Frame | None = None
        self._was_stuck = False
        self._leaving_by: Request | None = None
        self._hops = self._dialogs = 0
        self._arrived_at = self._dialog_at = 0.0
        self._gate = gate
        self._downloads = downloads
        self._activity: Activity | None = None
        self.latest: Snapshot | None = None
        """The last snapshot, unless the page has been acted on since."""
        self._own_requests: Counter[str] = Counter()
        self._endless_scripts: set[str] = set()
        self._left_dialog: Dialog | None = None
        self._unreported: list[str] = []
        page.on("request", self._on_request)
        page.on("response", self._tell(Activity.answered))
        page.on("response", self._on_response)
        page.on("requestfinished", self._tell(Activity.ended))
        page.on("requestfailed", self._tell(Activity.ended))
        page.on("requestfailed", self._on_failed)
        page.on("framenavigated", self._on_navigated)
        page.on("domcontentloaded", self._on_loaded)
        page.on("download", self._on_download)
        page.on("dialog", self._on_dialog)
        page.on("close", lambda _: self._activity.wake() if self._activity else None)

    @property
    def site(self) -> str:
        return site_of(self.page.url)

    async def title(self) -> str:
        """Empty where the page does not answer."""
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(2):
                return await self.page.title()
        return ""

    async def snapshot(self) -> Snapshot:
        await self._dismiss_left_dialog()
        try:
            async with self.unless_lost(), self.overlay.aside(), asyncio.timeout(_READ_PATIENCE_S):
                try:
                    self.latest = await take_snapshot(self.page)
                except PlaywrightError as error:
                    if was_stopped(error):
                        # The script that was stopped is this reading, so the page has not hung.
                        self._was_stuck = False
                        self._unreported = [said for said in self._unreported if said != _STOPPED]
                        raise StepError(
                            "The page is too large for this machine to read in time.", "Open a smaller part of it."
                        ) from None
                    # It navigated while it was being read.
                    await self.page.wait_for_load_state("domcontentloaded")
                    self.latest = await take_snapshot(self.page)
        except TimeoutError:
            if self._pulse.awaits_server:
                raise StepError("The site has not answered yet.", "Wait, or open another address.") from None
            raise unresponsive() from None
        return self.latest

    async def is_stuck(self) -> bool:
        """A page that waits for the user to answer its dialog is not."""
        if self._left_dialog:
            return False
        return await self._pulse.is_stuck(self._acting_in or self.page.main_frame) and not self._left_dialog

    async def keep_responsive(self) -> None:
        """Stop a script that never ends. If that does not help, or the page is at it again, give the tab up."""
        if not await self.is_stuck():
            return
        if self._was_stuck:
            self._give_up(self, Loss.unresponsive())
            return
        self._was_stuck, activity = True, self._activity
        if not activity:
            self._unreported.append(_STOPPED)
        elif activity.navigated or not activity.moves:  # Not if it is the page that is being left.
            activity.changes.failures.append(_STOPPED)
        await self._pulse.stop_script()

    def lose(self, loss: Loss) -> None:
        """The page is beyond use, so whatever waits on it ends now."""
        self.loss = self.loss or loss
        while self._interruptible:
            self._interruptible.pop().reschedule(0)

    @asynccontextmanager
    async def unless_lost(self) -> AsyncIterator[None]:
        """What is inside is cut short with a `BrowserError` if the tab is lost."""
        if not self.loss:
            try:
                async with asyncio.timeout(None) as interruption:
                    self._interruptible.add(interruption)
                    try:
                        yield
                    finally:
                        self._interruptible.discard(interruption)
            except TimeoutError:
                if not interruption.expired():
                    raise
        if self.loss:
            raise BrowserError(self.loss.problem, self.loss.remedy)

    async def frame_of(self, element_id: str) -> Frame | None:
        """The frame whose document an element belongs to, if that document is still there."""
        for frame in self.page.frames:
            with suppress(PlaywrightError, TimeoutError):
                async with asyncio.timeout(2):
                    if element_id.startswith(await call(frame, "document")):
                        return frame
        return None

    @asynccontextmanager
    async def watching(
        self,
        frame: Frame | None = None,
        *,
        approved: bool = False,
        holds_own: bool = True,
        prompt_reply: str | None = None,
        typing: bool = False,
    ) -> AsyncIterator[Changes]:
        """Run an action inside this; on leaving, the page has settled and the changes are filled in.

        Without a frame the action replaces the page, and nothing is asked of the old one, which may be hung.
        """
        await self._dismiss_left_dialog()
        before = (self.latest or await self.snapshot()) if frame else Snapshot("", "", "", [], [], [])
        polled = frozenset(endpoint for endpoint, times in self._own_requests.items() if times > 1)
        polled |= self._endless_scripts
        activity = Activity(self.page, polled, moves=not frame, approved=approved, prompt_reply=prompt_reply)
        changes = activity.changes
        changes.dialogs, self._unreported = self._unreported, []
        if frame:
            await watch_and_hold(frame, 2 if approved else 1, holds_own=holds_own)
        self._activity, self._acting_in, self.latest = activity, frame, None
        self._hops, self._dialogs, self._was_stuck = 0, 0, False
        self.traffic.note_action()
        given_up = True
        try:
            async with self.unless_lost():
                yield changes
                await activity.settle(frame or self.page.main_frame, stopped=lambda: self._gate.has_stopped)
                # A handler may be hashing, or talking to a worker, and nothing in the page shows that.
                if await activity.outwait(lambda: self._gate.expects_sending(self.family)):
                    await activity.settle(frame or self.page.main_frame, stopped=lambda: self._gate.has_stopped)
                if frame and self._gate.awaits_timer and not activity.navigated:
                    with suppress(PlaywrightError):  # The timer may take the page elsewhere.
                        await call(frame, "outwaitTimers")
                    await activity.settle(frame, stopped=lambda: self._gate.has_stopped)
                await activity.save_downloads(self._downloads)
            given_up = bool(changes.failures)
        finally:
            self._activity = self._acting_in = None
            self._endless_scripts |= activity.endless
            # Left to load, the page could not be read. The answer to a submission, though, is worth waiting for.
            if given_up and activity.is_loading and not approved and not self.loss:
                await self._pulse.stop_loading()
        changes.closed = self.page.is_closed()
        if approved and changes.failures and self._pulse.awaits_server:
            return
        if changes.opened:
            await changes.opened.wait_until_loaded()
        if not changes.closed and (activity.changed or not typing):
            changes.compare(before, await self.snapshot())

    def forget_snapshot(self) -> None:
        """Time has passed, so the last snapshot is no baseline for what the next action changes."""
        self.latest = None

    async def wait_until_loaded(self) -> None:
        with suppress(PlaywrightError):
            await self.page.wait_for_load_state("domcontentloaded", timeout=10_000)

    def note_popup(self, tab: "Tab") -> None:
        if self._activity:
            self._activity.popped_up(tab)

    def _tell(self, method: Callable[[Activity, Any], None]) -> Callable[[Any], None]:
        return lambda news: method(self._activity, news) if self._activity else None

    def _on_request(self, request: Request) -> None:
        if request.is_navigation_request() and request.frame is self.page.main_frame:
            self._leaving_by, self.challenge = request, None
            if not request.redirected_from:
                self._count_hop(request)
        if self._activity:
            self._activity.started(request)
        elif self._gate.is_driving(self.family) and len(self._own_requests) < 1000:
            self._own_requests[endpoint_of(request)] += 1

    def _on_failed(self, request: Request) -> None:
        if request is self._leaving_by:
            self._leaving_by = None

    def _on_response(self, response: Response) -> None:
        if response.request.is_navigation_request() and response.frame is self.page.main_frame:
            self.challenge = challenge_in(response)

    def _count_hop(self, request: Request) -> None:
        """Chrome ends a server's endless redirects by itself, but not those of a script or a meta tag."""
        at_once = time.monotonic() - self._arrived_at < _AT_ONCE_S and "referer" in request.headers
        self._hops = self._hops + 1 if self._activity or (at_once and self._gate.is_driving(self.family)) else 0
        if self._hops > MOST_HOPS:
            self._give_up(self, Loss.runaway("redirects for ever"))

    def _on_navigated(self, frame: Frame) -> None:
        if frame is self.page.main_frame:
            self._arrived_at = time.monotonic()
            if not is_an_error_page(frame.url):
                self.last_address = frame.url
            if self._leaving_by:  # Otherwise only its address has changed.
                self._leaving_by = None
                self._gate.arrived(self.family, self.site)
        if self._activity:
            self._activity.committed(frame)

    def _on_loaded(self, _: Page) -> None:
        self.guarded = True
        self._own_requests.clear()
        if not self._gate.is_driving(self.family) and self.site:
            self._gate.leave(self.family, except_site=self.site)

    def _on_download(self, download: Download) -> None:
        if self._activity:
            self._activity.downloads.append(download)
            self._activity.wake()

    async def _on_dialog(self, dialog: Dialog) -> None:
        """An open dialog blocks the page, so it is answered at once, unless it is the user's to answer."""
        activity = self._activity
        if not activity and not self._gate.is_driving(self.family):
            self._left_dialog = dialog
            return
        # Stopping the script does not end a loop of these.
        self._dialogs = self._dialogs + 1 if time.monotonic() - self._dialog_at < _AT_ONCE_S else 1
        self._dialog_at = time.monotonic()
        if self._dialogs > _MOST_DIALOGS:
            self._give_up(self, Loss.runaway("kept showing dialogs"))
        said = activity.changes.dialogs if activity else self._unreported
        message, reply = clipped(dialog.message, 200), activity.prompt_reply if activity else None
        accept = dialog.type in ("alert", "beforeunload")
        if dialog.type == "alert":
            said.append(f"The page said: “{message}”.")
            if activity:
                activity.changes.alerts.append(message)
        elif dialog.type == "prompt":
            accept = reply is not None
            if activity and accept:
                activity.changes.prompt_answered = True
            said.append(f"The page asked “{message}”, and {'was answered' if accept else 'got no answer'}.")
        elif dialog.type == "confirm":
            accept = bool(activity) and self._gate.may_confirm(message)
            said.append(f"The page asked “{message}”, and was told {'yes' if accept else 'no'}.")
            if activity and not accept:
                activity.changes.unconfirmed = message
        del said[:-5]
        with suppress(PlaywrightError):
            if accept:
                await dialog.accept(reply if dialog.type == "prompt" else None)
            else:
                await dialog.dismiss()

    async def _dismiss_left_dialog(self) -> None:
        if dialog := self._left_dialog:
            self._left_dialog = None
            with suppress(PlaywrightError):  # The user has answered it already.
                await dialog.dismiss()


async def fields_by_frame(tab: Tab) -> dict[Frame, list[Field]]:
    """The fields of every frame that a person can see."""
    main = tab.page.main_frame
    framed = [control.frame for control in (await tab.snapshot()).controls] if main.child_frames else []
    found = {frame: await read_fields(frame) for frame in dict.fromkeys([main, *framed])}
    return {frame: fields for frame, fields in found.items() if fields}
