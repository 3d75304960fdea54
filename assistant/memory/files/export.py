"""The export format: every memory with its history, as JSON that another profile can take in whole."""

import json
import sqlite3
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from assistant.errors import InputError
from assistant.memory import upgrading
from assistant.memory.fields import stored
from assistant.memory.files.export_fields import checked_fields
from assistant.store.database import Database
from assistant.store.rows import insert, update
from assistant.text import printable
from assistant.threads import until_given_up
from assistant.user_files import UnreadableError

_NAME = "private-web-assistant memories"
_VERSION = 1
_OF_ONE_LEDGER = ("number", "revision", "memory_id")
_IF_SET = ("since", "details", "sensitive")
_TIMES = ("created", "updated", "last_used")

_Columns = dict[str, Any]
_Successors = dict[tuple[str, str], str]
"""For each earlier text and its time, the id of the memory that has replaced it."""


def export(db: Database) -> str:
    with db.reading() as connection:
        memories = [
            _portable(row) | {"history": _history(connection, row["id"])}
            for row in connection.execute("SELECT * FROM memories ORDER BY number")
        ]
    return json.dumps({"format": _NAME, "version": _VERSION, "memories": memories}, indent=2, ensure_ascii=False) + "\n"


def is_export(document: object) -> bool:
    return isinstance(document, dict) and document.get("format") == _NAME


def opens_as_export(content: bytes) -> bool:
    """Also in UTF-16, which a redirection in PowerShell makes of it."""
    return f'"{_NAME}"'.encode() in content[:400].replace(b"\0", b"")


def restore(db: Database, document: dict[str, Any]) -> list[str]:
    """Take in all of an export or none, and return the memories' ids. Of two values, the later is the present one."""
    version, memories = str(document.get("version")), document.get("memories")
    if not version.isdecimal() or not isinstance(memories, list):
        raise UnreadableError("it lacks its version or its list of memories")
    if int(version) > _VERSION:
        raise InputError(
            f"That export has version {version}, and this assistant reads up to version {_VERSION}.",
            "Upgrade the assistant. Nothing was imported.",
        )
    with db.writing() as connection:
        entries = list(_entries(memories, _layout(connection, "memories"), _layout(connection, "earlier_memories")))
        replaced = connection.execute("SELECT text, updated, memory_id FROM earlier_memories")
        successors = {(text, updated): id for text, updated, id in replaced}
        marked = {memory["id"] for memory in upgrading.marked_among([memory for memory, _ in entries])}
        ids = []
        for memory, history in until_given_up(entries):
            if upgrading.is_mark(memory):
                continue
            is_sensitive = memory.pop("sensitive", False) or memory["id"] in marked
            ids.append(_merge(connection, _upgraded(memory), list(map(_upgraded, history)), successors))
            if is_sensitive:  # An import never lifts a mark.
                update(connection, "memories", ids[-1], {"sensitive": True})
    return ids


def _entries(
    memories: list[Any], present: dict[str, bool], earlier: dict[str, bool]
) -> Iterator[tuple[_Columns, list[_Columns]]]:
    """Each memory with its history."""
    for number, entry in enumerate(until_given_up(memories), start=1):
        try:
            history = [_checked(version, earlier) for version in entry.pop("history", [])]
            yield _checked(entry, present), history
        except (ValueError, OverflowError) as error:
            raise UnreadableError(f"memory {number} is faulty ({error})") from None
        except (TypeError, AttributeError):
            raise UnreadableError(f"memory {number} or its history is not a JSON object") from None


def _upgraded(entry: _Columns) -> _Columns:
    """With the fields that an older export lacks, as the ledger stores them."""
    if entry.get("since") or entry.get("details"):
        return entry | {"since": entry.get("since"), "details": stored(entry.get("details") or {})}
    return entry | upgrading.fields_of(entry)


def _merge(connection: sqlite3.Connection, memory: _Columns, history: list[_Columns], successors: _Successors) -> str:
    if here := _counterpart(connection, memory, successors):
        id = str(here["id"])
        if memory["text"] != here["text"] and memory["updated"] > here["updated"]:
            changes = {name: value for name, value in memory.items() if name not in ("id", "created", "last_used")}
            update(connection, "memories", id, changes | {"revision": uuid.uuid4().hex[:8]})
        elif memory["text"] != here["text"]:
            history.append({name: memory.get(name) for name in _layout(connection, "earlier_memories")})
        if (memory.get("last_used") or "") > (here["last_used"] or ""):
            update(connection, "memories", id, {"last_used": memory["last_used"]})
    else:
        id = memory["id"]
        while not id.isalnum() or id != id.lower() or _find(connection, "id = ?", id):
            id = uuid.uuid4().hex[:6]
        insert(connection, "memories", memory | {"id": id, "revision": uuid.uuid4().hex[:8]})
    held = {(version["text"], version["updated"]) for version in _history(connection, id)}
    for version in history:
        if (version["text"], version["updated"]) not in held:
            insert(connection, "earlier_memories", version | {"memory_id": id})
    return id


def _counterpart(connection: sqlite3.Connection, memory: _Columns, successors: _Successors) -> sqlite3.Row | None:
    """The memory here that is about the same thing, is this one reworded, or has since taken its place."""
    return (
        _find(connection, "slot = ?", memory["slot"])
        or _find(connection, "id = ? AND created = ?", memory["id"], memory["created"])
        or _find(connection, "id = ?", successors.get((memory["text"], memory["updated"]), ""))
    )


def _layout(connection: sqlite3.Connection, table: str) -> dict[str, bool]:
    """The columns that an export carries, and whether each must have a value."""
    columns = connection.execute(f"PRAGMA table_info({table})")
    return {
        one["name"]: one["notnull"] and not one["dflt_value"] for one in columns if one["name"] not in _OF_ONE_LEDGER
    }


def _checked(entry: _Columns, layout: dict[str, bool]) -> _Columns:
    """Names outside the layout are refused here, which is what makes them safe to write into SQL."""
    for name in entry.keys() - layout.keys():
        raise ValueError(f"{name!r} is not a part of a memory")
    for name, is_needed in layout.items():
        if is_needed and not entry.get(name) and (name, entry.get(name)) != ("source", ""):
            raise ValueError(f"it has no {name!r}")
        if name not in _IF_SET and not isinstance(entry.get(name), str | None):
            raise ValueError(f"its {name!r} is not text")
    times = {name: datetime.fromisoformat(entry[name]).astimezone(UTC) for name in _TIMES if entry.get(name)}
    texts = {name: value and printable(value) for name, value in entry.items() if name not in _IF_SET}
    fields = checked_fields(entry) if entry.keys() & _IF_SET else {}
    return texts | fields | {name: time.isoformat(timespec="microseconds") for name, time in times.items()}


def _history(connection: sqlite3.Connection, id: str) -> list[_Columns]:
    rows = connection.execute("SELECT * FROM earlier_memories WHERE memory_id = ? ORDER BY updated, rowid", (id,))
    return [_portable(row) for row in rows]


def _portable(row: sqlite3.Row) -> _Columns:
    columns = {name: value for name, value in dict(row).items() if name not in _OF_ONE_LEDGER}
    columns["details"] = json.loads(columns["details"] or "{}")
    columns["sensitive"] = bool(columns.get("sensitive"))
    return {name: value for name, value in columns.items() if value or name not in _IF_SET}


def _find(connection: sqlite3.Connection, condition: str, *parameters: str) -> sqlite3.Row | None:
    row: sqlite3.Row | None = connection.execute(f"SELECT * FROM memories WHERE {condition}", parameters).fetchone()
    return row
