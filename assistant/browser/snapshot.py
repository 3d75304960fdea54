"""A page as lines of text and controls, with its frames stitched in."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Page

from assistant.browser.failures import is_an_error_page
from assistant.browser.script import call, call_first, id_of_frame
from assistant.errors import StepError

TEXT_ROLES = frozenset({"textbox", "searchbox", "combobox", "password", "spinbutton"})
DATE_ROLES = frozenset({"date", "time", "month", "week", "datetime"})
TICK_ROLES = frozenset({"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"})
FIELD_ROLES = TEXT_ROLES | DATE_ROLES | TICK_ROLES | {"select", "slider", "file", "color"}
_FRAME_PATIENCE_S = 2


@dataclass(slots=True, eq=False)
class Control:
    """Something that can be clicked, typed into or chosen."""

    frame: Frame
    id: str
    role: str
    name: str
    value: str = ""
    states: list[str] = field(default_factory=list)
    caption: str = ""
    """Its visible text, where that is not its name."""
    aliases: list[str] = field(default_factory=list)
    context: str = ""
    """The text of its row or card, where other controls have the same name."""
    href: str = ""
    options: list[str] = field(default_factory=list)
    multiline: bool = False
    wordless: bool = False
    """Its name comes from a picture or an attribute: a person reads no words on it."""
    wraps: bool = False
    """Its contents follow it in the view."""
    on_screen: bool = False
    in_cover: bool = False

    def __str__(self) -> str:
        return f"“{self.name}”" if self.name else f"the {self.role}"


@dataclass(slots=True, eq=False)
class Line:
    kind: str
    """ "#" for a heading, "-" for a list item, "!" for an error message, ":" for a label, else empty."""
    on_screen: bool
    in_cover: bool
    parts: list[str | Control]

    @property
    def text(self) -> str:
        """What a person reads here."""
        read = []
        for part in self.parts:
            if isinstance(part, str):
                read.append(part)
            elif not part.wraps:
                read.append(part.caption or part.name)
        return " ".join(filter(None, read))

    @property
    def controls(self) -> list[Control]:
        return [part for part in self.parts if not isinstance(part, str)]


@dataclass(frozen=True)
class Cover:
    """A dialog or banner over the page. A modal one keeps the rest from being used."""

    kind: str
    name: str
    modal: bool


@dataclass
class Snapshot:
    address: str
    title: str
    document: str
    lines: list[Line]
    controls: list[Control]
    covers: list[Cover]

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def usable_controls(self) -> list[Control]:
        """The controls that no modal dialog is in front of."""
        in_front = [control for control in self.controls if control.in_cover]
        return in_front if in_front and any(cover.modal for cover in self.covers) else self.controls


async def take_snapshot(page: Page) -> Snapshot:
    return await _read(page.main_frame, await call_first(page, "snapshot"))


async def _read(frame: Frame, raw: dict[str, Any]) -> Snapshot:
    if limit := raw.get("over"):
        raise StepError(f"The page is too large to read: it has over {limit}.", "Open a smaller part of it.")
    inner = await _read_frames(frame, [parts[0] for *_, parts in raw["lines"] if isinstance(parts[0], dict)])
    return _assembled(frame, raw, inner)


def one_frame(frame: Frame, raw: dict[str, Any]) -> Snapshot:
    """What a frame has said of itself, without the frames inside it."""
    return _assembled(frame, raw, {})


def _assembled(frame: Frame, raw: dict[str, Any], inner: dict[str, Snapshot]) -> Snapshot:
    own = [Control(frame, id_, role, name, **extras) for id_, role, name, extras in raw["controls"]]
    snapshot = Snapshot(frame.url, raw["title"], raw["document"], [], own, [Cover(**cover) for cover in raw["covers"]])
    for kind, on_screen, in_cover, parts in raw["lines"]:
        if not isinstance(parts[0], dict):
            resolved = [own[part] if isinstance(part, int) else part for part in parts]
            snapshot.lines.append(Line(kind, bool(on_screen), bool(in_cover), resolved))
        elif framed := inner.get(parts[0]["frame"]):
            _stitch(snapshot, framed, bool(on_screen), bool(in_cover))
    if inner:
        snapshot.controls = [control for line in snapshot.lines for control in line.controls]
    return snapshot


async def _read_frames(parent: Frame, visible: list[dict[str, Any]]) -> dict[str, Snapshot]:
    """The snapshots of the frames that can be seen, by the id of their element."""
    found: dict[str, Snapshot] = {}
    by_index = {slot["index"]: slot["frame"] for slot in visible}

    async def read(frame: Frame) -> None:
        # A frame that hangs, is too large or goes away must not take the rest of the page with it.
        with suppress(PlaywrightError, StepError, TimeoutError):
            async with asyncio.timeout(_FRAME_PATIENCE_S):
                if raw := await call(frame, "frameSnapshot", list(by_index)):
                    # Asking for a frame's element takes several round trips, so only frames without an index do.
                    element_id = by_index[raw["index"]] if raw["index"] >= 0 else await id_of_frame(frame)
                    found[element_id] = await _read(frame, raw)

    # An editor's frame that a script has written has no address, like one that is still loading.
    has_an_editor = any(slot["editor"] for slot in visible)
    ready = [frame for frame in parent.child_frames if _has_loaded(frame) or (has_an_editor and not frame.url)]
    if visible:
        await asyncio.gather(*map(read, ready))
    return found


def _has_loaded(frame: Frame) -> bool:
    return bool(frame.url) and not is_an_error_page(frame.url)


def _stitch(outer: Snapshot, inner: Snapshot, on_screen: bool, in_cover: bool) -> None:
    pieces: list[Any] = [*inner.lines, *inner.controls]
    for piece in pieces:
        piece.on_screen &= on_screen
        piece.in_cover |= in_cover
    outer.lines += inner.lines
    # A dialog inside a frame blocks that frame alone.
    outer.covers += [Cover(cover.kind, cover.name, modal=False) for cover in inner.covers]
