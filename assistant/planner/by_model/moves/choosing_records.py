"""The move that takes a record of a list, and answers with it, opens it or acts on it."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from assistant.approval.sites import site_of
from assistant.browser.parts import Listing, Parts, Row
from assistant.browser.snapshot import Control
from assistant.language.requests.deeds import deed_in
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import IS_THERE, Aim, kind_asked_for
from assistant.language.terms import found_in, has_phrase, share_in, stems
from assistant.language.values.measures import measures_in
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import PER_TERM, SURE, DeadEndError, Goal, Move, UnprovenError, leads_away
from assistant.planner.by_model.moves.acting_on_records import act_on, button_of, leave_the_others, menu_of, open_record
from assistant.planner.by_model.moves.answering import answer_with, as_found, column_asked, has_kind
from assistant.planner.by_model.moves.passages import is_of_facts, labelled_cells
from assistant.planner.by_model.moves.picking import fit, pick_records, telling_terms
from assistant.planner.by_model.moves.seeking import only_leads_on
from assistant.planner.by_model.moves.values import named_terms
from assistant.planner.by_model.moves.vetting import answers_it
from assistant.planner.by_model.moves.ways import is_a_sentence, ways_on
from assistant.planner.by_model.questions import Asking
from assistant.task.choosing import NotFoundError
from assistant.text import clipped, folded, holds

_MOST_KEYWORDS = 4
_LONGEST_CELL = 90
_HIGHEST, _DUE, _WORTH_A_TRY, _LAST_RESORT = 6.0, 4.0, 2.2, 1.0


def record_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    if (row := goal.record) and goal.deed.in_menu and menu_of(row) and row.name not in goal.passed_over:
        yield Move(f"Open “{clipped(row.name, 70)}”", _WORTH_A_TRY, partial(_look_inside, errand, goal, row))
    has_begun_a_deed = goal.want.aim is Aim.DO and goal.has_begun
    if goal.want.aim is Aim.NARROW or goal.has_entered or has_begun_a_deed or goal.deed.makes:
        return
    if goal.is_outside_its_place(page):
        return
    for place, listing in enumerate(each for each in page.lists if not is_of_facts(each)):
        if errand.signposts.is_a_web_search(page):
            score = _HIGHEST if place == 0 else 0
        else:
            score = _score(goal, page, listing, is_main=place == 0)
        if score:
            first, attempt = clipped(listing.rows[0].name, 40), len(goal.passed_over) + 1
            run = partial(_take, errand, goal, page, listing)
            yield Move(f"Pick from the list that starts “{first}”, try {attempt}", score, run, checks_itself=True)


def _score(goal: Goal, page: Parts, listing: Listing, *, is_main: bool) -> float:
    want = goal.want
    buttons = [button.name for row in listing.rows if (button := button_of(goal, row))]
    has_its_button = len(buttons) > len(set(buttons))
    if goal.deed.needs_button and not buttons:  # These are the shelves, and not the cart.
        return 0
    if goal.record and any(row.name == goal.record.name for row in listing.rows):
        return _LAST_RESORT if want.aim is Aim.ANSWER else 0  # What it has opened, beside the list, comes first.
    is_only_its_kind_named = want.action is Action.ASK and want.kind and not (goal.sought or goal.record)
    about = " ".join([page.subject, *listing.headings, listing.rows[0].text])
    if is_only_its_kind_named and not found_in(stems(want.kind[-1]), about):
        return _LAST_RESORT * is_main
    if want.deed and want.says("this_one") and not (has_its_button or goal.sought):
        return 0
    is_compared = want.extreme or want.compares or want.position is not None
    if goal.has_opened_one and not (
        is_compared or len(buttons) > len(listing.rows) / 2 or all(row.opener for row in listing.rows)
    ):
        return 0  # These are the record's own details.

    terms = telling_terms(goal, page, listing)
    if goal.has_opened_one and want.aim is Aim.ANSWER and goal.is_subject_of(page):
        terms -= found_in(goal.sought, page.subject)  # On its own page, its name tells none of its parts.
    fits = [fit(row, goal, terms) for row in listing.rows]
    is_told_apart = max(fits) > (min(fits) if len(fits) > 1 else 0)
    if goal.is_seeking and not is_compared:
        return _while_seeking(goal, page, listing, max(fits), is_main=is_main)
    if goal.record and goal.sought and want.aim is Aim.DO:
        if has_its_button and is_told_apart and fits.count(max(fits)) == 1:  # One of its parts, as an event's shift is.
            return _HIGHEST
        has_the_rest = [row for row in listing.rows if share_in(goal.unfound, row.text) == 1]
        return _HIGHEST if len(has_the_rest) == 1 and goal.is_looking and button_of(goal, has_the_rest[0]) else 0
    if goal.is_looking and not _is_what_was_sought(goal, page, listing, max(fits) * is_told_apart):
        return 0
    if is_told_apart:
        return SURE if goal.is_lost(page) else min(2.5 + PER_TERM * max(fits), _HIGHEST)
    if not is_main or (goal.record and want.aim is not Aim.ANSWER):
        return 0
    is_due = is_compared or want.leaves_the_choice or goal.is_listed or has_its_button
    is_due = is_due or (bool(want.deed) and want.is_tagged and want.says("all_there_is"))
    if is_due and not goal.record:
        return _WORTH_A_TRY if goal.unused_on(page) else _DUE
    if not goal.left_on(page):
        return 0
    return _LAST_RESORT if want.aim is Aim.DO and not goal.has_moved else _WORTH_A_TRY


def _while_seeking(goal: Goal, page: Parts, listing: Listing, best_fit: float, *, is_main: bool) -> float:
    """A list without the record's words may have it on a later page, or under other words."""
    subject = goal.subject_of(page) if goal.want.aim is Aim.ANSWER else ""
    fitting = [row for row in listing.rows if goal.is_it(f"{row.text} {subject}")]
    are_its_parts = goal.is_it(subject) and not listing.headings and not any(goal.is_it(row.name) for row in fitting)
    if are_its_parts and not goal.want.wants_a_record:  # As a topic's posts are, whose links lead to their authors.
        return _LAST_RESORT
    links = [{one.href for one in row.controls if leads_away(one) and goal.is_it(one.name)} for row in fitting]
    is_for_one = goal.want.aim is Aim.DO and not (goal.want.is_plural or goal.is_of_its_kind(page))
    if is_for_one and len(fitting) > 1 and max(Counter(href for own in links for href in own).values(), default=0) > 1:
        return _WORTH_A_TRY  # They only mention it, and link to it.
    if best_fit >= 1 and fitting:  # Sam's own row comes before one that mentions Sam.
        return (
            _HIGHEST
            + best_fit / 5
            + max(share_in(named_terms(row.text), " ".join(goal.want.sought)) for row in fitting)
        )
    has_more = is_main and page.next_page and not page.search_boxes
    if (page.search_boxes or best_fit < 2) and not any(found_in(goal.sought, row.text) for row in listing.rows):
        best_fit = 0
    if goal.is_looking:
        return SURE if has_more or best_fit >= len(goal.sought) / 2 else 0
    may_search = page.search_boxes and not (goal.is_listed or goal.has_looked_around)
    may_be_elsewhere = goal.want.kind and not (goal.is_of_its_kind(page) or goal.is_listed or goal.trail)
    if best_fit >= 1 and may_be_elsewhere and not goal.has_looked_around and _has_a_section_for_it(goal, page):
        return _LAST_RESORT
    if best_fit >= 1 and not (may_search and best_fit < len(goal.sought) / 2):  # A search may find a better one.
        return SURE if goal.is_lost(page) else _DUE
    return _WORTH_A_TRY if has_more else _LAST_RESORT * is_main


