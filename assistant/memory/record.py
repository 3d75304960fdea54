"""One memory, and reading them. This imports none of the understanding, so that a listing starts quickly."""

import json
import sqlite3
from dataclasses import dataclass, field, fields
from datetime import datetime
from functools import lru_cache
from operator import itemgetter
from typing import Any

from assistant.errors import InputError
from assistant.store.database import Database


@dataclass(frozen=True, kw_only=True)
class Memory:
    id: str
    text: str
    key: str | None = None
    """As the user worded it. A free memory has no key and no value."""
    value: str | None = None
    kind: str | None = None
    """For a standard personal detail, the HTML autocomplete token that the key means."""
    label: str | None = None
    person: str | None = None
    """Whom it is about. None is the user."""
    since: str | None = None
    """From when it holds, if the user said: "2019", "2019-05" or "2019-05-20"."""
    sensitive: bool = False
    """The user marked it. Identifying numbers and health facts are masked without a mark."""
    details: dict[str, Any] = field(default_factory=dict, hash=False)
    """What else was understood of the text, such as a job's employer and title."""
    source: str
    created: datetime
    updated: datetime
    last_used: datetime | None = None


class UnknownMemoryError(InputError):
    def __init__(self, id: str) -> None:
        super().__init__(f"There is no memory {id!r}.", "See the ids with `assistant memory list`.")


_FIELDS = [one.name for one in fields(Memory)]
_columns = itemgetter(*_FIELDS)


def memory_in(row: sqlite3.Row) -> Memory:
    return _memory(_columns(row))


@lru_cache(maxsize=30_000)
def _memory(values: tuple[Any, ...]) -> Memory:
    """A task reads the whole store several times, and few rows change in between."""
    columns = dict(zip(_FIELDS, values, strict=True))
    for name in ("created", "updated", "last_used"):
        columns[name] = columns[name] and datetime.fromisoformat(columns[name])
    columns["sensitive"] = bool(columns["sensitive"])
    columns["details"] = json.loads(columns["details"]) if columns["details"] else {}
    return Memory(**columns)


def select(db: Database, clause: str = "ORDER BY number", *parameters: object) -> list[Memory]:
    """With no clause, every memory, oldest first."""
    columns = ", ".join(f"memories.{name}" for name in _FIELDS)
    return [_memory(tuple(row)) for row in db.rows(f"SELECT {columns} FROM memories {clause}", *parameters)]
