"""A person's mouse and keyboard. A selector only says where to point: the page gets trusted input at coordinates."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Page

_PATIENCE_MS = 20_000


@dataclass
class Hand:
    page: Page
    pause_s: float = 0.4
    """How long they take to look at what they have done."""

    async def point(self, selector: str) -> None:
        """Frames are entered with "|>", as in "#frame |> button"."""
        *frames, inner = selector.split(" |> ")
        scope: Any = self.page
        for frame in frames:
            scope = scope.frame_locator(frame)
        target = scope.locator(inner).locator("visible=true").first
        await target.scroll_into_view_if_needed(timeout=_PATIENCE_MS)
        box = await target.bounding_box()
        await self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)

    async def click(self, selector: str, **how: Any) -> None:
        await self.point(selector)
        await self.page.mouse.down(**how)
        await self.page.mouse.up(**how)
        await asyncio.sleep(self.pause_s)

    async def type(self, text: str) -> None:
        await self.page.keyboard.type(text)

    async def press(self, keys: str) -> None:
        await self.page.keyboard.press(keys)
        await asyncio.sleep(self.pause_s)

    async def follow(self, lines: str) -> None:
        """Each line is one of this class's verbs, and what it takes."""
        for line in filter(None, map(str.strip, lines.splitlines())):
            verb, _, argument = line.partition(" ")
            await {"point": self.point, "click": self.click, "type": self.type, "press": self.press}[verb](argument)
