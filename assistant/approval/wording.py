"""Looking a control's name up in `wording.toml`."""

from pathlib import Path

from assistant.word_lists import WordLists

_WORDING = WordLists(Path(__file__).with_suffix(".toml"))
mentions, starts_with, is_exactly = _WORDING.mentions, _WORDING.starts_with, _WORDING.is_exactly
