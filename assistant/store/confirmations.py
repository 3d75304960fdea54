"""What sites answered to approved submissions. These are pages' words, so they are history and never memory."""

from dataclasses import dataclass
from datetime import datetime

from assistant.store.database import Database, now
from assistant.store.history import erase_from_history
from assistant.text import spelled


@dataclass(frozen=True)
class Confirmation:
    id: int
    at: datetime
    site: str
    title: str
    number: str
    applied: bool

    def __str__(self) -> str:
        number = f"confirmation number {self.number}" if self.number else "no confirmation number was shown"
        return f"{spelled(self.at.astimezone())}: {self.title} ({self.site}), {number}"


class Confirmations:
    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, site: str, title: str, number: str, *, applied: bool) -> None:
        with self._db.writing() as connection:
            connection.execute(
                "INSERT INTO confirmations (at, site, title, number, applied) VALUES (?, ?, ?, ?, ?)",
                (now(), site, title, number, applied),
            )

    def all(self) -> list[Confirmation]:
        """Newest first."""
        rows = self._db.rows("SELECT id, at, site, title, number, applied FROM confirmations ORDER BY id DESC")
        return [
            Confirmation(id, datetime.fromisoformat(at), site, title, number, bool(applied))
            for id, at, site, title, number, applied in rows
        ]

    def erase(self, confirmation: Confirmation) -> None:
        with self._db.erasing() as connection:
            connection.execute("DELETE FROM confirmations WHERE id = ?", (confirmation.id,))
            erase_from_history(connection, [confirmation.number, confirmation.title], from_saved=[confirmation.number])
