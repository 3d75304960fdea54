"""A request as tidy words. Each keeps its place in what was typed, so that a value is taken from there untouched."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from assistant.language.values.quotations import QUOTED
from assistant.text import unaccented

_CHUNK = re.compile(rf"{QUOTED.pattern}|[^\s,]+(?:,\d{{3}}[^\s,]*)*")
_PUNCTUATION = ".;:!?…"
_SHORTEST_SWAPPED = 4
_SHORTEST_CUT = 5
_SHORTEST_STEM = 3


@dataclass(frozen=True)
class Word:
    text: str
    """In small letters, and spelled the usual way. "Don't" gives two words, which share their place."""
    start: int
    end: int
    after_a_pause: bool = False

    @property
    def is_value(self) -> bool:
        """A number, an address or a quotation."""
        return not self.text.replace("'", "").isalpha()


def words_of(text: str) -> list[Word]:
    found: list[Word] = []
    for chunk in _CHUNK.finditer(text):
        if not (bare := chunk[0].rstrip(_PUNCTUATION)):
            continue
        gap = text[found[-1].end : chunk.start()] if found else ""
        for index, word in enumerate(_spelled(bare)):
            found.append(Word(word, chunk.start(), chunk.start() + len(bare), bool(gap.strip()) and not index))
    return found


def texts_of(words: Iterable[Word]) -> tuple[str, ...]:
    return tuple(word.text for word in words)


def span_of(words: Sequence[Word], text: str) -> str:
    return text[words[0].start : words[-1].end]


def trimmed(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """The words with ever less around them: "ok just send it", "just send it", "send it". The last may be empty."""
    while length := _closing_length(words):
        words = words[:-length]
    yield words
    while length := _opening_length(words):
        words = words[length:]
        yield words


def without_slips(words: Sequence[Word], known: Set[str]) -> list[Word]:
    """An unknown word becomes the one known word of which it is a form, or else a slip of the fingers."""
    mended = []
    for word in words:
        meant = set[str]()
        if word.text not in known and not word.is_value and word.text not in vocabulary("no_slips"):
            meant = _plain_forms(word.text) & known or {one for one in known if _is_slip(word.text, one)}
        mended.append(replace(word, text=meant.pop()) if len(meant) == 1 else word)
    return mended


@cache
def vocabulary(*names: str) -> frozenset[str]:
    """Every word of these lists."""
    return frozenset(word for name in names for phrase in _phrases(name) for word in phrase)


def size_in_words(name: str) -> str:
    return str(_tables()["sizes"].get(name.lower(), name))


def _plain_forms(word: str) -> set[str]:
    """Of "sending", "popping" and "removing". The past tense is left alone, since it reports and does not ask."""
    stem = word.removesuffix("ing")
    if stem == word or len(stem) < _SHORTEST_STEM:
        return set()
    return {stem[:-1], stem} if stem[-1] == stem[-2] else {stem, f"{stem}e"}


def _is_slip(typed: str, meant: str) -> bool:
    """Two letters swapped, one doubled or one left out. A wrong letter too often makes another word: charge, change."""
    if typed[0] != meant[0] or len(meant) < _SHORTEST_SWAPPED or abs(len(typed) - len(meant)) > 1:
        return False
    for at in range(1, len(meant)):
        swapped = meant[:at] + meant[at : at + 2][::-1] + meant[at + 2 :]
        doubled = meant[: at + 1] + meant[at:]
        cut = meant[:at] + meant[at + 1 :]
        if typed in (swapped, doubled) or (typed == cut and len(meant) >= _SHORTEST_CUT and at < len(meant) - 1):
            return True
    return False


def _closing_length(words: Sequence[Word]) -> int:
    for start in range(1, len(words)):
        rest = texts_of(words[start:])
        if rest in _phrases("closers") or (words[start].after_a_pause and rest in _phrases("closers_after_a_comma")):
            return len(rest)
    return 0


def _opening_length(words: Sequence[Word]) -> int:
    for end in range(len(words), 0, -1):
        first = texts_of(words[:end])
        has_pause = end < len(words) and (words[end].after_a_pause or words[end].text in vocabulary("fresh_starts"))
        if first in _phrases("openers") or (has_pause and first in _phrases("openers_before_a_comma")):
            return end
        if end < len(words) and _is_remark(first) and (has_pause or first[-1] in vocabulary("verdicts")):
            return end
    return 0


def _is_remark(words: Sequence[str]) -> bool:
    """ "That all looks right to me" gives the reason for a request, and asks for nothing."""
    is_plain = len(words) > 1 and words[0] not in vocabulary("asking") | vocabulary("negations")
    return is_plain and not vocabulary("verdicts").isdisjoint(words) and set(words) <= vocabulary("verdicts", "remarks")


@cache
def _phrases(name: str) -> frozenset[tuple[str, ...]]:
    return frozenset(texts_of(words_of(phrase)) for phrase in _tables()[name].split(","))


def _spelled(chunk: str) -> list[str]:
    if QUOTED.fullmatch(chunk):
        return [chunk]
    word, spellings = unaccented(chunk).lower().replace("’", "'"), _tables()["spellings"]
    parts = (spellings.get(word) or spellings.get(word.replace("'", "")) or word).split()
    if len(parts) == 1 and word.replace("-", "").isalpha():
        parts = parts[0].replace("-", " ").split()
    return [_same().get(part, part) for part in parts]


@cache
def _same() -> dict[str, str]:
    groups = (group.split(", ") for group in _tables()["same"])
    return {word: group[0] for group in groups for word in group}


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
