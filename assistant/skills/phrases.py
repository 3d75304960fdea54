"""Looking a page's words up in `phrases.toml`."""

from pathlib import Path

from assistant.approval.wording import pattern_of
from assistant.text import folded


def says(text: str, kind: str) -> bool:
    return bool(pattern_of(kind, Path(__file__).with_suffix(".toml")).search(folded(text)))
