"""The rows of a table or of repeated items, and writing them as JSON or CSV."""

import csv
import io
import json
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal

from playwright.async_api import Frame, Page

from assistant.browser.element import Element
from assistant.browser.frames import panes_of
from assistant.browser.script import call
from assistant.browser.virtual import scroll_through

Shape = Literal["table", "items"]
Format = Literal["json", "csv"]

_GATHER_PATIENCE_S = 120
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_SIGNED_NUMBER = re.compile(r"[+-][$€£¥]?(\d[\d,. ]*|\.\d+)([eE][+-]?\d+)? ?[%$€£¥]?")


@dataclass(frozen=True)
class Records:
    name: str
    """Its caption, or the heading above it."""
    columns: list[str]
    rows: list[list[str]]
    size: float
    """How likely it is to be the page's main one."""
    row_elements: Sequence[Element] = ()
    """Of the rows that are drawn."""
    is_menu: bool = False
    id: str = ""
    """That of a table. Repeated items have no element of their own."""
    numbers: Sequence[str | None] = ()
    """Each row's place among all of them, where the page gives it."""
    total: int = 0
    """How many rows the page says that there are. Zero where it does not say."""
    total_columns: int = 0
    spanning: Sequence[int] = ()
    """The places of the rows that are one cell across the table, as "No results" is."""
    is_cut_short: bool = False

    @property
    def shortfall(self) -> str:
        """What is known to be missing, as a sentence."""
        said = []
        if self.total > len(self.rows):
            said.append(f"These are {len(self.rows)} of {self.total} rows: the page does not show the rest.")
        elif self.is_cut_short:
            said.append(f"These are the first {len(self.rows)} rows: the list is too long to go through.")
        if self.total_columns > len(self.columns):
            said.append(
                f"Only {len(self.columns)} of {self.total_columns} columns are drawn. Widen the window for more."
            )
        return " ".join(said)

    def written(self, form: Format) -> str:
        if form == "json":
            objects = (json.dumps(dict(zip(self.columns, row, strict=True)), ensure_ascii=False) for row in self.rows)
            return "[\n" + ",\n".join(f"  {line}" for line in objects) + "\n]\n"
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in (self.columns, *self.rows))
        return text.getvalue()


async def records_on(page: Page, shape: Shape, clean: Callable[[str], str]) -> list[Records]:
    """Those of every visible frame, with each text passed through `clean`."""
    return [
        _records(pane.frame, raw, clean)
        for pane in await panes_of(page)
        for raw in await pane.call("tables" if shape == "table" else "items") or ()
    ]


async def with_undrawn_rows(records: Records, clean: Callable[[str], str]) -> Records:
    """Scroll through a list that draws only the rows in sight, and gather them all."""
    row = next(iter(records.row_elements), None)
    if not row or not (pane_id := await row.call("virtualPaneOf")):
        return records
    gathered = _Gathered()

    async def gather() -> bool:
        drawn = await (call(row.frame, "tables") if records.id else call(row.frame, "items", pane_id))
        same = [_records(row.frame, raw, clean) for raw in drawn if raw["id"] == records.id]
        if not records.id:
            same = [each for each in same if set(each.columns) & set(records.columns)]
        if same:
            gathered.add(max(same, key=lambda each: each.size))
        return False

    deadline = time.monotonic() + _GATHER_PATIENCE_S
    is_whole = await scroll_through(replace(row, id=pane_id), gather, deadline)
    if len(gathered.rows) <= len(records.rows):
        return records
    columns = list(dict.fromkeys([*records.columns, *(column for each in gathered.rows for column in each)]))
    rows = [[each.get(column, "") for column in columns] for each in gathered.rows]
    return replace(records, columns=columns, rows=rows, is_cut_short=not is_whole)


@dataclass
class _Gathered:
    rows: list[dict[str, str]] = field(default_factory=list)
    _places: dict[str | None, int] = field(default_factory=dict)

    def add(self, view: Records) -> None:
        """Views overlap. Rows without numbers are told apart by where a view repeats the end of the last."""
        rows = [{name: cell for name, cell in zip(view.columns, row, strict=True) if cell} for row in view.rows]
        if None in view.numbers or len(set(view.numbers)) < len(rows):
            sizes = range(min(len(rows), len(self.rows)), 0, -1)
            self.rows += rows[next((size for size in sizes if self.rows[-size:] == rows[:size]), 0) :]
            return
        for number, row in zip(view.numbers, rows, strict=True):
            if number in self._places:
                self.rows[self._places[number]] = row  # It may have been a placeholder before.
            else:
                self._places[number] = len(self.rows)
                self.rows.append(row)


def _records(frame: Frame, raw: dict[str, Any], clean: Callable[[str], str]) -> Records:
    cleaned: dict[str, Any] = {
        "name": clean(raw["name"]),
        "columns": _distinct([clean(column) for column in raw["columns"]]),
        "rows": [[clean(cell) for cell in row] for row in raw["rows"]],
        "row_elements": [Element(frame, row_id, "The list") for row_id in raw.pop("row_ids")],
    }
    return Records(**(raw | cleaned))


def _distinct(columns: list[str]) -> list[str]:
    names: list[str] = []
    for place, column in enumerate(columns, start=1):
        name = column or f"column {place}"
        spellings = (f"{name} {number}" if number > 1 else name for number in count(1))
        names.append(next(spelling for spelling in spellings if spelling not in names))
    return names


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if cell.lstrip().startswith(_FORMULA_SIGNS) and len(cell) > 1 and not _SIGNED_NUMBER.fullmatch(cell):
        cell = f"'{cell}"
    # Where the list separator is a semicolon, a new cell starts after each one.
    return re.sub(r";(?=[\s\"]*[=+@-])", ";'", cell)
