"""A picture of the window. Masks and numbers are drawn on the picture, so the page never sees them."""

from collections.abc import Callable, Collection, Mapping
from io import BytesIO
from typing import TYPE_CHECKING

from playwright.async_api import Page

from assistant.browser.frames import Box, Pane, panes_of
from assistant.browser.snapshot import Control

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

MASK_COLOUR = (40, 40, 40)
_COLOURS = ("#c2185b", "#1565c0", "#2e7d32", "#bf360c", "#6a1b9a", "#00695c")
_PATIENCE_MS = 15_000


async def take_screenshot(
    page: Page, numbered: Mapping[int, Control], is_secret: Callable[[str], bool], secret_fields: Collection[str]
) -> bytes:
    """A PNG with a box on each of the `numbered` controls, and with secret texts and fields blacked out."""
    from PIL import Image, ImageDraw

    panes = await panes_of(page)
    masks = [box for pane in panes for box in await _secret_boxes(pane, is_secret, secret_fields)]
    picture = Image.open(BytesIO(await page.screenshot(scale="css", timeout=_PATIENCE_MS))).convert("RGB")
    # The page may have moved while the picture was taken.
    masks += [box for pane in panes for box in await _secret_boxes(pane, is_secret, secret_fields)]
    boxes: dict[int, Box] = {}
    for pane in panes:
        own = {ref: control.id for ref, control in numbered.items() if control.frame is pane.frame}
        found = await pane.call("boxes", list(own.values())) or ()
        boxes |= {ref: pane.place(box) for ref, box in zip(own, found, strict=False) if box}

    draw = ImageDraw.Draw(picture)
    for box in filter(_has_area, masks):
        draw.rectangle(box, fill=MASK_COLOUR)
    _number(draw, {ref: box for ref, box in boxes.items() if _has_area(box)}, picture.size)
    picture.save(png := BytesIO(), "PNG")
    return png.getvalue()


async def _secret_boxes(pane: Pane, is_secret: Callable[[str], bool], fields: Collection[str]) -> list[Box]:
    writing, filled = await pane.call("writing"), await pane.call("boxes", list(fields))
    if writing is None or filled is None:
        return [pane.visible]  # A frame that cannot be read might show anything.
    written = (box for text, boxes in writing if text is None or is_secret(text) for box in boxes)
    return [pane.place(box) for box in (*written, *filter(None, filled))]


def _number(draw: "ImageDraw", boxes: Mapping[int, Box], size: tuple[int, int]) -> None:
    from PIL import ImageFont

    font = ImageFont.load_default(12)
    for ref, box in boxes.items():
        draw.rectangle(box, outline=_COLOURS[ref % len(_COLOURS)], width=2)
    labels: list[Box] = []
    for ref, (left, top, right, bottom) in boxes.items():
        width, height = font.getlength(str(ref)) + 5, 14
        # Outside the box where there is room, so that the control's own words stay legible.
        corners = ((left, top - height), (left - width, top), (right - width, top - height), (left, bottom))
        places = [(x, y, x + width, y + height) for x, y in corners if 0 <= x <= size[0] - width and y >= 0]
        taken = [*labels, *(box for other, box in boxes.items() if other != ref)]
        label = min(
            (place for place in places if place[3] <= size[1]),
            key=lambda place: sum(_overlap(place, other) for other in taken),
            default=(left, top, left + width, top + height),
        )
        labels.append(label)
        draw.rectangle(label, fill=_COLOURS[ref % len(_COLOURS)])
        draw.text((label[0] + 3, label[1]), str(ref), fill="white", font=font)


def _has_area(box: Box) -> bool:
    return box[2] > box[0] and box[3] > box[1]


def _overlap(one: Box, other: Box) -> float:
    width, height = (min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) for axis in (0, 1))
    return max(width, 0) * max(height, 0)
