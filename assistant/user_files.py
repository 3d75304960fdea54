"""Reading a file that a user typed or saved: up to a limit, and the same in any encoding, line ends and letter case."""

import csv
import io
import json
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from assistant.errors import InputError

MB = 2**20
MOST_TYPED_BYTES = MB
"""For settings, a routine or a prompt."""

DELIMITERS = "\t;|,"
"""Of CSV, the rarest first."""

# What people's programs save in. A short text fits too many of the others by chance.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (1250, 1251, 1252, 1253, 1254, 1255, 1256, 932, 949)),
    *("mac-roman", "gb18030", "big5"),
]
_LINE_END = re.compile(r"\r(?:\r?\n)?")
# A terminal's colour codes, and the marks of a file's start and end, which joined files have between their lines.
_LITTER = re.compile(r"\x1b\[[\d;]*m|^[\ufeff\x1a]+|\x1a+$", re.MULTILINE)
_WITHOUT_WAITING = getattr(os, "O_NONBLOCK", 0)


class UnreadableError(Exception):
    """A fault that makes the whole file doubtful, and where it is."""


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def caution(self) -> str:
        """Empty for Unicode. Any other encoding is a guess, which the user should check."""
        if self.encoding.lower().startswith("utf") or self.text.isascii():
            return ""
        return f"The file is not Unicode, and was read as {self.encoding}. If letters look wrong, save it as UTF-8."


class Row(NamedTuple):
    """Of CSV."""

    line: int
    cells: list[str]

    @property
    def place(self) -> str:
        return f"Line {self.line}"

    @property
    def stripped(self) -> list[str]:
        return [cell.strip() for cell in self.cells]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.stripped if cell]

    def require_room_for(self, row: "Row") -> None:
        """Of a header. A stray delimiter would put every later value under the wrong name."""
        if any(row.stripped[len(self.cells) :]):
            raise UnreadableError(f"line {row.line} has more values than line {self.line} has columns")


def read_text(path: Path, most: int = MOST_TYPED_BYTES) -> str:
    return decoded(read_bytes(path, most), str(path))


def read_bytes(path: Path, most: int, *, unless: Callable[[bytes], bool] = lambda _: False) -> bytes:
    """Up to `most`, `unless` the start shows a file that may be longer. A pipe will do, if it is being written to."""
    try:
        with open(path, "rb", opener=_open_at_once) as file:
            content, is_pipe = file.read(most + 1), stat.S_ISFIFO(os.fstat(file.fileno()).st_mode)
            if len(content) > most and unless(content):
                return content + file.read()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.", "Check the path and its permissions.") from None
    if is_pipe and not content:
        raise InputError(f"{path} is a pipe that nothing was written to.", "Name a file.")
    if len(content) > most:
        raise InputError(f"{path} is over {size_in_words(most)}.", "Save the part that you need on its own.")
    return content


def require_ordinary(path: Path) -> None:
    """For readers that seek, which would wait for ever on a pipe and never find the end of a device."""
    with suppress(OSError):  # Opening it will say why.
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(f"{path} is not a file.", "Name a file, not a folder, a pipe or a device.")


def decoded(content: bytes, name: str, *, may_declare: bool = False) -> str:
    return decode(content, name, may_declare=may_declare).text


def decode(content: bytes, name: str, *, may_declare: bool = False) -> Decoded:
    """The text, with line feeds. Markup `may_declare` any encoding."""
    import chardet

    likely = None if may_declare else _ENCODINGS
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=likely)["encoding"] or "utf-8"
    try:
        text = content.decode(encoding)
    except UnicodeError:
        raise InputError(f"{name} is not plain text.", "Save it as UTF-8.") from None
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise InputError(
            f"{name} is not plain text: line {line} holds a NUL character.", "Save it as UTF-8, with none."
        )
    return Decoded(without_litter(_LINE_END.sub("\n", text)), encoding)


def without_litter(text: str) -> str:
    return _LITTER.sub("", text)


def csv_rows(text: str, delimiter: str, *, exactly: bool = False) -> Iterator[Row]:
    """Unless `exactly`, a space may stand before a value's quotation mark."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=not exactly, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"line {line} is not CSV: check its quotation marks ({error})") from None


class GivenTwiceError(ValueError):
    """Its text is the key."""


def json_as_written(text: str, *, strict: bool = True) -> Any:
    """Numbers stay text, for a size of 9.50 or a long account number. NaN, which marks a blank, is None."""

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for name, value in pairs:
            if entries.setdefault(name, value) != value:
                raise GivenTwiceError(name)
        return entries

    return json.loads(
        text, parse_int=str, parse_float=str, parse_constant=lambda _: None, object_pairs_hook=once_each, strict=strict
    )


def with_keys_like(names: Iterable[str], table: Any) -> Any:
    """The table with each of `names` spelled as it is there. Of two spellings of one name, neither is changed."""
    if not isinstance(table, dict):
        return table
    spellings = {name.lower(): name for name in names}
    found: dict[str, list[str]] = {}
    for key in table:
        found.setdefault(key.lower(), []).append(key)
    renamed = {keys[0]: spellings[name] for name, keys in found.items() if name in spellings and len(keys) == 1}
    return {renamed.get(key, key): value for key, value in table.items()}


def with_small_keys(value: Any) -> Any:
    """For a format whose keys, at every depth, are all in small letters."""
    if isinstance(value, dict):
        return {key: with_small_keys(each) for key, each in with_keys_like(map(str.lower, value), value).items()}
    return list(map(with_small_keys, value)) if isinstance(value, list) else value


def size_in_words(size: int) -> str:
    return f"{size // MB:,} MB" if size >= MB else f"{size // 1000} kB"


def _open_at_once(path: str, flags: int) -> int:
    """An ordinary `open` of a pipe waits until there is a writer, which may be never."""
    descriptor = os.open(path, flags | _WITHOUT_WAITING)
    if sys.platform != "win32":
        os.set_blocking(descriptor, True)
    return descriptor
