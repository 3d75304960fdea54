"""One of a profile's SQLite files, shared by threads and processes."""

import shutil
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from assistant.errors import StoreError
from assistant.store.schema import Step

Migrations = Sequence[Step]

_PATIENCE_SECONDS = 30


def now() -> str:
    """The time as the ledger stores it."""
    return datetime.now(UTC).isoformat(timespec="microseconds")


class Database:
    """On a disk that is full or read-only it reads from a copy in memory, until a write finds the file usable again."""

    def __init__(self, path: Path, migrations: Migrations) -> None:
        """Create the file, or bring it up to this schema. For the ledger, use `memory.opening.open_ledger`."""
        self.path = path
        self._migrations = migrations
        self._lock = threading.RLock()
        self._is_a_copy = False
        with explained(path):
            try:
                self._connection = _connect(path, migrations)
            except (sqlite3.OperationalError, OSError) as error:
                if not (_cannot_write(error) and path.is_file()):
                    raise
                self._connection, self._is_a_copy = _copy_in_memory(path, migrations), True

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def rows(self, query: str, *parameters: object) -> list[Any]:
        with self._lock, explained(self.path):
            return self._connection.execute(query, parameters).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is on disk when the block ends, or none of it."""
        with self._lock, explained(self.path):
            if self._is_a_copy:
                copy, self._connection = self._connection, _connect(self.path, self._migrations)
                self._is_a_copy = False
                copy.close()
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection

    @contextmanager
    def erasing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that leaves nothing on disk of what it deletes or overwrites."""
        with self.writing() as connection:
            yield connection
        self.drop_old_pages()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One moment's state, whatever other processes write meanwhile."""
        with self._lock, explained(self.path), self._connection:
            self._connection.execute("BEGIN")
            yield self._connection

    def drop_old_pages(self) -> None:
        """Empty the write-ahead log, which still holds what was just deleted."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")


def _connect(path: Path, migrations: Migrations) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Changing to WAL fails at once, without waiting, if another process is doing the same.
    with FileLock(f"{path}.lock", timeout=_PATIENCE_SECONDS), ExitStack() as on_failure:
        if not path.exists():
            path.touch(mode=0o600)
        _refuse_if_newer(path, len(migrations))
        connection = on_failure.enter_context(closing(_connection_to(path)))
        for setting in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {setting}").fetchall()
        _migrate(connection, migrations)
        on_failure.pop_all()
    return connection


def copy_into(copy: sqlite3.Connection, path: Path) -> None:
    """Copy a database as it is now, also from a disk that is full or read-only."""

    def copy_opened(manner: str) -> None:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{manner}", _PATIENCE_SECONDS, uri=True)) as stored:
            stored.backup(copy)

    try:
        copy_opened("mode=rw")
    except sqlite3.OperationalError as error:
        if not _cannot_write(error):
            raise
        # Even to read, SQLite makes a file beside a database, unless told to ignore its write-ahead log.
        log = Path(f"{path}-wal")
        copy_opened("mode=ro&readonly_shm=1" if log.exists() and log.stat().st_size else "immutable=1")


def _copy_in_memory(path: Path, migrations: Migrations) -> sqlite3.Connection:
    with ExitStack() as on_failure:
        copy = on_failure.enter_context(closing(_connection_to(":memory:")))
        copy_into(copy, path)
        _require_readable(path, _version(copy), len(migrations))
        _migrate(copy, migrations)
        on_failure.pop_all()
    return copy


def _connection_to(place: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(place, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    return connection


def _migrate(connection: sqlite3.Connection, migrations: Migrations) -> None:
    version = _version(connection)
    for reached, statements in enumerate(migrations[version:], start=version + 1):
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for statement in statements:
                if isinstance(statement, str):
                    connection.execute(statement)
                else:
                    statement(connection)
            connection.execute(f"PRAGMA user_version = {reached}")


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _cannot_write(error: sqlite3.OperationalError | OSError) -> bool:
    if isinstance(error, OSError):
        return not isinstance(error, TimeoutError)
    return getattr(error, "sqlite_errorname", "").startswith(
        ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")
    )


def _refuse_if_newer(path: Path, latest: int) -> None:
    # Read-only, because closing any other connection folds the write-ahead log into the file.
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", _PATIENCE_SECONDS, uri=True)) as connection:
        try:
            _require_readable(path, _version(connection), latest)
        except sqlite3.OperationalError as error:
            # Only a file that was killed while being created has a rollback journal.
            if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise


def _require_readable(path: Path, version: int, latest: int) -> None:
    if version > latest:
        raise StoreError(
            f"{path} has format {version}, and this version reads up to format {latest}.",
            "Upgrade the assistant. The file was not changed.",
        )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # These are faults in the code, which no advice to the user would mend.
    except (sqlite3.OperationalError, OSError) as error:
        raise StoreError(
            f"{path} cannot be used: {_cause(error, path)}.",
            "Check its permissions and the free disk space, and that no other program holds it.",
        ) from error
    except sqlite3.DatabaseError as error:
        raise StoreError(
            f"{path} is damaged: {error}.", "Restore it from a backup, or move it away to start afresh."
        ) from error


def _cause(error: sqlite3.OperationalError | OSError, path: Path) -> str:
    if isinstance(error, OSError):
        return error.strerror or str(error)
    with suppress(OSError):  # SQLite often calls this an I/O error.
        if _cannot_write(error) and not shutil.disk_usage(path.parent).free:
            return "the disk is full"
    return str(error)
