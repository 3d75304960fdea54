"""Standing jobs, such as schedules and page watches, which run while nobody is there."""

import json
import re
import sqlite3
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

from assistant.errors import InputError
from assistant.store.database import Database, now
from assistant.store.routines import FORGOTTEN
from assistant.store.timing import Timing

ERRAND = "errand"
"""The kind of job that does a request on a schedule."""


@dataclass(frozen=True, kw_only=True)
class Job:
    id: int
    kind: str
    title: str
    timing: Timing
    data: Mapping[str, Any]
    """What the user asked for, in the kind's own terms."""
    seen: Mapping[str, Any]
    """What its runs have noted for the next."""
    due: datetime | None
    """None while its last run is under way."""
    is_paused: bool
    run: str
    """The id of the run that is under way, if there is one."""
    created: datetime

    @property
    def noun(self) -> str:
        return "schedule" if self.kind == ERRAND else self.kind

    @property
    def lacks_something_forgotten(self) -> bool:
        return FORGOTTEN in json.dumps(self.data)


class Jobs:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(
        self,
        kind: str,
        title: str,
        timing: Timing,
        data: Mapping[str, Any],
        *,
        due: datetime,
        seen: Mapping[str, Any] | None = None,
    ) -> Job:
        with self._db.writing() as connection:
            added = connection.execute(
                "INSERT INTO jobs (kind, title, timing, data, seen, due, created) VALUES (?, ?, ?, ?, ?, ?, ?)",
                (kind, title, _json(asdict(timing)), _json(data), _json(seen or {}), _stored(due), now()),
            )
            return _one(connection, added.lastrowid or 0)

    def all(self) -> list[Job]:
        return [_job(row) for row in self._db.rows("SELECT * FROM jobs ORDER BY id")]

    def get(self, id: int | str) -> Job:
        with self._db.reading() as connection:
            return _one(connection, id)

    def due(self, moment: datetime) -> list[Job]:
        """The longest overdue first."""
        query = "SELECT * FROM jobs WHERE due <= ? AND NOT paused AND run = '' ORDER BY due, id"
        return [_job(row) for row in self._db.rows(query, _stored(moment))]

    def claim(self, id: int, run: str, moment: datetime) -> Job | None:
        """The job, for the one caller that is to run it. However many runs it has missed, the next is now ahead."""
        with self._db.writing() as connection:
            query = "SELECT * FROM jobs WHERE id = ? AND due <= ? AND NOT paused AND run = ''"
            if not (row := connection.execute(query, (id, _stored(moment))).fetchone()):
                return None
            job = _job(row)
            next_run = job.timing.after(moment)
            connection.execute("UPDATE jobs SET due = ?, run = ? WHERE id = ?", (_stored(next_run), run, id))
        return job

    def release(self, id: int) -> None:
        """Its run is over. A job that has no other goes, and its reports stay."""
        with self._db.writing() as connection:
            connection.execute("UPDATE jobs SET run = '' WHERE id = ?", (id,))
            connection.execute("DELETE FROM jobs WHERE id = ? AND due IS NULL", (id,))

    def note(self, id: int, seen: Mapping[str, Any]) -> None:
        with self._db.writing() as connection:
            connection.execute("UPDATE jobs SET seen = ? WHERE id = ?", (_json(seen), id))

    def set_due(self, id: int, due: datetime | None) -> None:
        """For a run that knows better than the job's timing. None makes this run the last."""
        with self._db.writing() as connection:
            connection.execute("UPDATE jobs SET due = ? WHERE id = ?", (_stored(due), id))

    def pause(self, id: int | str) -> Job:
        with self._db.writing() as connection:
            connection.execute("UPDATE jobs SET paused = 1 WHERE id = ?", (_one(connection, id).id,))
            return _one(connection, id)

    def resume(self, id: int | str, moment: datetime) -> Job:
        """What fell due during the pause is left out, unless that was the job's only run."""
        with self._db.writing() as connection:
            job = _one(connection, id)
            if job.lacks_something_forgotten:
                raise InputError(f"That {job.noun} needs something that you had me forget.", "Delete it, and ask anew.")
            due = job.due
            if job.is_paused and due and due <= moment:
                due = job.timing.after(moment) or due
            connection.execute("UPDATE jobs SET paused = 0, due = ? WHERE id = ?", (_stored(due), job.id))
            return _one(connection, id)

    def delete(self, id: int | str) -> Job:
        """Its reports and what it has left waiting go with it."""
        with self._db.erasing() as connection:
            job = _one(connection, id)
            connection.execute("DELETE FROM jobs WHERE id = ?", (job.id,))
            connection.execute("DELETE FROM job_reports WHERE job = ?", (job.id,))
        return job


def pause_restored_jobs(restored: Database) -> None:
    """The profile that was backed up went on running them, and may still."""
    with restored.writing() as connection:
        connection.execute("UPDATE jobs SET paused = 1")
        doubt = " That is as of the backup: it may have been done since."
        connection.execute("UPDATE job_reports SET text = text || ? WHERE state = 'waiting'", (doubt,))


def jobs_mentioning(db: Database, phrases: re.Pattern[str]) -> list[Job]:
    """Those whose own words `erase_from_jobs` would change."""
    return [job for job in Jobs(db).all() if _erased(phrases, job.data) != job.data or phrases.search(job.title)]


def erase_from_jobs(connection: sqlite3.Connection, phrases: re.Pattern[str], from_saved: re.Pattern[str]) -> None:
    """What the user asked for loses only `from_saved`. A job that loses any of it is paused, as it cannot be done."""
    for job in map(_job, connection.execute("SELECT * FROM jobs").fetchall()):
        title, data, seen = _erased(from_saved, job.title), _erased(from_saved, job.data), _erased(phrases, job.seen)
        if (title, data, seen) != (job.title, job.data, job.seen):
            connection.execute(
                "UPDATE jobs SET title = ?, data = ?, seen = ?, paused = paused OR ? WHERE id = ?",
                (title, _json(data), _json(seen), data != job.data, job.id),
            )


def _erased(phrases: re.Pattern[str], value: Any) -> Any:
    erase: Callable[[Any], Any] = partial(_erased, phrases)
    if isinstance(value, dict):
        return {name: erase(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return list(map(erase, value))
    return phrases.sub(FORGOTTEN, value) if isinstance(value, str) else value


def _one(connection: sqlite3.Connection, id: int | str) -> Job:
    if not (row := connection.execute("SELECT * FROM jobs WHERE id = ?", (str(id),)).fetchone()):
        raise InputError(f"There is no schedule or watch number {id}.", "See them with `assistant schedule list`.")
    return _job(row)


def _job(row: sqlite3.Row) -> Job:
    timing = json.loads(row["timing"])
    return Job(
        id=row["id"],
        kind=row["kind"],
        title=row["title"],
        timing=Timing(**timing | {"crons": tuple(timing["crons"])}),
        data=json.loads(row["data"]),
        seen=json.loads(row["seen"]),
        due=datetime.fromisoformat(row["due"]) if row["due"] else None,
        is_paused=bool(row["paused"]),
        run=row["run"],
        created=datetime.fromisoformat(row["created"]),
    )


def _json(value: Mapping[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False)


def _stored(moment: datetime | None) -> str | None:
    """In one zone and of one length, so that SQLite can compare them as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds") if moment else None
