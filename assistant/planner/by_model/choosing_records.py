"""The move that takes a record of a list, and answers with it, opens it or acts on it."""

from collections.abc import Iterator
from functools import partial

from assistant.browser.parts import Listing, Parts, Row
from assistant.browser.snapshot import Control
from assistant.language.requests.wants import Aim
from assistant.language.terms import has_phrase, stems
from assistant.planner.by_model.answering import answer_with, has_kind, is_of_facts
from assistant.planner.by_model.clicking import click, ends, is_called, require_conditions
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.gathering import reach
from assistant.planner.by_model.goal import PER_TERM, SURE, DeadEndError, Goal, Move
from assistant.planner.by_model.picking import fit, pick_records, telling_terms
from assistant.planner.by_model.questions import Asking
from assistant.text import clipped, folded, holds

_MOST_ACTED_ON = 10
_IN_A_FILES_MENU = ("delete", "rename", "plain")


def record_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    want, deed = goal.want, goal.want.deed
    if want.aim is Aim.NARROW or goal.has_entered or (deed and (deed.makes or goal.has_begun)):
        return
    for place, listing in enumerate(each for each in page.lists if not is_of_facts(each)):
        terms = telling_terms(goal, page, listing)
        fits = [fit(row, goal, terms) for row in listing.rows]
        is_told_apart = max(fits) > min(fits) or (len(fits) == 1 and fits[0] > 0)
        buttons = [button.name for row in listing.rows if (button := _button_of(goal, page, row))]
        has_its_button = len(buttons) > len(set(buttons))
        is_first_choice = not goal.record or want.aim is Aim.ANSWER
        is_due = (
            want.extreme
            or want.compares
            or want.position is not None
            or goal.is_listed
            or has_its_button
            or want.leaves_the_choice
        )
        if deed and deed.name == "take_out" and not buttons:
            continue  # These are the shelves, and not the cart.
        if goal.record and any(holds(row.text, goal.record.name) for row in listing.rows):
            score = 1.0 * (want.aim is Aim.ANSWER)  # What it has opened, beside the list, is to be read first.
        elif errand.signposts.is_a_web_search(page):
            score = 6.0 * (place == 0)
        elif is_told_apart and not (deed and want.says("this_one") and not has_its_button):
            score = SURE if goal.is_lost(page) else min(2.5 + PER_TERM * max(fits), 6)
        elif place == 0 and is_due and not goal.record and not (want.says("this_one") and deed and not has_its_button):
            score = 4 if not goal.unused_on(page) else 2.5
        elif place == 0 and is_first_choice and not (deed and want.says("this_one")) and goal.left_on(page):
            score = 2.2 if goal.has_moved or not deed else 1
        else:
            continue
        title = f"Pick from the list that starts “{clipped(listing.rows[0].name, 40)}”, try {len(goal.passed_over) + 1}"
        yield Move(title, score - place / 100, partial(_take, errand, goal, page, listing), checks_itself=True)


async def _take(errand: Errand, goal: Goal, page: Parts, listing: Listing) -> str | None:
    picked = await pick_records(errand, goal, page, listing)
    want, row = goal.want, picked.rows[0]
    if picked.shortfall:
        goal.unconfirmed.append(picked.shortfall)
    goal.record, goal.is_listed, goal.is_record_due = row, False, False
    if errand.signposts.is_a_web_search(page):
        goal.record = None
    else:
        goal.use(row.text)
        goal.unused = [one for one in goal.unused if not holds(row.text, one.text)]
    if want.aim is Aim.ANSWER and await _is_the_answer(errand, goal, page, listing, row):
        goal.require_all_used(page.subject)
        return await answer_with(errand, goal, listing, picked.rows)
    if want.aim is Aim.DO:
        await require_conditions(errand, goal, row.text)
        if _button_of(goal, page, row) and not goal.unused_on(page):
            return await _act_on_each(errand, goal, page, picked.rows)
        if not row.opener and want.deed and want.deed.name in _IN_A_FILES_MENU:
            await errand.step(f"Right-click “{row.name}”")
            return None
    if len(picked.rows) > 1 and want.aim is Aim.DO:
        raise DeadEndError(f"That is {len(picked.rows)} things, and the list has no button for it.")
    return await _open(errand, goal, page, row)


