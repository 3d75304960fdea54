"""Waiting for a target that is not there yet. An application often goes on drawing itself after it has loaded."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError

from assistant.browser.script import call
from assistant.browser.snapshot import Snapshot
from assistant.browser.tab import Tab

_PAUSE_S = 0.4
_PATIENCE_S = 10


async def changes_of(tab: Tab) -> AsyncIterator[Snapshot]:
    """The page each time that it has changed, until it is at rest or has taken too long."""
    deadline = time.monotonic() + _PATIENCE_S
    before = tab.latest or await tab.snapshot()
    while time.monotonic() < deadline:
        await asyncio.sleep(_PAUSE_S)
        now = await tab.snapshot()
        if _outline(now) != _outline(before):
            yield now
        elif now.lines and not await is_loading(tab):
            return
        before = now


def _outline(snapshot: Snapshot) -> tuple[int, list[str]]:
    """Without the text, or a clock would be waited for."""
    return len(snapshot.lines), [control.id for control in snapshot.controls]


async def is_loading(tab: Tab) -> bool:
    with suppress(PlaywrightError):
        is_fetching = tab.traffic.is_starting or tab.traffic.is_answering
        return is_fetching or bool(await call(tab.page.main_frame, "isLoading"))
    return True  # One document is giving way to the next.
