"""Comparing texts by the stems of their words, so that "gardens" finds "Gardening"."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from assistant.text import words

_SHORTEST_ROOT, _LONGEST_ENDING = 4, 2


@cache
def _stemmer() -> Any:
    import snowballstemmer

    return snowballstemmer.stemmer("english")


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(_stemmer().stemWord(word))


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def found_in(wanted: Iterable[str], text: str) -> set[str]:
    """The stems that a text has, allowing for an ending that the stemmer leaves on: "slow" is in "slowly"."""
    said = words(text)
    own = set(map(stem, said))
    joined = {before + after for before, after in pairwise(said) if len(before) > 2 and after.isalpha()}
    return {one for one in wanted if one in own or one in joined or any(_differ_in_ending(one, other) for other in own)}


def share_in(wanted: set[str], text: str) -> float:
    return len(found_in(wanted, text)) / len(wanted) if wanted else 0


def _differ_in_ending(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    is_a_root = len(short) >= _SHORTEST_ROOT and short.isalpha()
    is_another_word = long == f"{short}r" and len(short) == _SHORTEST_ROOT  # A moderator has no mode.
    return is_a_root and not is_another_word and long.startswith(short) and len(long) - len(short) <= _LONGEST_ENDING


def has_phrase(text: str, phrase: str) -> bool:
    """Are the phrase's words in the text, in order and in any inflection?"""
    wanted = " ".join(stems(phrase))
    return bool(wanted) and f" {wanted} " in f" {' '.join(stems(text))} "
