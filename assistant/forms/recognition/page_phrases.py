"""The words by which pages are understood, in `phrases.toml`."""

from pathlib import Path

from assistant.word_lists import WordLists

PHRASES = WordLists(Path(__file__).with_suffix(".toml"))
