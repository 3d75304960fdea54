"""Which records of a list a want means. Code narrows them down, and the model chooses only among what is left."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from assistant.browser.parts import Listing, Parts, Row
from assistant.errors import NeedsInputError
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import Aim
from assistant.language.terms import found_in, has_phrase, share_in, stems
from assistant.language.values.days import shares_a_day
from assistant.language.values.measures import measures_in, without_ages
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError, Goal, UnmetError
from assistant.planner.by_model.moves.comparing import ranked
from assistant.planner.by_model.moves.gathering import gather
from assistant.planner.by_model.moves.options import options_meant
from assistant.planner.by_model.questions import CLOSE, NONE, Asking
from assistant.text import clipped, folded, holds, listed, words

_MOST_OFFERED = 5
_LEAST_BEARING, _LEAST_FOR_THE_RECORD = 0.15, 0.35
_FOR_A_REMARK = 0.2
_FOR_A_FIGURE, _FOR_ITS_DAY = 0.9, 2
_SURE_TO_DELETE = 0.9
_MOST_RESULTS_TRIED = 3
_MOST_WORDS_WITH_A_NUMBER = 3
_CAPACITIES = frozenset({"sleeps", "seats", "guests", "people", "persons", "capacity"})
_MOST_OPTIONS_OF_A_COLUMN = 6


@dataclass(frozen=True)
class Picked:
    rows: list[Row]
    shortfall: str


def telling_terms(goal: Goal, page: Parts, listing: Listing) -> set[str]:
    """Without the words that only say what the whole list is, as "book" does in "All books"."""
    names = {one for value in goal.want.values for one in stems(value.text) if value.sort is Sort.NAME}
    searched = " ".join(slot.value for slot in page.search_boxes)
    topic = set(stems(" ".join(listing.headings))) | (set(stems(page.subject)) - set(stems(searched)))
    terms = goal.open_terms if goal.record and goal.want.aim is Aim.DO else goal.want.stems
    if goal.want.is_tagged:
        names |= goal.sought if goal.want.aim is Aim.DO else set()
        fields = goal.want.fields if goal.want.aim is Aim.DO else ()
        kind = () if goal.sought else goal.want.kind
        terms = terms - (set(stems(" ".join([*kind, *fields]))) - goal.sought)
        if fields and goal.want.says("ours") and not goal.sought:  # "Sam says that my number is wrong."
            terms -= set(stems(" ".join(goal.want.remarks)))
    return terms - (topic - names) - {one for value in goal.new_names for one in stems(value.text)}


def fit(row: Row, goal: Goal, terms: set[str]) -> float:
    """How many of the terms a record has. A quoted name counts with all its words, and a figure for less than one."""
    found = found_in(terms, without_ages(row.text))
    kind, is_on_its_day = set(stems(" ".join(goal.want.kind))), _is_on_its_day(row, goal)
    if len(goal.sought) > _MOST_WORDS_WITH_A_NUMBER and all(map(str.isdigit, found)):  # 19 Mill Lane is not #19.
        return 0
    if goal.sought:  # The others only tell apart the records that have these.
        telling = (
            goal.sought
            if goal.want.aim is Aim.DO
            else goal.want.stems - set(stems(" ".join(goal.want.remarks))) - (kind - found_in(kind, row.name))
        )
        return len(found & telling) + _FOR_A_REMARK * (
            len(found - telling) + holds(row.text, goal.want.old) + is_on_its_day
        )
    quoted = [value.text for value in goal.unused if value.sort in (Sort.TEXT, Sort.TITLE, Sort.EMAIL)]
    own = sum(_FOR_A_FIGURE if term.isdigit() else 1 for term in found) + _FOR_ITS_DAY * is_on_its_day
    return own + sum(len(stems(text)) for text in quoted if holds(row.text, text) and not goal.want.is_tagged)


def _is_on_its_day(row: Row, goal: Goal) -> bool:
    """Only a question's day surely tells which record is meant. That of a change may be its new value."""
    return goal.want.action is Action.ASK and shares_a_day(row.text, goal.want.said)


