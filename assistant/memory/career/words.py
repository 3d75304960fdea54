"""Looking a CV's words up in `words.toml`."""

from pathlib import Path

from assistant.word_lists import WordLists

CV_WORDS = WordLists(Path(__file__).with_suffix(".toml"))
LEVELS = ("doctorate", "master", "bachelor", "associate", "secondary")


def level_of(degree: str) -> str | None:
    return next((level for level in LEVELS if CV_WORDS.mentions(degree, level)), None)
