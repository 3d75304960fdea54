"""The fonts on this computer, from which letters are borrowed that a form's own font lacks."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

# Plain fonts of wide coverage, as each system names their files. Any other is tried after them.
_PREFERRED = (
    *("arial", "liberationsans-regular", "notosans-regular", "dejavusans", "arial unicode"),
    *("notosanscjk-regular", "yugothr", "msyh", "malgun", "hiragino sans gb", "applesdgothicneo", "wqy-microhei"),
)
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_STYLES = ("bold", "italic", "oblique", "light", "thin", "black", "mono")
_PLACEHOLDERS = ("lastresort", "blank", "emoji")  # They claim letters that they do not draw.
_MAY_NOT_BE_EMBEDDED = 0x0002


class Letter(NamedTuple):
    glyph: Any
    """Of a fontTools glyph set."""
    glyphs: Any
    """That set, which holds the parts of an accented letter."""
    units_per_em: int


def find_letters(wanted: set[str]) -> dict[str, Letter] | None:
    """None if no font has one of them."""
    found: dict[str, Letter] = {}
    for file in _font_files():
        with suppress(Exception):  # A font that cannot be read, in whatever way, is of no use.
            found |= _letters_in(file, wanted - found.keys())
        if len(found) == len(wanted):
            return found
    return None


def _letters_in(file: Path, wanted: set[str]) -> dict[str, Letter]:
    from fontTools.ttLib import TTFont

    with TTFont(file, fontNumber=0, lazy=True) as font:
        has_outlines = any(table in font for table in ("glyf", "CFF ", "CFF2"))
        is_free = "OS/2" not in font or font["OS/2"].fsType & 0xF != _MAY_NOT_BE_EMBEDDED
        names = {letter: font.getBestCmap().get(ord(letter)) for letter in wanted}
    if not (has_outlines and is_free and any(names.values())):
        return {}
    font = TTFont(file, fontNumber=0)  # Read whole, so that no file stays open.
    glyphs = font.getGlyphSet()
    return {letter: Letter(glyphs[name], glyphs, font["head"].unitsPerEm) for letter, name in names.items() if name}


def _font_files() -> list[Path]:
    def rank(file: Path) -> tuple[int, bool, str]:
        name = file.stem.lower()
        place = _PREFERRED.index(name) if name in _PREFERRED else len(_PREFERRED)
        return place, any(style in name for style in _STYLES), name

    files = (file for folder in _folders() for file in folder.rglob("*") if file.suffix.lower() in _SUFFIXES)
    return sorted((file for file in files if not any(word in file.stem.lower() for word in _PLACEHOLDERS)), key=rank)


def _folders() -> Iterator[Path]:
    if sys.platform == "win32":
        yield Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
        yield Path.home() / "AppData/Local/Microsoft/Windows/Fonts"
    elif sys.platform == "darwin":
        yield from (Path("/System/Library/Fonts"), Path("/Library/Fonts"), Path.home() / "Library/Fonts")
    else:
        yield from (Path("/usr/share/fonts"), Path("/usr/local/share/fonts"))
        yield from (Path.home() / ".local/share/fonts", Path.home() / ".fonts")
