"""The few whole moves that the page allows for a goal, the likeliest first."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from assistant.browser.parts import Parts, Takes
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import found_in, stems
from assistant.memory.submissions import asks_what_was_done
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import PER_TERM, SURE, Goal, Move
from assistant.planner.by_model.moves.answering import answer_moves
from assistant.planner.by_model.moves.arithmetic import summing_moves
from assistant.planner.by_model.moves.choosing_records import record_moves
from assistant.planner.by_model.moves.clicking import click_moves
from assistant.planner.by_model.moves.counting import counting_moves
from assistant.planner.by_model.moves.entering import attaching_moves, confirming_moves, entry_moves, explaining_moves
from assistant.planner.by_model.moves.filtering import filter_moves, search_forms
from assistant.planner.by_model.moves.finishing import (
    ends,
    finished,
    has_its_own_button,
    has_only_other_deeds,
    has_proof,
    is_ready,
    leads_to_the_next_stage,
    real_senders,
)
from assistant.planner.by_model.moves.following_up import adding_moves
from assistant.planner.by_model.moves.gestures import typing_moves
from assistant.planner.by_model.moves.makers import kind_moves
from assistant.planner.by_model.moves.menus import menu_moves
from assistant.planner.by_model.moves.picking import fit, telling_terms
from assistant.planner.by_model.moves.seeking import seeking_moves
from assistant.planner.by_model.moves.skimming import skimming_moves
from assistant.text import clipped

_LEAST_SCORE = 0.45
_IN_THE_WAY = 9.0
_MOST_SIGNPOSTS = 2


async def offered(errand: Errand, goal: Goal, page: Parts | None) -> list[Move]:
    moves = [*_to_named_addresses(errand, goal), *_to_known_pages(errand, goal, page)]
    moves += await _on_the_page(errand, goal, page) if page else _web_search(errand, goal, 2)
    fresh = [move for move in untried(goal, page, moves) if move.score >= _LEAST_SCORE]
    return sorted(fresh, key=lambda move: -move.score)


async def _on_the_page(errand: Errand, goal: Goal, page: Parts) -> list[Move]:
    picks = untried(goal, page, record_moves(errand, goal, page))
    goal.is_record_due = bool(goal.want.aim is Aim.DO and not goal.record and any(move.score > SURE for move in picks))
    moves = [
        *_past_a_banner(errand, page),
        *_past_an_offer(errand, goal, page),
        *_playing(errand, goal, page),
        *_sending(errand, goal, page),
        *explaining_moves(errand, goal, page),
    ]
    moves += [*_rating(errand, goal, page), *attaching_moves(errand, goal, page), *confirming_moves(errand, goal, page)]
    if not errand.signposts.is_a_web_search(page):
        finders = await search_forms(goal, page)
        moves += filter_moves(errand, goal, page, finders, is_in_sight=_is_in_sight(goal, page))
        if goal.want.aim is Aim.DO and not goal.is_record_due and goal.deed.gesture in (None, "choose"):
            moves += await entry_moves(errand, goal, page, [form for form in page.forms if form not in finders])
        if goal.want.aim is Aim.ANSWER:
            moves += [*await _reading(errand, goal, page), *counting_moves(errand, goal, page)]
            moves += summing_moves(errand, goal, page)
        if not (goal.has_moved or goal.is_looking or goal.is_of_this_site(page) or goal.want.stems & page.stems):
            moves += _web_search(errand, goal, _LEAST_SCORE)
    moves += [*picks, *typing_moves(errand, goal, page)]
    moves += [*seeking_moves(errand, goal, page), *adding_moves(goal, page), *kind_moves(errand, goal, page)]
    if not (goal.is_record_due or (goal.is_seeking and goal.want.aim is Aim.DO)):
        moves += [*await click_moves(errand, goal, page), *await menu_moves(errand, goal, page)]
    return moves


async def _reading(errand: Errand, goal: Goal, page: Parts) -> list[Move]:
    """A page that is worth skimming is first read as a whole, if it has passages of the right kind."""
    skims = untried(goal, page, await skimming_moves(errand, goal, page))
    least = max((move.score for move in skims), default=0)
    whole = [replace(move, score=max(move.score, least)) for move in answer_moves(errand, goal, page)]
    return [replace(move, answers=True) for move in (*whole, *skims)]


def _is_in_sight(goal: Goal, page: Parts) -> bool:
    """One record has more of the request's words than any other."""
    if not page.lists:
        return False
    terms = telling_terms(goal, page, page.lists[0])
    fits = [fit(row, goal, terms) for row in page.lists[0].rows if row.name not in goal.passed_over]
    return bool(fits) and max(fits) >= 1 and fits.count(max(fits)) == 1


