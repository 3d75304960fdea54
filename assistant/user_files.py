"""Reading a file that a user typed or saved: up to a limit, and the same in any encoding, line ends and letter case."""

import json
import os
import re
import stat
import sys
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from assistant.errors import InputError

MB = 2**20
MOST_TYPED_BYTES = MB
"""For settings, a routine or a prompt."""

# Without a declaration, most texts are too little to tell one legacy code page from another.
_LIKELY_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_DECLARATION = re.compile(rb"charset=|<\?xml[^>]*encoding=", re.IGNORECASE)
_LINE_END = re.compile(r"\r(?:\r?\n)?")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # Left in what was saved from a terminal.
_WITHOUT_WAITING = getattr(os, "O_NONBLOCK", 0)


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
    """The text, with line feeds. Markup `may_declare` any encoding."""
    text = None
    with suppress(UnicodeDecodeError):  # Detection takes a short text in mixed scripts for a legacy one.
        text = content.decode()
    if text is None and not content.startswith(BOM_UTF8):  # With that mark it is damaged, and in no other encoding.
        from charset_normalizer import from_bytes

        likely = None if may_declare and _DECLARATION.search(content[:2000]) else _LIKELY_ENCODINGS
        text = next(map(str, from_bytes(content, cp_isolation=likely, threshold=0.5)), None)
    if text is None:
        raise InputError(f"{name} is not plain text.", "Save it as UTF-8.")
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise InputError(
            f"{name} is not plain text: line {line} holds a NUL character.", "Save it as UTF-8, with none."
        )
    return _LINE_END.sub("\n", _COLOUR_CODE.sub("", text.lstrip("\ufeff").rstrip("\x1a")))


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
