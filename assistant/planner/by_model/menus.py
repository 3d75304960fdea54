"""The move that chooses an item of a closed menu."""

from collections.abc import Iterator
from functools import partial

from assistant.browser.parts import Parts, Slot
from assistant.language.requests.wants import Aim
from assistant.language.terms import stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.finishing import finished, has_proof, is_called, is_ready
from assistant.planner.by_model.goal import PER_TERM, Goal, Move
from assistant.planner.by_model.values import named_terms
from assistant.text import clipped


def menu_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    """The items that the request names, or that the deed does."""
    if goal.want.aim is not Aim.DO or goal.has_entered:
        return
    said, left = goal.want.stems, goal.left_on(page)
    for menu in (each.slot for each in page.menus if not each.filters):
        is_its_menu = bool(named_terms(menu.label) & (said | set(stems(goal.deed.verb))))
        for item in menu.options:
            own = named_terms(item)
            is_said = bool(own & left) and own <= said
            is_the_deed = is_called(item, goal.deed.ends) and is_ready(goal, page)
            if is_said or is_the_deed:
                reasons = is_said + is_the_deed + is_its_menu + (goal.deed.name == "mark")
                title = f"Choose “{clipped(item, 60)}” in “{clipped(menu.label, 40)}”"
                run = partial(_choose, errand, goal, page, menu, item, title)
                yield Move(title, 2 + PER_TERM * reasons, run, may_change=True)


async def _choose(errand: Errand, goal: Goal, page: Parts, menu: Slot, item: str, title: str) -> str | None:
    outcome = await errand.do(title, "select_option", field=menu.control, option=item)
    goal.use(f"{item} {menu.label}", is_entered=True)
    goal.has_begun = goal.has_moved = True
    if has_proof(outcome, is_named=False):
        return await finished(errand, outcome, is_named=not goal.unused_on(page))
    leads_on = outcome.changes and (outcome.changes.arrived or outcome.changes.dialog)
    goal.has_entered |= not leads_on
    return None