async def _is_the_answer(errand: Errand, goal: Goal, page: Parts, listing: Listing, row: Row) -> bool:
    """Or is it only the way to the answer?"""
    want = goal.want
    if errand.signposts.is_a_web_search(page):
        return False
    if want.asks_for:
        is_all_there = not goal.left_on(page) - set(stems(" ".join(listing.headings)))
        return has_kind(row.text, want.asks_for) and (
            is_all_there or want.asks_for in ("price", "email", "phone") or not row.opener
        )
    if any(has_phrase(heading, want.noun) for heading in listing.headings):
        return True
    if not row.opener and (want.wants_a_record or listing.headings):
        return True
    is_named = any(holds(row.text, one.text) for one in want.values)
    if want.extreme and is_named and want.noun and not has_phrase(page.snapshot.text, want.noun):
        return False  # The best of something in it is wanted, and not the record.
    if not want.wants_a_record:
        return not goal.left_on(page) and not want.noun and want.said.lower().startswith("who")
    if not want.noun or has_phrase(page.snapshot.text, want.noun):
        return True
    return await errand.holds_true(Asking.KIND, clipped(row.text, 160), want.noun)


def _button_of(goal: Goal, page: Parts, row: Row) -> Control | None:
    """The record's own control that does the deed, or else the one that begins it."""
    deed = goal.want.deed
    controls = [one for one in row.controls if one is not row.opener or one.role != "link"]
    begins = [one for one in controls if deed and is_called(one.name, deed.begins)]
    ending = [one for one in controls if ends(goal, page, one)]
    named = [one for one in [*ending, *begins] if goal.open_terms & set(stems(one.name))]
    if deed and deed.name == "add":
        return next(iter(named), None)
    return next(iter([*named, *ending, *begins]), None)


async def _act_on_each(errand: Errand, goal: Goal, page: Parts, rows: list[Row]) -> str | None:
    if len(rows) * goal.want.times > _MOST_ACTED_ON:
        raise DeadEndError(f"That would be more than {_MOST_ACTED_ON} changes. Ask for fewer at once.")
    answers = []
    for row in rows:
        for _ in range(goal.want.times):
            found = await reach(errand, row)
            if not (button := _button_of(goal, page, found)):
                raise DeadEndError(f"“{row.name}” has no button for that.")
            if not (answer := await click(errand, goal, page, button)):
                return None
            answers.append(f"{row.name}: {answer}")
    return "\n".join(dict.fromkeys(answers))


async def _open(errand: Errand, goal: Goal, page: Parts, row: Row) -> str | None:
    found = await reach(errand, row)
    title = f"Open “{clipped(found.name, 70)}”"
    if found.opener:
        outcome = await errand.do(title, "click", target=found.opener)
        is_only_selected = (
            found.opener.role != "link"
            and outcome.changes
            and not (outcome.changes.arrived or outcome.changes.appeared)
        )
        if is_only_selected and goal.want.aim is not Aim.DO:
            outcome = await errand.do(title, "click", target=found.opener, how="double")
    else:
        outcome = await errand.step(f"Double-click “{found.name}”")
    goal.has_moved = True
    goal.passed_over.add(found.name)
    is_named = any(folded(one.text) == folded(found.name) for one in goal.want.values)
    leftover = goal.left_on(page) - set(stems(page.snapshot.text))
    if goal.want.aim is Aim.OPEN and not errand.signposts.is_a_web_search(page) and not (leftover and is_named):
        goal.require_all_used(page.subject)
        return f"Opened “{found.name}”. {outcome.changes or ''}".strip()
    return None
