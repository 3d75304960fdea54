"""Reading CSV: a key and its value on each row, or a row of column names and a contact on each row below."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from assistant.language.keys import labels_in, meaning_of
from assistant.memory.files.contacts import Card, add_cards
from assistant.memory.files.findings import Findings, UnreadableError, plain_key, require_few
from assistant.memory.files.text_file import is_heading
from assistant.memory.record import Memory
from assistant.text import folded, words

_ROWS_TRIED = 1000
_KEY_COLUMNS = ("key", "field", "setting", "item", "property", "attribute", "preference", "detail", "name")
# Google Contacts has "Phone 1 - Label" beside "Phone 1 - Value", and "Address 1 - City".
_NUMBERED = re.compile(r"(?P<group>(?P<thing>.+?) \d+) - (?P<part>.+)")


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def place(self) -> str:
        return f"Line {self.line}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_table(text: str, known: Sequence[Memory]) -> Findings:
    findings = Findings()
    rows = _rows(text)
    start = next((at for at, row in enumerate(rows) if _names_columns(row) or _names_a_detail(row)), None)
    if start is not None and _names_columns(rows[start]):
        _add_pairs(findings, rows[start + 1 :], rows[start])
    elif start is not None and _heads_contacts(rows[start], rows[start + 1 :]):
        add_cards(findings, [_card(rows[start], row) for row in _without(rows[start], rows[start + 1 :])], known)
    else:
        _add_pairs(findings, rows, header=None)
        return findings
    findings.notes += [f"{row.place} was skipped, as a title above the columns." for row in rows[:start]]
    return findings


def _rows(text: str) -> list[_Row]:
    def rows_split_by(delimiter: str) -> int:
        with suppress(csv.Error):
            return sum(len(cells) > 1 for cells in islice(csv.reader(_lines(text), delimiter=delimiter), _ROWS_TRIED))
        return 0

    delimiter = max("\t;|,", key=rows_split_by)  # In a tie the rarer mark wins, as values often hold commas.
    counter, reader = (csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True) for _ in range(2))
    with suppress(csv.Error):  # It is met again below, where its line is known.
        require_few(filter(None, chain.from_iterable(counter)))
    rows, line = [], 1
    try:
        for cells in reader:
            row = _Row(line, [cell.strip() for cell in cells])
            if words("".join(cells)) and not row.filled[0].startswith(("#", "sep=")):
                rows.append(row)
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"line {line} is not CSV ({error})") from None
    if rows and "\n" in rows[-1].cells[-1] and "".join(text.split("\n")[rows[-1].line - 1 :]).count('"') % 2:
        raise UnreadableError(f"line {rows[-1].line} opens a quotation mark that is never closed")
    return rows


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer(r".*\n|.+", text))


def _names_columns(row: _Row) -> bool:
    names = {*map(folded, row.cells)}
    return "value" in names and not names.isdisjoint(_KEY_COLUMNS)


def _names_a_detail(row: _Row) -> bool:
    return len(row.filled) > 1 and any(map(_is_known_key, row.filled))


def _heads_contacts(first: _Row, rest: Sequence[_Row]) -> bool:
    """The row "Name,Email" does. "Name,Nick" does not, if the rows below begin with keys too."""
    keys_below = sum(_is_known_key(row.filled[0]) for row in rest if row.filled != first.filled)
    return sum(map(_is_known_key, first.filled)) > max(1, keys_below)


def _is_known_key(cell: str) -> bool:
    numbered = _NUMBERED.fullmatch(cell)
    return bool(meaning_of(numbered["thing"] if numbered else plain_key(cell)).kind)


def _without(header: _Row | None, rows: Sequence[_Row]) -> list[_Row]:
    """Two exports joined end to end repeat their header."""
    return [row for row in rows if header is None or row.cells != header.cells]


def _add_pairs(findings: Findings, rows: Sequence[_Row], header: _Row | None) -> None:
    heading = ""
    for row in _without(header, rows):
        key, *values = row.filled
        if header and (len(header.filled) > 2 or folded(header.filled[0]) == "value"):
            columns = dict(zip(map(folded, header.cells), row.cells, strict=False))
            owner = f"{columns['person']}'s" if columns.get("person") else ""
            key = next((columns[name] for name in _KEY_COLUMNS if name in columns), "")
            findings.add_pair(row.place, f"{owner} {columns.get('label', '')} {key}", columns.get("value", ""), heading)
        elif values:
            findings.add_pair(row.place, key, ", ".join(values), heading)
        elif not _is_known_key(key) or labels_in(words(key)) == (folded(key),):
            if is_heading(key, following=""):
                heading = key.strip("[]*=-: ")
            elif len(row.cells) == 1 or len(words(key)) > 2:  # "Shoe size," was only left blank.
                findings.add_text(row.place, key, heading)


def _card(header: _Row, row: _Row) -> Card:
    if any(row.cells[len(header.cells) :]):
        raise UnreadableError(f"line {row.line} has more values than line {header.line} has columns")
    columns = dict(zip(header.cells, row.cells, strict=False))
    details = []
    for key, value in zip(header.cells, row.cells, strict=False):
        if numbered := _NUMBERED.fullmatch(key):
            group, part = numbered["group"], numbered["part"]
            if part in ("Label", "Type", "Formatted"):
                continue
            labels = labels_in(words(columns.get(f"{group} - Label") or columns.get(f"{group} - Type") or ""))
            key = " ".join([*labels, numbered["thing"] if part in ("Value", "Name") else part])
        if key:
            details.append((key, value))
    return Card(row.place, details)
