"""The moves that answer by adding up the figures of some records, or by taking one from another."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from assistant.browser.parts import Listing, Parts, Row
from assistant.language.requests.stated import Sort, values_in
from assistant.language.terms import found_in, stems
from assistant.language.values.amounts import Amount, amounts_in
from assistant.language.values.days import days_in
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.evidence import cited
from assistant.planner.by_model.goal import DeadEndError, Goal, Move, UnmetError
from assistant.planner.by_model.moves.answering import as_found
from assistant.planner.by_model.moves.comparing import amounts_of
from assistant.planner.by_model.moves.gathering import gather
from assistant.planner.by_model.moves.passages import is_of_facts
from assistant.text import counted, folded, holds

_EVIDENT = 7.9
_MOST_NAMED = 8


def summing_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    names = [value.text for value in values_in(goal.want.said)[0] if value.sort is Sort.NAME]
    if not names[1:] and page.lists and (pair := _pair_around(" plus ", goal, page.lists[0])):
        names = [row.name for row in pair]
    are_several = goal.want.says("in_all") if len(names) > 1 else names and goal.want.times > 1
    if are_several and goal.want.asks_for == "price" and page.lists:
        yield Move("Add up the prices", _EVIDENT, partial(_sum, errand, goal, page, names), checks_itself=True)
    listing = next((each for each in page.lists if not is_of_facts(each)), None)
    if listing and goal.want.is_tagged and not goal.record:
        if _is_for_a_total(goal, page, listing):
            yield Move("Add up the list", _EVIDENT, partial(_total, errand, goal, page, listing), checks_itself=True)
        if pair := _pair_around(" than ", goal, listing):
            yield Move("Compare the prices", _EVIDENT, partial(_difference, errand, goal, pair), checks_itself=True)


def _is_for_a_total(goal: Goal, page: Parts, listing: Listing) -> bool:
    """Of a whole table of the kind that is named, where the page gives none itself."""
    want = goal.want
    is_of_its_kind = want.kind and found_in(want.head_of_its_kind, page.subject if goal.is_looking else page.all_text)
    is_of_figures = want.says("in_all") and not (want.sought or found_in(want.head_of_its_kind, want.counted))
    is_of_them_all = want.kind and want.kind[-1].endswith("s") and want.position is None
    is_of_them_all = is_of_them_all and not (want.values or want.ruled_out or re.search(r"\d", want.said))
    has_no_total = listing.headings and not holds(page.prose, "total")
    return bool(has_no_total and is_of_its_kind and is_of_figures and is_of_them_all)


async def _total(errand: Errand, goal: Goal, page: Parts, listing: Listing) -> str:
    gathered = await gather(errand, page, listing, lambda _: False)
    column, values = await amounts_of(errand, gathered.rows, goal.want.stems)
    shown = set(stems(" ".join(row.text for row in gathered.rows)))
    if next(days_in(goal.want.said), None) or shown & goal.open_terms - set(stems(" ".join(goal.want.kind))):
        raise DeadEndError("Only some of them may be meant.")
    if gathered.is_cut_short or len(values) < len(gathered.rows):
        raise UnmetError("The list does not show a figure for each of them, so I cannot add them up.")
    _require_one_currency([amount for row in gathered.rows for amount in amounts_in(row.cells.get(column, ""))])
    quoted = [cited(row.text, row.address) for row in gathered.rows[:_MOST_NAMED]]
    total = f"{sum(values.values()):.2f}".removesuffix(".00")
    answer = "\n".join([f"{total}, which is “{column}” added up over {counted(len(values), 'row')}:", *quoted])
    return await as_found(errand, goal, answer, [row.text for row in gathered.rows[:_MOST_NAMED]])


def _pair_around(joint: str, goal: Goal, listing: Listing) -> list[Row]:
    """The two records of "how much more is this than that", if each has one price."""
    sides = goal.want.wording.split(joint)
    pair = []
    for side in sides if len(sides) == 2 and goal.want.asks_for == "price" else ():
        fits = {row: len(found_in(found_in(goal.sought, side), row.name)) for row in listing.rows}
        best = [row for row, fit in fits.items() if fit and fit == max(fits.values())]
        pair += [row for row in best if len(best) == 1 and len(amounts_in(row.text)) == 1]
    return pair if len(set(pair)) == 2 else []


async def _difference(errand: Errand, goal: Goal, pair: list[Row]) -> str:
    first, second = (amounts_in(row.text)[0] for row in pair)
    _require_one_currency([first, second])
    gap = replace(first, value=round(abs(first.value - second.value), 2))
    verdict = f"“{pair[0].name}” is {gap} {'more' if first.value > second.value else 'less'}:"
    answer = "\n".join([verdict, *(cited(row.text, row.address) for row in pair)])
    return await as_found(errand, goal, answer, [row.text for row in pair])


async def _sum(errand: Errand, goal: Goal, page: Parts, names: list[str]) -> str:
    every = (await gather(errand, page, page.lists[0], lambda _: False)).rows
    rows, prices = list[Row](), list[Amount]()
    for name in names:
        fitting = [row for row in every if folded(row.name) == folded(name)]
        fitting = fitting or [row for row in every if holds(row.text, name)]
        if len(fitting) != 1 or len(amounts_in(fitting[0].text)) != 1:
            raise UnmetError(f"The list does not show one price for “{name}”, so I cannot add them up.")
        rows += fitting
        prices += amounts_in(fitting[0].text)
    _require_one_currency(prices)
    total = replace(prices[0], value=round(goal.want.times * sum(price.value for price in prices), 2))
    answer = "\n".join([f"{total} together:", *(cited(row.text, row.address) for row in rows)])
    return await as_found(errand, goal, answer, [row.text for row in rows])


def _require_one_currency(prices: list[Amount]) -> None:
    if len({price.currency for price in prices}) > 1:
        raise UnmetError("The prices are in different currencies, so I did not work it out.")
