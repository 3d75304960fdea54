"""Moves for a step that describes its control or its text, as in "click their address" and "type the total"."""

from collections.abc import Iterator
from functools import partial

from assistant.browser.parts import Parts, Row, Slot, Takes
from assistant.browser.snapshot import Control
from assistant.language.requests.stated import Sort
from assistant.language.terms import stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError, Goal, Move
from assistant.planner.by_model.moves.asking import by_the_model, from_the_page
from assistant.planner.by_model.moves.comparing import ranked
from assistant.planner.by_model.moves.finishing import require_conditions
from assistant.planner.by_model.moves.options import options_meant
from assistant.planner.by_model.moves.placing import settings_for
from assistant.planner.by_model.moves.setting import apply
from assistant.planner.by_model.moves.values import Settings
from assistant.planner.by_model.questions import Asking
from assistant.text import clipped, holds

_EVIDENT = 8.0
_MOST_OFFERED = 6
_MOST_SHOWN = 700
_LONGEST_LABEL = 30


def typing_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    slots = [slot for form in page.forms for slot in form.slots if _takes_typing(slot)]
    if goal.deed.gesture == "type" and slots:
        yield Move("Type what is asked for", _EVIDENT, partial(_type, errand, goal, page, slots), checks_itself=True)


def pointing_move(errand: Errand, goal: Goal, page: Parts) -> Move:
    """For a click or a choice that no control is named for."""
    slots = [slot for form in page.forms for slot in form.slots if slot.options]
    if goal.deed.gesture == "choose" and slots:
        return Move("Choose what is described", 0, partial(_choose, errand, goal, slots), checks_itself=True)
    return Move("Click what is described", 0, partial(_click, errand, goal, page), checks_itself=True)


def _takes_typing(slot: Slot) -> bool:
    return not slot.options and slot.takes is not Takes.OPTION and slot.control.role != "password"


async def _type(errand: Errand, goal: Goal, page: Parts, slots: list[Slot]) -> str:
    prose = page.prose
    settings = await settings_for(errand, goal, slots, goal.unused) if _gives_its_text(errand, goal, prose) else {}
    empty = [slot for slot in slots if not slot.value]
    if empty and not settings:
        settings = await from_the_page(errand, empty, await _text_of(errand, goal, prose, slots))
    if not settings:
        raise DeadEndError("I cannot tell what is to be typed.")
    return await _applied(errand, goal, settings)


def _gives_its_text(errand: Errand, goal: Goal, shown: str) -> bool:
    """A name that the page has too may only point at the text, as in "the value of Colour"."""
    return bool(errand.findings) or any(one.sort is not Sort.NAME or not holds(shown, one.text) for one in goal.unused)


async def _text_of(errand: Errand, goal: Goal, prose: str, slots: list[Slot]) -> str:
    """The lines that bear most on the request, in the page's order, and what its fields hold."""
    lines = [*prose.splitlines(), *(slot.value for slot in slots if slot.value)]
    likeness = await errand.likeness(goal.want.said, lines)
    kept, room = set[int](), _MOST_SHOWN
    for index in sorted(range(len(lines)), key=likeness.__getitem__, reverse=True):
        if room > 0:
            kept.add(index)
            room -= len(lines[index])
    return "\n".join(clipped(lines[index], _MOST_SHOWN) for index in sorted(kept))


async def _choose(errand: Errand, goal: Goal, slots: list[Slot]) -> str:
    if goal.want.says("nothing"):
        return await _applied(errand, goal, {slot: "no" for slot in slots if slot.takes is Takes.TICK})
    ticks = {slot.label: slot for slot in slots if slot.takes is Takes.TICK}
    lists = [slot for slot in slots if slot.takes is Takes.OPTION]
    chosen = await by_the_model(errand, goal, lists) if lists else {}
    for word in goal.want.terms[:_MOST_OFFERED] if ticks and not chosen else ():
        meant = {"": word} if word in ticks else await options_meant(errand, {"": list(ticks)}, [word])
        chosen |= {ticks[label]: "yes" for label in meant.values()}
    if not chosen:
        raise DeadEndError("None of the choices fits.")
    return await _applied(errand, goal, chosen)


async def _applied(errand: Errand, goal: Goal, settings: Settings) -> str:
    await require_conditions(errand, goal, " ".join(f"{slot.label} {text}" for slot, text in settings.items()))
    return str(await apply(errand, goal, settings) or "The form holds that already.")


async def _click(errand: Errand, goal: Goal, page: Parts) -> str:
    controls = [one for one in page.places if one.role != "pane" and "disabled" not in one.states]
    if goal.want.extreme:
        rows = [Row({"text": one.name}, [one], "") for one in controls if any(map(str.isdigit, one.name))]
        control = (await ranked(errand, rows, goal.want.extreme, goal.want.stems))[0].controls[0]
    else:
        control = await _meant(errand, goal, {one: _described(page, one) for one in controls})
    await require_conditions(errand, goal, control.context or page.snapshot.text)
    return str(await errand.do(f"Click {control}", "click", target=control))


async def _meant(errand: Errand, goal: Goal, described: dict[Control, str]) -> Control:
    wanted = set(stems(goal.want.said))
    likeness = await errand.likeness(goal.want.said, list(described.values()))
    fits = {one: len(wanted & set(stems(described[one]))) + like for one, like in zip(described, likeness, strict=True)}
    nearest = sorted(fits, key=fits.__getitem__, reverse=True)[:_MOST_OFFERED]
    picked = await errand.pick(Asking.CONTROL, [described[one] for one in nearest]) if nearest else None
    if picked is None:
        raise DeadEndError("No control fits that description.")
    return nearest[picked]


def _described(page: Parts, control: Control) -> str:
    """With its kind, and with the words that stand before it or around it."""
    line = next(line for line in page.snapshot.lines if control in line.parts)
    before = line.parts[: line.parts.index(control)][-1:]
    label = before[0] if before and isinstance(before[0], str) and len(before[0]) <= _LONGEST_LABEL else ""
    kind = "" if control.role == "clickable" else control.role
    place = f"in “{clipped(control.context, 60)}”" if control.context else ""
    return " ".join(filter(None, [label, kind, f"“{clipped(control.name, 60)}”", place]))
