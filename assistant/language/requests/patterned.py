"""Requests that are no step, such as for a watch, and whose wordings are regular expressions in a TOML file."""

import re
import tomllib
from functools import cached_property
from pathlib import Path
from typing import Any

from assistant.language.requests.wordings import pattern


class Patterns:
    """In the file, <name> is one of its own `parts`, or else any of the shared words."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._compiled: dict[str, list[re.Pattern[str]]] = {}

    @cached_property
    def entries(self) -> dict[str, Any]:
        return tomllib.loads(self._file.read_text(encoding="utf-8"))

    def read(self, key: str, text: str) -> dict[str, str] | None:
        """The named groups of the first pattern under `key` that is the whole text, apart from its courtesies."""
        bare = pattern(r"^(?:<before>,?\s+)+|(?:,?\s+<after>)?[.?!]?$").sub("", " ".join(text.split()))
        for expression in self._expressions(key):
            if found := expression.fullmatch(bare):
                return {name: value for name, value in found.groupdict().items() if value}
        return None

    def find(self, key: str, text: str) -> list[re.Match[str]]:
        return [found for expression in self._expressions(key) for found in expression.finditer(text)]

    def _expressions(self, key: str) -> list[re.Pattern[str]]:
        if key not in self._compiled:
            written = self.entries[key]
            expressions = [written] if isinstance(written, str) else written
            self._compiled[key] = [pattern(self._with_parts(one)) for one in expressions]
        return self._compiled[key]

    def _with_parts(self, expression: str) -> str:
        parts = self.entries.get("parts", {})

        def spelled_out(name: re.Match[str]) -> str:
            return f"(?:{self._with_parts(parts[name[1]])})" if name[1] in parts else name[0]

        return re.sub(r"(?<!\?P)<(\w+)>", spelled_out, expression)
