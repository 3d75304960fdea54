"""The skill that searches for a trip. Whatever it lacks is gathered first, so that it asks once at most."""

import re
from collections.abc import Mapping
from datetime import date

from dateutil.relativedelta import relativedelta

from assistant.browser.snapshot import Control
from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank
from assistant.forms.answers.people import People
from assistant.guard.delegated import refuse_remembered_places
from assistant.language.requests.party import ME
from assistant.language.requests.trips import Trip, meanings, read_trip
from assistant.memory import Memory
from assistant.memory.answers import age_on
from assistant.skills.controls.any_field import set_date
from assistant.skills.controls.basic import click
from assistant.skills.recipes.trip_form import TripForm
from assistant.task.choosing import NotFoundError
from assistant.task.policy import Risk, Who
from assistant.task.remembering import learn_answer
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import counted, folded, holds, listed, spelled

_HOME, _FROM, _TO, _LEAVING, _BACK = "Your home airport", "Going from", "Going to", "Leaving on", "Coming back on"
_HOME_KEYS = ("home", "nearest", "local", "usual", "preferred")
_ADULT_FARE_AGE = 12
_EXAMPLE = "Say it like “search for flights to Lisbon next Friday for me and Sam”."


@skill(risk=Risk.ACTS, cues="", who=Who.ANY_AGENT)
async def search_trips(task: Task, trip: str) -> Outcome:
    """Search the page's travel form, as for "flights to Lisbon next Friday for me and Sam"."""
    if not (wanted := read_trip(trip, date.today())):
        raise NotFoundError(f"I don't understand all of “{trip}”.", _EXAMPLE)
    form = TripForm(task)
    if not (task.browser.current and await form.place("origin") and await form.place("destination")):
        raise NotFoundError("I see no form here that searches for trips.", "Go to a travel site first.")
    by_air = "flight" in trip.lower() or "plane" in trip.lower() or trip.lower().startswith(("to ", "from "))
    home = await _home(task, "airport" if by_air else "station")
    await _refuse_private_places(task, wanted, home)
    origin = wanted.origin or (home.value if home else "") or ""
    await task.use([home] if home and not wanted.origin else [])
    if not await form.choose_way(returns=bool(wanted.returns)) and (back := await form.day("back")):
        wanted.returns = wanted.returns or "required" in back.states

    # The site's own suggestions show whether a name is ambiguous.
    places = {
        _FROM: await _enter(form, "origin", origin) if origin else [],
        _TO: await _enter(form, "destination", wanted.destination),
    }
    answers = await _ask(task, wanted, places, origin_blank=_HOME if by_air and not origin else _FROM)
    for name, end in ((_FROM, "origin"), (_TO, "destination")):
        if len(places[name]) != 1:
            places[name] = await _enter(form, end, answers.get(name) or answers[_HOME])
        if len(places[name]) != 1:
            raise NeedsInputError(f"That could be {listed(places[name], 'or')}.", "Search again, and name one.")
    if _HOME in answers and task.parts.learns:
        await learn_answer(task, "Home airport", places[_FROM][0])

    days = _days(wanted, answers)
    for leg, day in zip(("leaving", "back"), days, strict=False):
        await set_date(
            task, _found(await form.day(leg), f"the date of {'return' if leg == 'back' else leg}"), day.isoformat()
        )
    heads = len(wanted.party)
    named_children = await _children_among(task, wanted.party, days[-1])
    children = wanted.children + len(named_children)
    counts = await form.count(heads - children, children)
    if wanted.cabin:
        await form.choose_cabin(wanted.cabin)
    beside = await form.day("leaving") or _found(await form.place("origin"), "the origin")
    clicked = await click(task, _found(await form.sender(beside), "searching"))
    if clicked.changes and clicked.changes.errors:
        raise StepError(f"The site did not accept the search. {clicked.changes}", "Correct it on the page.")
    task.conversation.party[:] = wanted.party

    when = ", back on ".join(map(_with_weekday, days))
    who = f", for {await _named(task, wanted.party)}" if counts else ""
    unasked = " The form does not ask how many travel." if heads > 1 and not counts else ""
    young = f" Under {_ADULT_FARE_AGE}: {listed(named_children)}." if counts and named_children else ""
    return Outcome(f"Searched {places[_FROM][0]} to {places[_TO][0]} on {when}{who}.{young}{unasked}", clicked.changes)


