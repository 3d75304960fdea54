"""Which records of a list a want means. Code narrows them down, and the model chooses only among what is left."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.browser.parts import Listing, Parts, Row, Slot
from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank
from assistant.language.requests.stated import Sort
from assistant.language.terms import has_phrase, stems
from assistant.language.values.measures import measures_in
from assistant.planner.by_model.comparing import ranked
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.gathering import gather
from assistant.planner.by_model.goal import DeadEndError, Goal
from assistant.planner.by_model.questions import NONE, Asking
from assistant.planner.by_model.values import options_meant
from assistant.text import clipped, folded, holds, listed, words

_MOST_OFFERED = 5
_LEAST_BEARING = 0.15
_MOST_RESULTS_TRIED = 3
_CAPACITIES = frozenset({"sleeps", "seats", "guests", "people", "persons", "capacity"})
_MOST_OPTIONS_OF_A_COLUMN = 6
CLOSE = 0.7
"""Two options are close when the second is this likely beside the first."""


class UnmetError(StepError):
    """Nothing meets the user's conditions, which no other way of going about it would change."""


@dataclass(frozen=True)
class Picked:
    rows: list[Row]
    shortfall: str


def telling_terms(goal: Goal, page: Parts, listing: Listing) -> set[str]:
    """Without the words that only say what the whole list is, as "book" does in "All books"."""
    names = {one for value in goal.want.values for one in stems(value.text) if value.sort is Sort.NAME}
    searched = " ".join(slot.value for form in page.forms for slot in form.slots if _searches(slot))
    topic = set(stems(" ".join(listing.headings))) | (set(stems(page.subject)) - set(stems(searched)))
    terms = goal.open_terms if goal.record and goal.want.deed else goal.want.stems
    return terms - (topic - names)


def _searches(slot: Slot) -> bool:
    return slot.control.role == "searchbox" or holds(slot.label, "search")


def fit(row: Row, goal: Goal, terms: set[str]) -> int:
    """How many of the terms a record has. A quoted name counts with all its words."""
    quoted = [value.text for value in goal.unused if value.sort in (Sort.TEXT, Sort.TITLE, Sort.EMAIL)]
    return len(terms & set(stems(row.text))) + sum(len(stems(text)) for text in quoted if holds(row.text, text))


async def pick_records(errand: Errand, goal: Goal, page: Parts, listing: Listing) -> Picked:
    want, terms = goal.want, telling_terms(goal, page, listing)
    names = [value.text for value in goal.unused if value.sort is Sort.NAME]

    if errand.signposts.is_a_web_search(page):  # The engine has seen the whole of each page, so its order stands.
        untried = [row for row in listing.rows[:_MOST_RESULTS_TRIED] if row.name not in goal.passed_over]
        return Picked(_at_least_one(untried)[:1], "")

    def is_possible(row: Row) -> bool:
        return row.name not in goal.passed_over and not _is_too_small(row, errand.prompt.limits.party)

    def is_enough(rows: list[Row]) -> bool:
        if want.extreme or want.is_plural or want.position == -1:
            return False
        fitting = [row for row in rows if not any(one.is_broken_by(row.text) for one in errand.checklist.stated)]
        return any(is_possible(row) and (not names or any(_is_among(name, [row]) for name in names)) for row in fitting)

    gathered = await gather(errand, page, listing, is_enough)
    possible = _at_least_one([row for row in gathered.rows if is_possible(row)])
    best = max(fit(row, goal, terms) for row in possible)
    if goal.record and best < max(fit(row, goal, terms) for row in gathered.rows):
        raise DeadEndError("The record that fits best has been tried.")
    rows = [row for row in possible if fit(row, goal, terms) == best]
    wanted = names if goal.is_listed else [one.text for one in goal.unused_on(page) if one.sort is Sort.NAME]
    missing = [f"“{name}”" for name in wanted if not _is_among(name, rows)]
    # A name may also be one to enter, as in "rename Notes to Ideas".
    may_be_entered = want.deed and (want.deed.enters or want.deed.name == "add") and best
    if missing and not may_be_entered:
        raise DeadEndError(f"The list does not have {listed(missing)}.")
    rows = [row for row in rows if folded(row.name) in map(folded, names)] or rows
    rows = await _meeting_conditions(errand, goal, rows, is_named=len(rows) == 1 and best > 0)
    shown = {*stems(page.snapshot.text), *(one for row in gathered.rows for one in stems(row.text))}
    unexplained = goal.words_of(goal.left_on(page) - shown)
    if unexplained and not (best or want.extreme or goal.is_listed) and (want.wants_a_record or want.deed):
        likeness = await errand.likeness(" ".join(unexplained), [row.text for row in rows])
        # A small model would rather take any record than none, so it is shown only those that have some bearing.
        rows = _at_least_one([row for row, like in zip(rows, likeness, strict=True) if like >= _LEAST_BEARING])
        if len(rows) == 1 and await errand.pick(Asking.RECORD, _described(rows)) is None:
            raise DeadEndError("Nothing in the list fits.")
    rows = await _by_columns(errand, listing, rows, unexplained)
    if want.extreme and len(rows) > 1:
        rows = (await ranked(errand, rows, want.extreme, want.stems))[:1]
    elif want.position is not None:
        rows = rows[want.position :][:1]
    elif len(rows) > 1 and not want.is_plural:
        rows = (
            [rows[0]]
            if want.takes_any and not unexplained
            else [await _chosen(errand, goal, rows, is_fitting=best > 0)]
        )
    return Picked(_at_least_one(rows), gathered.shortfall)


