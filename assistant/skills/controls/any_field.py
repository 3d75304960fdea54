"""Skills that set several fields, or a field of any kind."""

import re
from contextlib import suppress
from typing import Annotated

from assistant.approval.sources import Origin, Source
from assistant.browser.element import Element
from assistant.browser.snapshot import DATE_ROLES, FIELD_ROLES, TICK_ROLES, Control
from assistant.errors import StepError
from assistant.language.values.days import readings, relative_day
from assistant.language.values.moments import day_and_time, span_of, time_of
from assistant.skills.controls.basic import check, click, type_text
from assistant.skills.controls.dates import NoCalendarError, enter_date
from assistant.skills.controls.lists import select_option
from assistant.skills.controls.mouse import set_slider
from assistant.skills.controls.times import pick_moment
from assistant.task.policy import Risk, Who
from assistant.task.skill import AnyControl, FieldTexts, Outcome, Roles, TextField, skill
from assistant.task.task import Task
from assistant.text import spelled

AnyField = Annotated[Control, Roles("field", FIELD_ROLES - {"file"} | {"button"})]
DateField = Annotated[Control, Roles("field", DATE_ROLES | {"textbox", "combobox", "button", "clickable", "select"})]
_WITH_PICKERS = ("textbox", "combobox", "button", "clickable")
_SWITCHED = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


@skill(risk=Risk.ACTS, cues="fill enter type form log sign", who=Who.ANY_AGENT)
async def type_many(task: Task, texts: FieldTexts) -> Outcome:
    """Type into several fields."""
    said: list[str] = []
    for field, text in texts:
        try:
            said.append(str(await type_text(task, field, text)))
        except StepError as error:
            raise StepError(" ".join([*said, error.problem]), error.remedy) from error
    return Outcome(" ".join(said))


@skill(risk=Risk.ACTS, cues="search find look enter type", who=Who.ANY_AGENT)
async def type_and_click(task: Task, field: TextField, text: str, target: AnyControl) -> Outcome:
    """Type into a field, then click a control."""
    typed = await type_text(task, field, text)
    clicked = await click(task, target)
    return Outcome(f"{typed} {clicked.summary}", clicked.changes)


@skill(risk=Risk.ACTS, cues="copy paste", who=Who.ANY_AGENT)
async def copy_text(task: Task, source: TextField, field: TextField) -> Outcome:
    """Copy one field's text into another, to the letter."""
    text = await Element.of(source).call("held")
    if "password" in (source.role, field.role) or task.parts.placeholders.scrub(text) != text:
        raise StepError("A secret is never copied between fields.", "Give it in your request.")
    task.parts.masker.note_value(source.name, text)  # Only its field's name may show that it is sensitive.
    # Whoever asked for the copy did not write the text, unless it was they who had typed it there.
    typed = [entry for entry in task.browser.gate.entries if (entry.element, entry.text) == (source.id, text)]
    task.notes.copied[text] = typed[-1].source if typed else Source(Origin.COPIED, source.name)
    return await type_text(task, field, text)


@skill(risk=Risk.ACTS, cues="date day calendar pick check arriv depart birth tomorrow today", who=Who.ANY_AGENT)
async def set_date(task: Task, field: DateField, day: str) -> Outcome:
    """Set a date field or picker to a day, such as 14 March 2027, or to a span of days."""
    if field.role in DATE_ROLES - {"date"} or span_of(day) or day_and_time(day):
        return await set_field(task, field, day)
    if field.role != "select":
        with suppress(NoCalendarError):
            relative = relative_day(day)
            return await enter_date(task, field, spelled(relative) if relative else day, to_the_letter=False)
    return await select_option(task, field, day)


@skill(risk=Risk.ACTS, cues="", who=Who.ANY_AGENT)
async def set_field(task: Task, field: AnyField, text: str) -> Outcome:
    """Give a field a value, in the way that its kind needs."""
    if field.role == "slider":
        if not (number := re.fullmatch(r"[$€£]?(-?\d+(?:\.\d+)?) ?\D*", re.sub(r",(?=\d{3})", "", text))):
            raise StepError(f"{field} is a slider, and “{text}” is not a number.", "Give a number.")
        return await set_slider(task, field, float(number[1]))
    if field.role in TICK_ROLES:
        if text.lower() not in _SWITCHED:
            raise StepError(f"{field} cannot be “{text}”.", "Set it to on or off.")
        return await check(task, field, _SWITCHED[text.lower()])
    if field.role in DATE_ROLES - {"date"}:
        return await type_text(task, field, text)
    if field.role == "select" and (clock := time_of(text)):
        text = next((option for option in field.options if time_of(option) == clock), text)
    elif field.role in _WITH_PICKERS and not field.multiline and (picked := await pick_moment(task, field, text)):
        return picked
    is_one_day = not (span_of(text) or day_and_time(text))
    if field.role not in ("select", "password") and is_one_day and len(text) < 32 and readings(text):
        return await enter_date(task, field, text, to_the_letter=False)
    if field.role in ("select", "combobox", "button") or "readonly" in field.states:
        return await select_option(task, field, text)
    return await type_text(task, field, text)
