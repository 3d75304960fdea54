"""Opening a profile's ledger, in which the history and all else that is kept lie beside the memories."""

import sqlite3
from pathlib import Path

from assistant.store.database import Database
from assistant.store.schema import ledger_steps


def _fill_record_fields(connection: sqlite3.Connection) -> None:
    if connection.execute("SELECT 1 FROM memories").fetchone():
        from assistant.memory.upgrading import upgrade_ledger  # Slow to import, and needed only once.

        upgrade_ledger(connection)


MIGRATIONS = ledger_steps(_fill_record_fields)


def open_ledger(path: Path) -> Database:
    """Create the file, or bring it up to this version's schema."""
    return Database(path, MIGRATIONS)
