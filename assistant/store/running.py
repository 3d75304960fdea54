"""The tasks that are under way, each with what to tell the user if its process dies.

A process holds a file lock for as long as its task runs. The system frees that lock however the process ends, so a
task whose lock can be taken was cut short.
"""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from assistant.errors import StoreError
from assistant.events import Result
from assistant.store.database import Database, explained, now
from assistant.store.history import add_task, keepable
from assistant.text import clipped


class RunningTask:
    def __init__(self, db: Database) -> None:
        self._db, self._id, self._started = db, uuid.uuid4().hex, now()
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
            with self._releasing(), self._db.writing() as connection:
                connection.execute("DELETE FROM running_tasks WHERE id = ?", (self._id,))
            self._db.drop_old_pages()

    @contextmanager
    def _releasing(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


def cut_short(db: Database) -> list[str]:
    """What there is to say of tasks whose process died. Each is returned once, and is then in the history."""
    news = []
    for task in db.rows("SELECT * FROM running_tasks ORDER BY at"):
        lock = _lock_of(db, task["id"])
        try:
            with FileLock(lock, timeout=0), db.writing() as connection:
                # It may have ended, or moved on, since it was listed.
                latest = connection.execute("SELECT * FROM running_tasks WHERE id = ?", (task["id"],)).fetchone()
                connection.execute("DELETE FROM running_tasks WHERE id = ?", (task["id"],))
                if latest and latest["request"]:
                    result = Result(status="stopped", answer=f"Cut short. {latest['answer']}")
                    add_task(connection, latest["request"], result, at=latest["at"])
        except TimeoutError:
            continue
        except (OSError, StoreError):  # While nothing can be written, it is said every time.
            latest = task
        with suppress(OSError):
            lock.unlink()
        if latest:
            named = f"The task “{clipped(latest['request'], 200)}”" if latest["request"] else "A private task"
            news.append(f"{named} was cut short. {latest['answer']}")
    return news


def _lock_of(db: Database, id: str) -> Path:
    return db.path.with_name(f"task-{uuid.uuid5(uuid.NAMESPACE_OID, id).hex}.lock")  # A backup's id could be a path.