async def pick_records(errand: Errand, goal: Goal, page: Parts, listing: Listing) -> Picked:
    if errand.signposts.is_a_web_search(page):  # The engine has seen the whole of each page, so its order stands.
        untried = [row for row in listing.rows[:_MOST_RESULTS_TRIED] if row.name not in goal.passed_over]
        return Picked(_at_least_one(untried)[:1], "")

    want = goal.want
    gathered = await gather(errand, page, listing, partial(_is_enough, errand, goal, page))
    rows, is_fitting = _best_fitting(errand, goal, page, listing, gathered.rows)
    rows = await _meeting_conditions(errand, goal, rows, is_named=is_fitting and len(rows) == 1)

    shown = " ".join([page.snapshot.text, *(row.text for row in gathered.rows)])
    unexplained = goal.words_of(goal.left_on(page) - set(stems(shown)))
    is_groundless = not (is_fitting or want.extreme or (goal.is_listed and not (want.is_tagged and want.deed)))
    is_only_like_it = goal.is_seeking and not any(goal.is_it(f"{row.text} {goal.subject_of(page)}") for row in rows)
    if goal.is_seeking and want.action is Action.DELETE:  # The bathroom tap is not the kitchen tap.
        is_only_like_it = all(share_in(goal.sought, row.text) < 1 for row in rows)
    if is_only_like_it and not (want.extreme or want.position is not None or (is_fitting and want.aim is Aim.ANSWER)):
        rows = await _like_it(errand, goal, rows, is_fitting=is_fitting)
    elif unexplained and is_groundless and (want.wants_a_record or want.deed):
        rows = await _with_some_bearing(errand, rows, " ".join(unexplained), _LEAST_BEARING)
    rows = await _by_columns(errand, listing, rows, unexplained)

    if want.extreme and (rows[1:] or not want.extreme.by):  # Even a lone record needs a figure to be the highest.
        rows = (await ranked(errand, rows, want.extreme, want.stems))[:1]
    elif want.position is not None:
        rows = rows[want.position :][:1]
    elif want.count:
        if len(rows) < want.count:
            raise UnmetError(f"The list has only {len(rows)} that fit, and not {want.count}.")
        rows = rows[: want.count]
    elif len(rows) > 1 and not want.is_plural:
        any_will_do = want.takes_any and not unexplained
        rows = rows[:1] if any_will_do else [await _chosen(errand, goal, rows, is_fitting=is_fitting)]
    return Picked(_at_least_one(rows), gathered.shortfall)


def _names(goal: Goal) -> list[str]:
    return [value.text for value in goal.unused if value.sort is Sort.NAME and value not in goal.new_names]


def _is_possible(errand: Errand, goal: Goal, row: Row) -> bool:
    is_ruled_out = row.name in goal.passed_over or found_in(goal.want.to_be_kept, row.name)
    return not (is_ruled_out or _is_too_small(row, errand.prompt.limits.party))


def _is_enough(errand: Errand, goal: Goal, page: Parts, rows: list[Row]) -> bool:
    """Is there no need to look at the rest of the list?"""
    want, names = goal.want, _names(goal)
    if want.extreme or want.is_plural or want.position == -1:
        return False
    possible = [row for row in rows if _is_possible(errand, goal, row)]
    meeting = [row for row in possible if not any(one.is_broken_by(row.text) for one in errand.checklist.stated)]
    if len(meeting) <= (want.position or 0):
        return False
    if goal.sought and not goal.is_listed:  # A search is quicker than turning the pages.
        return bool(page.search_boxes) or any(goal.is_it(row.text) for row in meeting)
    return not names or any(_is_among(name, meeting) for name in names)


