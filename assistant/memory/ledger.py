"""The one true copy of every memory, in SQLite."""

import sqlite3
import uuid
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from datetime import datetime

from assistant.errors import InputError
from assistant.memory import superseding
from assistant.memory.changes import Before, Change
from assistant.memory.keys import keywords, meaning_of
from assistant.memory.record import Memory, memory_in, select
from assistant.memory.statements import ERRAND, Statement, denied_by
from assistant.store.database import Database, now
from assistant.store.history import erase_from_history
from assistant.text import words

_SHORTEST_ERASED = 3  # Blanking every "M" or "42" would wreck the history and hide nothing.


@dataclass(frozen=True)
class Earlier:
    """Something that a memory used to say."""

    text: str
    source: str
    updated: datetime


class Ledger:
    def __init__(self, db: Database) -> None:
        self._db = db

    def keep(self, statements: Iterable[Statement], source: str) -> list[Memory]:
        """Add each statement, or let it supersede the one in its slot. All are kept or none."""
        return [change.memory for change in self.learn(list(statements), source)]

    def learn(self, statements: Collection[Statement], source: str) -> list[Change]:
        """As `keep`, telling what each statement changed."""
        together = {statement.slot for statement in statements}
        with self._db.writing() as connection:
            return [_keep(connection, statement, source, together) for statement in statements]

    def prefer(self, id: str, rivals: Iterable[str]) -> Change:
        """Let a memory supersede others that were kept beside it."""
        with self._db.writing() as connection:
            change = Change(
                memory_in(_row(connection, id)), [memory_in(_row(connection, one)) for one in rivals], Before()
            )
            change.before.note(connection, id)
            for rival in change.replaced:
                change.before.note(connection, rival.id)
                _retire(connection, rival.id, successor=id)
            change.before.seal(connection)
            return change

    def undo(self, change: Change) -> bool:
        """False if what it touched has changed again since."""
        with self._db.writing() as connection:
            if restored := change.before.restore(connection):
                connection.execute("INSERT INTO memory_words (memory_words) VALUES ('rebuild')")
        self._db.drop_old_pages()
        return restored

    def earlier(self, id: str) -> list[Earlier]:
        """What a memory has replaced, latest first."""
        rows = self._db.rows("SELECT * FROM earlier_memories WHERE memory_id = ? ORDER BY updated DESC", id)
        return [Earlier(row["text"], row["source"], datetime.fromisoformat(row["updated"])) for row in rows]

    def rewrite(self, id: str, statement: Statement, source: str) -> Memory:
        with self._db.writing() as connection:
            row = _row(connection, id)
            rival = connection.execute("SELECT id, text FROM memories WHERE slot = ?", (statement.slot,)).fetchone()
            if rival and rival["id"] != row["id"]:
                raise InputError(
                    f"Memory {rival['id']} already covers that: “{rival['text']}”.", "Edit or forget that one instead."
                )
            if row["text"] == statement.text:
                return memory_in(row)
            others = _related(connection, statement, {row["slot"]})
            for name, corrected in superseding.corrected_names(statement, others):
                _replace(connection, name.id, corrected, source)
            return _replace(connection, row["id"], statement, source)

    def erase(self, id: str) -> Memory:
        """Remove a memory, its earlier values and its mentions in the history, from the file's free pages too."""
        with self._db.writing() as connection:
            row = _row(connection, id)
            earlier = connection.execute("SELECT text, value FROM earlier_memories WHERE memory_id = ?", (row["id"],))
            phrases = {version[part] or "" for version in (row, *earlier) for part in ("text", "value")}
            if telling := {phrase.rstrip(".!") for phrase in phrases if len(phrase) >= _SHORTEST_ERASED}:
                erase_from_history(connection, telling)
                _erase_from_errands(connection)
            connection.execute("DELETE FROM memories WHERE id = ?", (row["id"],))
            # FTS5 only marks words as deleted.
            connection.execute("INSERT INTO memory_words (memory_words) VALUES ('rebuild')")
        self._db.drop_old_pages()
        return memory_in(row)

    def mark_used(self, ids: Iterable[str]) -> None:
        with self._db.writing() as connection:
            connection.executemany("UPDATE memories SET last_used = ? WHERE id = ?", [(now(), id) for id in ids])

    def all(self) -> list[Memory]:
        return select(self._db)

    def facts(self) -> list[Memory]:
        return select(self._db, "WHERE key IS NOT NULL ORDER BY number")

    def among(self, ids: Collection[str]) -> dict[str, Memory]:
        return {memory.id: memory for memory in select(self._db, f"WHERE id IN ({', '.join('?' * len(ids))})", *ids)}

    def matching(self, query: str, limit: int) -> list[Memory]:
        """Memories that have every keyword of the query, best first."""
        if not (terms := keywords(query)):
            return []
        return select(
            self._db,
            "JOIN memory_words ON memory_words.rowid = number WHERE memory_words MATCH ? ORDER BY rank LIMIT ?",
            " AND ".join(terms),
            limit,
        )

    def mark(self) -> str:
        """Changes whenever a memory is added, reworded or forgotten."""
        return str(self._db.rows("SELECT mark FROM memory_state")[0]["mark"])

    def wordings(self) -> dict[str, str]:
        """Every text, by "id/revision"."""
        return dict(self._db.rows("SELECT id || '/' || revision, text FROM memories"))


