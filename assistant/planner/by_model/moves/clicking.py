"""The move that clicks a control."""

from functools import partial

from assistant.browser.parts import Parts, Row, Takes
from assistant.browser.snapshot import FIELD_ROLES, Control
from assistant.language.requests.roles import Action
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import NO_SIGN, DeadEndError, Goal, Move, UnprovenError, leads_away
from assistant.planner.by_model.moves.finishing import (
    MAY_BE_ANOTHER_DEED,
    adds_to_the_cart,
    does_it_at_once,
    ends,
    finished,
    has_proof,
    has_written,
    is_called,
    is_ready,
    leads_to_the_next_stage,
    only_asks,
    only_closed_its_menu,
    require_conditions,
)
from assistant.planner.by_model.moves.following_up import hand_on
from assistant.planner.by_model.moves.makers import is_a_card_for_it, is_for_its_kind, makers_of_other_things
from assistant.planner.by_model.moves.ranking import only_shows, score_of
from assistant.planner.by_model.moves.values import named_terms
from assistant.planner.by_model.moves.ways import is_local, menus_of_sections, sorters, without_count
from assistant.text import clipped, folded

_MOST_RANKED = 60
_LEAST_LIKE_THE_DEED = 0.45
NOT_CLICKED = FIELD_ROLES | {"pane", "video", "audio"}


async def click_moves(errand: Errand, goal: Goal, page: Parts) -> list[Move]:
    described = await errand.signposts.describe(page)
    wordings, scores, names = dict[Control, str](), dict[Control, float](), set[str]()
    for control in sorted(_clickable(goal, page), key=partial(_precedence, goal, page)):
        wording = f"{control.name} {described.get(control, '')}".strip()
        name = folded(control.name if goal.deed.gesture else without_count(control.name)) or control.id
        score = score_of(errand, goal, page, control, wording) if wording and name not in names else None
        if score is not None:
            wordings[control], scores[control] = wording, score
            names.add(name)
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_RANKED]
    likeness = await errand.likeness(goal.want.said, [wordings[control] for control in best])
    for_others = await makers_of_other_things(errand, goal, [control.name for control in best])
    moves = []
    for control, like in zip(best, likeness, strict=True):
        title = title_of(control)
        if leads_to_the_next_stage(goal, page, control):
            title += f" to leave stage {goal.trail.count(control.name) + 1}"
        is_on_every_page = page.places[control].is_furniture and not control.href
        would_make_another = goal.has_begun and goal.deed.makes and not page.places[control].submits
        was_tried = any(title == tried for _, tried in goal.tried)
        asks_again = was_tried and goal.awaits_a_yes and goal.is_fresh(page, control)
        if control.name in for_others or (was_tried and (is_on_every_page or would_make_another) and not asks_again):
            continue
        if was_tried and "expanded" in control.states:  # Its menu is open, and may well lie over it.
            continue
        if asks_again:
            title += " to confirm"
        if control in described:
            title += f" ({clipped(described[control], 80)})"
        run = partial(click, errand, goal, page, control, times=goal.want.times)
        moves.append(
            Move(title, scores[control] + like, run, may_change=not only_shows(control), key=key_of(goal, control))
        )
    return moves


def _precedence(goal: Goal, page: Parts, control: Control) -> tuple[bool, ...]:
    """Of controls with one name, the first is offered."""
    is_for_another = goal.deed.makes and not is_for_its_kind(goal, control)
    return not goal.is_fresh(page, control), is_for_another, leads_away(control) and not is_local(page, control.href)


def title_of(control: Control) -> str:
    return f"Click “{clipped(control.name, 70)}”"


def key_of(goal: Goal, control: Control) -> str:
    """A purchase may pass the same address twice."""
    return control.href if leads_away(control) and not goal.deed.pays else ""


def _clickable(goal: Goal, page: Parts) -> list[Control]:
    """Real buttons and links first. Those of the main list's records are reached by picking one."""
    rows = page.lists[0].rows if page.lists else []
    left_out = {control for row in rows for control in row.controls if control.context or control.role == "link"}
    if goal.has_opened_one and goal.want.action in (Action.SET, Action.PRESS):  # As the Edit of one's own comment.
        left_out = {one for one in left_out if one.context or not is_called(one.name, goal.deed.names)}
    if goal.has_opened_one and goal.sought and goal.want.aim is Aim.DO:  # It may have opened among the others.
        own = {one for one in left_out if one.role == "button" and is_called(one.name, goal.deed.begins)}
        left_out -= {one for one in own if goal.is_it(one.context) and goal.is_fresh(page, one)}
    if goal.awaits_a_yes:
        left_out = {one for one in left_out if not goal.is_fresh(page, one)}
    if goal.deed.makes:
        left_out -= {one for one in left_out if is_called(one.name, goal.deed.begins) and is_for_its_kind(goal, one)}
        # The items of a menu called "New" are offered in its place.
        left_out |= {menu.slot.control for menu in page.menus if menu.links}
    left_out |= menus_of_sections(goal, page)
    if not (goal.deed.gesture or goal.want.says("sorting")):
        left_out |= sorters(page)
    usable = [one for one in page.places if one.role not in NOT_CLICKED and "disabled" not in one.states]
    return sorted((one for one in usable if one not in left_out), key=lambda one: one.role not in ("button", "link"))


