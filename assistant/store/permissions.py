"""Standing approvals: one kind of request on one site, until the user revokes it."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from assistant.errors import InputError
from assistant.store.database import Database, now
from assistant.text import printable


@dataclass(frozen=True)
class Scope:
    """A kind of request, and the kinds of field that it may hold."""

    request: str
    fields: tuple[str, ...] = ()

    def covers(self, other: "Scope") -> bool:
        return self.request == other.request and set(other.fields) <= set(self.fields)

    def __str__(self) -> str:
        return f"{self.request} with {', '.join(self.fields)}" if self.fields else self.request


@dataclass(frozen=True)
class Permission:
    id: int
    site: str
    action: str
    """What the review called it. It is for people to read, and allows nothing."""
    granted: datetime
    scopes: tuple[Scope, ...]
    """What it allows. One without any is bound to its form by the next yes to its action."""

    @property
    def covering(self) -> list[str]:
        return list(map(str, self.scopes)) or ["Nothing until you approve it once more, which binds it to its form."]


class Permissions:
    def __init__(self, db: Database) -> None:
        self._db = db

    def allow(self, site: str, action: str, scopes: Iterable[Scope]) -> None:
        key = site, printable(action)
        with self._db.writing() as connection:
            connection.execute(
                "INSERT OR IGNORE INTO permissions (site, action, granted) VALUES (?, ?, ?)", (*key, now())
            )
            row = connection.execute("SELECT * FROM permissions WHERE site = ? AND action = ?", key).fetchone()
            merged = dict.fromkeys([*_permission(row).scopes, *scopes])
            listed = json.dumps([{"request": scope.request, "fields": scope.fields} for scope in merged])
            connection.execute("UPDATE permissions SET scopes = ? WHERE id = ?", (listed, row["id"]))

    def allows(self, site: str, scope: Scope) -> bool:
        return any(allowed.covers(scope) for permission in self._on(site) for allowed in permission.scopes)

    def is_unbound(self, site: str, action: str) -> bool:
        return any(one.action == printable(action) and not one.scopes for one in self._on(site))

    def all(self) -> list[Permission]:
        return [_permission(row) for row in self._db.rows("SELECT * FROM permissions ORDER BY id")]

    def revoke(self, id: int | str) -> Permission:
        with self._db.writing() as connection:
            row = connection.execute("SELECT * FROM permissions WHERE id = ?", (str(id),)).fetchone()
            if row is None:
                raise InputError(f"There is no permission {id}.", "See them with `assistant history permissions`.")
            connection.execute("DELETE FROM permissions WHERE id = ?", (row["id"],))
        return _permission(row)

    def _on(self, site: str) -> list[Permission]:
        return [_permission(row) for row in self._db.rows("SELECT * FROM permissions WHERE site = ?", site)]


def _permission(row: sqlite3.Row) -> Permission:
    scopes = tuple(Scope(one["request"], tuple(one["fields"])) for one in json.loads(row["scopes"]))
    return Permission(row["id"], row["site"], row["action"], datetime.fromisoformat(row["granted"]), scopes)
