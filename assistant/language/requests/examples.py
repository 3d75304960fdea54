"""What a request can mean, and examples of how people say it, from `examples.toml`."""

import re
import tomllib
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, product, zip_longest
from pathlib import Path
from typing import Any

from assistant.language.requests.tidying import texts_of, vocabulary, words_of

SLOT = re.compile(r"\{(\w+)\}")
FREE_SLOTS = frozenset({"{text}", "{query}", "{goods}"})
"""Any words may fill these, so only the example's own words show where they start and end."""
_ARTICLES = ("the", "a", "an")
_PIECE = re.compile(r"\([^)]*\)|\[[^\]]*\]|\S+")
Parts = tuple[str, ...]


@dataclass(frozen=True)
class Slot:
    """A thing on the page: one that the request names, or one that is `called` so."""

    kinds: list[str]
    called: list[str] = field(default_factory=lambda: [""])
    filled: bool = False


@dataclass(frozen=True, eq=False)
class Intent:
    """The head of `examples.toml` says what each of these does."""

    name: str
    means: list[str]
    examples: str = ""
    doubtful: str = ""
    also: str = ""
    needs: str = ""
    lacks: str = ""
    after: list[str] = field(default_factory=list)
    only_reads: bool = False
    must_change: bool = False
    without_a_model: bool = False
    note: str = ""


@dataclass(frozen=True)
class Example:
    intent: Intent
    parts: Parts
    """Tidy words, and slots in braces."""
    is_doubtful: bool = False
    is_learned: bool = False

    @cached_property
    def words(self) -> frozenset[str]:
        return _words_in(self.parts)

    @property
    def slots(self) -> tuple[str, ...]:
        return tuple(part for part in self.parts if part.startswith("{"))

    @property
    def is_negative(self) -> bool:
        return _negates(self.parts)


@dataclass(frozen=True)
class Line:
    """A line of examples. The lines spell tens of thousands, so only those that can fit are spelled out."""

    intent: Intent
    choices: tuple[tuple[Parts, ...], ...]
    is_doubtful: bool = False
    is_learned: bool = False

    @classmethod
    def of(cls, intent: Intent, written: str, *, is_doubtful: bool = False, is_learned: bool = False) -> "Line":
        return cls(intent, tuple(map(_options, _PIECE.findall(written))), is_doubtful, is_learned)

    def examples_within(self, said: Set[str]) -> Iterator[Example]:
        """Those that have no word but these."""
        allowed = {*said, *_ARTICLES}
        fitting = []
        for choice in self.choices:
            fitting.append([option for option in choice if all(one in allowed or "{" in one for one in option)])
            if not fitting[-1]:
                return
        yield from (one for one in map(self._example, product(*fitting)) if one.parts and one.words <= said)

    def samples(self) -> Iterator[Example]:
        """A few, which between them take every option."""
        for turn in range(max(map(len, self.choices))):
            yield self._example([choice[turn % len(choice)] for choice in self.choices])

    def words(self, is_negative: bool) -> set[str]:
        """Of its negative examples, or of the others."""
        choices: Sequence[Sequence[Parts]] = self.choices
        if is_negative and not any(_negates(option) for choice in choices for option in choice):
            return set()
        if not is_negative:
            choices = [[option for option in choice if not _negates(option)] for choice in choices]
        return {word for choice in choices for option in choice for word in _words_in(option) if all(choices)}

    def _example(self, options: Sequence[Parts]) -> Example:
        words = list(chain(*options))
        pairs = zip_longest(words, words[1:])
        parts = tuple(word for word, following in pairs if word not in _ARTICLES or following in FREE_SLOTS)
        return Example(self.intent, parts, self.is_doubtful, self.is_learned)


@cache
def intents() -> dict[str, Intent]:
    return {name: Intent(name, **entry) for name, entry in _tables()["intent"].items()}


@cache
def slots() -> dict[str, Slot]:
    return {name: Slot(**entry) for name, entry in _tables()["slots"].items()}


@cache
def lines() -> list[Line]:
    return [
        Line.of(intent, written, is_doubtful=is_doubtful)
        for intent in intents().values()
        for is_doubtful, text in ((False, intent.examples), (True, intent.doubtful))
        for written in text.strip().splitlines()
    ]


@cache
def words_of_intent(intent: Intent, is_negative: bool) -> frozenset[str]:
    """The words that it is said with. Negative examples count apart: "don't remove it" is no "remove it"."""
    own = (line for line in lines() if line.intent is intent and not line.is_doubtful)
    return frozenset(word for line in own for word in line.words(is_negative)).union(_tidy(intent.also))


@cache
def known_words() -> frozenset[str]:
    listed = vocabulary("openers", "closers", "neutral", "negations", "asking", "conditions", "grammar", "reversing")
    listed |= vocabulary("verdicts", "remarks").union(*(_tidy(intent.also) for intent in intents().values()))
    return listed.union(*(_words_in(option) for line in lines() for choice in line.choices for option in choice))


def _words_in(parts: Parts) -> frozenset[str]:
    return frozenset(part for part in parts if not part.startswith("{"))


def _negates(parts: Parts) -> bool:
    return not vocabulary("negations").isdisjoint(parts)


@cache
def _options(written: str) -> tuple[Parts, ...]:
    """The ways to say one piece of a line. A choice may hold groups."""
    options = written.strip("()[]").split("|") + [""] * written.startswith("[")
    found: list[Parts] = []
    for option in options:
        pieces = [_group(chunk) if chunk.startswith("<") else (_tidy(chunk),) for chunk in option.split()]
        found += (tuple(chain(*way)) for way in product(*pieces))
    return tuple(dict.fromkeys(found))


def _group(name: str) -> tuple[Parts, ...]:
    return _options(_tables()["groups"][name.strip("<>")])


@cache
def _tidy(chunk: str) -> tuple[str, ...]:
    return texts_of(words_of(chunk))


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
