"""Reading a CSV file whose columns are a routine's parameters."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from assistant.errors import InputError
from assistant.language.terms import stems
from assistant.text import folded, printable, words
from assistant.user_files import DELIMITERS, MB, Row, UnreadableError, csv_rows, decode, read_bytes

MOST_ROWS = 500
"""More than anybody reads in a review."""
_ROWS_ABOVE = 20
_TOTALS = ("total", "totals", "sum", "grand total", "subtotal")
_FIGURE = re.compile(r"\d")
_REMEDY = "Save it as CSV, with the names of the columns above the rows. Nothing was sent."


@dataclass(frozen=True)
class Table:
    name: str
    header: Row
    rows: list[Row]
    notes: list[str]

    @property
    def columns(self) -> list[str]:
        return self.header.filled

    def cells(self, column: str) -> list[str]:
        places = [place for place, name in enumerate(self.header.cells) if folded(name) == folded(column)]
        if len(places) > 1:
            raise InputError(f"{self.name} has {len(places)} columns called “{column}”.", "Rename all but one.")
        if short := next((row for row in self.rows if len(row.cells) <= places[0]), None):
            raise InputError(
                f"{self.name}, line {short.line}: it ends before the column “{column}”.",
                "Complete that line, or delete it. Nothing was sent.",
            )
        return [row.cells[places[0]] for row in self.rows]


def read_table(path: Path, wanted: Collection[str]) -> Table:
    """`wanted` are the names that its columns may have, by which the header is told from a title above it."""
    decoded = decode(read_bytes(path, MB), path.name)
    headers = [(row, delimiter) for delimiter in DELIMITERS for row in _first_rows(decoded.text, delimiter)]
    if not headers:
        raise InputError(f"{path.name} has no rows that can be read.", _REMEDY)
    # In a tie the earlier row wins, and then the comma.
    header, delimiter = max(reversed(headers), key=lambda one: (*_fitness(one[0], wanted), -one[0].line))
    try:
        rows = [_tidied(row) for row in csv_rows(decoded.text, delimiter)]
        rows = [row for row in rows if row.filled]
        below = [row for row in rows if row.line > header.line and row.cells != header.cells]
        for row in below:
            header.require_room_for(row)
    except UnreadableError as error:
        raise InputError(f"{path.name} cannot be used: {error}.", _REMEDY) from None
    notes = [f"{row.place} is skipped, as a title above the columns." for row in rows if row.line < header.line]
    if len(below) > 1 and _gives_units(below[0], below[1:]):
        notes.append(f"{below.pop(0).place} is skipped, as the units of the columns.")
    if len(below) > 1 and _gives_totals(below[-1]):
        notes.append(f"{below.pop().place} is skipped, as the totals.")
    if not below:
        raise InputError(f"{path.name} has no rows below the names of its columns.", _REMEDY)
    if len(below) > MOST_ROWS:
        raise InputError(f"{path.name} has {len(below):,} rows, and one review holds {MOST_ROWS}.", "Split the file.")
    return Table(path.name, header, below, [*notes, *filter(None, [decoded.caution])])


def columns_for(parameters: Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    """The column of the same name, or else the only one whose name holds the parameter's or is held by it."""
    found = {name: column for name in parameters for column in columns if _is_same(name, column)}
    close = [
        (name, column)
        for name in parameters
        for column in columns
        if name not in found and column not in found.values() and _is_close(name, column)
    ]
    for name, column in close:
        if sum(name == one or column == other for one, other in close) == 1:
            found[name] = column
    return found


def _first_rows(text: str, delimiter: str) -> list[Row]:
    rows = []
    with suppress(UnreadableError):  # That is what the wrong delimiter makes of quotation marks.
        for row in islice((row for row in csv_rows(text, delimiter) if row.filled), _ROWS_ABOVE):
            rows.append(_tidied(row))
    return rows


def _gives_units(first: Row, rest: Sequence[Row]) -> bool:
    """It has no figure, and words only above columns of figures, or in brackets."""

    def is_above_figures(place: int) -> bool:
        cells = [row.cells[place] for row in rest if place < len(row.cells) and row.cells[place]]
        return bool(cells) and all(map(_FIGURE.search, cells))

    cells = [(place, cell) for place, cell in enumerate(first.cells) if cell]
    are_units = all(not _FIGURE.search(cell) and (cell[0] in "([" or is_above_figures(place)) for place, cell in cells)
    return are_units and len(first.cells) > 1


def _gives_totals(last: Row) -> bool:
    label, *others = last.filled
    return folded(label) in _TOTALS and all(map(_FIGURE.search, others)) and len(last.cells) > 1


def _tidied(row: Row) -> Row:
    return Row(row.line, [printable(cell).strip("\u200b").strip() for cell in row.stripped])


def _fitness(row: Row, wanted: Collection[str]) -> tuple[int, int]:
    """Columns that only resemble the parameters could be a row of values, so they count for nothing."""
    return sum(any(_is_same(name, cell) for cell in row.cells) for name in wanted), len(row.filled)


def _is_same(name: str, column: str) -> bool:
    return "".join(words(name)) == "".join(words(column))


def _is_close(name: str, column: str) -> bool:
    own, other = set(stems(folded(name))), set(stems(folded(column)))
    return bool(own and other) and (own <= other or other <= own)
