"""The made-up records in `data/`, and how the sites pick among them."""

import csv
from datetime import date
from pathlib import Path

from flask import abort, request

from assistant.text import folded, words

Record = dict[str, str]


def records(name: str) -> list[Record]:
    """The rows of `data/NAME.csv`. Each has an `id`, which is its number unless the file gives one."""
    with (Path(__file__).parent / "data" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return [{"id": str(number)} | row for number, row in enumerate(csv.DictReader(file), start=1)]


def with_id(among: list[Record], id: str) -> Record:
    return next((record for record in among if record["id"] == id), None) or abort(404)


def matching(among: list[Record], query: str, *columns: str) -> list[Record]:
    """The records that have every word of `query` in one of `columns`."""
    texts = (folded(" ".join(record[column] for column in columns)) for record in among)
    return [record for record, text in zip(among, texts, strict=True) if all(word in text for word in words(query))]


def asked_day(name: str) -> date | None:
    return request.args.get(name, type=date.fromisoformat)
