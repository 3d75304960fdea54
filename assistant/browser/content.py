"""What a page is about, as lines: without its menus, adverts and pop-ups, or prices that are struck out."""

from dataclasses import dataclass

from playwright.async_api import Frame

from assistant.approval.sites import site_of
from assistant.browser.script import call, handle_of


@dataclass(frozen=True)
class ContentLine:
    text: str
    owner: str = ""
    """The name of its row or card, or else the heading above it."""
    in_record: bool = False
    path: str = ""
    """The kinds of the last few blocks that hold it."""
    size: float = 0
    is_heading: bool = False
    is_marked_price: bool = False
    is_highlighted: bool = False


async def content_of(frame: Frame) -> list[ContentLine]:
    """A frame of another site cannot be told from an advert, and is left out."""
    lines = []
    for raw in await call(frame, "content"):
        if "frame" not in raw:
            lines.append(ContentLine(**raw))
            continue
        holder = await handle_of(frame, raw["frame"], surface=False)
        inner = await holder.content_frame() if holder else None
        if inner and inner.url and site_of(inner.url) in (site_of(frame.url), ""):
            lines += await content_of(inner)
    return lines