def _has_a_section_for_it(goal: Goal, page: Parts) -> bool:
    return any(not way.row and found_in(goal.want.head_of_its_kind, way.name) for way in ways_on(goal, page))


def _is_what_was_sought(goal: Goal, page: Parts, listing: Listing, best_fit: float) -> bool:
    """Among many pages, some list has one of the request's words by chance."""
    if goal.record and goal.want.aim is Aim.DO:
        return False
    if goal.want.aim is Aim.DO:
        return 2 * best_fit >= min(len(goal.want.keywords), _MOST_KEYWORDS) and best_fit > 0
    first = goal.want.keywords[:1]
    has_the_first = any(has_phrase(row.name, word) for row in listing.rows for word in first)
    is_by_its_columns = len(found_in(goal.want.stems, " ".join(listing.headings))) > 1
    is_by_its_rows = best_fit > 1 or (best_fit == 1 and has_the_first)
    return is_by_its_rows or is_by_its_columns or not goal.want.stems.isdisjoint(stems(page.subject))


async def _take(errand: Errand, goal: Goal, page: Parts, listing: Listing) -> str | None:
    picked = await pick_records(errand, goal, page, listing)
    row = picked.rows[0]
    if link := _link_asked_for(goal, row):
        return await as_found(errand, goal, f"{link.name}: {link.href}", [row.text])
    is_of_two = goal.want.is_plural and holds(goal.want.wording, "both") and len(goal.want.values) < 2
    if goal.want.deed and goal.want.is_tagged and is_of_two and len(picked.rows) == 1:
        raise UnprovenError(f"I can tell only one of the two: “{clipped(row.name, 70)}”. Ask again, and name each.")
    goal.is_listed = goal.is_record_due = False
    if errand.signposts.is_a_web_search(page):  # A result is only a way to a page.
        await open_record(errand, goal, row)
        return None
    if (
        goal.is_seeking
        and row.opener
        and not (
            goal.want.wants_a_record
            or goal.want.extreme
            or goal.is_it(row.text)
            or button_of(goal, row)
            or (goal.deed.in_menu and menu_of(row))
            or _has_the_fact(goal, page, listing, row)
        )
    ):
        if goal.want.aim is Aim.DO and picked.rows[1:]:
            leave_the_others(goal, picked.rows)
        await open_record(errand, goal, row)
        goal.trail.append(row.name)
        if not await only_leads_on(errand, goal, row.text):
            goal.take(row, page)
        return None
    goal.take(row, page)
    if picked.shortfall:
        goal.unconfirmed.append(picked.shortfall)
    if goal.want.aim is Aim.DO:
        try:
            return await act_on(errand, goal, page, picked.rows)
        except (DeadEndError, NotFoundError) as error:
            if goal.want.action is Action.DELETE and goal.sought:  # The next best would be another record.
                raise UnprovenError(f"I found “{clipped(row.name, 70)}”, but no way to delete it.") from error
            raise
    is_enough = goal.want.aim is Aim.ANSWER and await _is_the_answer(errand, goal, page, listing, row)
    if is_enough and await _stands_up(errand, goal, page, listing, picked.rows):
        goal.require_all_used(page.subject)
        return await answer_with(errand, goal, listing, picked.rows)
    opened = await open_record(errand, goal, row)
    # "Open the settings of Garden" has only got as far as Garden.
    is_named = any(folded(one.text) == folded(row.name) for one in goal.want.values)
    is_on_the_way = is_named and goal.left_on(page) - page.stems
    if goal.want.aim is not Aim.OPEN or is_on_the_way:
        return None
    goal.require_all_used(page.subject)
    return opened


