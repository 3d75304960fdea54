"""The one true copy of every memory, in SQLite."""

import json
import sqlite3
import uuid
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from assistant.errors import InputError
from assistant.language.facts.house_moves import NEXT_ADDRESS
from assistant.language.facts.statements import SUBMISSION, Statement, stated
from assistant.language.keys import keywords
from assistant.language.values.streets import likeness
from assistant.memory import address_history, several, superseding
from assistant.memory.changes import Before, Change
from assistant.memory.fields import SAID, columns_of
from assistant.memory.mentions import Traces, traces_of
from assistant.memory.record import Memory, UnknownMemoryError, memory_in, select
from assistant.memory.related import Related
from assistant.memory.sensitivity import calls_sensitive
from assistant.store.database import Database, now
from assistant.store.history import erase_from_history
from assistant.store.rows import insert, update
from assistant.text import holds, words
from assistant.threads import until_given_up


@dataclass(frozen=True)
class Earlier:
    """Something that a memory used to say."""

    text: str
    source: str
    updated: datetime


class ReplacingError(Exception):
    """The `changes` would have replaced what is known, and so were not made."""

    def __init__(self, changes: Sequence[Change]) -> None:
        super().__init__()
        self.changes = changes


class Ledger:
    def __init__(self, db: Database) -> None:
        self._db = db

    def keep(self, statements: Iterable[Statement], source: str) -> list[Memory]:
        """Add each statement, or let it supersede the one in its slot. All are kept or none."""
        return [change.memory for change in self.learn(list(statements), source)]

    def learn(self, statements: Collection[Statement], source: str, *, may_replace: bool = True) -> list[Change]:
        """As `keep`, telling what each statement changed."""
        self.start_due_moves()
        with self._db.writing() as connection:
            related = Related(connection, statements, {statement.slot for statement in statements})
            # A street comes before the rest of its address, which marks where one home ends and the next begins.
            in_turn = sorted(enumerate(statements), key=_streets_first(statements))
            changes = {n: _keep(connection, statement, source, related) for n, statement in until_given_up(in_turn)}
            if not may_replace and (replacing := [change for change in changes.values() if change.replaced]):
                raise ReplacingError(replacing)
        return [changes[n] for n in sorted(changes)]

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

    def set_sensitive(self, id: str, sensitive: bool) -> Change:
        with self._db.writing() as connection:
            return _set_sensitive(connection, memory_in(_row(connection, id)), sensitive, Before())

    def undo(self, changes: Sequence[Change]) -> bool:
        """Take back all or none. False if what they touched has changed again since."""
        with self._db.erasing() as connection:
            if restored := all(change.before.restore(connection) for change in reversed(changes)):
                connection.execute("INSERT INTO memory_words (memory_words) VALUES ('rebuild')")
            else:
                connection.rollback()
        return restored

    def earlier(self, id: str) -> list[Earlier]:
        """What a memory has replaced, latest first."""
        rows = self._db.rows("SELECT * FROM earlier_memories WHERE memory_id = ? ORDER BY updated DESC", id)
        return [Earlier(row["text"], row["source"], datetime.fromisoformat(row["updated"])) for row in rows]

    def rewrite(self, id: str, statement: Statement, source: str) -> Memory:
        with self._db.writing() as connection:
            row = _row(connection, id)
            if row["slot"].startswith(f"{statement.slot}/"):
                statement = replace(statement, is_one_of_several=True)
            rival = connection.execute("SELECT id, text FROM memories WHERE slot = ?", (statement.slot,)).fetchone()
            if rival and rival["id"] != row["id"]:
                raise InputError(
                    f"Memory {rival['id']} already covers that: “{rival['text']}”.", "Edit or forget that one instead."
                )
            if row["text"] == statement.text:
                return memory_in(row)
            others = Related(connection, [statement], {row["slot"]}).to(statement)
            for name, corrected in superseding.corrected_names(statement, others):
                _replace(connection, name.id, corrected, source)
            if statement.kind == row["kind"] == superseding.STREET:
                for part in superseding.outdated(statement, memory_in(row), others):
                    _retire(connection, part.id, successor=row["id"])
            return _replace(connection, row["id"], statement, source)

    def erase(self, id: str) -> Memory:
        """Remove a memory, its earlier values and its mentions in the history, from the file's free pages too."""
        if address_history.names_a_left_home(id):
            return self._erase_left_home(id)
        return self.erase_all([id])[0]

    def erase_all(self, ids: Sequence[str], *, subject: str = "", everywhere: bool = False) -> list[Memory]:
        """As `erase`, and also whatever the other memories used to say of a subject.

        Bookmarks and routines lose only what is unmistakable, unless the user has asked for `everywhere`.
        """
        with self._db.erasing() as connection:
            memories = [memory_in(_row(connection, id)) for id in ids]
            traces = _traces(connection, memories, subject)
            _erase_mentions(connection, traces, everywhere=everywhere)
            connection.executemany("DELETE FROM memories WHERE id = ?", [(memory.id,) for memory in memories])
            earlier = connection.execute("SELECT rowid, text FROM earlier_memories").fetchall() if subject else []
            on_subject = [(row["rowid"],) for row in earlier if holds(row["text"], subject)]
            connection.executemany("DELETE FROM earlier_memories WHERE rowid = ?", on_subject)
            # FTS5 only marks words as deleted.
            connection.execute("INSERT INTO memory_words (memory_words) VALUES ('rebuild')")
        return memories

    def traces(self, ids: Sequence[str], subject: str) -> Traces:
        """What `erase_all` would look for."""
        memories = list(self.among(ids).values())
        with self._db.reading() as connection:
            return _traces(connection, memories, subject)

    def mark_used(self, ids: Iterable[str]) -> None:
        with self._db.writing() as connection:
            connection.executemany("UPDATE memories SET last_used = ? WHERE id = ?", [(now(), id) for id in ids])

    def start_due_moves(self) -> None:
        """Let each address whose day has come take over. Whatever reads the memory does this first."""
        for planned in select(self._db, "WHERE slot GLOB 'move/*' AND since <= ?", date.today().isoformat()):
            arrival = stated(replace(address_history.move_of(planned), is_ahead=False))
            with self._db.writing() as connection:
                started = _keep(connection, arrival, planned.source, Related(connection, [arrival], {arrival.slot}))
                _retire(connection, planned.id, successor=started.memory.id)

    def versions(self) -> list[address_history.Version]:
        """Every memory, then every fact that one has replaced."""
        now = {memory.id: memory for memory in self.all()}
        rows = self._db.rows("SELECT rowid, * FROM earlier_memories WHERE key IS NOT NULL")
        return [address_history.Version(memory, None) for memory in now.values()] + [
            address_history.Version(_as_it_was(now[row["memory_id"]], row), row["rowid"])
            for row in rows
            if row["memory_id"] in now
        ]

    def all(self) -> list[Memory]:
        self.start_due_moves()
        return select(self._db)

    def count(self) -> int:
        return int(self._db.rows("SELECT count(*) FROM memories")[0][0])

    def facts(self) -> list[Memory]:
        self.start_due_moves()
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

    def _erase_left_home(self, id: str) -> Memory:
        """Only the old address goes. The memory whose history held it stays."""
        home = next((home for home in address_history.left_homes(self.versions()) if home.as_previous().id == id), None)
        if not home:
            raise UnknownMemoryError(id)
        gone = [one for one in home.versions if one.row is not None]
        for named in self.facts():  # "I moved from …" has named it a second time.
            if named.label == "old" and named.kind == superseding.STREET and likeness(named.value or "", [home.line]):
                self.erase(named.id)
        with self._db.erasing() as connection:
            streets = {(one.value or "").partition(",")[0] for one in home.lines}
            traces = Traces()
            traces.add({home.line, *streets, *(one.memory.value or "" for one in gone)})
            _erase_mentions(connection, traces)
            connection.executemany("DELETE FROM earlier_memories WHERE rowid = ?", [(one.row,) for one in gone])
            plans = "DELETE FROM earlier_memories WHERE kind = ? AND value = ?"
            connection.executemany(plans, [(NEXT_ADDRESS, one.value) for one in home.lines])
        return home.as_previous()


