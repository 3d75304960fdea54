"""Words that people and sites use for the same field or kind of record, and that the embedding model keeps apart."""

from pathlib import Path

from assistant.text import folded
from assistant.word_lists import WordLists

_GROUPS = WordLists(Path(__file__).with_suffix(".toml"))


def other_words_for(phrase: str) -> list[str]:
    groups = (group for group in _GROUPS.entries if _GROUPS.is_exactly(phrase, group))
    return [word for group in groups for word in _GROUPS.phrases(group) if word != folded(phrase)]


def are_synonyms(one: str, other: str) -> bool:
    return folded(one) in other_words_for(other)
