"""What errands have learned of sites: what each page offers, and which control served for what."""

import re
import sqlite3
from dataclasses import dataclass

from assistant.store.database import Database

_MOST_PAGES = 2000


@dataclass(frozen=True)
class SitePage:
    site: str
    address: str
    title: str
    outline: str
    """The names of its fields, menus and columns, and none of their values."""


@dataclass(frozen=True)
class Served:
    site: str
    purpose: str
    """The user's verb."""
    control: str


class SiteMemory:
    def __init__(self, db: Database) -> None:
        self._db = db

    def keep(self, pages: list[SitePage], served: list[Served]) -> None:
        with self._db.writing() as connection:
            connection.executemany(
                "REPLACE INTO site_pages (site, address, title, outline) VALUES (?, ?, ?, ?)",
                [(page.site, page.address, page.title, page.outline) for page in pages],
            )
            connection.execute(
                "DELETE FROM site_pages WHERE id <= (SELECT max(id) FROM site_pages) - ?", (_MOST_PAGES,)
            )
            connection.executemany(
                "REPLACE INTO site_controls (site, purpose, control) VALUES (?, ?, ?)",
                [(one.site, one.purpose, one.control) for one in served],
            )

    def pages(self, site: str) -> list[SitePage]:
        """The latest first."""
        query = "SELECT site, address, title, outline FROM site_pages WHERE site = ? ORDER BY id DESC"
        return [SitePage(*row) for row in self._db.rows(query, site)]

    def served(self, site: str) -> list[Served]:
        query = "SELECT site, purpose, control FROM site_controls WHERE site = ? ORDER BY purpose, control"
        return [Served(*row) for row in self._db.rows(query, site)]

    def erase(self, site: str | None = None) -> None:
        """One site's, or all."""
        with self._db.erasing() as connection:
            for table in ("site_pages", "site_controls"):
                connection.execute(f"DELETE FROM {table} WHERE site = coalesce(?, site)", (site,))


def erase_from_sites(connection: sqlite3.Connection, phrases: re.Pattern[str]) -> None:
    """Remove what mentions these phrases, as part of the caller's transaction."""
    connection.create_function("site_mentions", 1, lambda text: bool(phrases.search(text)))
    connection.execute("DELETE FROM site_pages WHERE site_mentions(address || ' ' || title || ' ' || outline)")
    connection.execute("DELETE FROM site_controls WHERE site_mentions(purpose || ' ' || control)")
