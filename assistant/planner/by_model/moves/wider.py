"""A second offer, for a page that words things otherwise than the request: what is nearest in meaning."""

from collections.abc import Iterator
from functools import partial

from assistant.approval.intent import stakes_of
from assistant.approval.sites import site_of
from assistant.browser.parts import Parts, Slot, Takes
from assistant.browser.snapshot import Control
from assistant.language.requests.roles import Action
from assistant.language.requests.wants import WORDS, Aim
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import NO_SIGN, Goal, Move, UnprovenError, leads_away
from assistant.planner.by_model.moves.clicking import NOT_CLICKED, click, key_of, title_of
from assistant.planner.by_model.moves.finishing import ends, has_proof, is_for_another_deed, is_ready
from assistant.planner.by_model.moves.gestures import pointing_move
from assistant.planner.by_model.moves.makers import makers_of_other_things
from assistant.planner.by_model.moves.ranking import may_serve, may_show_a_field, only_shows
from assistant.planner.by_model.moves.ways import is_local, menus_of_sections, sorters

_LEAST_TO_LOOK, _LEAST_TO_ACT, _LEAST_FOR_ANOTHER_VERB = 0.22, 0.42, 0.5


async def wider_moves(errand: Errand, goal: Goal, page: Parts) -> list[Move]:
    """The likeliest first. The more that a control could change, the nearer it has to be."""
    if goal.deed.gesture in ("click", "choose"):
        return [pointing_move(errand, goal, page)]
    useless = sorters(page) | menus_of_sections(goal, page)
    controls = {one.name: one for one in reversed(page.places) if _may_be_tried(goal, page, one) and one not in useless}
    to_request = await errand.likeness(goal.want.said, list(controls))
    to_verb = await errand.likeness(goal.want.verb, list(controls)) if goal.want.deed else to_request
    for_others = await makers_of_other_things(errand, goal, list(controls))
    moves = []
    for control, *likeness in zip(controls.values(), to_request, to_verb, strict=True):
        is_a_script = (
            goal.want.is_tagged and goal.want.aim is Aim.DO and control.role == "link" and not leads_away(control)
        )
        if only_shows(control) and not (stakes_of(control.name) or is_a_script):
            is_near = max(likeness) >= _LEAST_TO_LOOK
        elif stakes_of(control.name) or is_for_another_deed(goal, control.name):
            is_near = likeness[1] >= _LEAST_FOR_ANOTHER_VERB and is_ready(goal, page)
        else:
            is_near = max(likeness) >= _LEAST_TO_ACT
        if is_near and control.name not in for_others:
            run = partial(click, errand, goal, page, control, is_a_guess=True)
            key = key_of(goal, control)
            moves.append(Move(title_of(control), max(likeness), run, may_change=not only_shows(control), key=key))
    return list(_ticks(errand, goal, page)) or sorted(moves, key=lambda move: -move.score)


def _ticks(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    """The boxes on a record's page that are saved as they are ticked."""

    async def tick(box: Slot) -> str:
        outcome = await errand.do(f"Tick {box.control}", "check", box=box.control)
        if not has_proof(outcome, is_named=False):
            raise UnprovenError(NO_SIGN)
        return str(outcome)

    slots = [slot for form in page.forms if not form.senders for slot in form.slots]
    for box in slots if goal.deed.ticks and goal.has_opened_one else ():
        if box.takes is Takes.TICK and not box.value:
            yield Move(f"Tick “{box.label}”", 0, partial(tick, box), may_change=True)


def _may_be_tried(goal: Goal, page: Parts, control: Control) -> bool:
    if control.role in NOT_CLICKED or "disabled" in control.states or not any(map(str.isalpha, control.name)):
        return False
    if control.href.startswith("http") and site_of(control.href) != site_of(page.snapshot.address):
        return False
    if stakes_of(control.name) == "deletion" and goal.want.is_tagged and goal.want.action is not Action.DELETE:
        return False
    if goal.want.action is Action.DELETE and not goal.has_entered and WORDS.starts_with(control.name, "keeping"):
        return False
    if goal.record and goal.want.aim is Aim.DO and leads_away(control) and not is_local(page, control.href):
        return False  # The record's own pages have been looked at.
    if goal.has_entered and goal.form and page.places[control].form != goal.form and not control.in_cover:
        return False
    if goal.has_entered and not is_ready(goal, page) and not may_show_a_field(goal, page, control):
        return False  # Only a field that is still hidden could help.
    if control.context and not (goal.record and goal.record.name in control.context):
        return False  # It belongs to some other record.
    if goal.want.aim is Aim.DO and (ends(goal, control) or page.places[control].submits):
        return is_ready(goal, page) and goal.has_entered
    return may_serve(goal, page, control)
