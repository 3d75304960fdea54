"""What standing jobs have to tell the user, and the errands that they have left waiting."""

import re
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from assistant.errors import InputError
from assistant.store.database import Database
from assistant.store.jobs import Job
from assistant.store.routines import FORGOTTEN

State = Literal["done", "failed", "news", "waiting"]
_MOST_KEPT = 500


@dataclass(frozen=True, kw_only=True)
class Report:
    id: int
    job: int
    at: datetime
    title: str
    state: State
    text: str
    request: str
    """What to prepare afresh when a waiting item is opened. Neither its review nor an answer to one is kept."""
    address: str
    """The page that the request starts on, if it needs one."""
    is_told: bool
    brief: str = field(default="", compare=False)
    """What a desktop notification may say of a new one. It is not kept."""


class Reports:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, job: Job, at: datetime, state: State, text: str, *, request: str = "", address: str = "") -> Report:
        """A job waits with a request only once: a later run that does it, or waits, takes the place of the earlier."""
        with self._db.writing() as connection:
            if request and state in ("done", "waiting"):
                connection.execute(
                    "DELETE FROM job_reports WHERE job = ? AND state = 'waiting' AND request = ?", (job.id, request)
                )
            if state != "waiting":
                request = address = ""
            added = connection.execute(
                "INSERT INTO job_reports (job, at, title, state, text, request, address) VALUES (?, ?, ?, ?, ?, ?, ?)",
                (job.id, at.astimezone(UTC).isoformat(), job.title, state, text, request, address),
            )
            id = added.lastrowid or 0
            old = "DELETE FROM job_reports WHERE told AND state != 'waiting' AND id <= ?"
            connection.execute(old, (id - _MOST_KEPT,))
            return _report(connection.execute("SELECT * FROM job_reports WHERE id = ?", (id,)).fetchone())

    def all(self) -> list[Report]:
        """Oldest first."""
        return self._where("1")

    def waiting(self) -> list[Report]:
        return self._where("state = 'waiting'")

    def untold(self) -> list[Report]:
        return self._where("NOT told")

    def mark_told(self, reports: Iterable[Report]) -> None:
        with self._db.writing() as connection:
            connection.executemany("UPDATE job_reports SET told = 1 WHERE id = ?", [(one.id,) for one in reports])

    def item(self, id: int | str) -> Report:
        with self._db.reading() as connection:
            return _waiting(connection, id)

    def take(self, id: int | str) -> Report:
        """Take a waiting item off the list. Of two processes that try, one gets it."""
        with self._db.erasing() as connection:
            item = _waiting(connection, id)
            connection.execute("DELETE FROM job_reports WHERE id = ?", (item.id,))
        return item

    def put_back(self, item: Report) -> None:
        with self._db.writing() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO job_reports VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1)",
                (item.id, item.job, item.at.isoformat(), item.title, item.state, item.text, item.request, item.address),
            )

    def _where(self, condition: str) -> list[Report]:
        return [_report(row) for row in self._db.rows(f"SELECT * FROM job_reports WHERE {condition} ORDER BY id")]


def waiting_mentioning(db: Database, phrases: re.Pattern[str]) -> list[Report]:
    return [item for item in Reports(db).waiting() if phrases.search(f"{item.request}\n{item.address}")]


def erase_from_reports(connection: sqlite3.Connection, phrases: re.Pattern[str], from_saved: re.Pattern[str]) -> None:
    """A report is history. What waits to be done is the user's own, and loses only `from_saved`."""
    for report in map(_report, connection.execute("SELECT * FROM job_reports").fetchall()):
        own = from_saved if report.state == "waiting" else phrases
        asked = [own.sub(FORGOTTEN, text) for text in (report.title, report.request, report.address)]
        connection.execute(
            "UPDATE job_reports SET text = ?, title = ?, request = ?, address = ? WHERE id = ?",
            (phrases.sub(FORGOTTEN, report.text), *asked, report.id),
        )


def _waiting(connection: sqlite3.Connection, id: int | str) -> Report:
    row = connection.execute("SELECT * FROM job_reports WHERE id = ? AND state = 'waiting'", (str(id),)).fetchone()
    if not row:
        raise InputError(f"Nothing is waiting as number {id}.", "See what is with `assistant schedule waiting`.")
    return _report(row)


def _report(row: sqlite3.Row) -> Report:
    plain = {name: row[name] for name in ("id", "job", "title", "state", "text", "request", "address")}
    return Report(at=datetime.fromisoformat(row["at"]), is_told=bool(row["told"]), **plain)
