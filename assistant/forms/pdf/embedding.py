"""A small font of just the letters of one value, embedded so that it looks the same in every viewer."""

import unicodedata
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)

from assistant.forms.pdf.system_fonts import Letter, find_letters

_EM, _ASCENT, _DESCENT = 1000, 880, -220
_NAME = "Borrowed"
_SYMBOLIC = 4
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange
<0000> <FFFF>
endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end
"""


def font_for(document: PdfWriter, text: str) -> IndirectObject | None:
    """None if this computer lacks one of the letters, or if they cannot simply be set side by side."""
    wanted = set(text) - set("\r\n") | {" "}
    if any(map(_needs_shaping, wanted)) or not (found := find_letters(wanted)):
        return None
    letters = dict(sorted(found.items()))
    widths = [round(letter.glyph.width * _EM / letter.units_per_em) for letter in letters.values()]
    program = _true_type(letters, widths)
    descriptor = {
        **{"Type": "/FontDescriptor", "FontName": f"/{_NAME}", "Flags": _SYMBOLIC, "ItalicAngle": 0, "StemV": 80},
        **{"Ascent": _ASCENT, "Descent": _DESCENT, "CapHeight": 720, "FontBBox": [0, _DESCENT, _EM, _ASCENT]},
        "FontFile2": _stream(document, program, Length1=len(program)),
    }
    glyphs = {
        **{"Type": "/Font", "Subtype": "/CIDFontType2", "BaseFont": f"/{_NAME}", "CIDToGIDMap": "/Identity"},
        "CIDSystemInfo": {"Registry": "Adobe", "Ordering": "Identity", "Supplement": 0},
        "FontDescriptor": _added(document, descriptor),
        "W": [1, widths],
    }
    meanings = (
        f"1 beginbfchar\n<{number:04X}> <{letter.encode('utf-16-be').hex()}>\nendbfchar\n"
        for number, letter in enumerate(letters, start=1)
    )
    font = {
        **{"Type": "/Font", "Subtype": "/Type0", "BaseFont": f"/{_NAME}", "Encoding": "/Identity-H"},
        "DescendantFonts": [_added(document, glyphs)],
        "ToUnicode": _stream(document, _TO_UNICODE.format("".join(meanings)).encode()),
    }
    return _added(document, font)


def _needs_shaping(letter: str) -> bool:
    """It runs from right to left, or combines with its neighbours, as in Arabic, Hindi and Thai."""
    return unicodedata.bidirectional(letter) in ("R", "AL") or unicodedata.category(letter).startswith("M")


def _true_type(letters: Mapping[str, Letter], widths: list[int]) -> bytes:
    """Glyph 1 is the first letter. They may come from several fonts, of either kind of outline."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    glyphs |= {f"u{ord(character):04X}": _outline(letter) for character, letter in letters.items()}
    builder = FontBuilder(_EM, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict(zip(map(ord, letters), list(glyphs)[1:], strict=True)))
    builder.setupGlyf(glyphs)
    sized = zip(glyphs.items(), [0, *widths], strict=True)
    builder.setupHorizontalMetrics({name: (width, getattr(glyph, "xMin", 0)) for (name, glyph), width in sized})
    builder.setupHorizontalHeader(ascent=_ASCENT, descent=_DESCENT)
    builder.setupNameTable({"familyName": _NAME, "styleName": "Regular", "psName": _NAME})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.save(program := BytesIO())
    return program.getvalue()


def _outline(letter: Letter) -> Any:
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.recordingPen import DecomposingRecordingPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    recording, pen, scale = DecomposingRecordingPen(letter.glyphs), TTGlyphPen(None), _EM / letter.units_per_em
    letter.glyph.draw(recording)
    recording.replay(TransformPen(Cu2QuPen(pen, max_err=1), (scale, 0, 0, scale, 0, 0)))
    return pen.glyph()


def _stream(document: PdfWriter, data: bytes, **entries: int) -> IndirectObject:
    stream = DecodedStreamObject()
    stream.set_data(data)
    stream.update({NameObject(f"/{name}"): NumberObject(number) for name, number in entries.items()})
    return _added(document, stream.flate_encode())


def _added(document: PdfWriter, value: object) -> IndirectObject:
    return document._add_object(_as_pdf(value))  # pypdf has no public way to add an object.


def _as_pdf(value: Any) -> PdfObject:
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{name}"): _as_pdf(inner) for name, inner in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(_as_pdf, value))
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return NumberObject(value)
