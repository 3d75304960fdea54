"""The moves that click a control or choose in a menu, and what shows that a deed is done."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import urldefrag, urlsplit

from assistant.approval.intent import stakes_of
from assistant.browser.parts import Menu, Parts
from assistant.browser.passages import sentences
from assistant.browser.snapshot import FIELD_ROLES, Control
from assistant.errors import StepError
from assistant.language.requests.deeds import Deed
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import PER_TERM, SURE, DeadEndError, Goal, Move
from assistant.planner.by_model.picking import UnmetError
from assistant.planner.by_model.questions import Asking
from assistant.planner.by_model.values import named_terms
from assistant.task.skill import Outcome
from assistant.text import clipped, folded, holds, words

_MOST_RANKED = 60
_MOST_READ_AROUND = 400
_NOT_CLICKED = FIELD_ROLES | {"pane", "video", "audio"}


class UnprovenError(StepError):
    """Something was done, and may not be what was asked. Going on could do more harm."""


async def click_moves(errand: Errand, goal: Goal, page: Parts) -> list[Move]:
    described = await errand.signposts.describe(page)
    in_lists = {control for listing in page.lists[:1] for row in listing.rows for control in row.controls}
    controls: dict[str, Control] = {}
    for control in sorted(page.places, key=lambda one: one.role not in ("button", "link")):
        is_usable = control.role not in _NOT_CLICKED and "disabled" not in control.states
        is_of_a_record = control in in_lists and (control.context or control.role == "link")
        if (
            is_usable
            and (control.name or control in described)
            and not is_of_a_record
            and _may_serve(goal, page, control)
        ):
            controls.setdefault(folded(control.name) or control.id, control)
    wordings = {control: f"{control.name} {described.get(control, '')}".strip() for control in controls.values()}
    scores = {control: _score(errand, goal, page, control, wording) for control, wording in wordings.items()}
    best = sorted((one for one in scores if scores[one] >= 0), key=scores.__getitem__, reverse=True)[:_MOST_RANKED]
    likeness = await errand.likeness(goal.want.said, [wordings[control] for control in best])
    moves = [
        Move(
            f"Click “{clipped(control.name, 70)}”"
            + (f" ({clipped(described[control], 80)})" if control in described else ""),
            scores[control] + like,
            partial(click, errand, goal, page, control),
            may_change=control.role != "link",
        )
        for control, like in zip(best, likeness, strict=True)
    ]
    return [*moves, *(move for menu in page.menus for move in _menu_moves(errand, goal, page, menu))]


def _may_serve(goal: Goal, page: Parts, control: Control) -> bool:
    """A question is never answered by a button that sends."""
    if control.href.startswith(("mailto:", "tel:")):
        return False
    leads_here = control.href and urldefrag(control.href).url == urldefrag(page.snapshot.address).url
    if goal.want.aim is Aim.DO:
        return not (leads_here and "#" not in control.href and not is_called(control.name, _names(goal.want.deed)))
    return not (leads_here and "#" not in control.href) and not (
        page.places[control].submits or stakes_of(control.name)
    )


def _leads_up(page: Parts, link: Control) -> bool:
    """To the section that this page is in, where a list or a search is likely."""
    here, there = urlsplit(page.snapshot.address), urlsplit(link.href)
    return (
        there.netloc == here.netloc
        and there.path.strip("/") != ""
        and here.path.startswith(f"{there.path.rstrip('/')}/")
    )


def _sentence_around(page: Parts, link: Control) -> str:
    """A link in prose is described by its sentence."""
    line = next((line for line in page.snapshot.lines if link in line.controls), None)
    has_prose = line and any(isinstance(part, str) and len(part.split()) > 2 for part in line.parts)
    return next((one for one in sentences(line.text) if link.name in one), "") if line and has_prose else ""


def _names(deed: Deed | None) -> tuple[str, ...]:
    return (*deed.begins, *deed.ends) if deed else ()


def _score(errand: Errand, goal: Goal, page: Parts, control: Control, wording: str) -> float:
    """Below zero for a control that must not be clicked yet."""
    deed, own, left = goal.want.deed, named_terms(wording), goal.left_on(page)
    is_all_said = bool(own & left) and own <= goal.want.stems
    score = _likeness_of_terms(own, own if is_all_said else left) + SURE * errand.signposts.has_served(
        page, goal.want, control
    )
    if control.role == "link":
        score += _as_a_way_on(errand, goal, page, control)
    if not deed:
        return score
    # "Save" is more surely the button than "Save as template" is.
    known = goal.want.stems | set(stems(" ".join([*_names(deed), *deed.object, deed.verb, "a an the this my to as"])))
    extra = len(set(stems(WORDS.without(control.name, "confirming") if control.in_cover else control.name)) - known)
    shared = min(len(own & goal.want.stems), 2)
    is_ending = ends(goal, page, control)
    form = page.places[control].form
    lacks_values = any(slot.is_missing for each in page.forms if form and each.id == form for slot in each.slots)
    if is_ending and is_ready(goal, page) and not lacks_values:
        goes_elsewhere = control.href.startswith("http") and "#" not in control.href
        is_its_form = bool(form) and form == goal.form
        return max(4.5 + 1.2 * (shared + is_its_form + holds(control.name, deed.verb) - extra - goes_elsewhere), 0)
    is_past_beginning = goal.has_entered and is_ready(goal, page) and not deed.pays
    if goal.is_lost(page) and control.role != "link":
        return -1
    if is_called(control.name, deed.begins) and not is_past_beginning:
        return max(3.5 + 1.2 * (shared - extra), 0)
    if is_called(control.name, deed.hides) and not is_past_beginning:
        return max(score + 1.5 - 0.5 * extra, 0)
    # A button that has nothing to do with the deed could only do some other one.
    only_shows = control.role in ("link", "tab", "treeitem") or "collapsed" in control.states
    return score if not is_ending and not stakes_of(control.name) and (only_shows or own & left) else -1


def _likeness_of_terms(own: set[str], wanted: set[str]) -> float:
    """More for each shared term, and most for a name that has no others."""
    shared = len(own & wanted)
    return PER_TERM * (shared * (shared / len(own)) ** 0.5 + (shared == len(own))) if shared else 0


def _as_a_way_on(errand: Errand, goal: Goal, page: Parts, link: Control) -> float:
    score = 0.0
    last_found = errand.findings[-1].text if errand.findings else ""
    if goal.want.says("referring") and holds(last_found, link.name):
        score += SURE + last_found.find(link.name) / 1000
    if _leads_up(page, link) and goal.passed_over and not goal.record and not page.lists:
        score += SURE
    if goal.want.aim is Aim.ANSWER and len(page.places) < _MOST_READ_AROUND:
        score += len((goal.left_on(page) - named_terms(link.name)) & set(stems(_sentence_around(page, link))))
    return score


def ends(goal: Goal, page: Parts, control: Control) -> bool:
    """By its name, or as the yes of a dialog that the deed has opened."""
    deed = goal.want.deed
    if goal.has_begun and control.in_cover and WORDS.starts_with(control.name, "confirming"):
        return True
    if not deed or not is_called(control.name, deed.ends):
        return False
    # "Add to cart" does not add to the wish list.
    return deed.name in ("cart", "take_out") or not WORDS.mentions(control.name, "carts")


def is_called(name: str, phrases: Sequence[str]) -> bool:
    """A control is named by its verb, which comes first or second: "Create issue", "Quick reply", "As flagged"."""
    said = words(name)
    if said[:1] == ["as"]:
        return any(stems(phrase) == stems(name)[1:] for phrase in phrases)
    return any(holds(" ".join(said[: len(phrase.split()) + 1]), phrase) for phrase in phrases)


def is_ready(goal: Goal, page: Parts) -> bool:
    """Nothing is sent while a stated value has not been used, or the thing meant has not been found."""
    deed = goal.want.deed
    if goal.is_record_due or goal.unused_on(page) or (deed and deed.enters and not goal.has_entered):
        return False
    return bool(goal.record) or not (goal.want.says("unlike_this") and not (deed and deed.makes))


async def click(errand: Errand, goal: Goal, page: Parts, control: Control) -> str | None:
    is_last = ends(goal, page, control) and is_ready(goal, page)
    if is_last and not goal.record:
        await require_conditions(errand, goal, page.snapshot.text)
    outcome = await errand.do(f"Click {control}", "click", target=control)
    deed = goal.want.deed
    goal.has_moved = True
    if deed and is_called(control.name, _names(deed)):
        goal.use(page.subject)  # What the deed is done to has been found, though the next page may not name it.
    is_all_of_it = bool(
        deed
        and is_called(control.name, deed.begins)
        and not deed.pays
        and goal.want.stems
        and goal.want.stems <= set(stems(control.name))
    )
    # Where the deed is known, whatever another control sends on the way is not it.
    may_be_it = goal.want.aim is Aim.DO and (is_last or is_all_of_it or not deed)
    if may_be_it and has_proof(outcome, is_named=is_last):
        errand.signposts.note_click(page, goal.want, control)
        goal.require_all_used(f"{page.subject} {control.name}", error=UnprovenError)
        return await finished(errand, goal, outcome, is_named=is_last or is_all_of_it)
    if outcome.is_idle:
        if is_last:
            raise UnprovenError("The page shows no sign that it worked, so check it before you ask again.")
        raise DeadEndError(f"{control} did nothing.")
    errand.signposts.note_click(page, goal.want, control)
    goal.use(control.name)
    if is_last or (deed and is_called(control.name, deed.begins)):
        goal.has_begun, goal.earlier_fields = True, {one.id for one in page.places}
    goal.is_listed = False
    return None


def has_proof(outcome: Outcome, *, is_named: bool) -> bool:
    """Something was sent, or the control that the deed names has changed the page in place."""
    changes = outcome.changes
    if not changes or changes.sent:  # The guard has checked that the site took it.
        return bool(changes)
    if changes.errors or changes.failures or changes.dialog or not is_named:
        return False
    if any(exchange.writes for exchange in changes.exchanges):
        return True
    only_leads_on = changes.arrived or changes.opened or changes.held_back or changes.new_fields
    return changes.is_visible and not only_leads_on


async def finished(errand: Errand, goal: Goal, outcome: Outcome, *, is_named: bool) -> str:
    if not is_named and not await errand.holds_true(Asking.ALL_DONE, clipped(str(outcome), 240)):
        raise UnprovenError("That may not be what you asked for, so I stopped.")
    return str(outcome)


async def require_conditions(errand: Errand, goal: Goal, shown: str) -> None:
    """Those that code can check, and then any "if" or "unless" that is left."""
    stated = errand.checklist.stated
    for condition in stated:
        if condition.is_broken_by(shown):
            raise UnmetError(f"It does not meet the condition “{condition.said}”, so I did nothing.")
    unchecked = [one for one in stated if not (one.ceiling or one.avoids or one.needs)]
    is_priced = any(one.ceiling and one.can_judge(shown) for one in stated)
    if not (unchecked or (goal.want.says("conditional") and not is_priced)):
        return
    if not await errand.holds_true(Asking.CONDITION, clipped(shown, 600), " ".join(one.said for one in unchecked)):
        raise UnmetError("The page does not show that your condition is met, so I did nothing.")


def _menu_moves(errand: Errand, goal: Goal, page: Parts, menu: Menu) -> list[Move]:
    """An item of a closed menu, which the request names or which the deed does."""
    deed = goal.want.deed
    if menu.filters or goal.want.aim is not Aim.DO or goal.has_entered:
        return []
    moves = []
    for item in menu.slot.options:
        own = named_terms(item)
        is_said = bool(own) and own <= goal.want.stems and bool(own & goal.left_on(page))
        is_the_deed = bool(deed and is_called(item, deed.ends) and is_ready(goal, page))
        is_its_menu = bool(named_terms(menu.slot.label) & (goal.want.stems | set(stems(deed.verb if deed else ""))))
        if is_said or is_the_deed:
            score = 2 + 1.5 * is_said + 1.5 * is_its_menu + 1.5 * is_the_deed + 1.5 * bool(deed and deed.name == "mark")
            title = f"Choose “{clipped(item, 60)}” in “{clipped(menu.slot.label, 40)}”"
            moves.append(Move(title, score, partial(_choose, errand, goal, page, menu, item, title), may_change=True))
    return moves


async def _choose(errand: Errand, goal: Goal, page: Parts, menu: Menu, item: str, title: str) -> str | None:
    outcome = await errand.do(title, "select_option", field=menu.slot.control, option=item)
    goal.use(f"{item} {menu.slot.label}", is_entered=True)
    goal.has_begun = goal.has_moved = True
    if has_proof(outcome, is_named=False):
        return await finished(errand, goal, outcome, is_named=not goal.unused_on(page))
    goal.has_entered |= not (outcome.changes and (outcome.changes.arrived or outcome.changes.dialog))
    return None
