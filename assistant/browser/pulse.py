"""Whether a page still answers. One that does not is either waiting for its server, or stuck in a script."""

import asyncio
import time
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Page, Request

from assistant.browser.script import command

_SCRIPT_PATIENCE_S = 10
_SERVER_PATIENCE_S = 60


def was_stopped(error: PlaywrightError) -> bool:
    """Whether the call that failed is the one that `Pulse.stop_script` ended."""
    return "Execution was terminated" in error.message


class Pulse:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._unanswered: dict[Request, float] = {}
        """Navigations, and when each began. Chrome holds back whatever is asked of their frames meanwhile."""
        page.on("request", self._on_request)
        page.on("response", lambda response: self._on_answered(response.request))
        page.on("requestfailed", self._on_answered)

    @property
    def awaits_server(self) -> bool:
        return bool(self._waits_of(self._page.main_frame))

    async def is_stuck(self, frame: Frame) -> bool:
        """Returns once the frame has answered, or has had its time. A server that is long overdue is given up."""
        if not (waits := self._waits_of(frame)):
            with suppress(TimeoutError):
                async with asyncio.timeout(_SCRIPT_PATIENCE_S):
                    with suppress(PlaywrightError):  # A refusal is an answer too.
                        await frame.evaluate("0")
                return False
            return not self._waits_of(frame)
        if max(waits) > _SERVER_PATIENCE_S:
            await self.stop_loading()
        return False

    async def stop_script(self) -> None:
        """The page lives on, with all that has been entered in it."""
        await command(self._page, "Runtime.terminateExecution")

    async def stop_loading(self) -> None:
        await command(self._page, "Page.stopLoading")
        self._unanswered.clear()

    def _waits_of(self, frame: Frame) -> list[float]:
        now = time.monotonic()
        held = (frame, self._page.main_frame)
        return [now - began for request, began in self._unanswered.items() if request.frame in held]

    def _on_answered(self, request: Request) -> None:
        self._unanswered.pop(request, None)

    def _on_request(self, request: Request) -> None:
        if request.is_navigation_request():
            self._unanswered = {
                earlier: began
                for earlier, began in self._unanswered.items()
                if earlier.frame is not request.frame and not earlier.frame.is_detached()
            } | {request: time.monotonic()}
