"""Looking a text up in a TOML file of word lists, where each kind of thing has its phrases between commas."""

import re
import tomllib
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from assistant.text import folded

# Scripts that put no spaces between words.
_UNSPACED = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]")


class WordLists:
    """The file is read when it is first needed. A text goes through `fold` before it is looked up."""

    def __init__(self, file: Path, fold: Callable[[str], str] = folded) -> None:
        self._file, self._fold = file, fold
        self._patterns: dict[str, re.Pattern[str]] = {}

    @cached_property
    def entries(self) -> dict[str, Any]:
        return tomllib.loads(self._file.read_text(encoding="utf-8"))

    def mentions(self, text: str, *kinds: str) -> bool:
        return any(self.pattern(kind).search(self._fold(text)) for kind in kinds)

    def starts_with(self, text: str, kind: str) -> bool:
        return bool(self.pattern(kind).match(self._fold(text)))

    def is_exactly(self, text: str, kind: str) -> bool:
        return bool(self.pattern(kind).fullmatch(self._fold(text)))

    def without(self, text: str, *kinds: str) -> str:
        """The folded words that are left once these kinds' phrases are taken out."""
        left = self._fold(text)
        for kind in kinds:
            left = self.pattern(kind).sub("", left)
        return " ".join(left.split())

    def phrases(self, kind: str) -> list[str]:
        """As they are written."""
        return [phrase.strip() for phrase in self.entries[kind].split(",")]

    def pattern(self, kind: str) -> re.Pattern[str]:
        """Matches any phrase of one list in a folded text."""
        if kind not in self._patterns:
            phrases = sorted({folded(phrase) for phrase in self.phrases(kind)}, key=len, reverse=True)
            whole = (phrase if _UNSPACED.search(phrase) else rf"\b{phrase}\b" for phrase in phrases)
            self._patterns[kind] = re.compile("|".join(whole))
        return self._patterns[kind]


def filled_in(template: str, file: Path) -> str:
    """A pattern in which `<name>` stands for any of the lines under that name in a TOML file."""
    return re.sub(r"(?<!\?P)<(\w+)>", lambda name: _alternatives(file)[name[1]], template)


@cache
def _alternatives(file: Path) -> dict[str, str]:
    entries = tomllib.loads(file.read_text(encoding="utf-8"))
    return {name: f"(?:{'|'.join(lines.strip().splitlines())})" for name, lines in entries.items()}
