"""Entering a date: in a native field, by clicking through a picker, or typed as the field wants it."""

import re
from dataclasses import replace
from datetime import date

from assistant.approval.marks import marks_of
from assistant.browser.calendar import confirm_picker, open_calendar, pick_day
from assistant.browser.element import Element, is_same_value
from assistant.browser.fields import Field
from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.guard.entering import new_entry, remembered_in, source_of, watch
from assistant.guard.perform import inspect, perform
from assistant.language.values.days import readings
from assistant.language.values.moments import days_of
from assistant.skills.controls.editing import put_back
from assistant.skills.controls.lists import opening
from assistant.task.skill import Outcome
from assistant.task.task import Task
from assistant.text import spelled

_PROBE = date(2033, 11, 22)


class NoCalendarError(StepError):
    """The control takes no typing and opens no calendar. It may be a list of dates."""


async def enter_date(task: Task, field: Control, text: str, *, to_the_letter: bool) -> Outcome:
    """With `to_the_letter`, a field that has no calendar and names no format gets the text as it is."""
    tab, element = await task.tab(), Element.of(field)
    if not (days := days_of(text)):
        raise StepError(f"“{text}” is not a whole date.", "Give one like 14 March 2027.")
    target, layout = await inspect(element), await _layout_of(field)
    day = days[0]
    typed = day.strftime(layout) if layout else text
    entry = new_entry(tab, element, field.name, typed, await source_of(task, text))
    entry.marks = entry.marks.union(*(marks_of(f"{each:%d/%m/%Y}") | marks_of(f"{each:%m/%d/%Y}") for each in days))
    if not target.in_search or await remembered_in(task, tab, text, field.name):
        await watch(task, tab, element, [entry])
    clicked, before = False, await element.held(or_else="")

    async def enter() -> None:
        nonlocal clicked, day, typed
        clicked = field.role != "date" and await open_calendar(element)
        if not (clicked or target.field or field.role == "date"):
            raise NoCalendarError(f"{field} opens no calendar.", "Name the date field.")
        shown = layout or await _layout_of(field)  # A mask shows its format only once it has the cursor.
        if len(days) > 1 and shown and not shown.startswith("%Y"):
            day = days[shown.startswith("%m")]
        elif len(days) > 1 and (clicked or shown or not to_the_letter):
            raise StepError(
                f"“{text}” could be {spelled(day)} or {spelled(days[1])}, and {field} does not say which.",
                "Write the month as a word.",
            )
        entry.text = typed = day.strftime(shown) if shown else text
        if clicked:
            entry.typed = False
            await pick_day(element, day)
            if not shows_day(await element.held(or_else=typed), day):
                await confirm_picker(element)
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
    if not (is_same_value(held, typed) or shows_day(held, day)) or changes.errors:
        entry.replaced = not held
        if not clicked and not changes.errors:
            entry.replaced = True
            changes.omit_states(field)
            await put_back(task, field, before)
        raise StepError(
            f"{field} did not take the date: it made {f'“{held}”' if held else 'nothing'} of it. {changes}".strip(),
            "Check which days and which format it allows.",
        )
    entry.text, entry.marks = held, entry.marks | marks_of(held)
    changes.omit_states(field)
    return Outcome(f"{field} now holds “{held}”.", changes)


async def _layout_of(field: Control) -> str:
    return "%Y-%m-%d" if field.role == "date" else _layout(await Element.of(field).call("dateHints"), field.value)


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


def shows_day(held: str, day: date) -> bool:
    """Pickers write their day in any way: with a short year, with none, or with a time after it."""
    held = re.sub(r"(?i)T?\d\d?:\d\d(:\d\d)?(\s?[ap]m)?", "", held)
    spellings = (held, f"{held} {day.year}", re.sub(rf"\b{day:%y}\s*$", str(day.year), held))
    return any(day in readings(spelling) for spelling in spellings)
