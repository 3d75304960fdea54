"""The move that answers by counting a list's records."""

from collections.abc import Iterator
from functools import partial

from assistant.browser.parts import Listing, Parts, Row
from assistant.language.requests.wants import WORDS
from assistant.language.terms import has_phrase, share_in, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError, Goal, Move
from assistant.planner.by_model.moves.answering import as_found
from assistant.planner.by_model.moves.gathering import gather
from assistant.planner.by_model.moves.passages import is_of_facts
from assistant.planner.by_model.moves.values import named_terms
from assistant.text import clipped, holds, listed

_EVIDENT = 7.9
_MOST_NAMED = 8
_SAME_START = 5


def counting_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    """Only a list that is plainly of those things: the page is called so, or its records all are."""
    things = goal.want.counted
    listing = next((each for each in page.lists if not is_of_facts(each)), None)
    if WORDS.is_exactly(things, "units"):
        return
    if not (things and listing) or (goal.has_opened_one and not all(row.opener for row in listing.rows)):
        return
    are_records = listing.headings or all(row.opener for row in listing.rows)
    is_of_them = holds(page.subject, things) or bool(are_records and has_phrase(page.subject, things))
    is_of_them |= all(has_phrase(row.name, things) for row in listing.rows)
    names = goal.names_on(page)
    # In "how many of hers", the things go without saying. A record that has the name is then one of them.
    is_of_them |= things == "of" and any(_is_said_of(row, name) for row in listing.rows for name in names)
    last = " ".join(goal.trail[-1:])
    is_in_its_place = bool(goal.want.places) and share_in(set(stems(" ".join(goal.want.places))), last) == 1
    is_of_them |= bool(listing.headings) and (stems(last) == stems(things) or (is_in_its_place and not goal.sought))
    is_of_them |= any(has_phrase(heading, things) for heading in listing.headings[:1])
    if is_of_them and not (goal.is_looking and named_terms(page.subject).isdisjoint(goal.want.stems)):
        yield Move(f"Count the {things}", _EVIDENT, partial(_count, errand, goal, page, listing), checks_itself=True)


def _is_said_of(row: Row, name: str) -> bool:
    return holds(row.text, name) and not holds(row.name, name)


async def _count(errand: Errand, goal: Goal, page: Parts, listing: Listing) -> str:
    gathered = await gather(errand, page, listing, lambda _: False)
    wanted = goal.left_on(page) - set(stems(" ".join([goal.want.counted, *listing.headings])))
    names = set(stems(" ".join(goal.names_on(page))))
    of_columns = {one[:_SAME_START] for one in stems(" ".join(listing.headings))}  # "Submitter", for "submitted".
    asked = set(stems(goal.want.wording.partition("how many")[2])) if names else wanted
    wanted = names | {one for one in wanted & asked if one[:_SAME_START] not in of_columns}
    if goal.want.is_tagged:
        wanted -= set(stems(" ".join(goal.want.kind))) - names
        if goal.trail and stems(goal.trail[-1]) == stems(goal.want.counted):  # The site has picked them out.
            wanted -= set(stems(" ".join(goal.want.remarks))) - set(stems(" ".join(row.text for row in gathered.rows)))
    shown = set(stems(" ".join(row.text for row in gathered.rows)))
    wanted -= set(stems(" ".join(WORDS.phrases("by_default")))) - shown
    wanted -= set(stems(" ".join(goal.want.places))) - names - shown if goal.has_looked_around else set()
    rows = [row for row in gathered.rows if wanted <= set(stems(row.text))]
    if len(rows) == 1 and wanted and wanted <= set(stems(rows[0].name)):
        raise DeadEndError("That is one record, which may say how many there are of it.")
    if not rows:  # More likely the list words it otherwise than that there are none.
        raise DeadEndError("The list does not show which of them are meant.")
    named = [f"“{clipped(row.name, 60)}”" for row in rows[:_MOST_NAMED]]
    others = [f"{len(rows) - _MOST_NAMED} more"] * (len(rows) > _MOST_NAMED)
    count = f"At least {len(rows)}" if gathered.is_cut_short else str(len(rows))
    answer = f"{count}, counted in the list at {page.snapshot.address}: {listed([*named, *others])}."
    return await as_found(errand, goal, answer, [row.text for row in rows[:_MOST_NAMED]])
