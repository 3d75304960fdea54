"""Entering a date: in a native field, by clicking through a picker, or typed as the field wants it."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Annotated

from assistant.approval.marks import marks_of
from assistant.browser.calendar import open_calendar, pick_day
from assistant.browser.element import Element, is_same_value
from assistant.browser.fields import Field
from assistant.browser.snapshot import DATE_ROLES, Control
from assistant.errors import StepError
from assistant.guard.entering import new_entry, remembered_in, source_of, watch
from assistant.guard.perform import inspect, perform
from assistant.language.values.days import days_in, readings, relative_day
from assistant.skills.controls.lists import opening, select_option
from assistant.task.skill import Outcome, Risk, Roles, skill
from assistant.task.task import Task
from assistant.text import spelled

DateField = Annotated[Control, Roles("field", DATE_ROLES | {"textbox", "combobox", "button", "clickable", "select"})]
_PROBE = date(2033, 11, 22)


class _NoCalendarError(StepError):
    """The control takes no typing and opens no calendar. It may be a list of dates."""


@skill(risk=Risk.ACTS, cues="date day calendar pick check arriv depart birth tomorrow today")
async def set_date(task: Task, field: DateField, day: str) -> Outcome:
    """Set a date field or picker to a day, such as 14 March 2027."""
    if field.role != "select":
        with suppress(_NoCalendarError):
            relative = relative_day(day)
            return await enter_date(task, field, spelled(relative) if relative else day, to_the_letter=False)
    return await select_option(task, field, day)


async def enter_date(task: Task, field: Control, text: str, *, to_the_letter: bool) -> Outcome:
    """With `to_the_letter`, a field that has no calendar and names no format gets the text as it is."""
    tab, element = await task.tab(), Element.of(field)
    if field.role in DATE_ROLES - {"date"}:
        raise StepError(
            f"{field} wants a {field.role}, not a day.", "Type it, as in 2027-03, 14:30 or 2027-03-14T14:30."
        )
    if not (days := readings(text) or [day for said, day in days_in(text) if said == text]):
        raise StepError(f"“{text}” is not a whole date.", "Give one like 14 March 2027.")
    layout = "%Y-%m-%d" if field.role == "date" else _layout(await element.call("dateHints"), field.value)
    if len(days) > 1 and layout and not layout.startswith("%Y"):
        days = [days[layout.startswith("%m")]]
    day, target = days[0], await inspect(element)
    typed = day.strftime(layout) if layout else text
    entry = new_entry(tab, element, field.name, typed, await source_of(task, text))
    entry.marks = entry.marks.union(*(marks_of(f"{each:%d/%m/%Y}") | marks_of(f"{each:%m/%d/%Y}") for each in days))
    if not target.in_search or await remembered_in(task, tab, text, field.name):
        await watch(task, tab, element, [entry])
    clicked = False

    async def enter() -> None:
        nonlocal clicked
        clicked = field.role != "date" and await open_calendar(element)
        if not (clicked or target.field):
            raise _NoCalendarError(f"{field} opens no calendar.", "Name the date field.")
        if len(days) > 1 and (clicked or layout or not to_the_letter):
            raise StepError(
                f"“{text}” could be {spelled(day)} or {spelled(days[1])}, and {field} does not say which.",
                "Write the month as a word.",
            )
        if clicked:
            entry.typed = False
            await pick_day(element, day)
        else:
            await element.type_keys(typed)
            await element.call("blur")  # This is when a field throws out what it does not like.
            await element.call("focus")

    intent = opening(f"Set {field} to {text}", target)
    try:
        changes = await perform(task, field.frame, replace(intent, gesture="type") if target.field else intent, enter)
    except StepError:
        entry.replaced = True
        raise
    held = await element.held(or_else=typed)
    if not (is_same_value(held, typed) or _shows(held, day)) or changes.errors:
        entry.replaced = not held
        raise StepError(
            f"{field} did not take the date: it holds {f'“{held}”' if held else 'nothing'}. {changes}".strip(),
            "Check which days and which format it allows.",
        )
    entry.text, entry.marks = held, entry.marks | marks_of(held)
    changes.omit_states(f"{field} ")
    return Outcome(f"{field} now holds “{held}”.", changes)


def _layout(hints: str, value: str) -> str:
    """The `strftime` format that a field names, or that the date in it gives away."""
    from assistant.forms.dates import written

    ways = written(_PROBE, Field("", "", placeholder=hints), None)
    if len(ways) == 1:
        sample, day = ways[0], _PROBE
    elif re.fullmatch(r"[\d/.-]{10}", value) and len(days := readings(value)) == 1 and days[0].day != days[0].month:
        sample, day = value, days[0]
    else:
        return ""
    for code in ("%Y", "%d", "%m", "%y"):
        sample = sample.replace(day.strftime(code), code)
    return sample


def _shows(held: str, day: date) -> bool:
    """Pickers write their day in any way: with a short year, with none, or with a time after it."""
    held = re.sub(r"T?\d\d?:\d\d(:\d\d)?", "", held)
    spellings = (held, f"{held} {day.year}", re.sub(rf"\b{day:%y}\s*$", str(day.year), held))
    return any(day in readings(spelling) for spelling in spellings)
