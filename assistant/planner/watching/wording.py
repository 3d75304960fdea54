"""The word lists of `words.toml`."""

from pathlib import Path

from assistant.word_lists import WordLists

WORDS = WordLists(Path(__file__).with_name("words.toml"))
