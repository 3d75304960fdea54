"""One change to the ledger, with all that is needed to take it back."""

import sqlite3
from dataclasses import dataclass, field
from typing import Any

from assistant.memory.record import Memory
from assistant.store.rows import insert

_Row = dict[str, Any]


@dataclass
class Before:
    """The rows of the memories that a change touches, as they were. It is never written to a file."""

    _memories: dict[str, _Row | None] = field(default_factory=dict)
    _earlier: list[_Row] = field(default_factory=list)
    _revisions_after: dict[str, str | None] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self._memories)

    def note(self, connection: sqlite3.Connection, id: str) -> None:
        """Call this before touching a memory, or adding it."""
        row = connection.execute("SELECT * FROM memories WHERE id = ?", (id,)).fetchone()
        self._memories[id] = row and dict(row)
        self._earlier += map(dict, connection.execute("SELECT * FROM earlier_memories WHERE memory_id = ?", (id,)))

    def seal(self, connection: sqlite3.Connection) -> None:
        self._revisions_after = self._revisions(connection)

    def restore(self, connection: sqlite3.Connection) -> bool:
        """False, with nothing done, if any of them has since been changed, forgotten or said again."""
        rows = [row for row in self._memories.values() if row]
        in_slots = (connection.execute("SELECT id FROM memories WHERE slot = :slot", row).fetchone() for row in rows)
        if any(taken and taken["id"] not in self._memories for taken in in_slots):
            return False
        if self._revisions(connection) != self._revisions_after:
            return False
        connection.executemany("DELETE FROM memories WHERE id = ?", [(id,) for id in self._memories])
        for row in rows:
            is_taken = connection.execute("SELECT 1 FROM memories WHERE number = :number", row).fetchone()
            insert(connection, "memories", row | {"number": None} if is_taken else row)
        for row in self._earlier:
            insert(connection, "earlier_memories", row)
        return True

    def _revisions(self, connection: sqlite3.Connection) -> dict[str, str | None]:
        query = "SELECT max(revision) FROM memories WHERE id = ?"
        return {id: connection.execute(query, (id,)).fetchone()[0] for id in self._memories}


@dataclass(frozen=True)
class Change:
    """It is false where the memory was known already."""

    memory: Memory
    replaced: list[Memory]
    """What was true until now."""
    before: Before
    is_a_mark: bool = False
    """Only whether the memory is sensitive has changed."""

    @property
    def text(self) -> str:
        if not self.is_a_mark:
            return self.memory.text
        return f"{self.memory.key or f'memory {self.memory.id}'} is {'' if self.memory.sensitive else 'not '}sensitive"

    def __bool__(self) -> bool:
        return bool(self.before)