def untried(goal: Goal, page: Parts | None, moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if mark_of(move, page) not in goal.tried]


def mark_of(move: Move, page: Parts | None) -> tuple[str, str]:
    """What tells it from other moves. A dialog is a place of its own: its Delete is not the one that opened it."""
    if move.key or not page:
        return "", move.key or move.title
    return f"{page.snapshot.address.rstrip('#')} {page.has_dialog}", move.title


def _to_named_addresses(errand: Errand, goal: Goal) -> Iterator[Move]:
    for value in goal.unused:
        if value.sort is Sort.ADDRESS:
            yield Move(f"Go to {value.text}", 10, partial(_go, errand, goal, value.text), checks_itself=True)


def _to_known_pages(errand: Errand, goal: Goal, page: Parts | None) -> list[Move]:
    left = goal.left_on(page) if page else goal.open_terms
    shown = page.stems if page else set()
    moves = []
    for signpost in errand.signposts.pages(page):
        shared = left & set(stems(f"{signpost.title} {signpost.about}")) - shown
        is_for_making = WORDS.starts_with(signpost.title, "making") and not (goal.deed.makes or goal.deed.adds)
        if (
            shared
            and not is_for_making
            and (signpost in errand.signposts.guided or _may_be_its_page(goal, signpost.title))
            and not (goal.has_moved or goal.is_looking)
            and signpost.address != (page and page.snapshot.address)
        ):
            title = f"Go to the page “{clipped(signpost.title, 60)}”, which has {', '.join(goal.words_of(shared))}"
            moves.append(Move(title, 0.5 + PER_TERM * len(shared), partial(_go, errand, goal, signpost.address)))
    return sorted(moves, key=lambda move: -move.score)[:_MOST_SIGNPOSTS]


def _may_be_its_page(goal: Goal, title: str) -> bool:
    """The page of one record has the same fields as that of another."""
    if goal.want.is_tagged and goal.deed.makes:
        return WORDS.starts_with(title, "making")
    return not goal.sought or goal.is_it(title)


async def _go(errand: Errand, goal: Goal, address: str) -> None:
    await errand.do(f"Go to {address}", "open_page", address=address)
    goal.use(address, is_entered=True)
    goal.has_moved = True


def _web_search(errand: Errand, goal: Goal, score: float) -> list[Move]:
    """Only the model or the user decides that the request's words may go to a search engine."""
    query = " ".join(goal.want.terms[:12])

    async def search() -> None:
        await errand.do(f"Search the web for {query}", "web_search", query=query)
        goal.is_listed = goal.has_moved = True

    is_private = WORDS.mentions(goal.want.wording, "ours") or asks_what_was_done(goal.want.said)
    is_for_the_web = goal.want.aim in (Aim.ANSWER, Aim.OPEN, Aim.NARROW) and not is_private
    return [Move(f"Search the web for “{query}”", score, search)] if query and is_for_the_web else []


def _past_a_banner(errand: Errand, page: Parts) -> Iterator[Move]:
    async def dismiss() -> None:
        await errand.do("Dismiss the cookie banner", "dismiss_cookies")

    if any(cover.kind == "cookie banner" and cover.modal for cover in page.snapshot.covers):
        yield Move("Dismiss the cookie banner", _IN_THE_WAY, dismiss, checks_itself=True)


