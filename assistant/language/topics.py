"""Which words answer for which: "movie" for "film", and "jazz" for "music"."""

import re
import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from assistant.language.keys import COMMON_WORDS, GROUPS, relation_named, word_list
from assistant.text import words

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_IDLE = COMMON_WORDS | word_list(_TABLES["idle"])
_AGAINST = word_list(_TABLES["against"])


def telling_words(text: str) -> list[str]:
    return [word for word in dict.fromkeys(words(text)) if word not in _IDLE]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The same for "hike", "hikes" and "hiking". Any word for a relation is that relation."""
    if relation := relation_named(word):
        return relation
    word = re.sub(r"(?<=\w{3})(?:ies|ied)$", "y", word)
    word = re.sub(r"(?<=\w{3})(?:ing|ed|(?<!s)s)$", "", word)
    return re.sub(r"(?<=\w{3})e$|(?<=\w(\w))\1$", "", word)


def answering_stems(word: str) -> set[str]:
    """The stems of a word, its synonyms, and whatever is of its kind."""
    own = stem(word)
    return {own, *_synonyms().get(own, ()), *map(stem, members_of(word)), *GROUPS.get(own, ())}


def members_of(word: str) -> list[str]:
    """Examples of the kind that a word names, if it names one."""
    return _kinds().get(stem(word), [])


def topic_named(word: str) -> str | None:
    """The group of examples in `facts/lasting.toml` that a word asks for."""
    return next(
        (topic for topic, names in _TABLES["topics"].items() if stem(word) in map(stem, word_list(names))), None
    )


def is_particular(word: str) -> bool:
    """A word such as "tea" or "sister", for which nothing answers that is merely alike, as "coffee" is."""
    return bool(relation_named(word)) or stem(word) in _listed()


def are_rivals(asked: str, told: str) -> bool:
    """Whether a memory with the second word is of something else: "coffee" for "tea", and "jazz" for "food"."""
    kinds = [{*map(stem, members)} for members in _kinds().values()]
    if members := members_of(asked):
        is_of_a_kind = any(stem(told) in kind for kind in kinds) and not members_of(told)
        return is_of_a_kind and stem(told) not in map(stem, members)
    return any({stem(asked), stem(told)} <= kind for kind in kinds)


def is_of_liking(word: str) -> bool:
    return stem("like") in _synonyms().get(stem(word), ())


def is_against(text: str) -> bool:
    return not _AGAINST.isdisjoint(word.removesuffix("s") for word in words(text))


@cache
def _synonyms() -> dict[str, set[str]]:
    found: defaultdict[str, set[str]] = defaultdict(set)
    for line in _TABLES["synonyms"].splitlines():
        stems = set(map(stem, word_list(line)))
        for one in stems:
            found[one] |= stems
    return dict(found)


@cache
def _kinds() -> dict[str, list[str]]:
    kinds = _TABLES["kinds"].items()
    return {stem(name): words(members) for names, members in kinds for name in word_list(names)}


@cache
def _listed() -> set[str]:
    return {*_synonyms(), *_kinds(), *(stem(member) for members in _kinds().values() for member in members)}
