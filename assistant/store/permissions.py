"""Standing approvals: one action on one site, until the user revokes it."""

import sqlite3
from dataclasses import dataclass
from datetime import datetime

from assistant.errors import InputError
from assistant.store.database import Database, now
from assistant.text import printable


@dataclass(frozen=True)
class Permission:
    id: int
    site: str
    action: str
    granted: datetime


class Permissions:
    def __init__(self, db: Database) -> None:
        self._db = db

    def allow(self, site: str, action: str) -> None:
        with self._db.writing() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO permissions (site, action, granted) VALUES (?, ?, ?)",
                (site, printable(action), now()),
            )

    def allows(self, site: str, action: str) -> bool:
        return bool(self._db.rows("SELECT 1 FROM permissions WHERE site = ? AND action = ?", site, printable(action)))

    def all(self) -> list[Permission]:
        return [_permission(row) for row in self._db.rows("SELECT * FROM permissions ORDER BY id")]

    def revoke(self, id: int | str) -> Permission:
        with self._db.writing() as connection:
            row = connection.execute("SELECT * FROM permissions WHERE id = ?", (str(id),)).fetchone()
            if row is None:
                raise InputError(f"There is no permission {id}.", "See them with `assistant history permissions`.")
            connection.execute("DELETE FROM permissions WHERE id = ?", (row["id"],))
        return _permission(row)


def _permission(row: sqlite3.Row) -> Permission:
    return Permission(row["id"], row["site"], row["action"], datetime.fromisoformat(row["granted"]))
