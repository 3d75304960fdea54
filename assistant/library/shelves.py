"""The library's own SQLite file. It holds the text, and beside each passage a vector that can be made again."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from assistant.library.cutting import Excerpt
from assistant.models.embeddings import Embedder, Vectors
from assistant.store.database import Database, now
from assistant.store.schema import Step

FILE = "library.sqlite3"
_FIRST = (
    """CREATE TABLE items (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        identity TEXT NOT NULL UNIQUE,  -- Saving the same thing again replaces it.
        title TEXT NOT NULL, source TEXT NOT NULL, saved TEXT NOT NULL
    )""",
    """CREATE TABLE passages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        item INTEGER NOT NULL REFERENCES items (id) ON DELETE CASCADE,
        heading TEXT NOT NULL, text TEXT NOT NULL, pages TEXT NOT NULL,
        model TEXT NOT NULL DEFAULT '', vector BLOB
    )""",
    "CREATE INDEX passages_by_item ON passages (item)",
    """CREATE VIRTUAL TABLE passage_words USING fts5 (
        heading, text, content = passages, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2'
    )""",
)
MIGRATIONS: list[Step] = [_FIRST]
"""A released step is never changed: append another."""

_AMONG = "IN (SELECT value FROM json_each(?))"
_REBUILD = "INSERT INTO passage_words (passage_words) VALUES ('rebuild')"  # FTS5 only marks words as deleted.


@dataclass(frozen=True)
class Item:
    """A saved page or file."""

    id: int
    title: str
    source: str
    """An address, or a path."""
    saved: datetime


class Shelves:
    def __init__(self, db: Database) -> None:
        self._db = db

    @classmethod
    @contextmanager
    def open(cls, profile_folder: Path) -> Iterator["Shelves"]:
        with closing(Database(profile_folder / FILE, MIGRATIONS)) as db:
            yield cls(db)

    def items(self) -> list[Item]:
        """In the order of saving."""
        rows = self._db.rows("SELECT id, title, source, saved FROM items ORDER BY id")
        return [Item(id, title, source, datetime.fromisoformat(saved)) for id, title, source, saved in rows]

    def put(self, identity: str, title: str, source: str, excerpts: Sequence[Excerpt]) -> bool:
        """Whether this replaced an earlier copy."""
        with self._db.erasing() as connection:
            earlier = "SELECT heading, text, pages, model, vector FROM passages JOIN items ON item = items.id"
            rows = connection.execute(f"{earlier} WHERE identity = ? ORDER BY passages.id", (identity,)).fetchall()
            if rows and [Excerpt(*row[:3]) for row in rows] == list(excerpts):
                # Most files of a folder that is saved again are as they were, and the word index can stay.
                connection.execute("UPDATE items SET title = ?, saved = ? WHERE identity = ?", (title, now(), identity))
                return True
            unchanged = {(heading, text): (model, vector) for heading, text, _, model, vector in rows}
            replaced = connection.execute("DELETE FROM items WHERE identity = ?", (identity,)).rowcount > 0
            item = connection.execute(
                "INSERT INTO items VALUES (NULL, ?, ?, ?, ?)", (identity, title, source, now())
            ).lastrowid
            connection.executemany(
                "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (
                    (item, one.heading, one.text, one.pages, *unchanged.get((one.heading, one.text), ("", None)))
                    for one in excerpts
                ),
            )
            if replaced:
                connection.execute(_REBUILD)
            else:
                new = "SELECT id, heading, text FROM passages WHERE item = ?"
                connection.execute(f"INSERT INTO passage_words (rowid, heading, text) {new}", (item,))
        return replaced

    def erase(self, items: Sequence[Item]) -> None:
        with self._db.erasing() as connection:
            connection.execute(f"DELETE FROM items WHERE id {_AMONG}", (_ids(items),))
            connection.execute(_REBUILD)

    def matching(self, terms: Sequence[str], items: Sequence[Item]) -> list[int]:
        """The passages of these items that hold any of the terms, best first."""
        rows = self._db.rows(
            "SELECT id FROM passage_words CROSS JOIN passages ON id = passage_words.rowid"
            f" WHERE passage_words MATCH ? AND item {_AMONG} ORDER BY rank",
            " OR ".join(f'"{term}"' for term in terms) or '""',
            _ids(items),
        )
        return [row["id"] for row in rows]

    def containing(self, letters: str, items: Sequence[Item]) -> list[int]:
        """For scripts that put no spaces between words, where the word index finds nothing."""
        query = f"SELECT id FROM passages WHERE item {_AMONG} AND instr(heading || text, ?)"
        return [row["id"] for row in self._db.rows(query, _ids(items), letters)]

    def count(self, items: Sequence[Item]) -> int:
        return int(self._db.rows(f"SELECT count(*) FROM passages WHERE item {_AMONG}", _ids(items))[0][0])

    def excerpts(self, ids: Sequence[int]) -> dict[int, tuple[int, Excerpt]]:
        """Each passage that is still there, with its item's id."""
        rows = self._db.rows(f"SELECT id, item, heading, text, pages FROM passages WHERE id {_AMONG}", json.dumps(ids))
        return {id: (item, Excerpt(*excerpt)) for id, item, *excerpt in rows}

    def opening(self, item: Item) -> Excerpt:
        rows = self._db.rows("SELECT heading, text, pages FROM passages WHERE item = ? ORDER BY id LIMIT 1", item.id)
        return Excerpt(*rows[0]) if rows else Excerpt("", item.title)

    def unembedded(self, model: str) -> list[int]:
        """Shortest first, since texts of like length waste the least padding."""
        query = "SELECT id FROM passages WHERE model != ? ORDER BY length(heading) + length(text)"
        return [row["id"] for row in self._db.rows(query, model)]

    def embed(self, ids: Sequence[int], embedder: Embedder) -> None:
        texts = {id: str(excerpt) for id, (_, excerpt) in self.excerpts(ids).items()}
        vectors = zip(texts, embedder.embed(list(texts.values())), strict=True)
        rows = [(embedder.model_name, vector.astype("<f2").tobytes(), id) for id, vector in vectors]
        with self._db.writing() as connection:
            connection.executemany("UPDATE passages SET model = ?, vector = ? WHERE id = ?", rows)

    def likeness(self, vector: Vectors, model: str, items: Sequence[Item]) -> dict[int, float]:
        """The cosine of each embedded passage of these items."""
        import numpy as np

        rows = self._db.rows(f"SELECT id, vector FROM passages WHERE model = ? AND item {_AMONG}", model, _ids(items))
        vectors = np.frombuffer(b"".join(row["vector"] for row in rows), "<f2").reshape(len(rows), len(vector))
        return dict(zip((row["id"] for row in rows), (vectors.astype("f4") @ vector).tolist(), strict=True))


def _ids(items: Sequence[Item]) -> str:
    return json.dumps([item.id for item in items])
