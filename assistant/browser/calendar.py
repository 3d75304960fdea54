"""Clicking a day in a date picker."""

from dataclasses import replace
from datetime import date

from assistant.browser.element import Element
from assistant.browser.script import call
from assistant.browser.settling import settling
from assistant.errors import StepError
from assistant.text import spelled

_MOST_TURNS = 1500
_MOST_JUMPS = 16


async def open_picker(field: Element) -> None:
    """Click the field. What appears then is its picker."""
    await call(field.frame, "noteShown")
    await call(field.frame, "noteDials")
    async with settling(field.frame):
        await field.click()


async def open_calendar(field: Element) -> bool:
    """Click the field, or else the calendar button beside it. False if neither shows a calendar."""
    button = await field.call("calendarButton")
    await open_picker(field)
    if button and not await field.call("hasCalendar"):
        async with settling(field.frame):
            await replace(field, id=button).click()
    return bool(await field.call("hasCalendar"))


async def confirm_picker(field: Element) -> None:
    """Some pickers keep the choice to themselves until their own Apply or OK is pressed."""
    if button := await call(field.frame, "pickerConfirmer"):
        async with settling(field.frame):
            await replace(field, id=button).click()


async def pick_day(field: Element, day: date) -> None:
    """Turn the field's open calendar to the month, and click the day."""
    month, turned_from = 12 * day.year + day.month - 1, set[int]()
    for turn in range(_MOST_TURNS):
        step = await field.call("towardDay", month, day.day, turn < _MOST_JUMPS)
        if not step or step["shown"] in turned_from:  # It may be sliding, or fetching the month.
            async with settling(field.frame):
                pass
            step = await field.call("towardDay", month, day.day, False)
        if not step or step["kind"] == "barred" or (step["kind"] == "turn" and step["shown"] in turned_from):
            break
        if step["kind"] == "jumped":
            continue
        control = Element(field.frame, step["id"], f"The calendar of {field.name}")
        if step["kind"] == "year":
            await control.type_keys(str(day.year))
            continue
        await control.click()
        if step["kind"] == "day":
            return
        turned_from.add(step["shown"])
    raise StepError(f"The calendar of {field.name} does not offer {spelled(day)}.", "Choose another day.")
