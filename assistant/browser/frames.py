"""The frames that a person can see, and where each is drawn."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Page

from assistant.browser.loss import unresponsive
from assistant.browser.script import call, id_of_frame

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_EVERYWHERE = (0, 0, float("inf"), float("inf"))
_FRAME_PATIENCE_S = 2
_PAGE_PATIENCE_S = 15


@dataclass(frozen=True)
class Pane:
    """A frame's place in the window."""

    frame: Frame
    visible: Box
    left: float = 0
    top: float = 0
    scale: float = 1

    def place(self, box: Box) -> Box:
        """From the frame's coordinates to the window's, cut to what shows. What is out of sight has no area."""
        left, top, right, bottom = (edge * self.scale for edge in box)
        left, top = max(self.left + left, self.visible[0]), max(self.top + top, self.visible[1])
        right, bottom = min(self.left + right, self.visible[2]), min(self.top + bottom, self.visible[3])
        return left, top, max(left, right), max(top, bottom)

    async def call(self, name: str, *args: object) -> Any:
        """None from an inner frame that hangs or has gone, which must not take the rest of the page with it."""
        inner = self.frame.parent_frame is not None
        try:
            async with asyncio.timeout(_FRAME_PATIENCE_S if inner else _PAGE_PATIENCE_S):
                return await call(self.frame, name, *args)
        except (PlaywrightError, TimeoutError):
            if inner:
                return None
            raise unresponsive() from None


async def panes_of(page: Page) -> list[Pane]:
    """The main frame, then the visible frames in it, on screen or not."""
    return await _with_inner(Pane(page.main_frame, _EVERYWHERE))


async def highlighted_in(page: Page) -> str:
    """This is asked often, so frames are located only when one of the inner ones has something to give."""
    frames = page.frames
    texts = await asyncio.gather(*(Pane(frame, _EVERYWHERE).call("highlighted") for frame in frames))
    found = {frame: text.strip() for frame, text in zip(frames, texts, strict=True) if text}
    visible = [pane.frame for pane in await panes_of(page)] if found.keys() - {page.main_frame} else found
    return "\n".join(found[frame] for frame in visible if frame in found).strip()


async def unhighlight(page: Page) -> None:
    await asyncio.gather(*(pane.call("unhighlight") for pane in await panes_of(page)))


async def _with_inner(outer: Pane) -> list[Pane]:
    async def locate(frame: Frame) -> list[Pane]:
        drawn = None
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(_FRAME_PATIENCE_S):
                drawn = await outer.call("framed", await id_of_frame(frame))
        if not drawn:
            return []
        box, scale = drawn["box"], outer.scale * drawn["scale"]
        left, top = outer.left + box[0] * outer.scale, outer.top + box[1] * outer.scale
        return await _with_inner(Pane(frame, outer.place(box), left, top, scale))

    found = await asyncio.gather(*map(locate, outer.frame.child_frames))
    return [outer, *(pane for panes in found for pane in panes)]
