"""Undoing what pages wrap a value in: escapes, base64 and compression, one inside another."""

import base64
import html
import re
import zlib
from collections.abc import Iterator
from urllib.parse import unquote_plus

_LAYERS = 4
_MOST_INFLATED = 20_000_000
_MOST_TRIES = 200
_SHORTEST_OPAQUE = 16
_SHORTEST_OPAQUE_BASE64 = 96
"""In bytes. Anything shorter may be an id or a signature."""
_BASE64 = re.compile(r"[A-Za-z0-9+/_-]{6,}")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\x([0-9a-fA-F]{2})|\\[nrt]|\\(/)")
_DIGEST_SIZES = (16, 20, 32)
_NOT_TEXT = re.compile(r"[\x01-\x08\x0e-\x1f\ufffd]")
_TEXT = re.compile(r"[^\x01-\x08\x0e-\x1f\ufffd]{4,}")
# The headers of gzip and zlib. Bare deflate has none, and starts where a body, a part or a line does.
_STREAM_START = re.compile(rb"(?P<header>\x1f\x8b\x08|\x78[\x01\x5e\x9c\xda])|^|(?<=\n)")


class Unpacked:
    """The texts that an address and a body hold."""

    def __init__(self, text: str, body: bytes) -> None:
        self.readings: list[str] = []
        self.is_opaque = False
        self._room = _MOST_INFLATED
        self._read(text, _LAYERS, judges=False)
        if body:
            self._read_bytes(body, _LAYERS)

    def _read_bytes(self, data: bytes, layers: int) -> None:
        rest = _as_text(self._without_streams(data, layers))
        self.is_opaque |= len(_NOT_TEXT.findall(rest)) >= _SHORTEST_OPAQUE // 2
        self._read(rest, layers, judges=True)

    def _without_streams(self, data: bytes, layers: int) -> bytes:
        """Read each compressed stream in the data, and return what stands around them."""
        if not layers or not _NOT_TEXT.search(_as_text(data)):
            return data
        kept, end = b"", 0
        for tries, start in enumerate(_STREAM_START.finditer(data)):
            if tries > _MOST_TRIES or self._room <= 0:
                break
            if start.start() < end:
                continue
            stream = zlib.decompressobj(zlib.MAX_WBITS | 32 if start["header"] else -zlib.MAX_WBITS)
            try:
                inflated = stream.decompress(data[start.start() :], self._room)
            except zlib.error:
                continue
            # Any bytes may begin like bare deflate, but hardly end like it too.
            if inflated and (stream.eof or start["header"]):
                self._room -= len(inflated)
                self._read_bytes(inflated, layers - 1)
                kept += data[end : start.start()] + b"\n"
                end = len(data) - len(stream.unused_data) - len(stream.unconsumed_tail)
        return kept + data[end:]

    def _read(self, text: str, layers: int, *, judges: bool) -> None:
        """`judges` is false for an address and headers, which are full of ids that nobody can read."""
        self.readings.append(text)
        if not layers:
            return
        plain = _ESCAPE.sub(_unescape, html.unescape(unquote_plus(text.replace("+", "%2B"))))
        if "\ufffd" in plain and "%" in text:
            self.readings.append(unquote_plus(text, encoding="cp1252"))  # Older sites post in their own encoding.
        if plain != text and layers > 1:
            self._read(plain, layers - 1, judges=judges)
            return
        pieces = [piece for token in set(_BASE64.findall(plain)) for piece in self._from_base64(token, layers, judges)]
        if pieces:
            self._read("\n".join(pieces), layers - 1, judges=False)

    def _from_base64(self, token: str, layers: int, judges: bool) -> Iterator[str]:
        token = token.replace("-", "+").replace("_", "/")
        is_understood = False
        # A path or a prefix in front of the data shifts it by up to three characters.
        for start in range(4 if len(token) < 10_000 else 1):
            part = token[start:]
            data = base64.b64decode(part + "A==" if len(part) % 4 == 1 else part + "==")
            if len(data) in _DIGEST_SIZES:
                yield data.hex()
            text = _as_text(self._without_streams(data, layers - 1) if len(data) >= _SHORTEST_OPAQUE else data)
            is_understood |= len(data) < _SHORTEST_OPAQUE_BASE64 or len(_NOT_TEXT.findall(text)) < _SHORTEST_OPAQUE
            yield from _TEXT.findall(text)
        self.is_opaque |= judges and not is_understood


def _as_text(data: bytes) -> str:
    return data.decode(errors="replace").replace("\0", "")


def _unescape(match: re.Match[str]) -> str:
    code = match[1] or match[2]
    return chr(int(code, 16)) if code else match[3] or " "
