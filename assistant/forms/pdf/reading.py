"""Opening a PDF, and reading its form as fields."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.constants import UserAccessPermissions
from pypdf.generic import StreamObject

from assistant.browser.fields import Field, Option, as_label, is_starred
from assistant.errors import AssistantError, InputError
from assistant.forms.pdf.layout import Layout, read_layouts
from assistant.forms.pdf.widgets import OFF, Flag, Widget, widgets_of
from assistant.user_files import MB, read_bytes

MOST_BYTES = 50 * MB
MOST_PAGES = 300
MOST_FIELDS = 3000
_ROW_HEIGHT = 5
_PROMPT = re.compile(r"\W*((please )?(select|choose)\b.*)?", re.IGNORECASE)
_DATE_FORMAT = re.compile(r"AFDate_\w+\(\s*[\"']([^\"']+)")


@dataclass(frozen=True)
class PdfForm:
    name: str
    data: bytes
    fields: list[Field]
    """In reading order. A field's id is its full name in the file."""
    notes: list[str]
    """What a copy loses."""


def read_form(path: Path) -> PdfForm:
    with explaining_damage(path.name):
        data = read_bytes(path, MOST_BYTES)
        original = _opened(path.name, data)
        document = PdfWriter(clone_from=original)
        widgets, form = widgets_of(document), form_of(document)
        if "/XFA" in form and (not widgets or document.root_object.get("/NeedsRendering") == True):  # noqa: E712
            raise InputError(f"{path.name} is an XFA form, which I cannot fill.", "Open it in Adobe Reader.")
        if not widgets:
            raise InputError(f"{path.name} has no fields to fill: it is flat or scanned.", "Ask for a fillable one.")
        if len(widgets) > MOST_FIELDS:
            raise InputError(f"{path.name} has over {MOST_FIELDS} fields.", "Save the pages you need on their own.")
        is_signed = any(f.get("/FT") == "/Sig" and f.get("/V") for f in (original.get_fields() or {}).values())
        losses = {
            "The original's signature is not valid in the copy.": is_signed,
            "The copy lacks the original's editing restrictions.": original.is_encrypted,
        }
        fields = _fields(data, widgets, str(document.root_object.get("/Lang", "")))
        return PdfForm(path.name, data, fields, [note for note, applies in losses.items() if applies])


def form_of(document: PdfWriter) -> Any:
    return document.root_object.get_inherited("/AcroForm", {})


@contextmanager
def explaining_damage(name: str) -> Iterator[None]:
    try:
        yield
    except AssistantError:
        raise
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.", "Check its permissions.") from error
    except Exception as error:  # On a malformed file the parsers raise anything, from KeyError to RecursionError.
        raise InputError(f"{name} is damaged, or is not a PDF.", "Get a fresh copy of it.") from error


def _opened(name: str, data: bytes) -> PdfReader:
    reader = PdfReader(BytesIO(data))
    if reader.is_encrypted:
        if not reader.decrypt(""):
            raise InputError(f"{name} is locked with a password.", "Save an unlocked copy from your PDF viewer.")
        may_fill = UserAccessPermissions.ADD_OR_MODIFY
        if reader.trailer.get_inherited("/Encrypt")["/R"] > 2:  # Before that, this bit is always set.
            may_fill |= UserAccessPermissions.FILL_FORM_FIELDS
        if not (reader.user_access_permissions or 0) & may_fill:
            raise InputError(f"{name} is locked against filling in.", "Ask its author for a fillable one.")
    if len(reader.pages) > MOST_PAGES:
        raise InputError(f"{name} has over {MOST_PAGES} pages.", "Save the form's pages on their own.")
    return reader


def _fields(data: bytes, widgets: Mapping[str, Sequence[Widget]], language: str) -> list[Field]:
    boxes = defaultdict(list)
    for own in widgets.values():
        for widget in own:
            boxes[widget.page_number].append(widget.area)
    layouts = read_layouts(data, boxes)
    return [replace(_field(widgets[box.name], layouts), language=language) for box in _in_reading_order(widgets)]


