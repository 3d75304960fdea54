"""Looking a control's name up in `wording.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path

from assistant.text import folded

# Scripts that put no spaces between words.
_UNSPACED = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]")


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    phrases = sorted({folded(phrase) for phrase in _lists()[kind].split(",")}, key=len, reverse=True)
    return re.compile("|".join(phrase if _UNSPACED.search(phrase) else rf"\b{phrase}\b" for phrase in phrases))


def mentions(name: str, *kinds: str) -> bool:
    return any(_pattern(kind).search(folded(name)) for kind in kinds)


def starts_with(name: str, kind: str) -> bool:
    return bool(_pattern(kind).match(folded(name)))


def is_exactly(name: str, kind: str) -> bool:
    return bool(_pattern(kind).fullmatch(folded(name)))
