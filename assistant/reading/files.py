"""The text of a document on this machine: plain text, Markdown, HTML, PDF or Word."""

import os
import re
import threading
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from assistant.errors import AssistantError, InputError
from assistant.reading.lines import Reading, TextLine, read_markup
from assistant.secrets.exports import is_export
from assistant.text import printable
from assistant.user_files import MB, decoded, read_bytes, require_ordinary

MOST_MEGABYTES = 50
MOST_PAGES = 2000
MOST_CHARACTERS = 5_000_000
_KINDS = "I read text, Markdown, HTML, PDF and Word (.docx) files."
_EMBEDDED_PICTURE = re.compile(r"(data:image/\w+;base64,)[\w+/=]+")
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
    reader = READERS.get(path.suffix.lower()) if path.suffix else _plain
    if data.startswith(b"%PDF-"):
        reader = _pdf
    if reader is None:
        raise InputError(f"{path.name} is not a kind of file that I can read.", f"{_KINDS} Save it as one of those.")
    try:
        reading = reader(data, path.name)
    except AssistantError:
        raise
    except Exception as error:  # The parsers report damage through many unrelated classes.
        raise InputError(f"{path.name} is damaged, or is not what its name says.", "Get a new copy.") from error
    if not any(line.text for line in reading.lines):
        if reading.blank_pages:
            raise InputError(f"{path.name} holds no text: it is scanned or blank.", "Run it through OCR first.")
        raise InputError(f"{path.name} holds no text.", "Check that it is the right file.")
    return replace(reading, title=" ".join(printable(reading.title).split()))


def _gathered(lines: Iterable[TextLine], name: str) -> list[TextLine]:
    """Tidied, and refused as soon as they pass the limit."""
    gathered, length = [], 0
    for line in lines:
        gathered.append(TextLine(text := _tidy(line.text), line.is_heading, line.page))
        if (length := length + len(text)) > MOST_CHARACTERS:
            raise _too_long(name)
    return gathered


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text)).translate(_PRINTERS_SIGNS).strip()


def _bytes_of(path: Path) -> bytes:
    if not os.path.exists(path):  # noqa: PTH110  (`Path.exists` raises in a folder that cannot be entered.)
        raise InputError(f"There is no file {path}.", "Check it.")
    require_ordinary(path)
    return read_bytes(path, MOST_MEGABYTES * MB)


def _too_long(name: str) -> InputError:
    return InputError(f"{name} has over {MOST_CHARACTERS:,} characters.", "Split it into smaller files.")


def _unless_far_too_long(source: str, name: str) -> str:
    """Taking it apart to count exactly would take minutes. Up to half of it may be spaces and markup."""
    if len(source) > 2 * MOST_CHARACTERS:
        raise _too_long(name)
    return source


def _plain(data: bytes, name: str) -> Reading:
    text = _unless_far_too_long(decoded(data, name), name)
    if is_export(text):
        raise InputError(
            f"{name} holds passwords or cards.", "Take them into the keyring with `assistant secret import`."
        )
    return Reading(_gathered(map(TextLine, text.splitlines()), name), is_wrapped=True)


def _markdown(data: bytes, name: str) -> Reading:
    from markdown_it import MarkdownIt

    source = _unless_far_too_long(_EMBEDDED_PICTURE.sub(r"\1", decoded(data, name)), name)
    markup = MarkdownIt("commonmark", {"breaks": True}).enable("table").render(source)
    return replace(read_markup(markup, partial(_gathered, name=name)), is_wrapped=True)


def _html(data: bytes, name: str) -> Reading:
    return read_markup(decoded(data, name, may_declare=True), partial(_gathered, name=name))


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
    return Reading(_gathered(lines, name), is_wrapped=True, blank_pages=sum(not text.strip() for text in pages))


def _page_text(document: Any, index: int) -> str:
    if document.formenv:
        with closing(document[index]) as page:
            page.flatten()  # What was filled in is no part of the page's text until then.
    with closing(document[index]) as page:
        # PDFium has joined the words that were hyphenated at the end of a line, and marked the places.
        return str(page.get_textpage().get_text_range()).replace("\ufffe", "")


def _word(data: bytes, name: str) -> Reading:
    from assistant.reading.word import word_lines

    return Reading(_gathered(word_lines(data, name), name))


READERS: dict[str, Callable[[bytes, str], Reading]] = {
    **dict.fromkeys((".txt", ".text", ".rst", ".csv", ".tsv", ".log"), _plain),
    **dict.fromkeys((".md", ".markdown"), _markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _html),
    ".pdf": _pdf,
    ".docx": _word,
}
