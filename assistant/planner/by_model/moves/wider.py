"""A second offer, for a page that words things otherwise than the request: what is nearest in meaning."""

from functools import partial

from assistant.approval.intent import stakes_of
from assistant.approval.sites import site_of
from assistant.browser.parts import Parts
from assistant.browser.snapshot import Control
from assistant.language.requests.wants import Aim
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, Move
from assistant.planner.by_model.moves.clicking import NOT_CLICKED, click, title_of
from assistant.planner.by_model.moves.finishing import ends, is_for_another_deed, is_ready
from assistant.planner.by_model.moves.gestures import pointing_move
from assistant.planner.by_model.moves.ranking import makers_of_other_things, may_serve, only_shows

_LEAST_TO_LOOK, _LEAST_TO_ACT, _LEAST_FOR_ANOTHER_VERB = 0.22, 0.42, 0.5


async def wider_moves(errand: Errand, goal: Goal, page: Parts) -> list[Move]:
    """The likeliest first. The more that a control could change, the nearer it has to be."""
    if goal.deed.gesture in ("click", "choose"):
        return [pointing_move(errand, goal, page)]
    controls = {one.name: one for one in reversed(page.places) if _may_be_tried(goal, page, one)}
    to_request = await errand.likeness(goal.want.said, list(controls))
    to_verb = await errand.likeness(goal.want.verb, list(controls)) if goal.want.deed else to_request
    for_others = await makers_of_other_things(errand, goal, list(controls.values()))
    moves = []
    for control, *likeness in zip(controls.values(), to_request, to_verb, strict=True):
        if only_shows(control) and not stakes_of(control.name):
            is_near = max(likeness) >= _LEAST_TO_LOOK
        elif stakes_of(control.name) or is_for_another_deed(goal, control.name):
            is_near = likeness[1] >= _LEAST_FOR_ANOTHER_VERB and is_ready(goal, page)
        else:
            is_near = max(likeness) >= _LEAST_TO_ACT
        if is_near and control not in for_others:
            run = partial(click, errand, goal, page, control, is_a_guess=True)
            moves.append(Move(title_of(control), max(likeness), run, may_change=not only_shows(control)))
    return sorted(moves, key=lambda move: -move.score)


def _may_be_tried(goal: Goal, page: Parts, control: Control) -> bool:
    if control.role in NOT_CLICKED or "disabled" in control.states or not any(map(str.isalpha, control.name)):
        return False
    if control.href.startswith("http") and site_of(control.href) != site_of(page.snapshot.address):
        return False
    if control.context and not (goal.record and goal.record.name in control.context):
        return False  # It belongs to some other record.
    if goal.want.aim is Aim.DO and (ends(goal, control) or page.places[control].submits):
        return is_ready(goal, page) and goal.has_entered
    return may_serve(goal, page, control)
