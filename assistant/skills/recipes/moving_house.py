"""What the user says about a move besides where to: its day, that it is off, that the address was mistyped."""

from dataclasses import replace
from datetime import date

from assistant.browser.tab import fields_by_frame
from assistant.errors import InputError, NeedsInputError, StepError
from assistant.events import Blank
from assistant.forms.planning.old_address import own_blocks
from assistant.language.facts.house_moves import NEXT_ADDRESS, Move, day_in, move_in
from assistant.language.facts.statements import corrected_address, stated
from assistant.language.values.streets import is_address
from assistant.memory import Memory
from assistant.memory.address_history import homes, move_of, pending
from assistant.skills.forms.fill import fill_form
from assistant.skills.forms.submit import submit_form
from assistant.skills.recipes.update_address import update_address
from assistant.task.policy import OnlyUser, Risk, Who
from assistant.task.remembering import learn
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task

_HOW_TO_TELL = "Say “I moved to …”, or “I'm moving to … on 1 March”."


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("set the day of their move"))
async def set_moving_day(
    task: Task, day: str = "today", town: str = "", past: bool = False, here: bool = False
) -> Outcome:
    """Give a move its day. Today or an earlier one starts the new address at once; "here" dates the present one."""
    today, planned = date.today(), await _planned(task)
    if not (named := day_in(day, today, behind=past or here)):
        raise InputError(f"“{day}” is not a day that I can read.", "Write it like 1 March 2030.")
    present = [home for home in homes(await task.parts.memory.versions()) if not home.until]
    if planned and town.casefold() in (planned.value or "").casefold():
        move = move_of(planned)
    elif here and present:
        move = Move("address", present[-1].lines[-1].value or "", None, is_ahead=False)
    else:
        move = Move("address", await _ask_for_address(task, town), None, is_ahead=False)
    await learn(task, [stated(replace(move, day=named, is_ahead=named > today))], "you said")
    return Outcome("Forms get your current address until then." if named > today else "Forms get this address.")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("cancel their move"))
async def cancel_move(task: Task) -> Outcome:
    """Erase the planned move. The current address stays."""
    if not (planned := await _planned(task)):
        raise StepError("I know of no planned move.", "Say “undo” if you have just told me that you moved.")
    await task.parts.memory.forget(planned.id)
    task.notes.off_record = True  # The conversation may quote the address.
    return Outcome("The move is off, and your address stays as it is.")


@skill(risk=Risk.ACTS, cues="", who=OnlyUser("change their address"))
async def change_address(task: Task, address: str) -> Outcome:
    """Remember a new address, and put it into the open page's form if that has one. It is not submitted."""
    tab, move = task.browser.current, move_in(f"my new address is {address}")
    has_form = bool(tab and any(own_blocks(own, []) for own in (await fields_by_frame(tab)).values()))
    if has_form and not (move and task.parts.learns):
        return await fill_form(task, f"address: {address}")
    if not move:
        raise _no_address(address)
    await learn(task, [stated(move)], "you said")
    return await update_address(task, early=move.is_ahead) if has_form else Outcome("Noted.")


@skill(risk=Risk.ACTS, cues="", who=Who.ANY_AGENT)
async def save_address(task: Task) -> Outcome:
    """Update the address in the page's form and send it. The user reviews it first."""
    await update_address(task)
    return await submit_form(task)


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("correct their address"))
async def correct_address(task: Task, address: str) -> Outcome:
    """Replace an address that was mistyped, so that it does not count as a previous one."""
    if not is_address(address):
        raise _no_address(address)
    await learn(task, [corrected_address("address", address)], "you said")
    return Outcome("Corrected. That does not count as a move.")


async def _planned(task: Task) -> Memory | None:
    """The user's move of home, or else of another address of theirs."""
    known = await task.parts.memory.all()
    return pending(known) or next((one for one in known if one.kind == NEXT_ADDRESS and not one.person), None)


async def _ask_for_address(task: Task, town: str) -> str:
    blank = Blank(name="New address")
    answers = await task.ask(f"What is the new address{f' in {town}' if town else ''}?", blank)
    if not (address := answers.get(blank.name, "").strip()):
        raise NeedsInputError("I need the new address.", _HOW_TO_TELL)
    if not is_address(address):
        raise _no_address(address)
    return address if "," in address or town.casefold() in address.casefold() else f"{address}, {town}"


def _no_address(text: str) -> InputError:
    return InputError(f"“{text}” does not look like an address.", "Give the street and the house number.")
