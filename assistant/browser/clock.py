"""Setting the time of day in an open picker: from its list of times, or with its dials for hour and minute."""

from datetime import time
from typing import Any

from assistant.browser.element import Element
from assistant.browser.settling import settling
from assistant.errors import StepError
from assistant.language.values.moments import time_of
from assistant.text import clipped, listed


async def pick_time(field: Element, wanted: time) -> bool:
    """False if the field has opened nothing that sets a time."""
    clock = await field.call("clock")
    name = f"The clock of {field.name}"
    if clock["dials"]:
        await _turn_dials(field, name, clock["dials"], wanted)
        return True
    for option, label in clock["offered"]:
        if time_of(label) == wanted:
            async with settling(field.frame):
                await Element(field.frame, option, name).click()
            return True
    if len(clock["offered"]) > 1 and not await field.call("takesTyping"):
        offered = clipped(listed((label for _, label in clock["offered"]), "or"), 300)
        raise StepError(f"{field.name} does not offer {wanted:%H:%M}.", f"Choose {offered}.")
    return False


async def _turn_dials(field: Element, name: str, dials: dict[str, Any], wanted: time) -> None:
    hour = wanted.hour % 12 or 12 if dials["half"] else wanted.hour
    for dial, number in ((dials["hour"], hour), (dials["minute"], wanted.minute)):
        element = Element(field.frame, dial["id"], name)
        if dial["is_list"]:
            labels = [option["label"] for option in await element.call("options")]
            await element.select([f"{number:02}" if f"{number:02}" in labels else str(number)])
        else:
            await element.type_keys(f"{number:02}")
            await element.call("blur")
    # Setting the hour may have turned it already.
    half, wanted_half = ((await field.call("clock"))["dials"] or dials)["half"], "AM" if wanted.hour < 12 else "PM"
    if half and half["shows"][:1].upper() != wanted_half[0]:
        element = Element(field.frame, half["id"], name)
        await (element.select([wanted_half]) if half["is_list"] else element.click())
