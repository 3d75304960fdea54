"""Going through lists that draw only the rows in sight."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from assistant.browser.element import Element, GoneError
from assistant.browser.frames import panes_of
from assistant.browser.settling import settling
from assistant.browser.snapshot import Snapshot
from assistant.browser.tab import Tab

_SEARCH_PATIENCE_S = 45


async def scroll_until(tab: Tab, finds: Callable[[Snapshot], object]) -> Snapshot | None:
    """Scroll each such list until something is found in the page. A list that lacks it is put back where it was."""
    deadline = time.monotonic() + _SEARCH_PATIENCE_S
    found: list[Snapshot] = []

    async def look() -> bool:
        snapshot = await tab.snapshot()
        if finds(snapshot):
            found.append(snapshot)
        return bool(found)

    for pane in await panes_of(tab.page):
        for each in await pane.call("virtualPanes") or ():
            with suppress(GoneError):
                await scroll_through(Element(pane.frame, each, "The list"), look, deadline)
            if found:
                return found[0]
            tab.forget_snapshot()
    return None


async def scroll_through(pane: Element, look: Callable[[], Awaitable[bool]], deadline: float) -> bool:
    """`look` at each view from the top, and stay there if it says so. False if the time ran out first."""
    was_at = await pane.call("scrollPlace")
    await _scroll(pane, 0)
    at_end = False
    while not at_end and time.monotonic() < deadline:
        if await look():
            return True
        at_end = not await _scroll(pane, None)
    await _scroll(pane, was_at)
    return at_end


async def _scroll(pane: Element, top: float | None) -> bool:
    async with settling(pane.frame):  # The next rows may have to be fetched.
        return bool(await pane.call("scrollPane", top))
