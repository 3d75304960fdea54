"""Secrets that are in the ledger, from an export or a sentence that was not known for one when it was kept."""

import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import groupby

from assistant.language.facts.statements import SUBMISSION, Statement
from assistant.memory.fields import SAID
from assistant.secret_patterns import holds_secret
from assistant.secrets.exports.items import WORDS, name_a_secret, part_named
from assistant.store.database import Database
from assistant.store.history import erase_from_history
from assistant.text import folded

_IMPORTED = "imported from "
_ONE_IMPORT = timedelta(minutes=1)  # The longest pause between two memories of one import.
_SHORTEST_ERASED = 6
_COLUMNS = ", ".join([*SAID, "source", "updated"])


@dataclass(frozen=True)
class Stray:
    """One memory that holds a secret, or all that came from one export. Earlier versions count too."""

    origin: str
    """The export's file name, or "memory" and an id."""
    is_export: bool
    rows: Sequence[sqlite3.Row] = field(repr=False)

    @property
    def texts(self) -> list[str]:
        return list(dict.fromkeys(row["text"] for row in self.rows))


def find_strays(db: Database) -> list[Stray]:
    rows = db.rows(
        f"SELECT id, {_COLUMNS} FROM memories UNION ALL SELECT memory_id, {_COLUMNS} FROM earlier_memories"
        " ORDER BY source, updated"
    )
    strays = []
    for together in _kept_together(rows):
        if _is_from_export(together):
            strays.append(Stray(together[0]["source"].removeprefix(_IMPORTED), True, together))
            continue
        secret = (row for row in together if row["kind"] != SUBMISSION and holds_secret(row["text"]))
        strays += [Stray(f"memory {row['id']}", False, [row]) for row in secret]
    return strays


def erase_strays(db: Database, strays: Sequence[Stray]) -> None:
    """Erase them for good. What one of them had replaced, such as the user's own user name, holds again."""
    rows = [row for stray in strays for row in stray.rows]
    # An export's values are also sites and emails, which the history and the bookmarks have a right to.
    phrases = {row["text"] for row in rows} | {stray.rows[0]["value"] or "" for stray in strays if not stray.is_export}
    versions = [(row["id"], row["text"]) for row in rows]
    erase_earlier = "DELETE FROM earlier_memories WHERE memory_id = ? AND text = ?"
    with db.erasing() as connection:
        connection.executemany(erase_earlier, versions)
        for id, text in versions:
            _take_back(connection, id, text)
        connection.executemany(erase_earlier, versions)  # Taking one back has put it into its own history.
        telling = {phrase for phrase in phrases if len(phrase) >= _SHORTEST_ERASED}
        erase_from_history(connection, telling, from_saved=telling)
        connection.execute("INSERT INTO memory_words (memory_words) VALUES ('rebuild')")


def _take_back(connection: sqlite3.Connection, id: str, text: str) -> None:
    present = connection.execute("SELECT slot FROM memories WHERE id = ? AND text = ?", (id, text)).fetchone()
    if not present:
        return
    history = connection.execute(
        "SELECT rowid, * FROM earlier_memories WHERE memory_id = ? ORDER BY updated DESC", (id,)
    )
    for earlier in history.fetchall():
        said = Statement(**{name: earlier[name] for name in SAID if name != "details"})
        if said.slot == present["slot"]:
            connection.execute(
                f"UPDATE memories SET revision = ?, ({_COLUMNS}) ="
                f" (SELECT {_COLUMNS} FROM earlier_memories WHERE rowid = ?) WHERE id = ?",
                (uuid.uuid4().hex[:8], earlier["rowid"], id),
            )
            connection.execute("DELETE FROM earlier_memories WHERE rowid = ?", (earlier["rowid"],))
            return
    connection.execute("DELETE FROM memories WHERE id = ?", (id,))


def _kept_together(rows: Sequence[sqlite3.Row]) -> Iterator[list[sqlite3.Row]]:
    """Two files may have had one name."""
    for _, of_source in groupby(rows, key=lambda row: row["source"]):
        together: list[sqlite3.Row] = []
        for row in of_source:
            if together and _time(row) - _time(together[-1]) > _ONE_IMPORT:
                yield together
                together = []
            together.append(row)
        yield together


def _time(row: sqlite3.Row) -> datetime:
    return datetime.fromisoformat(row["updated"])


def _is_from_export(rows: Sequence[sqlite3.Row]) -> bool:
    """An export was read as rows under its header, as nested keys, or as contacts that have little but a login."""
    source = rows[0]["source"].lower()
    if not source.startswith(_IMPORTED):
        return False
    if any(name_a_secret(row["text"].replace(":", ",").split(",")) for row in rows):
        return True
    keys = {row["key"].rpartition("'s ")[2] for row in rows if row["key"]}
    if any(folded(key).startswith(tuple(WORDS["joined_keys"]["openings"])) for key in keys):
        return True
    parts = {part_named(key) for key in keys if folded(key) not in WORDS["other_columns"]["names"]}
    is_table = source.endswith((".csv", ".tsv", ".json"))
    return is_table and None not in parts and "url" in parts and bool(parts & {"username", "totp"})
