"""The move that chooses an item of a closed menu."""

from functools import partial

from assistant.browser.parts import Parts, Slot
from assistant.language.requests.wants import Aim
from assistant.language.terms import stem, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import PER_TERM, Goal, Move
from assistant.planner.by_model.moves.finishing import finished, has_proof, is_called, is_ready
from assistant.planner.by_model.moves.values import named_terms
from assistant.text import clipped

_MAY_HIDE_IT = 1.5


async def menu_moves(errand: Errand, goal: Goal, page: Parts) -> list[Move]:
    """The items that the request names, or that the deed does."""
    if goal.want.aim is not Aim.DO or goal.has_entered or (goal.deed.makes and not goal.has_begun):
        return []
    said, left, moves = goal.want.stems, goal.left_on(page), []
    users_names = await _users_names(errand) if goal.want.says("the_user") and goal.deed.picks_item else set()
    for menu in (each.slot for each in page.menus if not each.filters):
        is_its_menu = _is_named(menu, goal)
        for item in menu.options:
            own = named_terms(item)
            is_said = (bool(own & left) and own <= said) or (is_its_menu and bool(own & users_names))
            is_the_deed = is_called(item, goal.deed.ends) and is_ready(goal, page)
            title = f"Choose “{clipped(item, 60)}” in “{clipped(menu.label, 40)}”"
            if is_called(item, goal.deed.hides) and not (is_said or is_the_deed or goal.has_begun or goal.record):
                moves.append(Move(title, _MAY_HIDE_IT, partial(_look_behind, errand, goal, menu, item, title)))
            if is_said or is_the_deed:
                reasons = is_said + is_the_deed + is_its_menu + goal.deed.picks_item
                run = partial(_choose, errand, goal, page, menu, item, title)
                moves.append(Move(title, 2 + PER_TERM * reasons, run, may_change=True))
    return moves


def _is_named(menu: Slot, goal: Goal) -> bool:
    """By a word of the request, or by its verb as "Assignees" is."""
    own, verb = named_terms(menu.label), stem(goal.deed.verb)
    return bool(own & goal.want.stems) or any(verb and term.startswith(verb) for term in own)


async def _users_names(errand: Errand) -> set[str]:
    if errand.task.authority.caller:
        return set()
    own = [memory for memory in await errand.task.parts.memory.all() if not memory.person]
    return {term for one in own if one.kind in ("name", "given-name", "username") for term in stems(one.value or "")}


async def _look_behind(errand: Errand, goal: Goal, menu: Slot, item: str, title: str) -> None:
    await errand.do(title, "select_option", field=menu.control, option=item)
    goal.has_moved = True


async def _choose(errand: Errand, goal: Goal, page: Parts, menu: Slot, item: str, title: str) -> str | None:
    outcome = await errand.do(title, "select_option", field=menu.control, option=item)
    goal.use(f"{item} {menu.label}", is_entered=True)
    goal.has_begun = goal.has_moved = True
    if has_proof(outcome, is_named=False):
        return await finished(errand, outcome, is_named=not goal.unused_on(page))
    leads_on = outcome.changes and (outcome.changes.arrived or outcome.changes.dialog)
    goal.has_entered |= not leads_on
    return None
