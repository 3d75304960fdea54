"""The move that answers "how many" by counting a list's records."""

from collections.abc import Iterator
from functools import partial

from assistant.browser.parts import Listing, Parts
from assistant.language.terms import has_phrase, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError, Goal, Move
from assistant.planner.by_model.moves.answering import as_found, is_of_facts
from assistant.planner.by_model.moves.gathering import gather
from assistant.text import clipped, listed

_EVIDENT = 6.5
_MOST_NAMED = 8


def counting_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    """Only a list that is plainly of those things: the page is called so, or its records all are."""
    things = goal.want.counted
    listing = next((each for each in page.lists if not is_of_facts(each)), None)
    if not (things and listing):
        return
    is_of_them = has_phrase(page.subject, things) or all(has_phrase(row.name, things) for row in listing.rows)
    if is_of_them:
        yield Move(f"Count the {things}", _EVIDENT, partial(_count, errand, goal, page, listing), checks_itself=True)


async def _count(errand: Errand, goal: Goal, page: Parts, listing: Listing) -> str:
    gathered = await gather(errand, page, listing, lambda _: False)
    wanted = goal.left_on(page) - set(stems(" ".join([goal.want.counted, *listing.headings])))
    rows = [row for row in gathered.rows if wanted <= set(stems(row.text))]
    if not rows:  # More likely the list words it otherwise than that there are none.
        raise DeadEndError("The list does not show which of them are meant.")
    names = [f"“{clipped(row.name, 60)}”" for row in rows[:_MOST_NAMED]]
    others = [f"{len(rows) - _MOST_NAMED} more"] * (len(rows) > _MOST_NAMED)
    count = f"At least {len(rows)}" if gathered.is_cut_short else str(len(rows))
    answer = f"{count}, counted in the list at {page.snapshot.address}: {listed([*names, *others])}."
    return await as_found(errand, goal, answer, [row.text for row in rows[:_MOST_NAMED]])
