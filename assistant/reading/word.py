"""The lines of a Word file."""

import zipfile
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

import docx
from docx.oxml.ns import nsmap
from lxml.etree import XPath

from assistant.errors import InputError
from assistant.reading.lines import TextLine
from assistant.user_files import MB

MOST_UNPACKED_MEGABYTES = 200
MOST_TAGS = 3_000_000
_SPLIT_IT = "Split it into smaller files."
_OLD_OR_LOCKED_OFFICE_FILE = b"\xd0\xcf\x11\xe0"

# python-docx compiles a path anew at each use, which would take most of the time.
_compiled: Any = partial(XPath, namespaces=nsmap)
_RUNS = _compiled("./w:r | ./*[not(self::w:del or self::w:moveFrom or self::w:r)]//w:r")
_PIECES = _compiled("w:br | w:cr | w:noBreakHyphen | w:ptab | w:t | w:tab")
_STYLE = _compiled("string(w:pPr/w:pStyle/@w:val)")
_TEXT_BOXES = _compiled(".//w:drawing//w:txbxContent")


def word_lines(data: bytes, name: str) -> Iterator[TextLine]:
    if data.startswith(_OLD_OR_LOCKED_OFFICE_FILE):
        raise InputError(f"{name} is locked with a password, or in Word's old format.", "Save a plain .docx copy.")
    _require_modest_when_unpacked(data, name)
    document = docx.Document(BytesIO(data))
    headings = {style.style_id for style in document.styles if (style.name or "").startswith(("Heading", "Title"))}
    # A letterhead, or the name and address on a CV, is often in the header.
    headers = [part.element for part in document.part.related_parts.values() if "header+xml" in part.content_type]
    for part in (*headers, document.element.body):
        yield from _lines(part, headings)


def _require_modest_when_unpacked(data: bytes, name: str) -> None:
    """It is unpacked a piece at a time to see, since an archive can understate its sizes."""
    size = tags = 0
    with zipfile.ZipFile(BytesIO(data)) as parts:
        for part in parts.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("Word packs in no other way, and the others cannot be unpacked in pieces.")
            with parts.open(part) as packed:
                while piece := packed.read(MB):
                    size, tags = size + len(piece), tags + piece.count(b"<")
                    if size > MOST_UNPACKED_MEGABYTES * MB:
                        raise InputError(f"{name} unpacks to over {MOST_UNPACKED_MEGABYTES} MB.", _SPLIT_IT)
                    if tags > MOST_TAGS:
                        raise InputError(f"{name} has over {MOST_TAGS:,} XML tags.", _SPLIT_IT)


def _lines(container: Any, headings: set[str]) -> Iterator[TextLine]:
    """python-docx's own walk leaves out content controls and tracked insertions, which templates are full of."""
    for child in container.iterchildren("{*}p", "{*}tbl", "{*}tr", "{*}sdt", "{*}sdtContent"):
        if child.tag.endswith("}p"):
            is_heading = _STYLE(child) in headings
            for text in "".join(str(piece) for run in _RUNS(child) for piece in _PIECES(run)).split("\n"):
                yield TextLine(text, is_heading)
            for box in _TEXT_BOXES(child):
                yield from _lines(box, headings)
        elif child.tag.endswith("}tr"):
            cells = [[line for line in _lines(cell, headings) if line.text] for cell in child.tc_lst]
            if all(len(cell) <= 1 for cell in cells):
                yield TextLine(" | ".join(line.text for cell in cells for line in cell))
            else:  # The table lays out the page, and its cells are columns of text.
                yield from (line for cell in cells for line in cell)
        else:
            yield from _lines(child, headings)
