"""Looking a page's words up in `phrases.toml`."""

from pathlib import Path

from assistant.approval.wording import pattern_of
from assistant.text import folded

_PHRASES = Path(__file__).with_suffix(".toml")


def says(text: str, kind: str) -> bool:
    return bool(pattern_of(kind, _PHRASES).search(folded(text)))


def says_only(text: str, *kinds: str) -> bool:
    left = folded(text)
    for kind in kinds:
        left = pattern_of(kind, _PHRASES).sub("", left)
    return not left.strip()
