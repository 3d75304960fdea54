"""The bookshop's stock, and the ways to search and sort it."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from assistant.demo.records import records
from assistant.text import folded, words


@dataclass(frozen=True)
class Book:
    id: int
    title: str
    author: str
    genre: str
    price: Decimal
    sold: int
    blurb: str


BOOKS = {
    id: Book(id, row["title"], row["author"], row["genre"], Decimal(row["price"]), int(row["sold"]), row["blurb"])
    for id, row in enumerate(records("books"), start=1)
}
GENRES = sorted({book.genre for book in BOOKS.values()})
SORTS: dict[str, tuple[str, Callable[[Book], int | Decimal]]] = {
    "featured": ("Featured", lambda book: book.id),
    "best": ("Best sellers", lambda book: -book.sold),
    "cheapest": ("Price: low to high", lambda book: book.price),
    "dearest": ("Price: high to low", lambda book: -book.price),
}


def find(query: str, genre: str, sort: str) -> list[Book]:
    _, order = SORTS.get(sort, SORTS["featured"])
    found = [
        book
        for book in BOOKS.values()
        if genre in ("", book.genre)
        and all(word in folded(f"{book.title} {book.author} {book.genre}") for word in words(query))
    ]
    return sorted(found, key=order)
