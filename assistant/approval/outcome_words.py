"""Looking a page's or a request's words up in `outcome_words.toml`."""

from pathlib import Path

from assistant.word_lists import WordLists

OUTCOME_WORDS = WordLists(Path(__file__).with_suffix(".toml"))
