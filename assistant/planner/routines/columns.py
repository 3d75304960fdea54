"""Settling which column fills which parameter, and making of a table the rows that a routine is run with."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from assistant.errors import InputError, NeedsInputError
from assistant.events import Blank
from assistant.guard.batch import Row
from assistant.language.values.days import is_date, readings
from assistant.planner.routines.routine import Routine, Target
from assistant.planner.routines.table import Table, columns_for
from assistant.planner.routines.templates import slots_in
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.task.task import Task
from assistant.text import clipped, folded, listed, spelled

_NO_COLUMN = "None of these"


async def settled_columns(task: Task, table: Table, free: Sequence[str], named: Mapping[str, str]) -> dict[str, str]:
    """The column for each parameter that has one. `named` are those that the request gives a column for."""
    by_name = {folded(column): column for column in table.columns}
    if unknown := [column for column in named.values() if folded(column) not in by_name]:
        raise InputError(f"{table.name} has no column “{unknown[0]}”.", f"It has {_listed(table.columns)}.")
    found = {name: by_name[folded(column)] for name, column in named.items()}
    found |= columns_for(free, [column for column in table.columns if column not in found.values()])
    spare = [column for column in table.columns if column not in found.values()]
    # The value that the routine was saved with must not go out for every row because a column has another name.
    if spare and (lacking := [name for name in free if name not in found]):
        blanks = [Blank(name=name, choices=(*spare, _NO_COLUMN)) for name in lacking]
        answers = await task.ask(f"Which column of {table.name} holds {listed(lacking)}?", *blanks)
        if unsettled := [name for name in lacking if answers.get(name) not in (*spare, _NO_COLUMN)]:
            raise NeedsInputError(
                f"No column of {table.name} is called {listed(unsettled, 'or')}. It has {_listed(table.columns)}.",
                f"Rename one, or add “with {unsettled[0]}: column NAME”, or “with {unsettled[0]}: VALUE” for all rows.",
            )
        found |= {name: answers[name] for name in lacking if answers[name] != _NO_COLUMN}
    if not found:
        raise InputError(
            f"No column of {table.name} fills a parameter of this routine.", "Every row would be the same."
        )
    return found


def notes_on(table: Table, columns: Mapping[str, str]) -> list[str]:
    notes = [
        f"The column “{column}” fills {name}." for name, column in columns.items() if folded(name) != folded(column)
    ]
    if spare := [column for column in table.columns if column not in columns.values()]:
        notes.append(f"Not used: {_listed(spare)}.")
    return [*table.notes, *notes]


async def rows_of(
    task: Task, table: Table, columns: Mapping[str, str], name: str, routine: Routine, given: Mapping[str, str]
) -> list[Row]:
    """A row is known by its values, so it is still the same row once the file is sorted, renamed or added to."""
    cells = {one: table.cells(columns[one]) for one in routine.parameters if one in columns}
    for parameter in cells.keys() & _days_of(routine):
        cells[parameter] = await _with_certain_days(task, table, columns[parameter], cells[parameter])
    common = {one: text for one, text in given.items() if one in routine.parameters}
    rows, seen = [], Counter[str]()
    for place, line in enumerate(table.rows):
        own = {parameter: texts[place] for parameter, texts in cells.items()}
        if any(map(PLACEHOLDER.search, own.values())):
            raise InputError(f"{table.name}, line {line.line}: a cell cannot stand for a secret.", "Reword it.")
        values = json.dumps([name, common | own], sort_keys=True)
        seen[values] += 1
        rows.append(Row(place + 1, own, hashlib.sha256(f"{values}{seen[values]}".encode()).hexdigest()))
    return rows


def _days_of(routine: Routine) -> set[str]:
    """The parameters that are read as days, and not typed as they stand."""
    names = {slot.name for text in routine.texts for slot in slots_in(text) if "%" in slot.form}
    for step in routine.steps:
        field = step.arguments.get("field")
        if step.do == "set_date" or (isinstance(field, Target) and field.role == "date"):
            names |= {slot.name for slot in slots_in(str(step.arguments.get("day") or step.arguments.get("text")))}
    return names


async def _with_certain_days(task: Task, table: Table, column: str, cells: list[str]) -> list[str]:
    """One column writes all its days one way, so 14/03/2027 settles what 03/04/2027 beside it means."""
    days = {cell: readings(cell) for cell in cells if is_date(cell)}
    orders = {_order_of(cell, found[0]) for cell, found in days.items() if len(found) == 1} - {None}
    order = orders.pop() if len(orders) == 1 else None
    doubtful = next((cell for cell, found in days.items() if len(found) > 1), None)
    if doubtful and order is None:
        choices = tuple(map(spelled, days[doubtful]))
        place = f"{table.name}, line {table.rows[cells.index(doubtful)].line}"
        question = f"{place}: “{doubtful}” in {column} could be {listed(choices, 'or')}."
        if (answer := (await task.ask(question, Blank(name="Day", choices=choices))).get("Day")) not in choices:
            raise NeedsInputError(question, "Write the days as in 2027-03-14. Nothing was sent.")
        order = choices.index(answer)
    return [spelled(days[cell][-1 if order else 0]) if cell in days else cell for cell in cells]


def _order_of(cell: str, day: date) -> int | None:
    """0 if it shows that the day comes first, 1 if the month does, and None if it shows neither."""
    parts = cell.replace("-", "/").split("/")
    if len(parts) != 3 or len(parts[0]) > 2 or not "".join(parts).isdecimal() or day.day == day.month:
        return None
    return int(int(parts[0]) == day.month)


def _listed(columns: Sequence[str]) -> str:
    return clipped(listed(f"“{column}”" for column in columns), 300)
