"""Comparing texts by the stems of their words, so that "gardens" finds "Gardening"."""

from functools import cache, lru_cache
from typing import Any

from assistant.text import words


@cache
def _stemmer() -> Any:
    import snowballstemmer

    return snowballstemmer.stemmer("english")


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return str(_stemmer().stemWord(word))


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def has_phrase(text: str, phrase: str) -> bool:
    """Are the phrase's words in the text, in order and in any inflection?"""
    wanted = " ".join(stems(phrase))
    return bool(wanted) and f" {wanted} " in f" {' '.join(stems(text))} "
