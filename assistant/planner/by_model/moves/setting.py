"""Giving fields their values, on a page that may load again after each."""

from assistant.browser.changes import NewState
from assistant.browser.parts import Parts, Slot, Takes
from assistant.language.requests.roles import Action
from assistant.language.requests.wants import WORDS
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError, Goal
from assistant.planner.by_model.moves.values import Settings
from assistant.task.skill import Outcome
from assistant.text import clipped, folded, holds

_OF_A_SUGGESTION = ("option", "clickable", "menuitem", "treeitem")


async def apply(errand: Errand, goal: Goal, settings: Settings) -> Outcome | None:
    """What the last of them came to. None if every field held its value already."""
    outcome, page = None, None
    for slot, value in settings.items():
        current = slot_called(slot, page) if page else slot
        if not (
            folded(current.value) == folded(value)
            or (value == "no" and current.takes is Takes.TICK and not current.value)
        ):
            outcome = await _set(errand, current, value, _where(goal))
            may_be_redrawn = outcome.changes and outcome.changes.exchanges and current.takes is Takes.OPTION
            if outcome.changes and (outcome.changes.arrived or may_be_redrawn):
                page = await errand.look()
            elif outcome.changes and current.takes is Takes.OPTION:
                await _move_across(errand, outcome.changes.states)
            elif outcome.changes and current.takes is Takes.TEXT and (len(settings) > 1 or goal.want.is_tagged):
                await _take_suggestion(errand, value, outcome.changes.appeared)
        goal.has_chosen |= slot.takes in (Takes.OPTION, Takes.TICK)
        goal.use(value, is_entered=True)
        goal.use(slot.label, is_entered=slot.takes is Takes.TICK)
    return outcome


def _where(goal: Goal) -> str:
    """In a long text that is there already. Nowhere if it is to be replaced."""
    want = goal.want
    if want.action is Action.RENAME:
        return ""
    if WORDS.mentions(want.wording, "at_the_start"):
        return "start"
    if want.action is Action.APPEND or WORDS.is_exactly(want.verb, "adding"):
        return "end"
    return "" if want.action is Action.SET and (want.fields or want.overwrites) else "start"


async def _take_suggestion(errand: Errand, value: str, appeared: list[str]) -> None:
    """A field that suggests as one types often takes nothing else."""
    offered = {line for line in appeared if holds(line, value)}
    if len(offered) != 1:
        return
    controls = (await (await errand.task.tab()).snapshot()).controls  # The list may lie over a dialog.
    fitting = [one for one in controls if one.role in _OF_A_SUGGESTION and one.name in offered]
    fitting = [one for one in fitting if one.role == "option"] or fitting
    if fitting:  # A list that opens is put at the page's end, after any tree with the same names.
        await errand.do(f"Choose {fitting[-1]}", "click", target=fitting[-1])


async def _move_across(errand: Errand, states: list[NewState]) -> None:
    """Of two lists side by side, the first only marks an option. That wakes the button which moves it to the second."""
    woken = [one.control for one in states if not one.is_value and "disabled" not in one.control.states]
    movers = [one for one in woken if one.role in ("link", "button") and WORDS.starts_with(one.name, "moving_across")]
    if len(movers) == 1:
        await errand.only_looking.do(f"Click {movers[0]}", "click", target=movers[0])


async def with_options(errand: Errand, slot: Slot) -> None:
    """A drawn list may make its options only once it is opened."""
    await errand.do(f"Look at the options of {slot.control}", "click", target=slot.control)
    controls = (await (await errand.task.tab()).snapshot()).controls
    slot.options = {control.name: None for control in controls if control.role == "option"}
    if slot.options:
        await errand.do("Close the list", "press", keys="Escape")


def slot_called(slot: Slot, page: Parts) -> Slot:
    slots = [*(each for form in page.forms for each in form.slots), *(menu.slot for menu in page.menus)]
    if found := next((each for each in slots if (each.label, each.takes) == (slot.label, slot.takes)), None):
        return found
    raise DeadEndError(f"The page no longer has “{slot.label}”.")


async def _set(errand: Errand, slot: Slot, value: str, where: str) -> Outcome:
    title = f"Set {clipped(slot.label, 50)} to “{clipped(value, 60)}”"
    if slot.takes is Takes.TICK:
        return await errand.do(title, "check", box=slot.control, on=value == "yes")
    if radio := slot.options.get(value):
        return await errand.do(title, "check", box=radio)
    if slot.takes is Takes.OPTION:
        return await errand.do(title, "select_option", field=slot.control, option=value)
    if slot.takes is Takes.LONG_TEXT and slot.value and where:  # A reply keeps the mail that it quotes.
        return await errand.do(title, "add_text", field=slot.control, text=value, where=where)
    if slot.takes is Takes.DAY or slot.control.role == "slider" or "readonly" in slot.control.states:
        return await errand.do(title, "set_field", field=slot.control, text=value)
    return await errand.do(title, "type_text", field=slot.control, text=value)
