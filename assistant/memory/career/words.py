"""Looking a CV's words up in `words.toml`."""

import re
from pathlib import Path

from assistant.approval.wording import pattern_of
from assistant.text import folded

LEVELS = ("doctorate", "master", "bachelor", "associate", "secondary")


def phrases(kind: str) -> re.Pattern[str]:
    return pattern_of(kind, Path(__file__).with_suffix(".toml"))


def says(text: str, *kinds: str) -> bool:
    return any(phrases(kind).search(folded(text)) for kind in kinds)


def is_only(text: str, kind: str) -> bool:
    return bool(phrases(kind).fullmatch(folded(text)))


def level_of(degree: str) -> str | None:
    return next((level for level in LEVELS if says(degree, level)), None)
