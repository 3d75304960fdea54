"""A copy of a PDF form with values in it, drawn so that every viewer shows them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from pypdf import PageObject, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, NameObject, NumberObject, TextStringObject

from assistant.errors import StepError
from assistant.forms.pdf.embedding import font_for
from assistant.forms.pdf.reading import PdfForm, explaining_damage, form_of
from assistant.forms.pdf.widgets import OFF, Flag, Widget, widgets_of
from assistant.forms.planning.plan import Entry
from assistant.text import listed

_LOOKS = ("/Rect", "/DA", "/DR", "/Q", "/MaxLen", "/MK", "/BS")
_FONT_SIZE = re.compile(r"[\d.]+(?=\s+Tf)")
_FONT_NAME = re.compile(r"/\S+(?=\s+[\d.]+\s+Tf)")
_BORROWED = "/Borrowed"
_LETTER_WIDTH = 0.6  # Of the font's size, and on the wide side. Chinese, Japanese and Korean take all of it.


@dataclass(frozen=True)
class Copy:
    data: bytes
    undrawn: list[str]
    """The labels of the fields whose letters could not be drawn. Their values are stored all the same."""


def filled_copy(form: PdfForm, entries: Sequence[Entry]) -> Copy:
    with explaining_damage(form.name):
        document = PdfWriter(clone_from=BytesIO(form.data))
        # Adobe Reader would show the XFA twin, which is still empty, and complain of rights granted to the original.
        form_of(document).pop("/XFA", None)
        document.root_object.pop("/Perms", None)
        widgets = widgets_of(document)
        undrawn = [entry.field.label for entry in entries if not _enter(document, widgets[entry.field.id], entry)]
        _keep_drawings(document, [widget for own in widgets.values() for widget in own])
        document.write(output := BytesIO())
        _read_back(output, entries)
    return Copy(output.getvalue(), undrawn)


def _keep_drawings(document: PdfWriter, widgets: Sequence[Widget]) -> None:
    """A form may ask its viewer to draw every box afresh, which it would do in the font that lacks the letters."""
    if all("/AP" in widget.node for widget in widgets if widget.get("/V") not in ("", OFF)):
        form_of(document).pop("/NeedAppearances", None)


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
    text = unicodedata.normalize("NFC", text)
    # Past the Western letters a form's font is not to be trusted: Chrome draws Helvetica's "Łódź" as "Łód".
    is_western = text.encode("cp1252", "ignore").decode("cp1252") == text
    drawing = _drawing(document, widget, text, font=None) if is_western else None
    if not drawing:
        drawing = _drawing(document, widget, text, font_for(document, text))
    if not drawing:
        widget.node.pop("/AP", None)  # Better than wrong letters: a viewer may have a font of its own for them.
        return False
    widget.node[NameObject("/AP")] = drawing
    return True


def _drawing(document: PdfWriter, widget: Widget, text: str, font: IndirectObject | None) -> DictionaryObject | None:
    """In the box's own font, unless another is given. None if that lacks some of the letters.

    pypdf draws on a stand-in: given the real box, it would also fill its namesakes and show a list's codes.
    """
    stand_in = DictionaryObject({NameObject(key): look for key in _LOOKS if (look := widget.get(key, None))})
    stand_in[NameObject("/Subtype")], stand_in[NameObject("/FT")] = NameObject("/Widget"), NameObject("/Tx")
    stand_in[NameObject("/T")] = TextStringObject("box")
    stand_in[NameObject("/Ff")] = NumberObject(widget.get("/Ff", 0) & (Flag.Multiline | Flag.Comb))
    style = _style(document, widget, text)
    if font:
        name = NameObject(f"{_BORROWED}{font.idnum}")
        style = _FONT_NAME.sub(name, style) if _FONT_NAME.search(style) else f"{name} 0 Tf 0 g"
        stand_in[NameObject("/DR")] = DictionaryObject({NameObject("/Font"): DictionaryObject({name: font})})
        _form_fonts(document)[name] = font
    stand_in[NameObject("/DA")] = TextStringObject(style)
    page = PageObject(document)
    page.update({**widget.page, NameObject("/Annots"): ArrayObject([stand_in])})
    document.update_page_form_field_values(page, {"box": text}, auto_regenerate=None)

    drawing: Any = stand_in.get_inherited("/AP")
    if "".join(page.extract_xform_text(drawing["/N"]).split()) != "".join(text.split()):
        return None
    return DictionaryObject(drawing)


def _form_fonts(document: PdfWriter) -> DictionaryObject:
    resources = form_of(document).setdefault(NameObject("/DR"), DictionaryObject()).get_object()
    fonts: DictionaryObject = resources.setdefault(NameObject("/Font"), DictionaryObject()).get_object()
    return fonts


def _style(document: PdfWriter, widget: Widget, text: str) -> str:
    """The box's own font and colour. Size 0 means whatever fits, and is for text that might be cut off or wrap."""
    style, area = str(widget.get("/DA") or form_of(document).get("/DA", "")), widget.area
    size = _FONT_SIZE.search(style)
    width = sum(1 if unicodedata.east_asian_width(letter) in "WF" else _LETTER_WIDTH for letter in text)
    overflows = size and width * float(size[0]) > area.right - area.left
    return _FONT_SIZE.sub("0", style) if overflows and not widget.has(Flag.Comb) else style
