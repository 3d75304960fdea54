"""Doing a deed to a record of a list: by its own button, box or menu, or else by opening it."""

from dataclasses import replace

from assistant.browser.parts import Parts, Row
from assistant.browser.snapshot import TICK_ROLES, Control
from assistant.errors import StepError
from assistant.language.requests.roles import Action
from assistant.language.requests.sequels import about
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError, Goal, UnprovenError
from assistant.planner.by_model.moves.clicking import click
from assistant.planner.by_model.moves.finishing import ends, has_proof, is_called, require_conditions
from assistant.planner.by_model.moves.gathering import reach
from assistant.planner.steps.locating import by_text
from assistant.text import clipped, holds

_MOST_ACTED_ON = 10


async def act_on(errand: Errand, goal: Goal, page: Parts, rows: list[Row]) -> str | None:
    """With the record's own button, or else by opening it or its menu."""
    row = rows[0]
    await require_conditions(errand, goal, row.text)
    if len(rows) == 1 and not row.controls and goal.want.deed:
        row = await _under_the_pointer(errand, row)
        rows = [row]
    # Where the deed has something to enter, the button only opens the form for it.
    if button_of(goal, row) and (goal.deed.enters or not goal.unused_on(page)):
        return await _click_in_each(errand, goal, page, rows)
    if len(rows) == 1 and goal.deed.ticks and (answer := await _tick_off(errand, await reach(errand, row))):
        return answer
    if len(rows) == 1 and (button := _for_the_selected(goal, page, row)):
        await _select(errand, await reach(errand, row))
        return await click(errand, goal, page, button)
    if len(rows) > 1:
        leave_the_others(goal, rows)
    if goal.deed.gesture and not goal.deed.object:  # It names no control, so the record itself is meant.
        return await _click_itself(errand, goal, await reach(errand, row))
    if goal.deed.in_menu and menu_of(row) and (menu := menu_of(await reach(errand, row))):
        await click(errand, goal, page, menu)
    elif not row.opener and goal.deed.in_menu:
        await errand.do(f"Right-click “{row.name}”", "click", target=await _name_of(errand, row), how="right")
    else:
        await open_record(errand, goal, row)
    return None


def _for_the_selected(goal: Goal, page: Parts, row: Row) -> Control | None:
    """A button such as "Remove selected", or one that is asleep, while no row is selected and this one can be."""
    in_rows = [one for listing in page.lists for each in listing.rows for one in each.controls]
    is_free = row.selector and not any(one.role == "checkbox" and "checked" in one.states for one in in_rows)
    asleep = [one for one in page.places if "disabled" in one.states and one not in in_rows]
    buttons = [one for one in page.places if ends(goal, one) and holds(one.name, "selected")]
    if not goal.unused_on(page):
        buttons += [one for one in asleep if is_called(one.name, goal.deed.ends) and not goal.deed.enters]
    if not row.opener:
        buttons += [one for one in asleep if is_called(one.name, goal.deed.begins)]
    return next(iter(buttons), None) if is_free and row.address == page.snapshot.address else None


async def _select(errand: Errand, row: Row) -> None:
    title, box = f"Select “{clipped(row.name, 70)}”", row.selector
    if not box:
        raise DeadEndError(f"“{row.name}” cannot be selected.")
    await (errand.do(title, "check", box=box) if box.role == "checkbox" else errand.do(title, "click", target=box))


def leave_the_others(goal: Goal, rows: list[Row]) -> None:
    """Each record after the first becomes a want of its own."""
    if not goal.want.is_tagged or len(rows) > _MOST_ACTED_ON or len({row.name for row in rows}) < len(rows):
        raise DeadEndError(f"That is {len(rows)} things, and the list has no button for it.")
    again = replace(goal.want, starts_anew=True)
    goal.others = [replace(about(again, row.name), said=f"{again.said} ({row.name})") for row in rows[1:]]


async def _tick_off(errand: Errand, row: Row) -> str | None:
    """A box that sends nothing only selects its row."""
    boxes = [one for one in row.controls if one.role in TICK_ROLES]
    if len(boxes) != 1 or "checked" in boxes[0].states:
        return None
    outcome = await errand.do(f"Tick {boxes[0]}", "check", box=boxes[0])
    if has_proof(outcome, is_named=False):
        return str(outcome)
    await errand.do(f"Untick {boxes[0]}", "check", box=boxes[0], on=False)
    return None


