"""The side pane: the browser's tabs and a picture of the page, for a user who has no window to look at."""

import asyncio
import os
import sys
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from typing import TYPE_CHECKING

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from assistant.errors import AssistantError, InputError
from assistant.events import Event, Finished, StepFinished, StepStarted
from assistant.text import clipped
from assistant.ui.plain import Plain, plain

if TYPE_CHECKING:
    from PIL.Image import Image

    from assistant.browser.tab import Tab
    from assistant.task.parts import Parts

FEWEST_COLUMNS = 100
_REST_SECONDS = 0.3
_MOST_TEXT = 3000
_GRAPHICS = "textual_image.widget"
_GRAPHICAL_TERMINALS = ("kitty", "ghostty", "wezterm", "foot", "iterm", "konsole", "contour", "mlterm")


def ask_terminal_about_graphics() -> None:
    """Importing textual-image questions the terminal, which works only before the app starts.

    A terminal that does not answer would delay the first frame and lose a key, so only likely ones are asked.
    """
    names = " ".join(os.environ.get(name, "") for name in ("TERM", "TERM_PROGRAM", "LC_TERMINAL")).lower()
    if any(terminal in names for terminal in _GRAPHICAL_TERMINALS):
        import_module(_GRAPHICS)


class SidePane(VerticalGroup):
    """It looks at the page only while it shows, and only once the steps have rested."""

    def __init__(self, parts: "Parts") -> None:
        super().__init__()
        self._parts = parts
        self._wanted = True
        self._stepping = False
        self._pictured: list[tuple[str, bool]] = []
        self._tabs, self._picture, self._text = Plain(classes="tabs"), VerticalGroup(), Plain(classes="page-text")
        self.display = False
        self.border_title = "Browser"

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self._picture, self._text)

    def on_mount(self) -> None:
        self.set_interval(0.5, self._keep_up)  # The user can browse too, and that raises no event.

    def on_resize(self) -> None:
        self._pictured = []

    def follow(self, event: Event) -> None:
        if isinstance(event, StepStarted):
            self._stepping = True
            self.workers.cancel_group(self, "look")
        elif isinstance(event, StepFinished | Finished):
            self._stepping, self._pictured = False, []

    def toggle(self) -> None:
        if self.app.size.width < FEWEST_COLUMNS:
            raise InputError(f"The side pane needs {FEWEST_COLUMNS} columns.", "Widen the terminal, or use /page.")
        if not self._parts.browser.tabs:
            raise InputError("No page is open.", "Say “go to” and an address first.")
        self._wanted = not self._wanted
        self._keep_up()

    def _keep_up(self) -> None:
        browser = self._parts.browser
        self.display = self._wanted and self.app.size.width >= FEWEST_COLUMNS and bool(browser.tabs)
        now = [(tab.page.url, tab is browser.current) for tab in browser.tabs] if self.display else []
        if now != self._pictured and not self._stepping:
            self._pictured = now
            self._look()

    @work(exclusive=True, group="look", exit_on_error=False)
    async def _look(self) -> None:
        from playwright.async_api import Error as PlaywrightError

        await asyncio.sleep(_REST_SECONDS)
        if not (self.display and (tab := self._parts.browser.current)):
            return
        self._tabs.update(Content("\n").join([await self._title_of(each) for each in list(self._parts.browser.tabs)]))
        text, picture = "The page cannot be shown just now.", []
        with suppress(PlaywrightError, AssistantError):
            text = self._parts.placeholders.scrub(await tab.page.inner_text("body"))[:_MOST_TEXT]
            picture = [] if self.app.no_color else [await self._picture_of(tab)]
        self._text.show(" · ".join(filter(None, map(str.strip, text.splitlines()))))
        async with self._picture.batch():
            await self._picture.remove_children()
            await self._picture.mount_all(picture)

    async def _title_of(self, tab: "Tab") -> Content:
        title = clipped(self._parts.placeholders.scrub(await tab.title() or tab.page.url), 100)
        return plain(f"● {title}", "bold") if tab is self._parts.browser.current else plain(f"○ {title}", "dim")

    async def _picture_of(self, tab: "Tab") -> Widget:
        from PIL.Image import open as open_image

        from assistant.skills.browsing.extracting import picture_of

        image = open_image(BytesIO(await picture_of(self._parts, tab, annotated=False)))
        if graphics := sys.modules.get(_GRAPHICS):
            widget: Widget = graphics.Image(image, classes="graphic")
            return widget
        return Static(await asyncio.to_thread(_in_blocks, image, max(self.content_size.width, 1)))


def _in_blocks(image: "Image", columns: int) -> Content:
    """Two pixels to a character, for terminals that show no images."""
    rows = max(round(columns * image.height / image.width / 2), 1)
    pixels = image.convert("RGB").resize((columns, 2 * rows)).tobytes()

    def colour(x: int, y: int) -> str:
        start = 3 * (y * columns + x)
        return f"#{pixels[start : start + 3].hex()}"

    return Content("\n").join(
        Content.assemble(*(("▀", f"{colour(x, y)} on {colour(x, y + 1)}") for x in range(columns)))
        for y in range(0, 2 * rows, 2)
    )
