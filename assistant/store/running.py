"""The tasks that are under way, each with what to tell the user if its process dies.

A process holds a file lock for as long as its task runs. The system frees that lock however the process ends, so a
task whose lock can be taken was cut short.
"""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from assistant.errors import StoreError
from assistant.events import Result
from assistant.store.database import Database, explained, now
from assistant.store.history import add_task, keepable
from assistant.text import clipped

_AS_OF_THE_BACKUP = "That is all that the backup knows: the task may have gone on and sent more."


class RunningTask:
    def __init__(self, db: Database, id: str = "") -> None:
        self._db, self._id, self._started = db, id or uuid.uuid4().hex, now()
        self._lock = FileLock(_lock_of(db, self._id), timeout=0, thread_local=False)

    def note(self, request: str, answer: str) -> None:
        """On disk when this returns. A task without a `request` is reported, but never enters the history."""
        if not self._lock.is_locked:
            with explained(self._db.path):
                self._lock.acquire()
        with self._db.writing() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO running_tasks VALUES (?, ?, ?, ?)",
                (self._id, self._started, keepable(request), keepable(answer)),
            )

    def end(self, request: str, result: Result) -> None:
        """Move it to the history in one step, so that it is never in both places or in neither."""
        with self._releasing(), self._db.writing() as connection:
            connection.execute("DELETE FROM running_tasks WHERE id = ?", (self._id,))
            add_task(connection, request, result)

    def erase(self) -> None:
        if self._lock.is_locked:
            with self._releasing(), self._db.erasing() as connection:
                connection.execute("DELETE FROM running_tasks WHERE id = ?", (self._id,))

    @contextmanager
    def _releasing(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


@dataclass(frozen=True)
class CutShort:
    """A task whose process died."""

    id: str
    at: str
    request: str
    answer: str

    def __str__(self) -> str:
        named = f"The task “{clipped(self.request, 200)}”" if self.request else "A private task"
        return f"{named} was cut short. {self.answer}"


def cut_short(db: Database) -> list[CutShort]:
    """Oldest first. Each is listed until it is filed away, which is for whoever has shown it to do."""
    abandoned = {task["id"] for task in db.rows("SELECT id FROM running_tasks") if not _is_held(db, task["id"])}
    # Read again, since a task may have ended, or moved on, before its lock came free.
    return [CutShort(**task) for task in db.rows("SELECT * FROM running_tasks ORDER BY at") if task["id"] in abandoned]


def file_away(db: Database, task: CutShort) -> None:
    """Move it to the history. While nothing can be written it stays, and is shown every time."""
    with suppress(StoreError), db.writing() as connection:
        if connection.execute("DELETE FROM running_tasks WHERE id = ?", (task.id,)).rowcount and task.request:
            add_task(connection, task.request, Result(status="stopped", answer=f"Cut short. {task.answer}"), at=task.at)


def doubt_running_tasks(restored: Database) -> None:
    """A task that was under way during a backup went on afterwards, and may have sent more."""
    with restored.writing() as connection:
        connection.execute("UPDATE running_tasks SET answer = answer || ?", (f" {_AS_OF_THE_BACKUP}",))


def _is_held(db: Database, id: str) -> bool:
    lock = _lock_of(db, id)
    try:
        with FileLock(lock, timeout=0):
            pass
        lock.unlink()
    except OSError as error:  # Any other is a disk that cannot be written.
        return isinstance(error, TimeoutError)
    return False


def _lock_of(db: Database, id: str) -> Path:
    return db.path.with_name(f"task-{uuid.uuid5(uuid.NAMESPACE_OID, id).hex}.lock")  # A backup's id could be a path.
