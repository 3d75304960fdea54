"""Which rows of the user's files have been sent. A row is known by a digest: none of its values is kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from filelock import FileLock

from assistant.errors import StoreError
from assistant.store.database import Database, explained, now

KEPT_FOR = timedelta(days=90)


@dataclass(frozen=True)
class Mark:
    is_sure: bool
    """The site took it. Otherwise it may have."""
    at: datetime


class SentRows:
    def __init__(self, db: Database) -> None:
        self._db = db

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Two processes that read the marks at once would both send a row."""
        lock = FileLock(self._db.path.with_name("rows.lock"), timeout=0, thread_local=False)
        with explained(self._db.path):
            try:
                lock.acquire()
            except TimeoutError:
                raise StoreError("Another process is sending rows for this profile.", "Wait for it to end.") from None
        try:
            yield
        finally:
            lock.release()

    def marks(self) -> dict[str, Mark]:
        """By digest. A doubt is kept until it is settled, however old."""
        with self._db.writing() as connection:
            oldest = (datetime.now(UTC) - KEPT_FOR).isoformat()
            connection.execute("DELETE FROM sent_rows WHERE is_sure AND at < ?", (oldest,))
        rows = self._db.rows("SELECT digest, is_sure, at FROM sent_rows")
        return {digest: Mark(bool(is_sure), datetime.fromisoformat(at)) for digest, is_sure, at in rows}

    def mark(self, digest: str, *, is_sure: bool) -> None:
        with self._db.writing() as connection:
            connection.execute("REPLACE INTO sent_rows VALUES (?, ?, ?)", (digest, is_sure, now()))

    def put_back(self, digest: str, earlier: Mark | None) -> None:
        """Nothing went after all."""
        with self._db.writing() as connection:
            connection.execute("DELETE FROM sent_rows WHERE digest = ?", (digest,))
            if earlier:
                at = earlier.at.isoformat()
                connection.execute("INSERT INTO sent_rows VALUES (?, ?, ?)", (digest, earlier.is_sure, at))
