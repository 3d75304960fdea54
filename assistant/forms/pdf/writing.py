"""A copy of a PDF form with values in it, drawn so that every viewer shows them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

from pypdf import PageObject, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, TextStringObject

from assistant.errors import StepError
from assistant.forms.pdf.reading import PdfForm, explaining_damage, form_of
from assistant.forms.pdf.widgets import OFF, Flag, Widget, widgets_of
from assistant.forms.planning.plan import Entry
from assistant.text import listed

_LOOKS = ("/Rect", "/DA", "/DR", "/Q", "/MaxLen", "/MK", "/BS")
_FONT_SIZE = re.compile(r"[\d.]+(?=\s+Tf)")
_LETTER_WIDTH = 0.6  # Of the font's size, and on the wide side.


@dataclass(frozen=True)
class Copy:
    data: bytes
    undrawn: list[str]
    """The labels of the fields whose font lacks some of their letters. Their values are stored all the same."""


def filled_copy(form: PdfForm, entries: Sequence[Entry]) -> Copy:
    with explaining_damage(form.name):
        document = PdfWriter(clone_from=BytesIO(form.data))
        # Adobe Reader would show the XFA twin, which is still empty, and complain of rights granted to the original.
        form_of(document).pop("/XFA", None)
        document.root_object.pop("/Perms", None)
        widgets = widgets_of(document)
        undrawn = [entry.field.label for entry in entries if not _enter(document, widgets[entry.field.id], entry)]
        document.write(output := BytesIO())
        _read_back(output, entries)
    return Copy(output.getvalue(), undrawn)


def _read_back(output: BytesIO, entries: Sequence[Entry]) -> None:
    widgets = widgets_of(PdfWriter(clone_from=output))
    lost = [e.field.label for e in entries if (own := widgets[e.field.id])[0].get("/V") != _stored(own, e)]
    if lost:
        raise StepError(f"The PDF would not keep {listed(lost)}, so no file was written.", "Fill it in a PDF viewer.")


def _stored(widgets: Sequence[Widget], entry: Entry) -> str:
    if entry.field.type == "checkbox":
        return widgets[0].on_state if entry.value == "yes" else OFF
    return entry.option.value if entry.option else entry.value


def _enter(document: PdfWriter, widgets: Sequence[Widget], entry: Entry) -> bool:
    """False if the value could not be drawn."""
    value, is_button = _stored(widgets, entry), entry.field.type in {"checkbox", "radio"}
    for widget in widgets:
        for stale in ("/V", "/I", "/RV"):
            widget.node.pop(stale, None)
            widget.owner.pop(stale, None)
        widget.owner[NameObject("/V")] = NameObject(value) if is_button else TextStringObject(value)
        if is_button:
            widget.node[NameObject("/AS")] = NameObject(value if value == widget.on_state else OFF)
    drawn = [is_button or _draw(document, widget, entry.value) for widget in widgets]
    return all(drawn)


def _draw(document: PdfWriter, widget: Widget, text: str) -> bool:
    """pypdf draws on a stand-in: given the real box, it would also fill its namesakes and show a list's codes."""
    stand_in = DictionaryObject({NameObject(key): look for key in _LOOKS if (look := widget.get(key, None))})
    stand_in[NameObject("/Subtype")], stand_in[NameObject("/FT")] = NameObject("/Widget"), NameObject("/Tx")
    stand_in[NameObject("/T")] = TextStringObject("box")
    stand_in[NameObject("/Ff")] = NumberObject(widget.get("/Ff", 0) & (Flag.Multiline | Flag.Comb))
    stand_in[NameObject("/DA")] = TextStringObject(_style(document, widget, text))
    page = PageObject(document)
    page.update({**widget.page, NameObject("/Annots"): ArrayObject([stand_in])})
    document.update_page_form_field_values(page, {"box": text}, auto_regenerate=None)

    drawing = stand_in.get_inherited("/AP")
    if "".join(page.extract_xform_text(drawing["/N"]).split()) != "".join(text.split()):
        widget.node.pop("/AP", None)  # Better than wrong letters: a viewer may have a font of its own for them.
        return False
    widget.node[NameObject("/AP")] = drawing
    return True


def _style(document: PdfWriter, widget: Widget, text: str) -> str:
    """The box's own font and colour. Size 0 means whatever fits, and is for text that might be cut off or wrap."""
    style, area = str(widget.get("/DA") or form_of(document).get("/DA", "")), widget.area
    size = _FONT_SIZE.search(style)
    overflows = size and len(text) * float(size[0]) * _LETTER_WIDTH > area.right - area.left
    return _FONT_SIZE.sub("0", style) if overflows and not widget.has(Flag.Comb) else style
