"""What was asked, how it ended, and what the user approved or declined."""

import json
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from assistant.events import Result, Review, Stakes, Status
from assistant.secret_patterns import without_secrets
from assistant.store.database import Database, now
from assistant.store.jobs import erase_from_jobs
from assistant.store.my_sites import erase_from_my_sites
from assistant.store.pages import erase_from_bookmarks, erase_from_visits
from assistant.store.phrasings import erase_from_phrasings
from assistant.store.reports import erase_from_reports
from assistant.store.routines import erase_from_routines
from assistant.store.sites import erase_from_sites
from assistant.store.spellings import any_of
from assistant.text import printable

_WORDED = (
    *((table, column) for table in ("tasks", "running_tasks") for column in ("request", "answer")),
    *(("decisions", column) for column in ("action", "reason")),
    *(("messages", column) for column in ("text", "detail", "reason")),
    ("confirmations", "title"),
)


@dataclass(frozen=True, kw_only=True)
class PastTask:
    id: int
    at: datetime
    request: str
    status: Status
    answer: str
    model_calls: int


@dataclass(frozen=True, kw_only=True)
class PastDecision:
    id: int
    at: datetime
    site: str
    action: str
    stakes: Stakes
    destinations: list[str]
    fields: list[str]
    approved: bool
    reason: str


@dataclass(frozen=True)
class Sending:
    """A review that was approved."""

    at: datetime
    destinations: list[str]
    fields: list[str]
    details: list[str] | None
    """Pointers to the memories that it held. None in a decision older than those."""
    requests: str
    """For such a decision, what was asked in its task and the one before."""


class History:
    def __init__(self, db: Database) -> None:
        self._db = db

    def record_decision(self, review: Review, approved: bool, reason: str = "", details: Collection[str] = ()) -> int:
        """Keep which fields were at stake and where they would go, but not their values: `details` only point."""
        destinations = json.dumps(review.destinations)
        fields = json.dumps([value.field for value in review.values])
        sent = json.dumps(list(details))
        action, reason = keepable(review.action), keepable(reason)
        with self._db.writing() as connection:
            added = connection.execute(
                "INSERT INTO decisions (at, site, action, stakes, destinations, fields, approved, reason, details)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (now(), review.site, action, review.stakes, destinations, fields, bool(approved), reason, sent),
            )
        return added.lastrowid or 0

    def withdraw_details(self, decisions: Collection[int]) -> None:
        """The site did not take what these approved, so it does not count as having those details."""
        with self._db.writing() as connection:
            connection.executemany("UPDATE decisions SET details = '[]' WHERE id = ?", [(one,) for one in decisions])

    def tasks(self, limit: int = 20) -> list[PastTask]:
        """The latest tasks, newest first."""
        # One that was cut short is added only once the user has been told, which may be many tasks later.
        return [_task(row) for row in self._db.rows("SELECT * FROM tasks ORDER BY at DESC, id DESC LIMIT ?", limit)]

    def decisions(self, limit: int = 20) -> list[PastDecision]:
        """The latest answers to reviews, newest first."""
        return [_decision(row) for row in self._db.rows("SELECT * FROM decisions ORDER BY id DESC LIMIT ?", limit)]

    def sendings(self) -> list[Sending]:
        """Every approved review, oldest first."""
        rows = self._db.rows("SELECT * FROM decisions WHERE approved ORDER BY id")
        return [
            Sending(
                datetime.fromisoformat(row["at"]),
                json.loads(row["destinations"]),
                json.loads(row["fields"]),
                row["details"] and json.loads(row["details"]),
                "" if row["details"] else self._asked_around(row["at"]),
            )
            for row in rows
        ]

    def _asked_around(self, at: str) -> str:
        """A task is recorded when it ends. The one before it may have filled the form, unless it sent one itself."""
        own = self._db.rows("SELECT request FROM tasks WHERE at >= ? ORDER BY id LIMIT 1", at)
        before = self._db.rows(
            "SELECT request FROM tasks WHERE at < ?1 AND request NOT LIKE '%submit%' AND request LIKE '%fill%'"
            " AND at > (SELECT coalesce(max(at), '') FROM decisions WHERE at < ?1) ORDER BY id DESC LIMIT 1",
            at,
        )
        return "\n".join(row["request"] for row in (*before, *own))


def add_task(connection: sqlite3.Connection, request: str, result: Result, at: str = "") -> None:
    connection.execute(
        "INSERT INTO tasks (at, request, status, answer, model_calls) VALUES (?, ?, ?, ?, ?)",
        (at or now(), keepable(request), result.status, keepable(result.answer), result.model_calls),
    )


def erase_from_history(connection: sqlite3.Connection, phrases: Collection[str], from_saved: Collection[str]) -> None:
    """Blank these phrases wherever they were said, as part of the caller's transaction.

    Bookmarks, routines and standing jobs are the user's own work, and lose only the phrases in `from_saved`.
    """
    pattern, saved = any_of(phrases), any_of(from_saved)
    connection.create_function("erased", 1, lambda text: pattern.sub("[forgotten]", text))
    for table, column in _WORDED:
        connection.execute(f"UPDATE {table} SET {column} = erased({column}) WHERE {column} != erased({column})")
    erase_from_visits(connection, phrases)
    erase_from_bookmarks(connection, from_saved)
    erase_from_routines(connection, saved)
    erase_from_jobs(connection, pattern, saved)
    erase_from_reports(connection, pattern, saved)
    erase_from_phrasings(connection, pattern)
    erase_from_sites(connection, pattern)
    erase_from_my_sites(connection, pattern)


def keepable(text: str) -> str:
    return without_secrets(printable(text))


def _task(row: sqlite3.Row) -> PastTask:
    columns = dict(row)
    return PastTask(at=datetime.fromisoformat(columns.pop("at")), **columns)


def _decision(row: sqlite3.Row) -> PastDecision:
    decoded = {
        "at": datetime.fromisoformat(row["at"]),
        "destinations": json.loads(row["destinations"]),
        "fields": json.loads(row["fields"]),
        "approved": bool(row["approved"]),
    }
    return PastDecision(**{name: row[name] for name in ("id", "site", "action", "stakes", "reason")} | decoded)
