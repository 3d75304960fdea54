"""The sites that the user has confirmed as "my mail" or "the shop"."""

import re
import sqlite3
from dataclasses import dataclass
from datetime import datetime

from assistant.store.database import Database, now


@dataclass(frozen=True)
class MySite:
    name: str
    address: str
    at: datetime


class MySites:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[MySite]:
        rows = self._db.rows("SELECT name, address, at FROM my_sites ORDER BY name")
        return [MySite(name, address, datetime.fromisoformat(at)) for name, address, at in rows]

    def keep(self, name: str, address: str) -> None:
        with self._db.erasing() as connection:
            connection.execute("REPLACE INTO my_sites VALUES (?, ?, ?)", (name, address, now()))

    def erase(self, name: str | None = None) -> int:
        """One, or all. Returns how many there were."""
        with self._db.erasing() as connection:
            return connection.execute("DELETE FROM my_sites WHERE name = coalesce(?, name)", (name,)).rowcount


def erase_from_my_sites(connection: sqlite3.Connection, phrases: re.Pattern[str]) -> None:
    """Remove those that mention these phrases, as part of the caller's transaction."""
    for name, address in connection.execute("SELECT name, address FROM my_sites").fetchall():
        if phrases.search(f"{name} {address}"):
            connection.execute("DELETE FROM my_sites WHERE name = ?", (name,))
