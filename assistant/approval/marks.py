"""Recognising a value inside a request, through the encodings that pages use as a matter of course."""

import base64
import hashlib
import html
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote_plus

from assistant.approval.wording import is_exactly
from assistant.text import words

_DISTINCT = 8
"""A run of this many letters and digits is looked for anywhere; a shorter one only as whole words."""
_EXCERPT = 24
_LAYERS = 3
_MOST_INFLATED = 20_000_000
_BASE64 = re.compile(r"[A-Za-z0-9+/_-]{6,}")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\x([0-9a-fA-F]{2})|\\[nrt]")
_DIGEST_SIZES = (16, 20, 32)


def identifies(value: str) -> bool:
    """Is it long and rare enough to say something about a person?"""
    letters = "".join(words(value))
    least = 5 if letters.isdigit() else 4 if letters.isascii() else 2 if max(letters) >= "\u3040" else 4
    return len(letters) >= least and not is_exactly(value, "common_values")


def marks_of(value: str) -> frozenset[str]:
    """The strings whose presence in `Contents` gives the value away."""
    parts = words(value)
    run = "".join(parts)
    marks = set()
    if len(run) >= _DISTINCT or not run.isascii():
        marks |= {run[:_EXCERPT], run[-_EXCERPT:]}
    elif run:
        marks |= {f" {' '.join(parts)} ", f" {run} "}
    spellings = {value, value.strip().lower()}
    if run.isdigit() and len(run) >= 9:
        marks.add(run[-9:])  # A phone number, with any country code or none.
        spellings |= {run, f"+{run}"}
    if date := re.fullmatch(r"(\d\d?) (\d\d?) (\d{4})", " ".join(parts)):
        first, second, year = (part.zfill(2) for part in date.groups())
        marks |= {year + first + second, year + second + first}
    for data in (spelling.encode(errors="replace") for spelling in spellings):
        marks |= {hashlib.new(name, data, usedforsecurity=False).hexdigest() for name in ("md5", "sha1", "sha256")}
        if len(data) >= _DISTINCT:
            marks.add(data[:_EXCERPT].hex())
    return frozenset(marks)


class Contents:
    """Everything that can be read out of a request, ready to be searched."""

    def __init__(self, text: str, body: bytes = b"") -> None:
        with suppress(zlib.error):
            body = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32).decompress(body, _MOST_INFLATED) or body
        readings = _readings(f"{text}\n{_as_text(body)}", _LAYERS)
        self._spaced = " | ".join(f" {' '.join(words(reading))} " for reading in readings)
        self._run = self._spaced.replace(" ", "")

    def hold(self, marks: frozenset[str]) -> bool:
        return any(mark in (self._spaced if mark[0] == " " else self._run) for mark in marks)


def _as_text(data: bytes) -> str:
    return data.decode(errors="replace").replace("\0", "")


def _readings(text: str, layers: int) -> Iterator[str]:
    yield text
    if not layers:
        return
    plain = _ESCAPE.sub(_unescape, html.unescape(unquote_plus(text.replace("+", "%2B"))))
    if "\ufffd" in plain and "%" in text:
        yield unquote_plus(text, encoding="cp1252")  # Older sites post in their own encoding.
    if plain != text:
        yield from _readings(plain, layers - 1)
    elif decoded := "\n".join(piece for token in set(_BASE64.findall(text)) for piece in _from_base64(token)):
        yield from _readings(decoded, layers - 1)
    if plain != text and layers == 1:
        yield from (piece for token in set(_BASE64.findall(plain)) for piece in _from_base64(token))


def _unescape(match: re.Match[str]) -> str:
    code = match[1] or match[2]
    return chr(int(code, 16)) if code else " "


def _from_base64(token: str) -> Iterator[str]:
    token = token.replace("-", "+").replace("_", "/")
    # A path or a prefix in front of the data shifts it by up to three characters.
    for start in range(4 if len(token) < 10_000 else 1):
        part = token[start:]
        data = base64.b64decode(part + "A==" if len(part) % 4 == 1 else part + "==")
        if len(data) in _DIGEST_SIZES:
            yield data.hex()
        yield from re.findall(r"[^\x01-\x08\x0e-\x1f\ufffd]{4,}", _as_text(data))
