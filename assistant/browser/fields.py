"""The fields of a page as plain data."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from assistant.browser.script import call
from assistant.text import clipped, printable

if TYPE_CHECKING:
    from playwright.async_api import Frame

_LONGEST_LABEL = 60


@dataclass(frozen=True)
class Option:
    """One choice of a list or a radio group. `id` is its own element's, which a native list's options lack."""

    label: str
    value: str = ""
    id: str | None = None
    selected: bool = False


@dataclass(frozen=True)
class Field:
    """Something that a person could fill, with the evidence of what it asks for."""

    id: str
    label: str
    type: str = "text"  # An input's type, or textarea, select, combobox (a drawn list), radio (a whole group).
    required: bool = False
    value: str = ""  # The text, or the chosen option's label. Always empty for a password or a checkbox.
    has_value: bool = False  # For a checkbox: it is ticked.
    preset: bool = False  # The choice shown is the page's own default, not one that the user made.
    options: tuple[Option, ...] = ()
    suggests: bool = False  # A text box that offers options as one types.

    # What a person reads.
    caption: str = ""
    nearby: str = ""
    placeholder: str = ""
    title: str = ""
    group: str = ""
    section: str = ""
    outline: tuple[str, ...] = ()  # The titles of all the parts of the page that hold it, nearest first.

    # What the page's authors wrote.
    autocomplete: str = ""
    name: str = ""
    html_id: str = ""
    hints: str = ""
    form: str = ""
    form_purpose: str = ""
    language: str = ""

    # What the field accepts.
    max_length: int | None = None
    pattern: str = ""
    mask: str = ""

    @property
    def is_choice(self) -> bool:
        return self.type in {"select", "combobox", "radio"}


async def read_fields(frame: Frame) -> list[Field]:
    """What a person could fill in `frame`, in the page's order."""
    return [field_from(found) for found in await call(frame, "fields")]


def field_from(found: dict[str, Any]) -> Field:
    options = tuple(Option(**option) for option in found["options"])
    written = found["caption"] or found["nearby"]
    prompt = options[0].label if options and not options[0].value else ""
    names = (found["caption"], found["placeholder"], found["nearby"], found["title"], prompt, found["group"])
    name = next(filter(None, names), None) or re.sub(r"[\W_]+", " ", found["name"] or found["html_id"])
    found.update(label=as_label(name), options=options, required=found["required"] or is_starred(written))
    found.update(outline=tuple(found["outline"]))
    return Field(**found)


def as_label(text: str) -> str:
    return clipped(printable(text).strip(" *:："), _LONGEST_LABEL) or "Unnamed field"


def is_starred(caption: str) -> bool:
    return caption.rstrip(" :").endswith("*") or caption.startswith("*")
