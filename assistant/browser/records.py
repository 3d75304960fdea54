"""The rows of a table or of repeated items, and writing them as JSON or CSV."""

import csv
import io
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Literal

from playwright.async_api import Page

from assistant.browser.frames import panes_of

Shape = Literal["table", "items"]
Format = Literal["json", "csv"]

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
        Records(
            clean(raw["name"]),
            _distinct([clean(column) for column in raw["columns"]]),
            [[clean(cell) for cell in row] for row in raw["rows"]],
            raw["size"],
        )
        for pane in await panes_of(page)
        for raw in await pane.call("tables" if shape == "table" else "items") or ()
    ]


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
