"""Bookmarks, and the pages that tasks have visited."""

import re
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import unquote_plus, urlsplit

from assistant.store.database import Database, now
from assistant.store.spellings import any_of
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


class _Mentions:
    def __init__(self, phrases: Collection[str]) -> None:
        self._phrases, self._as_written = phrases, any_of(phrases)
        spellings = ["[ ]?".join(map(re.escape, parts)) for phrase in phrases if (parts := folded(phrase).split())]
        self._folded = re.compile(rf"(?<!\w)(?:{'|'.join(spellings) or '(?!)'})(?!\w)")

    def in_text(self, text: str) -> bool:
        return bool(self._folded.search(folded(unquote_plus(text))) or self._as_written.search(text))

    def in_address(self, address: str) -> bool:
        # Forgetting an employer called Example is no reason to lose every bookmark on example.com.
        _, host, *rest = urlsplit(address)
        is_named = any(host.removeprefix("www.") in phrase.lower() for phrase in self._phrases)
        return self.in_text(address if is_named else " ".join(rest))


def bookmarks_mentioning(db: Database, phrases: Collection[str]) -> list[KnownPage]:
    mentions = _Mentions(phrases)
    pages = map(_page, db.rows("SELECT * FROM bookmarks ORDER BY id"))
    return [page for page in pages if mentions.in_address(page.address) or mentions.in_text(page.title)]


def erase_from_visits(connection: sqlite3.Connection, phrases: Collection[str]) -> None:
    """Remove the visits that mention these phrases, as part of the caller's transaction."""
    connection.create_function("visit_mentions", 1, _Mentions(phrases).in_text)
    connection.execute("DELETE FROM visits WHERE visit_mentions(address) OR visit_mentions(title)")


def erase_from_bookmarks(connection: sqlite3.Connection, phrases: Collection[str]) -> None:
    """The same for bookmarks. One outlives its title."""
    mentions = _Mentions(phrases)
    connection.create_function("mentions", 1, mentions.in_text)
    connection.create_function("leads_to_it", 1, mentions.in_address)
    connection.execute("DELETE FROM bookmarks WHERE leads_to_it(address)")
    connection.execute("UPDATE bookmarks SET title = '[forgotten]' WHERE mentions(title)")


def _page(row: sqlite3.Row) -> KnownPage:
    return KnownPage(row["address"], row["title"], datetime.fromisoformat(row["at"]))
