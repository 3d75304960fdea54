"""Reading CSV: a key and its value on each row, or a row of column names and a contact on each row below."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice

from assistant.language.keys import labels_in
from assistant.memory.files.contacts import add_cards
from assistant.memory.files.csv_card import card_in, is_known_key
from assistant.memory.files.findings import Findings, require_few
from assistant.memory.files.text_file import is_heading
from assistant.memory.record import Memory
from assistant.text import folded, words
from assistant.user_files import DELIMITERS, Row, UnreadableError, csv_rows

_ROWS_TRIED = 1000
_KEY_COLUMNS = ("key", "field", "setting", "item", "property", "attribute", "preference", "detail", "name")


def read_table(text: str, known: Sequence[Memory]) -> Findings:
    findings = Findings()
    rows = _rows(text)
    start = next((at for at, row in enumerate(rows) if _names_columns(row) or _names_a_detail(row)), None)
    if start is not None and _names_columns(rows[start]):
        _add_pairs(findings, rows[start + 1 :], rows[start])
    elif start is not None and _heads_contacts(rows[start], rows[start + 1 :]):
        add_cards(findings, [card_in(rows[start], row) for row in _without(rows[start], rows[start + 1 :])], known)
    else:
        _add_pairs(findings, _keys_first(rows), header=None)
        return findings
    findings.notes += [f"{row.place} was skipped, as a title above the columns." for row in rows[:start]]
    return findings


def _rows(text: str) -> list[Row]:
    def rows_split_by(delimiter: str) -> int:
        split = 0
        with suppress(UnreadableError):
            for row in islice(csv_rows(text, delimiter), _ROWS_TRIED):
                split += len(row.cells) > 1
        return split

    # `csv.Sniffer` is misled by a title row, and by rows of unequal length.
    delimiter = max(DELIMITERS, key=rows_split_by)  # In a tie the rarer mark wins, as values often hold commas.
    require_few(chain.from_iterable(row.filled for row in csv_rows(text, delimiter)))
    rows = (Row(row.line, row.stripped) for row in csv_rows(text, delimiter))
    return [row for row in rows if words("".join(row.cells)) and not row.filled[0].startswith(("#", "sep="))]


def _names_columns(row: Row) -> bool:
    names = {*map(folded, row.cells)}
    return "value" in names and not names.isdisjoint(_KEY_COLUMNS)


def _names_a_detail(row: Row) -> bool:
    return len(row.filled) > 1 and any(map(is_known_key, row.filled))


def _heads_contacts(first: Row, rest: Sequence[Row]) -> bool:
    """The row "Name,Email" does. "Name,Nick" does not, if the rows below begin with keys too."""
    keys_below = sum(is_known_key(row.filled[0]) for row in rest if row.filled != first.filled)
    return sum(map(is_known_key, first.filled)) > max(1, keys_below)


def _keys_first(rows: Sequence[Row]) -> Sequence[Row]:
    """With no header, only the words tell which column holds the keys."""
    pairs = [row.filled for row in rows[:_ROWS_TRIED] if len(row.filled) == 2]
    if any(is_known_key(first) for first, _ in pairs) or sum(is_known_key(last) for _, last in pairs) < 2:
        return rows
    return [Row(row.line, row.cells[::-1]) for row in rows]


def _without(header: Row | None, rows: Sequence[Row]) -> list[Row]:
    """Two exports joined end to end repeat their header."""
    return [row for row in rows if header is None or row.cells != header.cells]


def _add_pairs(findings: Findings, rows: Sequence[Row], header: Row | None) -> None:
    heading = ""
    for row in _without(header, rows):
        key, *values = row.filled
        if header and (len(header.filled) > 2 or folded(header.filled[0]) == "value"):
            columns = dict(zip(map(folded, header.cells), row.cells, strict=False))
            owner = f"{columns['person']}'s" if columns.get("person") else ""
            key = next((columns[name] for name in _KEY_COLUMNS if name in columns), "")
            findings.add_pair(row.place, f"{owner} {columns.get('label', '')} {key}", columns.get("value", ""), heading)
        elif values:
            if len(values) > 1:
                findings.notes.append(f"{row.place} has {len(values)} values for one key, which were joined.")
            findings.add_pair(row.place, key, ", ".join(values), heading)
        elif not is_known_key(key) or labels_in(words(key)) == (folded(key),):
            if is_heading(key, following=""):
                heading = key.strip("[]*=-: ")
            elif len(row.cells) == 1 or len(words(key)) > 2:  # "Shoe size," was only left blank.
                findings.add_text(row.place, key, heading)
