"""The text of a document on this machine: plain text, Markdown, HTML, PDF or Word."""

import os
import re
import threading
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

from assistant.errors import AssistantError, InputError
from assistant.reading.lines import Reading, TextLine, read_markup
from assistant.text import printable
from assistant.user_files import MB, decoded, read_bytes, require_ordinary

MOST_MEGABYTES = 50
MOST_PAGES = 2000
MOST_CHARACTERS = 5_000_000
MOST_UNPACKED_MEGABYTES = 200
MOST_WORD_TAGS = 3_000_000
_SPLIT_IT = "Split it into smaller files."
_KINDS = "I read text, Markdown, HTML, PDF and Word (.docx) files."
_EMBEDDED_PICTURE = re.compile(r"(data:image/\w+;base64,)[\w+/=]+")
_OLD_OR_LOCKED_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_PRINTERS_SIGNS = str.maketrans(
    {"\xa0": " ", "\xad": "", "\u200b": "", "\ufeff": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)

_pdfium_lock = threading.Lock()  # PDFium cannot be called from two threads, even for different files.


def text_of(path: Path) -> str:
    """The document's text, line by line. Raises `InputError`."""
    return "\n".join(line.text for line in read(path).lines)


def read(path: Path) -> Reading:
    """The document's lines, with their pages and which of them are headings. Raises `InputError`."""
    data = _bytes_of(path)
    reader = _pdf if data.startswith(b"%PDF-") else READERS.get(path.suffix.lower(), None if path.suffix else _plain)
    if reader is None:
        raise InputError(f"{path.name} is not a kind of file that I can read.", f"{_KINDS} Save it as one of those.")
    try:
        reading = reader(data, path.name)
    except AssistantError:
        raise
    except Exception as error:  # The parsers report damage through many unrelated classes.
        raise InputError(f"{path.name} is damaged, or is not what its name says.", "Get a new copy.") from error
    lines = [replace(line, text=_tidy(line.text)) for line in reading.lines]
    if not any(line.text for line in lines):
        if reading.blank_pages:
            raise InputError(f"{path.name} holds no text: it is scanned or blank.", "Run it through OCR first.")
        raise InputError(f"{path.name} holds no text.", "Check that it is the right file.")
    if sum(len(line.text) for line in lines) > MOST_CHARACTERS:
        raise _too_long(path.name)
    return replace(reading, lines=lines, title=" ".join(printable(reading.title).split()))


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text)).translate(_PRINTERS_SIGNS).strip()


def _bytes_of(path: Path) -> bytes:
    if not os.path.exists(path):  # noqa: PTH110  (`Path.exists` raises in a folder that cannot be entered.)
        raise InputError(f"There is no file {path}.", "Check it.")
    require_ordinary(path)
    return read_bytes(path, MOST_MEGABYTES * MB)


def _too_long(name: str) -> InputError:
    return InputError(f"{name} has over {MOST_CHARACTERS:,} characters.", _SPLIT_IT)


def _unless_far_too_long(source: str, name: str) -> str:
    """Taking it apart to count exactly would take minutes. Up to half of it may be spaces and markup."""
    if len(source) > 2 * MOST_CHARACTERS:
        raise _too_long(name)
    return source


def _plain(data: bytes, name: str) -> Reading:
    lines = _unless_far_too_long(decoded(data, name), name).splitlines()
    return Reading([TextLine(line) for line in lines], is_wrapped=True)


def _markdown(data: bytes, name: str) -> Reading:
    from markdown_it import MarkdownIt

    source = _unless_far_too_long(_EMBEDDED_PICTURE.sub(r"\1", decoded(data, name)), name)
    markup = MarkdownIt("commonmark", {"breaks": True}).enable("table").render(source)
    return replace(read_markup(markup), is_wrapped=True)


def _html(data: bytes, name: str) -> Reading:
    return read_markup(decoded(data, name, may_declare=True))


def _pdf(data: bytes, name: str) -> Reading:
    import pypdfium2 as pdfium

    with _pdfium_lock:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
                raise InputError(f"{name} is locked with a password.", "Save a copy without one.") from None
            raise
        with closing(document):
            if len(document) > MOST_PAGES:
                raise InputError(f"{name} has over {MOST_PAGES:,} pages.", "Save the pages you need on their own.")
            document.init_forms()
            pages = [_page_text(document, index) for index in range(len(document))]
    lines = [TextLine(line, page=number) for number, text in enumerate(pages, 1) for line in text.splitlines()]
    return Reading(lines, is_wrapped=True, blank_pages=sum(not text.strip() for text in pages))


def _page_text(document: Any, index: int) -> str:
    if document.formenv:
        with closing(document[index]) as page:
            page.flatten()  # What was filled in is no part of the page's text until then.
    with closing(document[index]) as page:
        # PDFium has joined the words that were hyphenated at the end of a line, and marked the places.
        return str(page.get_textpage().get_text_range()).replace("\ufffe", "")


def _word(data: bytes, name: str) -> Reading:
    import docx

    if data.startswith(_OLD_OR_LOCKED_OFFICE_FILE):
        raise InputError(f"{name} is locked with a password, or in Word's old format.", "Save a plain .docx copy.")
    _require_modest_when_unpacked(data, name)
    document = docx.Document(BytesIO(data))
    headings = {style.style_id for style in document.styles if (style.name or "").startswith(("Heading", "Title"))}
    # A letterhead, or the name and address on a CV, is often in the header.
    headers = [part.element for part in document.part.related_parts.values() if "header+xml" in part.content_type]
    return Reading([line for part in (*headers, document.element.body) for line in _word_lines(part, headings)])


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
                    if tags > MOST_WORD_TAGS:
                        raise InputError(f"{name} has over {MOST_WORD_TAGS:,} XML tags.", _SPLIT_IT)


def _word_lines(container: Any, headings: set[str]) -> Iterator[TextLine]:
    """python-docx's own walk leaves out content controls and tracked insertions, which templates are full of."""
    for child in container.iterchildren("{*}p", "{*}tbl", "{*}tr", "{*}sdt", "{*}sdtContent"):
        if child.tag.endswith("}p"):
            runs = child.xpath("./w:r | ./*[not(self::w:del or self::w:moveFrom or self::w:r)]//w:r")
            for text in "".join(run.text for run in runs).split("\n"):
                yield TextLine(text, is_heading=child.style in headings)
            for box in child.xpath(".//w:drawing//w:txbxContent"):
                yield from _word_lines(box, headings)
        elif child.tag.endswith("}tr"):
            cells = [[line for line in _word_lines(cell, headings) if line.text] for cell in child.tc_lst]
            if all(len(cell) <= 1 for cell in cells):
                yield TextLine(" | ".join(line.text for cell in cells for line in cell))
            else:  # The table lays out the page, and its cells are columns of text.
                yield from (line for cell in cells for line in cell)
        else:
            yield from _word_lines(child, headings)


READERS: dict[str, Callable[[bytes, str], Reading]] = {
    **dict.fromkeys((".txt", ".text", ".rst", ".csv", ".tsv", ".log"), _plain),
    **dict.fromkeys((".md", ".markdown"), _markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _html),
    ".pdf": _pdf,
    ".docx": _word,
}
