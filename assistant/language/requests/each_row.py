"""Reading "run routine expense for each row of trips.csv"."""

from dataclasses import dataclass
from pathlib import Path

from assistant.language.requests.patterned import Patterns
from assistant.language.values.quotations import unquoted

_PATTERNS = Patterns(Path(__file__).with_suffix(".toml"))
_LONGEST = 2000


@dataclass(frozen=True)
class EachRow:
    routine: str
    file: str
    given: str
    """What follows "with"."""


def each_row_in(request: str) -> EachRow | None:
    said = _PATTERNS.read("wordings", request) if len(request) <= _LONGEST else None
    if not said:
        return None
    return EachRow(unquoted(said.get("routine") or said["called"]), unquoted(said["file"]), said.get("given", ""))


def column_named(value: str) -> str | None:
    said = _PATTERNS.read("column", value)
    return unquoted(said["name"]) if said else None