async def click(
    errand: Errand, goal: Goal, page: Parts, control: Control, *, times: int = 1, is_a_guess: bool = False
) -> str | None:
    """The answer, if that was the deed. `times` is how many the control is to add."""
    deed = goal.deed
    is_last = (ends(goal, control) and is_ready(goal, page)) or does_it_at_once(goal, page, control)
    begins = is_called(control.name, deed.begins)
    if is_last and not goal.record:
        await require_conditions(errand, goal, page.snapshot.text)
    if times > 1 and not control.href and WORDS.mentions(control.name, "carts"):
        await _set_quantity(errand, page, control, times)
    is_only_a_way = goal.want.is_tagged and not (is_last or begins or is_a_card_for_it(goal, control))
    clicker = errand.only_looking if goal.want.aim is Aim.ANSWER or (is_only_a_way and goal.unused_on(page)) else errand
    outcome = await clicker.do(f"Click {control}", "click", target=control)
    goal.has_moved = True
    goal.is_in_the_cart |= adds_to_the_cart(control)
    if is_called(control.name, deed.names):
        goal.use(page.subject)  # What the deed is done to has been found, though the next page may not name it.
    if not outcome.is_idle:
        errand.signposts.note_click(page, goal.want, control)

    if is_last and deed.gesture:
        return str(outcome)

    if is_last and only_closed_its_menu(goal, page, control, outcome):
        raise UnprovenError(NO_SIGN)

    may_have_made_it = begins or is_last or is_a_card_for_it(goal, control)
    if may_have_made_it and has_written(outcome):
        goal.use(control.name)
        if await hand_on(errand, goal, page):
            return str(outcome)

    # "New folder" is all of "make a new folder". Whatever some other control sends on the way is not the deed.
    is_all_of_it = begins and not deed.pays and set() < goal.want.stems <= set(stems(control.name))
    is_named = is_last or is_all_of_it
    may_be_it = goal.want.aim is Aim.DO and (is_named or is_a_guess or not goal.want.deed)
    has_worked = may_be_it and has_proof(outcome, is_named=is_last, has_entered=goal.has_entered)
    is_only_begun = deed.sends and not (goal.has_entered or has_written(outcome))
    if has_worked and not is_only_begun and not await only_asks(errand, goal, outcome, control.href):
        goal.use(control.name, is_entered=is_last)
        goal.require_all_used(f"{page.subject} {control.name}", error=UnprovenError)
        if not (is_named or await _is_like_the_deed(errand, goal, control)):
            raise UnprovenError(MAY_BE_ANOTHER_DEED)
        return await finished(errand, outcome, is_named=is_named)
    if outcome.is_idle and is_last:
        raise UnprovenError(NO_SIGN)
    if outcome.is_idle:
        raise DeadEndError(f"{control} did nothing.")

    await _take_if_its_page(errand, goal, page, control)
    goal.use(control.name, is_entered=is_last)
    goal.trail.append(control.name)
    goal.is_listed = False
    goal.awaits_a_yes = is_last
    if is_last or begins or (is_a_guess and outcome.changes and (outcome.changes.new_fields or outcome.changes.dialog)):
        goal.has_begun, goal.earlier_fields = True, {one.id for one in page.places}
    return None


async def _is_like_the_deed(errand: Errand, goal: Goal, control: Control) -> bool:
    """A small model would agree that "Download" has archived something."""
    names = [goal.want.verb, *goal.deed.ends]
    return not goal.want.is_tagged or max(await errand.likeness(control.name, names)) >= _LEAST_LIKE_THE_DEED


async def _take_if_its_page(errand: Errand, goal: Goal, before: Parts, link: Control) -> None:
    """A link that the request names leads to the thing itself, unless it leads to a list."""
    own = named_terms(without_count(link.name))
    is_named = leads_away(link) and own <= goal.want.stems and own & goal.open_terms
    is_for_one = goal.want.aim is Aim.DO and not (goal.record or goal.deed.makes or goal.deed.pays)
    is_for_one = is_for_one and not (goal.want.is_tagged and own.isdisjoint(stems(" ".join(goal.want.remarks))))
    page = await errand.look() if is_named and is_for_one and not is_called(link.name, goal.deed.names) else None
    if page and not any(row.opener for listing in page.lists for row in listing.rows):
        goal.take(Row({"text": link.name}, [link], before.snapshot.address), before)
        goal.passed_over.add(link.name)


async def _set_quantity(errand: Errand, page: Parts, adder: Control, times: int) -> None:
    own = [form for form in page.forms if form.id == page.places[adder].form]
    boxes = [slot for form in own for slot in form.slots if slot.takes is Takes.NUMBER or str(times) in slot.options]
    if len(boxes) != 1:
        raise DeadEndError(f"{adder} has no quantity beside it.")
    await errand.do(f"Set the quantity to {times}", "set_field", field=boxes[0].control, text=str(times))
