"""What a request may refer to: the things on the open page, and the step before. Plain data, with no browser."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from assistant.language.requests.steps import Step
from assistant.language.requests.tidying import size_in_words, texts_of, vocabulary, words_of

# A price or a remark after a name: "Express (£5)", "Express - next day".
_REMARK = re.compile(r"\s*(?:[(\[,:]|\s[-–—+]\s?).*", re.S)
_ENDING = re.compile(r"(?<=\w{3})(?:(\w)\1(?:ed|ing)|ed|ing|(?<!s)s)$")


@dataclass(frozen=True)
class Thing:
    kind: str
    """link, button, box, option, field, search or password; a title, the row of a button, or a result of a search."""
    name: str
    owner: str = ""
    """The list that an option is in."""
    is_filled: bool = False

    @cached_property
    def words(self) -> frozenset[str]:
        return _stems_in(size_in_words(self.name)) | _stems_in(self.name)

    def is_named_by(self, said: Sequence[str]) -> bool:
        """Every word said is in its name, one of them tells it from others, and none that reverses it is left out."""
        stems = _stems(said)
        if self.is_wholly_named_by(said):
            return True
        if not _telling(stems & self.words) or not stems <= self._words_around:
            return False
        return (self.words - stems).isdisjoint(vocabulary("negations", "reversing"))

    def is_wholly_named_by(self, said: Sequence[str]) -> bool:
        return bool(self._essence) and self._essence <= _stems(said) <= self._words_around

    @cached_property
    def bare_name(self) -> frozenset[str]:
        return _stems_in(size_in_words(_REMARK.sub("", self.name)))

    @cached_property
    def _essence(self) -> frozenset[str]:
        stems = self.bare_name
        return _telling(stems) | (stems & vocabulary("negations", "reversing")) or stems

    @cached_property
    def _words_around(self) -> frozenset[str]:
        if self.kind == "option":
            return self.words | _stems_in(self.owner) | {"delivery", "size", "option"}
        return self.words


@dataclass(frozen=True)
class Scene:
    things: tuple[Thing, ...] = ()
    has_page: bool = False
    is_unseen: bool = False
    """An earlier step of the same request leads to the page, so nothing is known of it."""
    before: Step | None = None
    has_model: bool = False

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for thing in self.things for word in thing.words)

    @cached_property
    def choices(self) -> list[Thing]:
        return [thing for thing in self.things if thing.kind in ("option", "box")]

    def has_word(self, word: str) -> bool:
        return not self.words.isdisjoint(_stems([word]))

    def named(self, said: Sequence[str], kinds: Collection[str]) -> list[Thing]:
        """What the words may name. "Large" is not "Extra large" where there is both."""
        if self.words.isdisjoint(_stems(said)):
            return []
        fitting = [thing for thing in self.things if thing.kind in kinds and thing.is_named_by(said)]
        return [thing for thing in fitting if thing.bare_name <= _stems(said)] or fitting

    def holding(self, phrases: Sequence[str], kinds: Collection[str]) -> list[Thing]:
        """The things with all the words of a phrase in their name, for the first phrase that any has."""
        for phrase in phrases:
            wanted = _stems_in(phrase)
            if found := [thing for thing in self.things if thing.kind in kinds and wanted <= thing.words]:
                return found
        return []


def _telling(stems: frozenset[str]) -> frozenset[str]:
    return frozenset(stem for stem in stems - vocabulary("neutral", "grammar", "general") if not stem.isdigit())


def _stems_in(name: str) -> frozenset[str]:
    return _stems(texts_of(words_of(re.sub(r"[^\w'’-]+", " ", name))))


def _stems(words: Sequence[str]) -> frozenset[str]:
    """ "Gift wrapped" and "gift wrapping" are "Gift wrap"."""
    kept = vocabulary("neutral", "grammar", "negations")
    return frozenset(word if word in kept else _ENDING.sub(r"\1", word) for word in words) - {"the", "a", "an"}
