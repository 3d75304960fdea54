"""What a text field suggests as one types: in a <datalist>, or in a list that the page draws."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from assistant.approval.intent import stakes_of
from assistant.browser.element import Element, GoneError
from assistant.browser.script import call
from assistant.browser.settling import settling


@dataclass(frozen=True)
class Suggestion:
    label: str
    id: str | None = None
    """Its own element's. The browser draws a <datalist>, whose options have none."""
    declared: bool = False
    """The page calls it an option. Otherwise it merely appeared, as a hint or a complaint may."""


async def suggestions_for(field: Element, type_text: Callable[[], Awaitable[object]]) -> list[Suggestion]:
    """Type, and wait for what the field then offers. Call this inside `guard.perform`."""
    await call(field.frame, "noteShown")
    async with settling(field.frame):
        await type_text()
        await field.frame.page.keyboard.press("Shift")  # Some lists listen for keys, and this one changes nothing.
    try:
        if (values := await field.call("datalist")) is not None:
            return [Suggestion(value) for value in dict.fromkeys(values)]
        drawn = await field.call("drawnOptions")
    except GoneError:
        return []
    return [
        Suggestion(option["label"], option["id"], option["declared"])
        for option in drawn
        if option["label"] and not option["disabled"] and (option["declared"] or not stakes_of(option["label"]))
    ]


async def pick(field: Element, suggestion: Suggestion) -> None:
    async with settling(field.frame):
        if suggestion.id:
            await Element(field.frame, suggestion.id, f"“{suggestion.label}”").click()
        else:
            await field.type(suggestion.label)
