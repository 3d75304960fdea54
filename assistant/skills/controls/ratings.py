"""The skill that gives stars."""

from dataclasses import dataclass

from assistant.approval.intent import Intent
from assistant.browser.element import Element, GoneError, best_matches
from assistant.browser.frames import panes_of
from assistant.browser.snapshot import Control
from assistant.browser.tab import Tab
from assistant.errors import NeedsInputError, StepError
from assistant.guard.entering import note_choice, source_of
from assistant.guard.perform import inspect, perform
from assistant.skills.controls.any_field import set_field
from assistant.task.choosing import NotFoundError
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import counted, listed

_OTHER_ROLES = ("select", "combobox", "slider", "spinbutton", "textbox")


@dataclass(frozen=True)
class _Rating:
    row: Element
    name: str
    most: int


@skill(risk=Risk.ACTS, cues="rate rating star", who=Who.ANY_AGENT)
async def rate(task: Task, stars: int, what: str = "") -> Outcome:
    """Give a number of stars. Where the page has several ratings, say what is rated."""
    tab = await task.tab()
    ratings = await _ratings_on(tab)
    named = [ratings[place] for place in best_matches(what.removeprefix("the "), [each.name for each in ratings])]
    if not named and (field := await _plain_field(tab, what)):
        return await set_field(task, field, str(stars))
    # "Rate this kettle" names what the page is about, which need not stand beside its only stars.
    rating = _only(named or ratings)
    if not 1 <= stars <= rating.most:
        raise StepError(f"{rating.row.name} goes from 1 to {rating.most} stars.", "Give a number in that range.")

    given, before = counted(stars, "star"), await rating.row.call("rated")
    found = await rating.row.call("star", stars)
    star = Element(rating.row.frame, found["id"], rating.row.name)
    intent = Intent(f"Give {rating.row.name} {given}", "choose", await inspect(star))
    noted = star if found["is_radio"] else rating.row
    choice = note_choice(task, tab, noted, rating.name or "Rating", given, await source_of(task, str(stars)))

    async def give() -> None:
        if found["is_radio"]:
            await star.tick(True)
        elif before["number"] != stars:  # A second click may take the rating back.
            await star.click()
            await tab.page.mouse.move(0, 0)  # Stars also light up under the pointer.

    changes = await perform(task, star.frame, intent, give)
    if not (changes.sent or changes.new_document or await _shows(rating, stars, before["looks"])):
        choice.replaced = True
        raise StepError(
            f"{rating.row.name} does not show {given}. {changes}".strip(), "It may only show others' ratings."
        )
    changes.states = []
    return Outcome(f"Gave {rating.row.name} {given} of {rating.most}.", changes)


async def _ratings_on(tab: Tab) -> list[_Rating]:
    ratings = []
    for pane in await panes_of(tab.page):
        for found in await pane.call("ratings") or ():
            row = Element(pane.frame, found["id"], f"“{found['name']}”" if found["name"] else "the rating")
            ratings.append(_Rating(row, found["name"], found["most"]))
    return ratings


async def _plain_field(tab: Tab, what: str) -> Control | None:
    """A rating may also be a list, a slider or a number."""
    fields = [control for control in (await tab.snapshot()).usable_controls if control.role in _OTHER_ROLES]
    named = best_matches(what or "rating", [field.name for field in fields])
    return fields[named[0]] if len(named) == 1 and (what or fields[named[0]].role != "textbox") else None


def _only(ratings: list[_Rating]) -> _Rating:
    if not ratings:
        raise NotFoundError("This page has no stars to give.", "Open the page or dialog that asks for a rating.")
    if len(ratings) > 1:
        names = listed((rating.row.name for rating in ratings[:8]), "or")
        raise NeedsInputError(f"Which rating is meant: {names}?", "Say “rate … 4 stars”.")
    return ratings[0]


async def _shows(rating: _Rating, stars: int, looks_before: list[str]) -> bool:
    try:
        now = await rating.row.call("rated")
    except GoneError:  # It has made way for the page's thanks.
        return True
    if now["number"]:
        return bool(now["number"] == stars)
    looks = now["looks"]
    if len(looks) <= stars:
        return bool(looks != looks_before)
    return bool(looks[stars - 1] != looks[stars] and len(set(looks[stars:])) == 1)
