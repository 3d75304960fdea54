"""Nationalities, such as "Swiss", and their countries."""

from functools import cache
from pathlib import Path

from assistant.text import folded
from assistant.word_lists import WordLists

_WORDS = WordLists(Path(__file__).with_suffix(".toml"))


def country_of_nationality(word: str) -> str | None:
    return _countries().get(folded(word))


def nationalities_of(code: str) -> list[str]:
    return _WORDS.phrases(code) if code in _WORDS.entries else []


@cache
def _countries() -> dict[str, str]:
    return {folded(name): code for code in _WORDS.entries for name in _WORDS.phrases(code)}
