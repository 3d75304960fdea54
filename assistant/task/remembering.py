"""Keeping what a task has taught: each change is shown, and can be undone."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from assistant.errors import InputError
from assistant.events import Notice, Remembered
from assistant.language.facts.house_moves import NEXT_ADDRESS
from assistant.language.facts.statements import Statement, understand
from assistant.memory import Change
from assistant.task.task import Task
from assistant.text import listed

Provenance = Literal["you said", "you approved", "your answer", "your correction"]
"""How the user gave something. It is stored with the memory."""


async def learn(task: Task, statements: Sequence[Statement], source: Provenance) -> list[Change]:
    is_second_hand = task.authority.caller and source == "you said"
    stored = "another agent said, and you approved" if is_second_hand else source
    changes = await task.parts.memory.learn(statements, source=stored, undoable=not task.authority.unattended)
    task.conversation.discussed.memories = [change.memory for change in changes]
    task.conversation.discussed.are_new = all(changes)
    task.conversation.discussed.have_replaced = any(change.replaced for change in changes)
    for change in filter(None, changes):
        announce(task, change)
    return changes


def confirmation(changes: Sequence[Change]) -> str:
    texts = "; ".join(change.text for change in changes)
    if any(changes):
        return f"I will remember: {texts}"
    return f"I knew that already: {texts}"


def announce(task: Task, change: Change) -> None:
    message = f"Remembered: {change.text}"
    if change.replaced:
        replaced = listed(f"“{old.text}”" for old in change.replaced)
        message += f" (replaces {replaced})"
    task.emit(Remembered(message=message, memory_id=change.memory.id))
    if change.memory.kind == NEXT_ADDRESS and not change.memory.since:
        task.emit(Notice(message="It has no day yet. Say “I'm moving on …”, or “I've moved” when you have."))


async def learn_answer(task: Task, key: str, value: str, source: Provenance = "your answer") -> None:
    with suppress(InputError):  # It looks like a secret, and is used this once only.
        await learn(task, understand(f"{key.replace(':', '')}: {value}"), source)
