"""Changing a move that is planned, or an address that was mistyped. No model may."""

from dataclasses import replace
from datetime import date

from assistant.errors import InputError, StepError
from assistant.memory import Memory
from assistant.memory.homes import pending
from assistant.memory.moves import Move, day_in, pending_move
from assistant.memory.statements import keyed, stated
from assistant.memory.streets import is_address
from assistant.memory.superseding import CORRECTION
from assistant.skills.learning import learn
from assistant.skills.registry import Outcome, Risk, skill
from assistant.skills.task import Task


@skill(risk=Risk.KEEPS, cues="")
async def set_moving_day(task: Task, day: str = "today") -> Outcome:
    """Give the planned move another day. Today or an earlier one starts the new address at once."""
    _, move = await _planned(task)
    today = date.today()
    if not (named := day_in(day, today)):
        raise InputError(f"“{day}” is not a day that I can read.", "Write it like 1 March 2030.")
    await learn(task, [stated(replace(move, day=named, is_ahead=named > today))], "you said")
    return Outcome("Forms get your current address until then." if named > today else "Forms now get the new address.")


@skill(risk=Risk.KEEPS, cues="")
async def cancel_move(task: Task) -> Outcome:
    """Erase the planned move. The current address stays."""
    memory, move = await _planned(task)
    await task.means.memory.forget(memory.id)
    return Outcome(f"The move is off, and your {move.key} stays as it is.")


@skill(risk=Risk.KEEPS, cues="")
async def correct_address(task: Task, address: str) -> Outcome:
    """Replace an address that was mistyped, so that it does not count as a previous one."""
    _require_user(task)
    if not is_address(address):
        raise InputError(f"“{address}” does not look like an address.", "Give the street and the house number.")
    await learn(task, [keyed("address", address, f"{CORRECTION}address: {address}")], "you said")
    return Outcome("Corrected. That does not count as a move.")


async def _planned(task: Task) -> tuple[Memory, Move]:
    _require_user(task)
    if not (memory := pending(await task.means.memory.all())):
        raise StepError("I know of no planned move.", "Say “I moved to …”, or “I'm moving to … on 1 March”.")
    return memory, pending_move(memory.key or "", memory.value or "")


def _require_user(task: Task) -> None:
    if task.by_model:
        raise StepError("Only the user can change their address.")
