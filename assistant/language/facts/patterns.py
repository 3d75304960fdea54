"""The patterns by which statements are read. `<name>` stands for any of the lines so named in `patterns.toml`."""

import re
from functools import cache
from pathlib import Path

from assistant.word_lists import filled_in


@cache
def pattern(template: str) -> re.Pattern[str]:
    return re.compile(filled_in(template, Path(__file__).with_suffix(".toml")), re.IGNORECASE)
