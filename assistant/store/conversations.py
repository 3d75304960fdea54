"""The chat's conversations, a message to a row."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from assistant.secret_patterns import replace_secrets, without_secrets
from assistant.store.database import Database, now
from assistant.store.messages import Message
from assistant.text import printable


@dataclass(frozen=True)
class PastConversation:
    id: str
    title: str
    updated: datetime
    requests: int


class Conversations:
    def __init__(self, db: Database) -> None:
        self._db = db

    def keep(self, conversation: str, message: Message) -> None:
        """Add a message, or note how one has ended. Its text is written once, so what was forgotten stays so."""
        text, detail, reason = map(_keepable, (message.text, message.detail, message.reason))
        with self._db.writing() as connection:
            if message.id is None:
                message.id = connection.execute(
                    "INSERT INTO messages (conversation, at, kind, text, detail, reason, state)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (conversation, now(), message.kind, text, detail, reason, message.state),
                ).lastrowid
            else:
                connection.execute(
                    "UPDATE messages SET detail = ?, state = ? WHERE id = ?", (detail, message.state, message.id)
                )

    def messages(self, conversation: str) -> list[Message]:
        query = "SELECT kind, text, detail, reason, state, id FROM messages WHERE conversation = ? ORDER BY id"
        return [Message(*row) for row in self._db.rows(query, conversation)]

    def search(self, words: str = "", limit: int = 200) -> list[PastConversation]:
        """Those that hold every one of the words, latest first."""
        rows = self._db.rows(
            """SELECT conversation, max(at), sum(kind = 'request'), group_concat(text || ' ' || detail, ' '),
                (SELECT text FROM messages WHERE conversation = whole.conversation ORDER BY id LIMIT 1)
            FROM messages AS whole GROUP BY conversation ORDER BY max(id) DESC"""
        )
        wanted = words.casefold().split()  # SQLite ignores case only in ASCII.
        return [
            PastConversation(id, title, datetime.fromisoformat(updated), requests)
            for id, updated, requests, said, title in rows
            if all(word in said.casefold() for word in wanted)
        ][:limit]

    def requests(self, limit: int = 200) -> list[str]:
        """The latest requests that can be sent again as they stand, oldest first."""
        query = "SELECT text FROM messages WHERE kind = 'request' ORDER BY id DESC LIMIT ?"
        texts = [row[0] for row in reversed(self._db.rows(query, limit))]
        return [text for text in texts if not any(gap in text for gap in ("•••", "[secret]", "[forgotten]"))]

    def delete(self, conversation: str) -> None:
        with self._db.erasing() as connection:
            connection.execute("DELETE FROM messages WHERE conversation = ?", (conversation,))

    def withdraw(self, messages: Collection[Message]) -> None:
        with self._db.erasing() as connection:
            connection.executemany("DELETE FROM messages WHERE id = ?", [(message.id,) for message in messages])


def _keepable(text: str) -> str:
    return without_secrets(replace_secrets(printable(text)))