def _as_it_was(memory: Memory, row: sqlite3.Row) -> Memory:
    said = {name: row[name] for name in (*SAID, "source")} | {"details": json.loads(row["details"] or "{}")}
    return replace(memory, **said, updated=datetime.fromisoformat(row["updated"]))


def _streets_first(statements: Collection[Statement]) -> Callable[[tuple[int, Statement]], tuple[int, bool]]:
    first = next((n for n, one in enumerate(statements) if superseding.part_of(one)), 0)
    return lambda entry: (first, False) if entry[1].kind == superseding.STREET else (entry[0], True)


def _keep(connection: sqlite3.Connection, statement: Statement, source: str, related: Related) -> Change:
    if several.may_join_others(statement) and not calls_sensitive(statement):
        statement = several.placed(statement, _values_of(connection, statement.slot))
    row = connection.execute("SELECT * FROM memories WHERE slot = ?", (statement.slot,)).fetchone()
    old, before = row and memory_in(row), Before()
    if old and superseding.is_repeat(statement, old) and {*statement.replaces} <= {old.id}:
        return Change(old, [], before)
    if old and calls_sensitive(statement):
        return _set_sensitive(connection, old, True, before)
    id = old.id if old else _unused_id(connection)
    before.note(connection, id)
    others = related.to(statement)
    if old:
        _replace(connection, id, statement, source)
    else:
        columns = _columns(statement, source)
        insert(connection, "memories", columns | {"id": id, "created": columns["updated"]})
    replaced = [old] if old else []
    query = "SELECT * FROM memories WHERE id = ? AND id != ?"
    mistaken = [row for other in statement.replaces for row in connection.execute(query, (other, id))]
    for outdated in dict.fromkeys([*map(memory_in, mistaken), *superseding.outdated(statement, old, others)]):
        before.note(connection, outdated.id)
        _retire(connection, outdated.id, successor=id)
        replaced.append(outdated)
    for name, corrected in superseding.corrected_names(statement, others):
        before.note(connection, name.id)
        _replace(connection, name.id, corrected, source)
        replaced.append(name)
    related.refresh(replaced)
    before.seal(connection)
    return Change(memory_in(_row(connection, id)), replaced, before)


