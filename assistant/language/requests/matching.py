"""Matching tidy words to the examples: word for word where that can be done, and else by likeness of meaning."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache

from assistant.language.requests.examples import (
    FREE_SLOTS,
    SLOT,
    Example,
    Intent,
    Line,
    known_words,
    lines,
    words_of_intent,
)
from assistant.language.requests.scene import Scene
from assistant.language.requests.slots import Values, is_possible, is_whole_name, values_for
from assistant.language.requests.tidying import Word, texts_of, vocabulary
from assistant.models.embeddings import Embedder, Vectors

LIKELY = 0.75
"""A guess this like an example is worth a model's time."""
_NEAR_MISS = 0.55
_MOST_EMBEDDED = 24
"""Of the examples of one intent that have the same slots."""
_MOST_WORDS_OF_A_GUESS = 12
_vectors: dict[tuple[str, Intent, tuple[str, ...]], Vectors] = {}


@dataclass(frozen=True)
class Match:
    intent: Intent
    values: Values = field(default_factory=dict)
    frame: tuple[str, ...] = ()
    """The request's words, with a slot in place of each value."""
    score: float = 0
    is_doubtful: bool = False


@dataclass(frozen=True)
class Matcher:
    words: Sequence[Word]
    text: str
    scene: Scene

    def word_for_word(self, learned: Iterable[Line] = ()) -> list[Match]:
        """The examples that the request says all of, with no word that is strange to their intent."""
        found: list[Match] = []
        for example in self._said_in_full([*learned, *lines()]):
            spare = vocabulary("neutral")
            if example.words and not (example.is_learned or example.is_doubtful):
                spare |= words_of_intent(example.intent, example.is_negative)
                if len(example.parts) > 1:
                    spare |= vocabulary("light")
            found += self._fits(example, spare)
        return found

    def by_likeness(self, embedder: Embedder) -> list[Match]:
        """Guesses, scored from 0 to 1. None drops a condition, a value or a "not"."""
        if len(self.words) > _MOST_WORDS_OF_A_GUESS:
            return []
        guesses = [guess for guess in self._guesses() if _drops_nothing(guess)]
        if self.scene.has_model:  # An errand has more strange words than this, and goes to the model whole.
            guesses = [guess for guess in guesses if _is_nearly_known(guess)]
        frames = list(dict.fromkeys(guess.frame for guess in guesses))
        vectors = dict(zip(frames, embedder.embed([_sentence(frame) for frame in frames]), strict=True))
        scored = []
        for guess in guesses:
            examples = _example_vectors(embedder, guess.intent, _slots_in(guess.frame))
            likeness = float((examples @ vectors[guess.frame]).max())
            if _is_one_word_off(guess):  # In so short a text, one rare word outweighs all the others.
                likeness = max(likeness, _NEAR_MISS + likeness * (LIKELY - _NEAR_MISS))
            scored.append(replace(guess, score=likeness, is_doubtful=True))
        return scored

    def _said_in_full(self, candidates: Iterable[Line]) -> Iterator[Example]:
        said = frozenset(texts_of(self.words))
        for line in candidates:
            yield from (example for example in line.examples_within(said) if is_possible(line.intent, self.scene))

    def _fits(self, example: Example, spare: Set[str]) -> Iterator[Match]:
        if not example.words and self.text[self.words[-1].end :].lstrip().startswith("?"):
            return  # "Medium?" asks, and does not choose.
        start = Match(example.intent, score=example.is_learned, is_doubtful=example.is_doubtful)
        yield from self._align(example, 0, 0, spare - vocabulary("negations"), start)

    def _align(self, example: Example, part: int, at: int, spare: Set[str], so_far: Match) -> Iterator[Match]:
        """Every way to lay the example from `part` over the words from `at`, passing over only spare words."""
        wanted = example.parts[part] if part < len(example.parts) else ""
        if at == len(self.words):
            if not wanted:
                yield so_far
            return
        word = self.words[at].text
        if wanted.startswith("{"):
            for end, match in self._filling(wanted, at, so_far, is_alone=len(example.parts) == 1):
                yield from self._align(example, part + 1, end, spare, match)
        elif wanted == word:
            match = replace(so_far, frame=(*so_far.frame, word), score=so_far.score + 2)
            yield from self._align(example, part + 1, at + 1, spare, match)
        touches_free_value = wanted in FREE_SLOTS or (so_far.frame and so_far.frame[-1] in FREE_SLOTS)
        is_spare = word in spare or (word == "one" and so_far.frame[-1:] in (("this",), ("that",)))
        if is_spare and not touches_free_value and not (at == 0 and self._first_word_matters(example.intent)):
            yield from self._align(example, part, at + 1, spare, replace(so_far, frame=(*so_far.frame, word)))

    def _first_word_matters(self, intent: Intent) -> bool:
        """ "Did you send it" and "I send it" ask for no sending, and "give it back" for no going back."""
        first, *rest = texts_of(self.words[:2])
        tells = first in vocabulary("subjects") and vocabulary("wishes").isdisjoint(rest)
        is_a_verb = rest == ["it"] and first not in vocabulary("neutral")
        return tells or is_a_verb or (first in vocabulary("asking") and not intent.only_reads)

    def _filling(self, slot: str, at: int, so_far: Match, *, is_alone: bool = False) -> Iterator[tuple[int, Match]]:
        """Each end at which the words from `at` fill the slot. Part of a name, with nothing else said, is doubtful."""
        for end in range(at + 1, len(self.words) + 1):
            words = self.words[at:end]
            for values in values_for(slot[1:-1], words, self.text, self.scene):
                is_doubtful = so_far.is_doubtful or (is_alone and not is_whole_name(slot[1:-1], words, self.scene))
                score = so_far.score + (0 if slot in FREE_SLOTS else len(words))
                yield end, Match(so_far.intent, {**so_far.values, **values}, (*so_far.frame, slot), score, is_doubtful)

    def _guesses(self) -> Iterator[Match]:
        said = texts_of(self.words)
        for intent, slots in _kinds_of_example():
            if not is_possible(intent, self.scene):
                continue
            if not slots:
                yield Match(intent, frame=said)
            elif len(slots) == 1 and slots[0] not in FREE_SLOTS:
                for at in range(len(said)):
                    for end, match in self._filling(slots[0], at, Match(intent, frame=said[:at])):
                        yield replace(match, frame=match.frame + said[end:])
        for example in self._said_in_full(lines()):
            if FREE_SLOTS.intersection(example.parts) and (example.intent, example.slots) in _kinds_of_example():
                yield from self._fits(example, set(said))


