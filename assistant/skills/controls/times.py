"""Entering what is more than one day: a time, a day with a time, or a span of days, through the field's picker."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date, time

from assistant.browser.calendar import confirm_picker, open_calendar, open_picker, pick_day
from assistant.browser.clock import pick_time
from assistant.browser.element import Element
from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.guard.entering import note_choice, source_of
from assistant.guard.perform import inspect, perform
from assistant.language.values.moments import day_and_time, days_of, span_of, time_of
from assistant.skills.controls.dates import shows_day
from assistant.skills.controls.lists import opening
from assistant.task.skill import Outcome
from assistant.task.task import Task
from assistant.text import spelled

_TIME_SHOWN = re.compile(r"\d\d?:\d\d(?::\d\d)?(?:\s?[ap]\.?m\.?)?|\d\d?\s?[ap]m", re.I)
_BETWEEN_DAYS = re.compile(r"\s+(?:[^\W\d]{1,3}|[-–—~→])\s+|[–—~→]")


async def pick_moment(task: Task, field: Control, text: str) -> Outcome | None:
    """None where the text is no time or span, or the field opens no picker for it. It may then take typing."""
    element = Element.of(field)
    if span := span_of(text):
        return await _pick(task, field, text, lambda: _pick_span(element, *span), lambda held: _shows_span(held, *span))
    if (clock := time_of(text)) and not re.fullmatch(r"[\d.]+", text):  # 12.50 is more likely a price.
        return await _pick(task, field, text, lambda: _pick_time(element, clock), lambda held: _shows_time(held, clock))
    if said := day_and_time(text):
        days, at = days_of(said[0]), said[1]
        if len(days) == 1:
            return await _pick(
                task,
                field,
                text,
                lambda: _pick_both(element, days[0], at),
                lambda held: shows_day(held, days[0]) and _shows_time(held, at),
            )
    return None


async def _pick(
    task: Task, field: Control, text: str, work: Callable[[], Awaitable[bool]], is_right: Callable[[str], bool]
) -> Outcome | None:
    tab, element = await task.tab(), Element.of(field)
    target, source = await inspect(element), await source_of(task, text)
    choice = None if target.in_search else note_choice(task, tab, element, field.name, text, source)
    has_picker = False

    async def pick() -> None:
        nonlocal has_picker
        has_picker = await work()
        if has_picker:
            await confirm_picker(element)

    intent = opening(f"Set {field} to {text}", target)
    try:
        changes = await perform(task, field.frame, replace(intent, gesture="type") if target.field else intent, pick)
        held = await element.held(or_else="")
        if has_picker and not changes.new_document and not is_right(held):
            raise StepError(
                f"{field} did not take “{text}”: it holds {f'“{held}”' if held else 'nothing'}. {changes}".strip(),
                "Check which days and times it allows.",
            )
    except StepError:
        task.browser.gate.supersede(field.id)
        raise
    if not has_picker:
        task.browser.gate.supersede(field.id)
        return None
    if choice:
        choice.text = held or text
    changes.omit_states(field)
    return Outcome(f"{field} now holds “{held or text}”.", changes)


async def _pick_time(field: Element, clock: time) -> bool:
    await open_picker(field)
    return await pick_time(field, clock)


async def _pick_span(field: Element, first: date, last: date) -> bool:
    if not await open_calendar(field):
        return False
    await pick_day(field, first)
    if not await field.call("hasCalendar"):
        raise StepError(
            f"{field.name} takes one day, and is now at {spelled(first)}.", "Set the last day in its own field."
        )
    await pick_day(field, last)
    return True


async def _pick_both(field: Element, day: date, clock: time) -> bool:
    if not await open_calendar(field):
        return False
    await pick_day(field, day)
    if not await field.call("hasCalendar"):
        await open_calendar(field)
    await pick_time(field, clock)
    return True


def _shows_time(held: str, clock: time) -> bool:
    return any(time_of(shown) == clock for shown in _TIME_SHOWN.findall(held))


def _shows_span(held: str, first: date, last: date) -> bool:
    if span_of(held) == (first, last) or (first == last and shows_day(held, first)):
        return True
    halves = ((held[: joint.start()], held[joint.end() :]) for joint in _BETWEEN_DAYS.finditer(held))
    return any(shows_day(start, first) and shows_day(end, last) for start, end in halves)