async def _stands_up(errand: Errand, goal: Goal, page: Parts, listing: Listing, rows: list[Row]) -> bool:
    """Code vouches for a record that it has worked out, by comparing or by its place in the list."""
    want, row = goal.want, rows[0]
    is_unrelated = want.extreme and not goal.has_moved and want.stems and share_in(want.stems, page.all_text) < 1 / 2
    if is_unrelated and await errand.doubts(want.said, " · ".join(labelled_cells(listing, row)) or row.text):
        raise DeadEndError("The list is of something else.")
    if rows[1:] or want.extreme or want.position is not None or IS_THERE.search(want.said):
        return True
    return await answers_it(errand, goal, labelled_cells(listing, row) or [row.text])


async def _is_the_answer(errand: Errand, goal: Goal, page: Parts, listing: Listing, row: Row) -> bool:
    """Or is it only the way to the answer?"""
    want = goal.want
    if want.is_tagged and not want.wants_a_record:
        return _has_the_fact(goal, page, listing, row)
    if want.wants_a_record and IS_THERE.search(want.said) and found_in(goal.sought, row.name):
        return True
    is_all_there = not goal.left_on(page) - set(stems(" ".join(listing.headings)))
    is_named = any(one.sort is Sort.NAME and holds(row.name, one.text) for one in want.values)
    if want.extreme and is_named and len(want.values) == 1:
        return False  # The best of something in it is wanted, and not the record.
    is_an_excerpt = row.opener and max(map(len, row.cells.values())) > _LONGEST_CELL
    if is_an_excerpt and not want.verb:
        return False
    if want.counted:
        is_a_column = any(has_phrase(heading, want.counted) for heading in listing.headings)
        return is_a_column or any(has_phrase(one.wording, want.counted) for one in measures_in(row.text))
    if want.asks_for:
        is_unmistakable = want.asks_for in ("price", "email", "phone")
        return has_kind(row.text, want.asks_for) and (is_all_there or is_unmistakable or not row.opener)
    if listing.headings and goal.want.stems & set(stems(" ".join(listing.headings))) and is_all_there:
        return True
    if any(has_phrase(heading, want.noun) for heading in listing.headings):
        return True
    is_all_there_is = not _has_a_page(row)
    if is_all_there_is and listing.headings:
        return True
    if is_named and not (is_all_there or want.extreme or want.compares):
        return False  # It would only say back what the user has named.
    if is_all_there_is and want.wants_a_record:
        return True
    is_left_over = goal.left_on(page) - set(stems(" ".join([want.noun, *listing.headings])))
    if is_left_over and row.opener and not (want.verb or want.extreme or want.is_plural or goal.has_moved):
        return False
    if not want.wants_a_record:
        return not goal.left_on(page) and not want.noun and holds(want.wording, "who")
    if not want.noun or has_phrase(page.snapshot.text, want.noun):
        return True
    if want.extreme and any(holds(row.text, one.text) for one in want.values):
        return False
    return await errand.holds_true(Asking.KIND, clipped(row.text, 160), want.noun)


