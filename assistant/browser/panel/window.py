"""The panel's window. It has a browser context to itself, so no page can reach it and it is never one of the tabs."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import JSHandle, Page

from assistant.browser.failures import first_line
from assistant.browser.script import function_in
from assistant.errors import BrowserError

_HERE = Path(__file__).parent


class PanelWindow:
    """It is spoken to through a handle, which dies with the document: whatever else loads there has no way in."""

    def __init__(self, page: Page, panel: JSHandle) -> None:
        self.page, self._panel = page, panel

    @classmethod
    @asynccontextmanager
    async def beside(cls, page: Page) -> AsyncIterator["PanelWindow"]:
        """Open it next to this page's window."""
        assert page.context.browser
        context = None
        try:
            try:
                context = await page.context.browser.new_context(no_viewport=True, offline=True, accept_downloads=False)
                # Only a page can ask for a window without tabs and toolbar.
                opener = await context.new_page()
                async with opener.expect_popup() as opening:
                    await opener.evaluate(function_in("panel/open.js"), await _bounds_of(page))
                window = await opening.value
                await opener.close()
                await window.set_content((_HERE / "panel.html").read_text(encoding="utf-8"))
                await window.add_style_tag(content=(_HERE / "panel.css").read_text(encoding="utf-8"))
                panel = await window.evaluate_handle(function_in("panel/panel.js"))
            except PlaywrightError as error:
                raise BrowserError(f"The panel did not open: {first_line(error)}.", "Chat in the terminal.") from error
            yield cls(window, panel)
        finally:
            if context:
                with suppress(PlaywrightError):
                    await context.close()

    async def show(self, **parts: object) -> None:
        """Replace these parts of what it shows."""
        with suppress(PlaywrightError):  # `hear` tells of a window that has gone.
            await self._panel.evaluate("(panel, parts) => panel.show(parts)", parts)

    async def hear(self) -> Mapping[str, Any] | None:
        """The next thing that the user does in it. None once it has been closed, reloaded or taken elsewhere."""
        with suppress(PlaywrightError):
            return dict(await self._panel.evaluate("panel => panel.hear()"))
        return None

    async def come_forward(self) -> None:
        with suppress(PlaywrightError):
            await self.page.bring_to_front()


async def _bounds_of(page: Page) -> Any:
    """Asked of the browser, since a page could give any answer or none."""
    session = await page.context.new_cdp_session(page)
    try:
        return (await session.send("Browser.getWindowForTarget"))["bounds"]
    finally:
        await session.detach()
