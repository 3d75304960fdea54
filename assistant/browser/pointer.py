"""Dragging, and moving a slider."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from playwright.async_api import FloatRect

from assistant.browser.element import DisabledError, Element
from assistant.browser.settling import settling
from assistant.errors import StepError

Placement = Literal["onto", "before", "after"]
_MOST_KEYS = 1000
_HALVINGS = 12


async def drag(item: Element, place: Element, where: Placement) -> None:
    """With real mouse input, which also starts the browser's own drag and drop."""
    mouse = item.frame.page.mouse
    rows = await item.call("rowsTo", place.id)
    start = await _box(item)
    x, y = _within(start, 0.5)
    await mouse.move(x, y)
    await mouse.down()
    try:
        await mouse.move(x + 6, y + 6, steps=2)  # A drag begins only after a few pixels.
        end = await _box(place)
        # An item of a sorted list gives way only once the pointer has passed its middle.
        depth = {"before": 0.15, "after": 0.85, "onto": 0.5 + 0.3 * _sign(rows)}[where]
        sideways = abs(_within(end, 0.5)[1] - y) < start["height"] / 2
        x, y = _within(end, depth)[0] if sideways else _within(end, 0.5)[0], _within(end, 0.5 if sideways else depth)[1]
        async with settling(item.frame):  # Rows that are sliding aside ignore the pointer.
            await mouse.move(x, y, steps=12)
        async with settling(item.frame):
            await mouse.move(x + 1, y)
    finally:
        await mouse.up()


def landed(where: Placement, rows_before: int, rows_after: int) -> bool:
    """Is an item of a list now on the right side of the row that it was dragged to, and next to it?"""
    if where == "onto":
        return rows_after in (0, rows_before, -_sign(rows_before)) or not rows_before
    return rows_after in (0, 1 if where == "before" else -1)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


async def _box(element: Element) -> FloatRect:
    handle = await element.handle(surface=True)
    await handle.scroll_into_view_if_needed(timeout=2000)
    if not (box := await handle.bounding_box()):
        raise StepError(f"{element.name} is hidden.", "Open what holds it first.")
    return box


def _within(box: FloatRect, share: float) -> tuple[float, float]:
    return box["x"] + share * box["width"], box["y"] + share * box["height"]


@dataclass
class Slider:
    element: Element

    async def value(self) -> float:
        value = (await self.element.call("slider"))["value"]
        if value is None:
            raise StepError(f"{self.element.name} does not show its value.", "Move it by hand.")
        return float(value)

    async def move_to(self, wanted: float) -> None:
        """As near as its steps allow."""
        state = await self.element.call("slider")
        if state["disabled"]:
            raise DisabledError(self.element.name)
        least, most = state["least"], state["most"]
        if None not in (least, most) and not least <= wanted <= most:
            raise StepError(f"{self.element.name} goes from {least:g} to {most:g}.", "Give a value in that range.")
        if state["native"]:
            await self.element.call("slide", wanted)
            return
        await self.element.call("focus")
        await self._step(wanted, "PageUp", "PageDown")
        await self._step(wanted, "ArrowRight", "ArrowLeft")
        if await self.value() == state["value"] != wanted:
            await self._pull(wanted)

    async def _step(self, wanted: float, up: str, down: str) -> None:
        """Press keys for as long as they bring it closer."""
        value = await self.value()
        for _ in range(_MOST_KEYS):
            if math.isclose(value, wanted):
                return
            await self.element.frame.page.keyboard.press(up if wanted > value else down)
            before, value = value, await self.value()
            if (
                value == before
                or (wanted - value) * (wanted - before) < 0
                or abs(wanted - value) > abs(wanted - before)
            ):
                return

    async def _pull(self, wanted: float) -> None:
        """For a slider that ignores keys: hold its handle, and close in on the value along its track."""
        mouse = self.element.frame.page.mouse
        x, y = _within(await _box(self.element), 0.5)
        track = await _box(replace(self.element, id=await self.element.call("track")))
        await mouse.move(x, y)
        await mouse.down()
        low, high = -0.05, 1.05
        try:
            for _ in range(_HALVINGS):
                middle = (low + high) / 2
                lying = track["width"] > track["height"]
                await mouse.move(*((_within(track, middle)[0], y) if lying else (x, _within(track, 1 - middle)[1])))
                if math.isclose(value := await self.value(), wanted):
                    return
                low, high = (middle, high) if value < wanted else (low, middle)
        finally:
            await mouse.up()
