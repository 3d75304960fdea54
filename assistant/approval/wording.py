"""Looking a control's name up in `wording.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path

from assistant.text import folded

_WORDING = Path(__file__).with_suffix(".toml")
# Scripts that put no spaces between words.
_UNSPACED = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]")


@cache
def pattern_of(kind: str, file: Path = _WORDING) -> re.Pattern[str]:
    """Matches any phrase of one list in a folded text."""
    listed = tomllib.loads(file.read_text(encoding="utf-8"))[kind]
    phrases = sorted({folded(phrase) for phrase in listed.split(",")}, key=len, reverse=True)
    return re.compile("|".join(phrase if _UNSPACED.search(phrase) else rf"\b{phrase}\b" for phrase in phrases))


def mentions(name: str, *kinds: str) -> bool:
    return any(pattern_of(kind).search(folded(name)) for kind in kinds)


def starts_with(name: str, kind: str) -> bool:
    return bool(pattern_of(kind).match(folded(name)))


def is_exactly(name: str, kind: str) -> bool:
    return bool(pattern_of(kind).fullmatch(folded(name)))