async def _click_itself(errand: Errand, goal: Goal, row: Row) -> str:
    ticks = [one for one in row.controls if one.role in TICK_ROLES]
    if ticks and goal.deed.gesture == "choose":
        return str(await errand.do(f"Tick {ticks[0]}", "check", box=ticks[0]))
    if not row.opener:
        raise DeadEndError(f"“{row.name}” has nothing to click.")
    return str(await errand.do(f"Click {row.opener}", "click", target=row.opener))


async def _under_the_pointer(errand: Errand, row: Row) -> Row:
    """A record's buttons may show only then."""
    if element := (await reach(errand, row)).element:
        await errand.do(f"Point at “{row.name}”", "hover", target=Control(element.frame, element.id, "text", row.name))
    return await reach(errand, row)


async def _name_of(errand: Errand, row: Row) -> Control:
    """For a record that has no link, its name as something to point at."""
    await reach(errand, row)
    found = await by_text(errand.task, row.name)
    if not found:
        raise DeadEndError(f"“{row.name}” is not in sight.")
    return found[0]


def menu_of(row: Row) -> Control | None:
    return next((one for one in row.controls if WORDS.is_exactly(one.name, "menus")), None)


def button_of(goal: Goal, row: Row) -> Control | None:
    """The record's own control that does the deed, or else the one that begins it."""
    opener = row.opener
    controls = [one for one in row.controls if (one is not opener or one.role != "link") and one.role != "radio"]
    needs_a_form = goal.want.action is Action.RENAME  # "Move" may end a renaming, but a row's "Move up" is none.
    fitting = [] if needs_a_form else [one for one in controls if ends(goal, one)]
    fitting += [one for one in controls if is_called(one.name, goal.deed.begins)]
    named = [one for one in fitting if goal.open_terms & set(stems(one.name))]
    if goal.want.is_tagged:  # The others found the record.
        named = [one for one in named if not goal.sought & set(stems(one.name))]
    if goal.deed.adds:  # What it is added to has to be in the button's name.
        fitting = []
    return next(iter([*named, *fitting]), None)


async def _click_in_each(errand: Errand, goal: Goal, page: Parts, rows: list[Row]) -> str | None:
    each = [row for row in rows for _ in range(goal.want.times)]
    if len(each) > _MOST_ACTED_ON:
        raise DeadEndError(f"That would be more than {_MOST_ACTED_ON} changes. Ask for fewer at once.")
    answers = []
    for count, row in enumerate(each):
        try:
            button = button_of(goal, await reach(errand, row))
            if not button:
                raise DeadEndError(f"“{row.name}” has no button for that.")
            answer = await click(errand, goal, page, button)
        except DeadEndError as error:
            if count:
                raise UnprovenError(f"Only {count} of {len(each)} are done. {error}") from None
            raise
        except StepError as error:  # Going on to another record could buy or send a second time.
            raise UnprovenError(f"{row.name}: {error}") from None
        if answer:
            answers.append(f"{row.name}: {answer}")
        elif not goal.deed.pays:  # A purchase goes on once all of it is in the cart.
            return None
    return "\n".join(dict.fromkeys(answers)) or None


async def open_record(errand: Errand, goal: Goal, row: Row) -> str:
    found = await reach(errand, row)
    title, opener = f"Open “{clipped(found.name, 70)}”", found.opener
    if opener:
        outcome = await errand.only_looking.do(title, "click", target=opener)
        has_opened = not outcome.changes or outcome.changes.arrived or outcome.changes.appeared
        if not has_opened and opener.role != "link" and goal.want.aim is not Aim.DO:  # The click only selected it.
            outcome = await errand.do(title, "click", target=opener, how="double")
    else:
        outcome = await errand.do(title, "click", target=await _name_of(errand, found), how="double")
    goal.has_moved = True
    goal.passed_over.add(found.name)
    return f"Opened “{found.name}”. {outcome.changes or ''}".strip()
