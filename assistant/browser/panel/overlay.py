"""What a person sees of the assistant in a page: the chat button, and an outline around what it acts on."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from weakref import WeakSet

from playwright.async_api import CDPSession, Frame, Page
from playwright.async_api import Error as PlaywrightError

from assistant.browser.script import call, function_in

_WORLD = "chat button"
_REST_S = 0.4
"""The button returns only after this long, so that it does not flicker between one step and the next."""
_PATIENCE_S = 1


class Overlay:
    """Until it is switched on, it never speaks to the page."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._on_press: Callable[[], None] | None = None
        self._session: CDPSession | None = None
        self._world: int | None = None
        """Where the button is, if it may be showing."""
        self._showing: asyncio.Task[None] | None = None
        self._removing = asyncio.Lock()
        self._at_work = 0
        self._outlined: WeakSet[Frame] = WeakSet()
        page.on("domcontentloaded", lambda _: self._show_soon())
        page.on("close", lambda _: self._stop_showing())

    def switch_on(self, on_press: Callable[[], None]) -> None:
        self._on_press = on_press
        self._show_soon()

    async def switch_off(self) -> None:
        self._on_press = None
        await self._remove_button()

    @asynccontextmanager
    async def aside(self) -> AsyncIterator[None]:
        """Read or act inside this. The button is out of the document, so it covers nothing and cannot be pressed."""
        self._at_work += 1
        try:
            await self._remove_button()
            yield
        finally:
            self._at_work -= 1
            self._show_soon()

    async def outline(self, frame: Frame, element_id: str | None) -> None:
        if self._on_press:
            self._outlined.add(frame)
            await _tell(frame, "outline", element_id)

    @asynccontextmanager
    async def pointing_at(self, frame: Frame, element_id: str | None) -> AsyncIterator[None]:
        """Keep an element outlined for as long as the user is asked about it."""
        if self._on_press and element_id:
            self._outlined.add(frame)
            await _tell(frame, "holdOutline", element_id)
        try:
            yield
        finally:
            await self.erase_outline()

    async def erase_outline(self) -> None:
        outlined, self._outlined = list(self._outlined), WeakSet()
        await asyncio.gather(*(_tell(frame, "eraseOutline") for frame in outlined))

    def _show_soon(self) -> None:
        if self._on_press and not self._at_work and not self._page.is_closed():
            self._stop_showing()
            self._showing = asyncio.create_task(self._show())

    def _stop_showing(self) -> None:
        if self._showing:
            self._showing.cancel()

    async def _show(self) -> None:
        await asyncio.sleep(_REST_S)
        with suppress(PlaywrightError):  # The document has gone, and the next one gets its own button.
            session = self._session = self._session or await self._page.context.new_cdp_session(self._page)
            frame = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
            world = await session.send("Page.createIsolatedWorld", {"frameId": frame, "worldName": _WORLD})
            self._world = world["executionContextId"]
            # A press comes back as the answer to this call, so there is no binding that a page could find.
            while await self._evaluate(f"{function_in('panel/button.js')}()") is True and self._on_press:
                self._on_press()

    async def _remove_button(self) -> None:
        self._stop_showing()
        async with self._removing:
            if self._world is not None:
                with suppress(PlaywrightError, TimeoutError):
                    async with asyncio.timeout(_PATIENCE_S):
                        await self._evaluate("globalThis.takeAway?.()")
                self._world = None

    async def _evaluate(self, expression: str) -> object:
        assert self._session
        request = {"expression": expression, "contextId": self._world, "awaitPromise": True}
        return (await self._session.send("Runtime.evaluate", request))["result"].get("value")


async def _tell(frame: Frame, name: str, *args: object) -> None:
    """An outline is never worth failing a step for."""
    with suppress(PlaywrightError, TimeoutError):
        async with asyncio.timeout(_PATIENCE_S):
            await call(frame, name, *args)
