"""Patterns in which `<name>` stands for any of the lines under that name in a TOML file beside this one."""

import re
import tomllib
from functools import cache
from pathlib import Path


def filled_in(template: str, file: str) -> str:
    return re.sub(r"(?<!\?P)<(\w+)>", lambda name: _alternatives(file)[name[1]], template)


@cache
def _alternatives(file: str) -> dict[str, str]:
    entries = tomllib.loads(Path(__file__).with_name(file).read_text(encoding="utf-8"))
    return {name: f"(?:{'|'.join(lines.strip().splitlines())})" for name, lines in entries.items()}
