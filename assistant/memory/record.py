"""One memory, and reading them. This imports none of the understanding, so that a listing starts quickly."""

import sqlite3
from dataclasses import dataclass, fields
from datetime import datetime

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
    source: str
    created: datetime
    updated: datetime
    last_used: datetime | None = None


class UnknownMemoryError(InputError):
    def __init__(self, id: str) -> None:
        super().__init__(f"There is no memory {id!r}.", "See the ids with `assistant memory list`.")


_FIELDS = [field.name for field in fields(Memory)]


def memory_in(row: sqlite3.Row) -> Memory:
    columns = {name: row[name] for name in _FIELDS}
    for name in ("created", "updated", "last_used"):
        columns[name] = columns[name] and datetime.fromisoformat(columns[name])
    return Memory(**columns)


def select(db: Database, clause: str = "ORDER BY number", *parameters: object) -> list[Memory]:
    """With no clause, every memory, oldest first."""
    return [memory_in(row) for row in db.rows(f"SELECT memories.* FROM memories {clause}", *parameters)]
