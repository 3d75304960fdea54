"""Reading into fields what earlier ledgers and exports held only in a key or a sentence."""

import re
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from assistant.language.facts.house_moves import NEXT_ADDRESS, Move
from assistant.language.facts.statements import Statement
from assistant.language.values.days import days_in
from assistant.memory.fields import columns_of
from assistant.memory.superseding import part_of
from assistant.text import folded

_Row = Mapping[str, Any]
_MARK = "Treat as sensitive: "
_PLANNED = re.compile(r"(?P<key>.+?)(?: from (?P<day>.+)| after the move)?")


def upgrade_ledger(connection: sqlite3.Connection) -> None:
    """No text changes, so no history is added and no vector is lost."""
    memories = [dict(row) for row in connection.execute("SELECT id, text, key FROM memories")]
    marked = [(row["id"],) for row in marked_among(memories)]
    connection.executemany("UPDATE memories SET sensitive = 1 WHERE id = ?", marked)
    connection.executemany("DELETE FROM memories WHERE id = ?", [(row["id"],) for row in memories if is_mark(row)])
    for table in ("memories", "earlier_memories"):
        for row in connection.execute(f"SELECT rowid AS place, * FROM {table}").fetchall():
            if (fields := fields_of(dict(row))) != {name: row[name] for name in fields}:
                connection.execute(
                    f"UPDATE {table} SET key = :key, since = :since, details = :details WHERE rowid = :place",
                    fields | {"place": row["place"]},
                )


def fields_of(row: _Row) -> dict[str, str | None]:
    """The `key`, `since` and `details` of a memory that was stored without the last two."""
    said = Statement(
        row["text"], row.get("key"), row.get("value"), row.get("kind"), row.get("label"), row.get("person")
    )
    if said.kind == NEXT_ADDRESS and (planned := _PLANNED.fullmatch(said.key or "")):
        key = Move(planned["key"], "", None, is_ahead=True).next_key
        said = replace(said, key=key, since=_day_in(planned["day"] or ""), details={"becomes": planned["key"]})
    elif part_of(said):
        details = {"corrected": True} if said.text.startswith("Corrected ") else {}
        said = replace(said, since=_day_in(said.text.replace(said.value or "", "")), details=details)
    columns = columns_of(said)
    return {name: columns[name] for name in ("key", "since", "details")}


def is_mark(row: _Row) -> bool:
    """Such a memory named another, by its key or else its id."""
    return str(row["text"]).startswith(_MARK)


def marked_among(rows: Sequence[_Row]) -> list[_Row]:
    marks = {folded(row["text"]) for row in rows if is_mark(row)}
    return [row for row in rows if marks and folded(_MARK + (row.get("key") or row["id"])) in marks]


def _day_in(text: str) -> str | None:
    return next((day.isoformat() for phrase, day in days_in(text) if re.search(r"\d{4}", phrase)), None)