def _in_reading_order(widgets: Mapping[str, Sequence[Widget]]) -> list[Widget]:
    rows: list[list[Widget]] = []
    for box in sorted((own[0] for own in widgets.values()), key=lambda box: (box.page_number, -box.area.top)):
        first = rows[-1][0] if rows else None
        if first and first.page_number == box.page_number and first.area.top - box.area.top < _ROW_HEIGHT:
            rows[-1].append(box)
        else:
            rows.append([box])
    return [box for row in rows for box in sorted(row, key=lambda box: box.area.left)]


def _field(widgets: Sequence[Widget], layouts: Mapping[int, Layout]) -> Field:
    box, layout = widgets[0], layouts[widgets[0].page_number]
    kind, held = _type(widgets), _text(box.get("/V"))
    options = _buttons(widgets, layouts) if kind == "radio" else _choices(box)
    if kind == "checkbox":
        held = held.removeprefix(OFF)
    elif options:
        unlisted = "" if kind == "radio" or _PROMPT.fullmatch(held) else held
        held = next((option.label for option in options if option.value and option.value == held), unlisted)
    printed = layout.tick_caption(box.area) if kind == "checkbox" else layout.caption(box.area)
    name = re.sub(r"\[\d+\]", "", box.name.rpartition(".")[2])
    tooltip = _text(box.get("/TU"))
    if tooltip in {name, box.name}:  # An editor's default, which says nothing new.
        tooltip = ""
    return Field(
        id=box.name,
        label=as_label(tooltip or printed or name),
        type=kind,
        required=box.has(Flag.Required) or is_starred(printed),
        value="" if kind in {"checkbox", "password"} else held,
        has_value=bool(held),
        options=options,
        caption=tooltip or printed,
        nearby=printed if tooltip else "",
        section=layout.heading(box.area),
        name=name,
        max_length=int(box.get("/MaxLen", 0)) or None,
        mask=_date_format(box),
    )


def _type(widgets: Sequence[Widget]) -> str:
    box = widgets[0]
    if box.get("/FT") == "/Btn":
        # Checkboxes that share a name exclude each other, as radio buttons do.
        return "radio" if len({widget.on_state for widget in widgets}) > 1 else "checkbox"
    if box.get("/FT") == "/Ch":
        return "select"
    if box.has(Flag.Password):
        return "password"
    return "textarea" if box.has(Flag.Multiline) else "text"


def _buttons(widgets: Sequence[Widget], layouts: Mapping[int, Layout]) -> tuple[Option, ...]:
    return tuple(
        Option(as_label(layouts[button.page_number].tick_caption(button.area) or button.on_state[1:]), button.on_state)
        for button in widgets
    )


def _choices(box: Widget) -> tuple[Option, ...]:
    """Each is a text, or a stored value and its text."""
    listed = [each.get_object() for each in box.get("/Opt", ())] if box.get("/FT") == "/Ch" else []
    pairs = [each if isinstance(each, list) else (each, each) for each in listed]
    return tuple(Option(_text(text), _text(value)) for value, text in pairs if not _PROMPT.fullmatch(_text(text)))


def _date_format(box: Widget) -> str:
    """A date box keeps its format in the script that checks it."""
    found = _DATE_FORMAT.search(_text(box.get("/AA", {}).get("/F", box.node).get_object().get("/JS")))
    return found[1] if found else ""


def _text(stored: Any) -> str:
    stored = stored.get_object() if hasattr(stored, "get_object") else stored
    if isinstance(stored, list):
        return ", ".join(map(_text, stored))
    if isinstance(stored, StreamObject):
        stored = stored.get_data()
    if isinstance(stored, bytes):
        stored = stored.decode(errors="replace")
    return str(stored) if isinstance(stored, str) and stored.strip() else ""
