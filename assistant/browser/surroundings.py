"""What surrounds a control, as `surroundings.js` reads it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame
from pydantic import TypeAdapter

from assistant.approval.prices import AMOUNT
from assistant.browser.script import call


@dataclass(frozen=True)
class Block:
    """A paragraph, cell or heading. Its line breaks have become commas."""

    text: str
    titled: bool = False


@dataclass(frozen=True)
class Chips:
    label: str
    texts: list[str]


@dataclass(frozen=True)
class PricedPart:
    """A part of the page that holds a price."""

    id: str
    texts: list[str]
    title: str = ""
    """Its heading or first link."""
    buttons: list[str] = field(default_factory=list)
    declined: bool = False
    """It is one of several options, and not the chosen one."""
    under: str = ""
    """The heading before it."""


@dataclass(frozen=True)
class Surroundings:
    dialog: list[str] = field(default_factory=list)
    """What the control's dialog says, up to its first field."""
    row: list[str] = field(default_factory=list)
    """The record that the control is in, or that its menu or dialog was opened from."""
    lead: list[Block] = field(default_factory=list)
    """What is written just before the control."""
    marked: list[list[str]] = field(default_factory=list)
    """The first of the rows that are selected."""
    marked_count: int = 0
    has_fields: bool = False
    """The control's form or dialog has text fields."""
    title: str = ""
    lines: list[Block] = field(default_factory=list)
    position: int = 0
    """How many of the lines come before the control."""
    chips: list[Chips] = field(default_factory=list)
    unseen: list[tuple[str, str]] = field(default_factory=list)
    """The names and values of the form's fields that are not on show."""
    priced: list[list[PricedPart]] = field(default_factory=list)
    """For each price, the parts that hold it, smallest first."""
    originals: dict[str, str] = field(default_factory=dict)
    """What fields held before they were first touched, by their ids."""


async def read_surroundings(frame: Frame, control: str | None, fields: Sequence[str]) -> Surroundings:
    """Empty if the page has gone: a review can do without."""
    with suppress(PlaywrightError):
        raw = await call(frame, "surroundings", control, fields, AMOUNT.pattern)
        return TypeAdapter(Surroundings).validate_python(raw)
    return Surroundings()