def _at_least_one(rows: list[Row]) -> list[Row]:
    if not rows:
        raise DeadEndError("Nothing in the list fits.")
    return rows


def _is_too_small(row: Row, party: int | None) -> bool:
    """ "Sleeps 2" is no room for four."""
    capacities = [one.value for one in measures_in(row.text) if _CAPACITIES & set(words(one.wording))]
    return bool(party and capacities and max(capacities) < party)


def _is_among(name: str, rows: Sequence[Row]) -> bool:
    return any(set(stems(name)) <= set(stems(row.text)) for row in rows)


async def _meeting_conditions(errand: Errand, goal: Goal, rows: list[Row], *, is_named: bool) -> list[Row]:
    """What the user asks for by name is theirs to have, whatever they once said of their tastes."""
    checklist = errand.checklist
    rows = [row for row in rows if not any(has_phrase(row.text, word) for word in goal.want.ruled_out)]
    if not rows:
        raise DeadEndError(f"Everything in the list has {listed(goal.want.ruled_out)}.")
    texts = [row.text for row in rows]
    for condition in checklist.stated if is_named else checklist.conditions_for(goal.want):
        meeting = [row for row in rows if not condition.is_broken_by(row.text, texts)]
        if len(meeting) < len(rows) and condition in checklist.remembered:
            await errand.task.use([checklist.remembered[condition]])
        if not meeting:
            nearest = clipped(rows[0].text, 120)
            raise UnmetError(f"Nothing there meets the condition “{condition.said}”. The nearest is “{nearest}”.")
        rows = meeting
    return rows


async def _by_columns(errand: Errand, listing: Listing, rows: list[Row], unexplained: list[str]) -> list[Row]:
    """ "Finished" may be what a column calls "closed"."""
    columns = {name: list(dict.fromkeys(row.cells.get(name, "") for row in rows)) for name in listing.headings}
    few = {
        name: cells
        for name, cells in columns.items()
        if 1 < len(cells) <= min(_MOST_OPTIONS_OF_A_COLUMN, len(rows) - 1)
    }
    meant = await options_meant(errand, few, unexplained)
    return [row for row in rows if all(row.cells.get(name) == cell for name, cell in meant.items())] or rows


async def _chosen(errand: Errand, goal: Goal, rows: list[Row], *, is_fitting: bool) -> Row:
    likeness = dict(zip(rows, await errand.likeness(goal.want.said, [row.text for row in rows]), strict=True))
    nearest = sorted(rows, key=likeness.__getitem__, reverse=True)[:_MOST_OFFERED]
    *odds, none = await errand.odds(Asking.RECORD, [*_described(nearest), NONE])
    first, second = sorted(range(len(nearest)), key=odds.__getitem__, reverse=True)[:2]
    # Looking into a record that shares a word with the question changes nothing, and its page is judged in turn.
    is_worth_a_look = is_fitting and not goal.want.deed and nearest[first].opener and not goal.want.wants_a_record
    if none > odds[first] * (2 if is_worth_a_look else 1):
        raise DeadEndError("Nothing in the list fits.")
    if not goal.want.takes_any and odds[second] > CLOSE * odds[first]:
        return [nearest[first], nearest[second]][await users_pick(errand, [nearest[first].text, nearest[second].text])]
    return nearest[first]


def _described(rows: Sequence[Row]) -> list[str]:
    """By what tells them apart. Between a score and two teams, only the headings say which is which."""
    described = []
    for row in rows:
        own = {name: cell for name, cell in row.cells.items() if cell}
        if len(rows) > 1:
            own = {name: cell for name, cell in own.items() if any(other.cells.get(name) != cell for other in rows)}
        if any(name.split()[0] in ("text", "title", "column") for name in row.cells):
            described.append(clipped(" · ".join(own.values()), 140))
        else:
            described.append(clipped(", ".join(f"{name}: {cell}" for name, cell in own.items()), 160))
    return described


async def users_pick(errand: Errand, options: Sequence[str]) -> int:
    """A guess may be tried where it changes nothing. Otherwise it is the user's to settle."""
    choices = tuple(f"{number}. {clipped(option, 100)}" for number, option in enumerate(options, start=1))
    answer = (await errand.task.ask("Which do you mean?", Blank(name="Choice", choices=choices))).get("Choice")
    if answer not in choices:
        raise NeedsInputError(f"I am not sure which you mean: {'; '.join(choices)}.", "Ask again, and name it.")
    return choices.index(answer)