async def _home(task: Task, kind: str) -> Memory | None:
    def is_home(memory: Memory) -> bool:
        *before, last = folded(memory.key or "none").split() or [""]
        return last == kind and set(before) <= {"my", "our", *_HOME_KEYS}

    found = [memory for memory in await task.parts.memory.all() if is_home(memory)]
    return max(reversed(found), key=lambda memory: memory.updated, default=None)


async def _refuse_private_places(task: Task, trip: Trip, home: Memory | None) -> None:
    places = (trip.origin, trip.destination)
    await refuse_remembered_places(task, [place for place in places if not (home and holds(home.value or "", place))])


async def _enter(form: TripForm, end: str, place: str) -> list[str]:
    return await form.enter_place(_found(await form.place(end), f"the {end}"), place)


async def _ask(task: Task, trip: Trip, places: Mapping[str, list[str]], origin_blank: str) -> dict[str, str]:
    blanks = [
        Blank(name=name if fitting else origin_blank, choices=tuple(fitting))
        for name, fitting in places.items()
        if len(fitting) != 1
    ]
    if len(trip.leaving) != 1:
        blanks.append(Blank(name=_LEAVING, choices=tuple(map(_with_weekday, trip.leaving))))
    if trip.returns and not trip.back and trip.stay is None:
        blanks.append(Blank(name=_BACK))
    answers = dict(await task.ask("Before I search:", *blanks)) if blanks else {}
    if trip.leaving and not task.authority.ask:
        answers[_LEAVING] = _with_weekday(trip.leaving[0])  # The outcome says which day was taken.
    if lacking := [f"“{blank.name}”" for blank in blanks if blank.name not in answers]:
        raise NeedsInputError(f"I have no answer for {listed(lacking)}.", "Search again, and say it.")
    return answers


def _days(trip: Trip, answers: Mapping[str, str]) -> list[date]:
    today = date.today()
    days = (meanings(answers[_LEAVING], today) if _LEAVING in answers else trip.leaving)[:1]
    trip.back = answers.get(_BACK, trip.back)
    back = trip.day_back(days[0]) if days and trip.returns else None
    if not days or (trip.returns and not back):
        raise NeedsInputError("That is not a day that I know.", "Search again, with one like 14 March.")
    if days[0] < today or (back and back < days[0]):
        raise StepError(f"The trip cannot {'start' if days[0] < today else 'end'} that early.", "Check the dates.")
    return [*days, back] if back else days


def _found(control: Control | None, purpose: str) -> Control:
    if not control:
        raise NotFoundError(f"I cannot find this form's control for {purpose}.", "Set it by its name, then search.")
    return control


async def _children_among(task: Task, party: list[str], last_day: date) -> list[str]:
    people = People(await task.parts.memory.all())
    children = []
    for who in party:
        age = _age_of(people.memories_of(who), last_day)
        if who != ME and age is not None and age < _ADULT_FARE_AGE:
            children.append(people.called(who))
    return children


def _age_of(memories: list[Memory], day: date) -> int | None:
    """By a date of birth, or else by an age that the user told and the whole years since."""
    for memory in memories:
        age = age_on(day, memory)
        if age is not None:
            return age
    for memory in memories:
        told = re.fullmatch(r"(\d{1,3})(?: years?(?: old)?)?", memory.value or "")
        if told and folded(memory.key or "") == "age":
            return int(told[1]) + relativedelta(day, memory.updated.date()).years
    return None


async def _named(task: Task, party: list[str]) -> str:
    if not all(party):
        return counted(len(party), "traveller")
    people = People(await task.parts.memory.all())
    return listed("you" if who == ME else people.called(who) for who in party)


def _with_weekday(day: date) -> str:
    return f"{day:%A} {spelled(day)}"