def _has_the_fact(goal: Goal, page: Parts, listing: Listing, row: Row) -> bool:
    """It does in the column that was asked about. Otherwise its own page is the likelier to, if it has one."""
    want = goal.want
    if want.aim is not Aim.ANSWER or not has_kind(row.text, want.asks_for):
        return False
    is_what_was_said = (
        share_in(goal.sought, row.text) == 1 and not found_in(goal.sought, row.name) and not goal.is_listed
    )
    asks_for_its_name = holds(want.said, "who") or holds(want.said, "which of")
    if column_asked(goal, listing, row) or want.says("its_name") or (is_what_was_said and asks_for_its_name):
        return True
    if want.counted:
        return any(has_phrase(one.wording, want.counted) for one in measures_in(row.text))
    is_an_excerpt = max(map(len, row.cells.values())) > _LONGEST_CELL
    has_a_page = _has_a_page(row)
    if want.asks_for in ("price", "email", "phone"):
        others = stems(" ".join(field for field in want.fields or want.remarks if not kind_asked_for(field)))
        is_of_another_matter = others and not found_in(others, " ".join([page.subject, *listing.headings, row.text]))
        is_of_another_matter = is_of_another_matter and (has_a_page or set(stems(row.name)) != goal.sought)
        return not ((has_a_page and is_an_excerpt) or (is_of_another_matter and want.asks_for == "price"))
    if has_a_page or not listing.headings:
        is_its_own_day = want.asks_for == "day" and has_a_page  # When it came is seldom the day that it speaks of.
        return bool(want.asks_for and not (goal.left_on(page) or is_an_excerpt or is_its_own_day))
    shows_more = any(leads_away(one) and one.context and not deed_in(one.name) for one in row.controls)
    return not (want.fields and shows_more)


def _link_asked_for(goal: Goal, row: Row) -> Control | None:
    """The one that is called after the record, where the question is for its address."""
    is_asked = goal.want.action is Action.ASK and any(folded(field) in ("link", "url") for field in goal.want.fields)
    links = (one for one in row.controls if leads_away(one) and goal.is_it(one.name))
    return next((one for one in links if site_of(one.href) != site_of(row.address)), None) if is_asked else None


def _has_a_page(row: Row) -> bool:
    """Its link may be "Edit", and no more."""
    return row.opener is not None and (not deed_in(row.opener.name) or is_a_sentence(row.opener.name, row.opener.href))


async def _look_inside(errand: Errand, goal: Goal, row: Row) -> None:
    """The deed is not in its menu."""
    await open_record(errand, goal, row)
