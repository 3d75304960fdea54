"""One of a profile's SQLite files, shared by threads and processes."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from assistant.errors import StoreError
from assistant.store.schema import MIGRATIONS

Migrations = Sequence[Sequence[str]]

_PATIENCE_SECONDS = 30


def now() -> str:
    """The time as the ledger stores it."""
    return datetime.now(UTC).isoformat(timespec="microseconds")


class Database:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path = path
        self._connection = connection
        self._lock = threading.RLock()

    @classmethod
    def open(cls, path: Path, migrations: Migrations = ()) -> "Database":
        """Create the file, or bring it up to this version's schema: the ledger's, unless another is given."""
        migrations = migrations or MIGRATIONS
        with _explained(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Changing to WAL fails at once, without waiting, if another process is doing the same.
            with FileLock(f"{path}.lock", timeout=_PATIENCE_SECONDS):
                if not path.exists():
                    path.touch(mode=0o600)
                _refuse_if_newer(path, len(migrations))
                connection = sqlite3.connect(path, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
                connection.row_factory = sqlite3.Row
                database = cls(path, connection)
                try:
                    database._prepare(migrations)
                except BaseException:
                    connection.close()
                    raise
        return database

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def rows(self, query: str, *parameters: object) -> list[Any]:
        with self._lock, _explained(self._path):
            return self._connection.execute(query, parameters).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is on disk when the block ends, or none of it."""
        with self._lock, _explained(self._path), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def drop_old_pages(self) -> None:
        """Empty the write-ahead log, which still holds what was just deleted."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def _prepare(self, migrations: Migrations) -> None:
        version = self.rows("PRAGMA user_version")[0][0]
        for setting in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "foreign_keys = ON"):
            self.rows(f"PRAGMA {setting}")
        for reached, statements in enumerate(migrations[version:], start=version + 1):
            with self.writing() as connection:
                for statement in statements:
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {reached}")


def _refuse_if_newer(path: Path, latest: int) -> None:
    # Read-only, because closing any other connection folds the write-ahead log into the file.
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", _PATIENCE_SECONDS, uri=True)) as connection:
        try:
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
                return  # Only a file that was killed while being created has a rollback journal.
            raise
    if version > latest:
        raise StoreError(
            f"{path} has format {version}, and this version reads up to format {latest}.",
            "Upgrade the assistant. The file was not changed.",
        )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # These are faults in the code, which no advice to the user would mend.
    except (sqlite3.OperationalError, OSError) as error:
        raise StoreError(
            f"{path} cannot be used: {error}.",
            "Check its permissions and the free disk space, and that no other program holds it.",
        ) from error
    except sqlite3.DatabaseError as error:
        raise StoreError(
            f"{path} is damaged: {error}.", "Restore it from a backup, or move it away to start afresh."
        ) from error