def _best_fitting(
    errand: Errand, goal: Goal, page: Parts, listing: Listing, every: list[Row]
) -> tuple[list[Row], bool]:
    """The records with most of the request's words, and whether they have any."""
    terms = telling_terms(goal, page, listing)
    fits = {row: fit(row, goal, terms) for row in every}
    possible = _at_least_one([row for row in every if _is_possible(errand, goal, row)])
    best = max(fits[row] for row in possible)
    is_a_lesser_one = goal.has_had_a_full_match and all(share_in(goal.sought, row.text) < 1 for row in possible)
    if (goal.record and best < max(fits.values())) or (is_a_lesser_one and goal.is_seeking):
        raise DeadEndError("The record that fits best has been tried.")
    rows = [row for row in possible if fits[row] == best]

    # The title of a search's results has the name too, whether or not it was found.
    sought = _names(goal) if goal.is_listed else goal.names_on(page)
    missing = [f"“{name}”" for name in sought if not _is_among(name, rows)]
    takes_a_name = (
        goal.deed.enters or goal.deed.adds or goal.new_names or (goal.want.aim is Aim.DO and not goal.want.deed)
    )
    may_be_entered = best and (takes_a_name or goal.want.places)  # As in "rename Notes to Ideas".
    may_be_inside = not goal.want.deed and any(holds(goal.want.said, row.name) for row in rows)
    if missing and not (may_be_entered or may_be_inside):
        raise DeadEndError(f"The list does not have {listed(missing)}.")
    exact = [row for row in rows if folded(row.name) in map(folded, _names(goal))]
    exact = exact or [row for row in rows if set(stems(row.name)) == goal.sought]
    if goal.want.aim is Aim.ANSWER and goal.want.wants_a_record and goal.want.says("unlike_this"):
        return _at_least_one([row for row in rows if row not in exact]), best >= 1
    is_of_several = goal.want.is_tagged or holds(goal.want.wording, "both")
    may_be_several = goal.want.is_plural and goal.want.action is not Action.DELETE and is_of_several
    return (not may_be_several and exact) or rows, best >= (1 if goal.sought else _FOR_A_FIGURE)


async def _like_it(errand: Errand, goal: Goal, rows: list[Row], *, is_fitting: bool) -> list[Row]:
    """No record has most of the words. The only one with some, and near in meaning, needs no second opinion."""
    if is_fitting and len(rows) == 1 and goal.want.action is not Action.DELETE:
        [likeness] = await errand.likeness(goal.want.said, [rows[0].name])
        if likeness >= _LEAST_FOR_THE_RECORD:
            return rows
    least = _LEAST_BEARING if is_fitting else _LEAST_FOR_THE_RECORD
    return await _with_some_bearing(errand, rows, " ".join(goal.want.sought), least)


async def _with_some_bearing(errand: Errand, rows: list[Row], said: str, least: float) -> list[Row]:
    """A small model would rather take any record than none, so it is shown only those near the request's words."""
    likeness = await errand.likeness(said, [text for row in rows for text in (row.name, row.text)])
    near = [row for row, *likes in zip(rows, likeness[::2], likeness[1::2], strict=True) if max(likes) >= least]
    if len(near) == 1 and await errand.pick(Asking.RECORD, _described(near)) is None:
        near = []
    return _at_least_one(near)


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
    only_leads_to_it = goal.want.action is Action.ASK and nearest[first].opener and not goal.want.wants_a_record
    is_open = odds[second] > CLOSE * odds[first] or (
        goal.want.action is Action.DELETE and odds[first] < _SURE_TO_DELETE
    )
    if is_open and not (goal.want.takes_any or only_leads_to_it):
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
    answer = await errand.task.choose("Which do you mean?", *choices)
    if answer not in choices:
        raise NeedsInputError(f"I am not sure which you mean: {'; '.join(choices)}.", "Ask again, and name it.")
    return choices.index(answer)