def _values_of(connection: sqlite3.Connection, slot: str) -> dict[str, Memory]:
    """The memory in a slot and those that stand beside it, by their slots."""
    query = "SELECT * FROM memories WHERE slot = ? OR (slot > ? AND slot < ?)"
    rows = connection.execute(query, (slot, f"{slot}/", f"{slot}0"))  # "0" comes after "/".
    return {row["slot"]: memory_in(row) for row in rows}


def _set_sensitive(connection: sqlite3.Connection, memory: Memory, sensitive: bool, before: Before) -> Change:
    if memory.sensitive != sensitive:
        before.note(connection, memory.id)
        connection.execute("UPDATE memories SET sensitive = ? WHERE id = ?", (sensitive, memory.id))
        before.seal(connection)
    return Change(replace(memory, sensitive=sensitive), [], before, is_a_mark=True)


def _retire(connection: sqlite3.Connection, id: str, *, successor: str) -> None:
    """Move a memory, and its history, into the history of the one that takes its place, which inherits its mark."""
    connection.execute(
        "UPDATE memories SET sensitive = 1 WHERE id = ? AND (SELECT sensitive FROM memories WHERE id = ?)",
        (successor, id),
    )
    connection.execute("UPDATE memories SET text = text WHERE id = ?", (id,))  # The trigger copies it.
    connection.execute("UPDATE earlier_memories SET memory_id = ? WHERE memory_id = ?", (successor, id))
    connection.execute("DELETE FROM memories WHERE id = ?", (id,))


def _traces(connection: sqlite3.Connection, memories: Sequence[Memory], subject: str) -> Traces:
    query = "SELECT * FROM earlier_memories WHERE memory_id = ?"
    earlier = [_as_it_was(memory, row) for memory in memories for row in connection.execute(query, (memory.id,))]
    traces = traces_of([*memories, *earlier])
    traces.add([subject])
    return traces


def _erase_mentions(connection: sqlite3.Connection, traces: Traces, *, everywhere: bool = False) -> None:
    if traces.phrases:
        erase_from_history(connection, traces.phrases, from_saved=traces.phrases if everywhere else traces.unmistakable)
        _erase_from_errands(connection)


def _erase_from_errands(connection: sqlite3.Connection) -> None:
    """An errand quotes its request, so it is blanked by the same `erased` function as the history."""
    connection.execute(
        "UPDATE memories SET text = erased(text), slot = 'errand/' || id, revision = lower(hex(randomblob(4)))"
        " WHERE kind = ? AND text != erased(text)",
        (SUBMISSION,),
    )
    connection.execute("DELETE FROM earlier_memories WHERE kind = ?", (SUBMISSION,))


def _replace(connection: sqlite3.Connection, id: str, statement: Statement, source: str) -> Memory:
    update(connection, "memories", id, _columns(statement, source))
    return memory_in(_row(connection, id))


def _columns(statement: Statement, source: str) -> dict[str, object]:
    revision = uuid.uuid4().hex[:8]
    return columns_of(statement) | {"slot": statement.slot, "revision": revision, "source": source, "updated": now()}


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
        raise UnknownMemoryError(id)
    return row
