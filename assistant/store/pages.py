"""Bookmarks, and the pages that tasks have visited."""

import re
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import unquote_plus, urlsplit

from assistant.store.database import Database, now
from assistant.text import folded

_MOST_VISITS = 5000


@dataclass(frozen=True)
class KnownPage:
    address: str
    title: str
    at: datetime


class Pages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add_bookmark(self, address: str, title: str) -> None:
        """A page that is bookmarked again keeps its place, and takes the new title."""
        with self._db.writing() as connection:
            connection.execute(
                "INSERT INTO bookmarks (address, title, at) VALUES (?, ?, ?)"
                " ON CONFLICT (address) DO UPDATE SET title = excluded.title",
                (address, title, now()),
            )

    def delete_bookmark(self, address: str) -> None:
        with self._db.erasing() as connection:
            connection.execute("DELETE FROM bookmarks WHERE address = ?", (address,))

    def bookmarks(self) -> list[KnownPage]:
        """Oldest first, so that a new one changes no other's number."""
        return [_page(row) for row in self._db.rows("SELECT * FROM bookmarks ORDER BY id")]

    def record_visit(self, address: str, title: str) -> None:
        with self._db.writing() as connection:
            latest = connection.execute(
                "REPLACE INTO visits (address, title, at) VALUES (?, ?, ?)", (address, title, now())
            )
            connection.execute("DELETE FROM visits WHERE id <= ? - ?", (latest.lastrowid, _MOST_VISITS))

    def visits(self) -> list[KnownPage]:
        """Each address once, the latest first."""
        return [_page(row) for row in self._db.rows("SELECT * FROM visits ORDER BY id DESC")]

    def clear_visits(self) -> None:
        with self._db.erasing() as connection:
            connection.execute("DELETE FROM visits")


def erase_from_pages(connection: sqlite3.Connection, phrases: Collection[str]) -> None:
    """Remove what mentions these phrases, as part of the caller's transaction. A bookmark outlives its title."""
    spellings = ["[ ]?".join(map(re.escape, parts)) for phrase in phrases if (parts := folded(phrase).split())]
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(spellings) or '(?!)'})(?!\w)")

    def mentions(text: str) -> bool:
        return bool(pattern.search(folded(unquote_plus(text))))

    def leads_to_it(address: str) -> bool:
        # Forgetting an employer called Example is no reason to lose every bookmark on example.com.
        _, host, *rest = urlsplit(address)
        is_named = any(host.removeprefix("www.") in phrase.lower() for phrase in phrases)
        return mentions(address if is_named else " ".join(rest))

    connection.create_function("mentions", 1, mentions)
    connection.create_function("leads_to_it", 1, leads_to_it)
    connection.execute("DELETE FROM visits WHERE mentions(address) OR mentions(title)")
    connection.execute("DELETE FROM bookmarks WHERE leads_to_it(address)")
    connection.execute("UPDATE bookmarks SET title = '[forgotten]' WHERE mentions(title)")


def _page(row: sqlite3.Row) -> KnownPage:
    return KnownPage(row["address"], row["title"], datetime.fromisoformat(row["at"]))