def _drops_nothing(guess: Match) -> bool:
    words = [part for part in guess.frame if not SLOT.fullmatch(part)]
    if not all(word.replace("'", "").isalpha() for word in words) or vocabulary("conditions").intersection(words):
        return False
    if "and" in words or (guess.frame[0] in vocabulary("asking") and not guess.intent.only_reads):
        return False
    if vocabulary("reversing", "owners").intersection(words) - words_of_intent(guess.intent, False):
        return False
    is_negative = not vocabulary("negations").isdisjoint(words)
    return not is_negative or set(words) <= words_of_intent(guess.intent, True) | vocabulary("neutral")


def _is_nearly_known(guess: Match) -> bool:
    """At most one word is strange to the intent, and it is not all that the request says."""
    telling = set(guess.frame) - vocabulary("neutral", "grammar", "asking")
    strange = telling - words_of_intent(guess.intent, False) - set(_slots_in(guess.frame))
    return len(strange) <= 1 and strange != telling


def _is_one_word_off(guess: Match) -> bool:
    """A verb that no example has, before words that are all its intent's own: "zap my phone number"."""
    first, *rest = guess.frame
    own = words_of_intent(guess.intent, False) | set(_slots_in(rest))
    telling = set(rest) - vocabulary("neutral", "general")
    return first not in known_words() and not SLOT.fullmatch(first) and bool(telling) and telling <= own


@cache
def _kinds_of_example() -> dict[tuple[Intent, tuple[str, ...]], list[Example]]:
    found: dict[tuple[Intent, tuple[str, ...]], list[Example]] = {}
    for example in (example for line in lines() for example in line.samples() if example.words):
        found.setdefault((example.intent, example.slots), []).append(example)
    return found


def _example_vectors(embedder: Embedder, intent: Intent, slots: tuple[str, ...]) -> Vectors:
    key = (embedder.model_name, intent, slots)
    if key not in _vectors:
        _vectors[key] = embedder.embed([_sentence(one.parts) for one in _most_varied(_kinds_of_example()[key[1:]])])
    return _vectors[key]


def _most_varied(candidates: Sequence[Example]) -> list[Example]:
    """A few that between them have as many of the words as can be."""
    chosen: list[Example] = []
    covered: set[str] = set()
    for example in sorted(candidates, key=lambda example: abs(len(example.parts) - 3)):
        if not chosen or not example.words <= covered:
            chosen.append(example)
            covered |= example.words
    return chosen[:_MOST_EMBEDDED]


def _slots_in(frame: Sequence[str]) -> tuple[str, ...]:
    return tuple(part for part in frame if SLOT.fullmatch(part))


def _sentence(parts: Sequence[str]) -> str:
    return SLOT.sub("x", " ".join(part for part in parts if part not in ("the", "a", "an")))