def _keep(connection: sqlite3.Connection, statement: Statement, source: str, together: Collection[str]) -> Change:
    """What was said `together`, by slot, is all true at once, so none of it outdates the rest."""
    row = connection.execute("SELECT * FROM memories WHERE slot = ?", (statement.slot,)).fetchone()
    old, before = row and memory_in(row), Before()
    if old and superseding.is_repeat(statement, old):
        return Change(old, [], before)
    id = old.id if old else _unused_id(connection)
    before.note(connection, id)
    others = _related(connection, statement, together)
    if old:
        _replace(connection, id, statement, source)
    else:
        connection.execute(
            "INSERT INTO memories (id, slot, revision, text, key, value, kind, label, person, source, created, updated)"
            " VALUES (:id, :slot, :revision, :text, :key, :value, :kind, :label, :person, :source, :now, :now)",
            _columns(id, statement, source),
        )
    replaced = [old] if old else []
    for outdated in superseding.outdated(statement, old, others):
        before.note(connection, outdated.id)
        _retire(connection, outdated.id, successor=id)
        replaced.append(outdated)
    for name, corrected in superseding.corrected_names(statement, others):
        before.note(connection, name.id)
        _replace(connection, name.id, corrected, source)
        replaced.append(name)
    before.seal(connection)
    return Change(memory_in(_row(connection, id)), replaced, before)


def _related(connection: sqlite3.Connection, statement: Statement, except_slots: Collection[str]) -> list[Memory]:
    """The same person's other facts, and what may be denials, where the statement may bear on them."""
    fact = statement if statement.key else denied_by(statement)
    if not fact or not (fact.kind or meaning_of(fact.key or "").has_several_values):
        return []
    rows = connection.execute(
        "SELECT * FROM memories WHERE person IS ? AND (key IS NOT NULL OR text LIKE '% no%' OR text LIKE '%don_t %')",
        (fact.person,),
    )
    return [memory_in(row) for row in rows if row["slot"] not in except_slots]


def _retire(connection: sqlite3.Connection, id: str, *, successor: str) -> None:
    """Move a memory, and its history, into the history of the one that takes its place."""
    connection.execute("UPDATE memories SET text = text WHERE id = ?", (id,))  # The trigger copies it.
    connection.execute("UPDATE earlier_memories SET memory_id = ? WHERE memory_id = ?", (successor, id))
    connection.execute("DELETE FROM memories WHERE id = ?", (id,))


def _erase_from_errands(connection: sqlite3.Connection) -> None:
    """An errand quotes its request, so it is blanked by the same `erased` function as the history."""
    connection.execute(
        "UPDATE memories SET text = erased(text), slot = 'errand/' || id, revision = lower(hex(randomblob(4)))"
        " WHERE kind = ? AND text != erased(text)",
        (ERRAND,),
    )
    connection.execute("DELETE FROM earlier_memories WHERE kind = ?", (ERRAND,))


def _replace(connection: sqlite3.Connection, id: str, statement: Statement, source: str) -> Memory:
    connection.execute(
        "UPDATE memories SET slot = :slot, revision = :revision, text = :text, key = :key, value = :value,"
        " kind = :kind, label = :label, person = :person, source = :source, updated = :now WHERE id = :id",
        _columns(id, statement, source),
    )
    return memory_in(_row(connection, id))


def _columns(id: str, statement: Statement, source: str) -> dict[str, object]:
    return dict(asdict(statement), id=id, slot=statement.slot, revision=uuid.uuid4().hex[:8], source=source, now=now())


def _unused_id(connection: sqlite3.Connection) -> str:
    while True:
        id = uuid.uuid4().hex[:6]
        if not connection.execute("SELECT 1 FROM memories WHERE id = ?", (id,)).fetchone():
            return id


def _row(connection: sqlite3.Connection, id: str) -> sqlite3.Row:
    row: sqlite3.Row | None = connection.execute(
        "SELECT * FROM memories WHERE id = ?", ("".join(words(id)),)
    ).fetchone()
    if row is None:
        raise InputError(f"There is no memory {id!r}.", "See the ids with `assistant memory list`.")
    return row