def _past_an_offer(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    """A dialog that came up by itself, asks for nothing to be entered and has none of the request's words."""
    own = [one for one in page.places if one.in_cover]
    if (
        not (page.has_dialog and goal.want.is_tagged)
        or page.forms
        or any(one.href for one in page.places if one not in own)
    ):
        return
    said = " ".join(line.text for line in page.snapshot.lines if line.in_cover)
    if goal.record or goal.has_begun or goal.has_entered or found_in(goal.open_terms, said):
        return
    closer = next(
        (one for one in own if WORDS.starts_with(one.name, "refusing") or WORDS.starts_with(one.name, "putting_off")),
        None,
    )

    async def close() -> None:
        if closer:
            await errand.only_looking.do(f"Click {closer}", "click", target=closer)
        else:
            await errand.do("Close it", "press", keys="Escape")

    yield Move("Close the dialog", _IN_THE_WAY, close, checks_itself=True, looks=True)


def _playing(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    async def play() -> str:
        goal.require_all_used(page.subject)
        return str(await errand.do("Play it", "control_media", command="play"))

    has_player = any(control.role in ("video", "audio") for control in page.places)
    if has_player and goal.deed.plays:
        yield Move("Play it", 7 if goal.record or not goal.left_on(page) else 2, play, may_change=True)


def _rating(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    async def rate(stars: str) -> None:
        await errand.do(f"Give {stars} stars", "rate", stars=int(stars))
        goal.use(f"{stars} stars", is_entered=True)

    figures = goal.figures_on(page) or [one.text for one in goal.unused if one.text.isdigit()]
    if goal.has_entered and len(figures) == 1 and "star" in goal.want.stems:
        yield Move(f"Give {figures[0]} stars", 7, partial(rate, figures[0]), checks_itself=True)


async def _was_only_a_preview(errand: Errand, goal: Goal, before: Parts) -> bool:
    """A form may have to show what it would send before it has a button that does."""
    form = goal.filled_form(before)
    if not (form and form.senders):
        return False
    page = await errand.look()
    again = goal.filled_form(page) if page else None
    known = {sender.name for sender in form.senders}
    has_a_new_button = again is not None and any(ends(goal, one) and one.name not in known for one in again.senders)
    previews = any(WORDS.starts_with(one.name, "previewing") for one in form.senders)
    return has_a_new_button or (previews and not real_senders(form))


def _sending(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    """For a form whose button has a name that the deed does not know, or an editor that has none."""

    async def send(title: str, skill: str, *, shows_it: bool = True, **arguments: str) -> str | None:
        outcome = await errand.do(title, skill, **arguments)
        is_named = shows_it and goal.want.action is not Action.PRESS  # A form that sends nothing may be a filter.
        if not has_proof(outcome, is_named=is_named) or await _was_only_a_preview(errand, goal, page):
            return None
        return await finished(errand, outcome, is_named=True)

    if goal.deed.gesture or goal.lacks_its_deed or not (goal.has_entered and is_ready(goal, page)):
        return
    if has_only_other_deeds(goal, page) or any(leads_to_the_next_stage(goal, page, one) for one in page.places):
        return
    is_missing = any(slot.is_missing for form in page.forms if form.id == goal.form for slot in form.slots)
    is_a_document = any(
        "editor" in one.aliases and "focused" in one.states and not page.places[one].form for one in page.places
    )
    focused = [one for one in page.places if "focused" in one.states and one.role == "textbox" and not one.multiline]
    is_a_lone_field = any(not page.places[one].form for one in focused)
    filled = goal.filled_form(page)
    if filled and any(slot.takes is Takes.LONG_TEXT for slot in filled.slots):  # It is one field of an editor.
        is_a_lone_field &= not any(WORDS.starts_with(one.name, "saving") for one in page.places)
    if is_a_document:
        yield Move(
            "Save the document with Control+S",
            3.2,
            partial(send, "Press Control+S", "press", shows_it=False, keys="Control+s"),
            may_change=True,
        )
    elif is_a_lone_field and not goal.deed.keeps_unsent:
        yield Move("Press Enter", 3, partial(send, "Press Enter", "press", keys="Enter"), may_change=True)
    elif not (is_missing or goal.deed.pays or goal.deed.keeps_unsent or has_its_own_button(goal, page)):
        yield Move("Submit the form", 3, partial(send, "Submit the form", "submit_form"), may_change=True)
