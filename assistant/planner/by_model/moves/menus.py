"""The move that chooses an item of a closed menu."""

from functools import partial
from itertools import permutations

from assistant.browser.parts import Menu, Parts, Slot, leads_to_a_page
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import Aim
from assistant.language.terms import stem, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import PER_TERM, Goal, Move, leads_away
from assistant.planner.by_model.moves.finishing import (
    finished,
    has_proof,
    is_called,
    is_ready,
    is_the_deeds_own,
    only_asks,
)
from assistant.planner.by_model.moves.makers import makers_of_other_things
from assistant.planner.by_model.moves.options import users_names
from assistant.planner.by_model.moves.values import named_terms
from assistant.text import clipped, folded, holds

_BEGINS, _PER_EXTRA_WORD, _LEAST_TO_BEGIN = 3.3, 0.6, 1.6


async def menu_moves(errand: Errand, goal: Goal, page: Parts) -> list[Move]:
    """The items that the request names, or that the deed does."""
    if goal.want.aim is not Aim.DO or (goal.has_entered and not goal.deed.keeps_unsent):
        return []
    may_pick = goal.has_begun or not goal.deed.makes
    is_at_its_object, left, moves = goal.is_at_its_object(page), goal.left_on(page), []
    if goal.want.is_tagged:  # What says which record or field is meant is no item to choose.
        left -= set(stems(" ".join([*goal.want.sought, *goal.want.kind, *goal.want.fields])))
    is_for_the_user = goal.want.is_for_the_user or (goal.deed.picks_item and goal.want.says("the_user"))
    own_names = await users_names(errand) if is_for_the_user else set()
    for_others = await makers_of_other_things(errand, goal, [item for one in page.menus for item in one.slot.options])
    in_sight = {control.href for control in page.places if leads_away(control)}
    for menu in (one for one in page.menus if not _is_another_records(goal, page, one)):
        is_its_menu, nearest = _is_named(menu.slot, goal), _with_its_value(goal, menu)
        for item in () if menu.filters else menu.slot.options:
            own, address = named_terms(item), menu.links.get(item, "")
            is_the_sites = goal.record and address and address in goal.shown_with_list and "#" not in address
            if is_the_sites or address in in_sight or item in for_others or (goal.awaits_a_yes and item in goal.trail):
                continue
            is_said = (bool(own & left) and own <= goal.want.stems) or (is_its_menu and bool(own & own_names))
            is_said |= item == nearest
            is_the_deed = _is_the_deed(goal, item) and is_ready(goal, page) and is_at_its_object
            title = f"Choose “{clipped(item, 60)}” in “{clipped(menu.slot.label, 40)}”"
            run = partial(_choose, errand, goal, page, menu, item, title)
            if (
                may_pick
                and (is_at_its_object or not goal.want.is_tagged)
                and (is_the_deed or (is_said and not goal.has_entered))
            ):
                reasons = is_said + is_the_deed + is_its_menu + goal.deed.picks_item
                moves.append(Move(title, 2 + PER_TERM * reasons, run, may_change=True))
                in_sight |= {address} if leads_to_a_page(address) else set()  # Another menu may have it too.
            elif is_the_deeds_own(goal, item) and leads_to_a_page(address) and goal.record:
                moves.append(Move(title, _BEGINS + PER_TERM, run, key=address))
            elif is_called(item, goal.deed.begins) and not goal.has_begun and (goal.deed.makes or is_at_its_object):
                extra = own - goal.want.stems - set(stems(" ".join(goal.deed.begins)))
                score = _BEGINS + PER_TERM * bool(own & left - set(stems("new"))) - _PER_EXTRA_WORD * len(extra)
                moves.append(Move(title, max(score, _LEAST_TO_BEGIN), run, key=address if "#" not in address else ""))
    return moves


def _is_another_records(goal: Goal, page: Parts, menu: Menu) -> bool:
    """A row's menu is for that row, and not for the record on whose page it stands."""
    if not (goal.record and goal.sought and goal.want.is_tagged):
        return False
    opener = menu.slot.control
    rows = [row.text for listing in page.lists for row in listing.rows if opener in row.controls]
    return bool(rows or opener.context) and not any(map(goal.is_it, (opener.context, *rows)))


def _with_its_value(goal: Goal, menu: Menu) -> str:
    """The shortest item that has it, of a menu that shows its choice in place of a name."""
    values = [named_terms(one.text) for one in goal.unused if one.sort is Sort.VALUE and goal.want.action is Action.SET]
    having = [item for item in menu.slot.options if any(set() < value <= named_terms(item) for value in values)]
    return min(having, key=len, default="") if menu.slot.label in menu.slot.options else ""


def _is_the_deed(goal: Goal, item: str) -> bool:
    """By its verb, or by the state that it leads to: "Accepted"."""
    states = [stems(verb) for verb in (goal.want.verb, *goal.deed.ends)]
    return is_called(item, goal.deed.ends) or (bool(stems(item)) and stems(item) in states and not goal.deed.enters)


def _is_named(menu: Slot, goal: Goal) -> bool:
    """By a word of the request, or by its verb as "Assignees" is."""
    own, verb = named_terms(menu.label), stem(goal.deed.verb)
    return bool(own & goal.want.stems) or any(verb and term.startswith(verb) for term in own)


async def _choose(errand: Errand, goal: Goal, page: Parts, menu: Menu, item: str, title: str) -> str | None:
    outcome = await errand.do(title, "select_option", field=menu.slot.control, option=item)
    goal.use(f"{item} {menu.slot.label}", is_entered=True)
    goal.has_begun = goal.has_moved = True
    goal.trail.append(item)
    goal.earlier_fields = {one.id for one in page.places}
    others = [one.text for one in goal.unused if one.sort is Sort.VALUE]
    are_joined = any(
        holds(goal.want.said, f"{one} and {two}") for other in others for one, two in permutations((item, other))
    )
    if are_joined and not {*map(folded, others)}.isdisjoint(map(folded, menu.slot.options)):
        return None  # It is to have that item too.
    if has_proof(outcome, is_named=False) and not await only_asks(errand, goal, outcome, menu.links.get(item, "")):
        return await finished(errand, outcome, is_named=not goal.unused_on(page))
    changes = outcome.changes
    leads_on = changes and (changes.arrived or changes.dialog or changes.new_fields)
    goal.awaits_a_yes = _is_the_deed(goal, item) and not goal.deed.makes and not goal.deed.enters
    goal.has_entered |= not leads_on
    return None
