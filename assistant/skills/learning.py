"""Keeping what a task has taught: each change is shown, and can be undone."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from assistant.approval.sources import Origin, Source
from assistant.approval.wording import mentions
from assistant.errors import InputError, StoreError
from assistant.events import Blank, Notice, Remembered, ReviewedValue
from assistant.forms.details import kind_of_key
from assistant.memory import Change, Memory
from assistant.memory.errands import errand
from assistant.memory.moves import NEXT_ADDRESS, pending_move
from assistant.memory.statements import Statement, understand
from assistant.skills.login_walls import was_thrown_out
from assistant.skills.task import Task
from assistant.text import folded, listed

_ONCE, _ALWAYS = "Just this once", "From now on"


async def learn(task: Task, statements: Sequence[Statement], source: str) -> list[Change]:
    if task.caller and source == "you said":
        source = "another agent said, and you approved"
    changes = await task.means.memory.learn(statements, source=source)
    for change in filter(None, changes):
        announce(task, change)
    return changes


def confirmation(changes: Sequence[Change]) -> str:
    texts = "; ".join(change.memory.text for change in changes)
    return f"I will remember: {texts}" if any(changes) else f"I knew that already: {texts}"


def announce(task: Task, change: Change) -> None:
    replaced = listed(f"“{old.text}”" for old in change.replaced)
    message = f"Remembered: {change.memory.text}" + (f" (replaces {replaced})" if replaced else "")
    task.emit(Remembered(message=message, memory_id=change.memory.id))
    if change.memory.kind == NEXT_ADDRESS and not pending_move(change.memory.key or "", "").day:
        task.emit(Notice(message="It has no day yet. Say “I'm moving on …”, or “I've moved” when you have."))


async def learn_answer(task: Task, key: str, value: str, source: str = "your answer") -> None:
    with suppress(InputError):  # It looks like a secret, and is used this once only.
        await learn(task, understand(f"{key.replace(':', '')}: {value}"), source)


async def learn_from_submission(task: Task) -> None:
    """Once something approved has gone: note the errand, and ask whether the review's corrections are to last."""
    approvals, task.approvals = task.approvals, []
    if not (approvals and task.means.learns) or was_thrown_out(task):
        return
    try:
        for review, decision in approvals:
            for position, text in decision.edits.items():
                await _offer_correction(task, review.values[position], text)
    except StoreError as error:
        task.emit(Notice(message=f"Your correction is missing from memory. {error}"))
    review = task.unnoted = approvals[-1][0]
    # An upload or a "Next" is an errand only if the task sends nothing after it.
    if review.stakes != "send" or not (review.action.startswith("Upload ") or mentions(review.action, "onward")):
        await note_errand(task)


async def note_errand(task: Task) -> None:
    review, task.unnoted = task.unnoted, None
    try:
        if review and task.means.learns:
            await learn(task, [errand(review, task.own_request, datetime.now().astimezone())], "you approved")
    except StoreError as error:
        task.emit(Notice(message=f"It was sent, but is missing from memory. {error}"))


async def _offer_correction(task: Task, shown: ReviewedValue, text: str) -> None:
    source, known = task.edited.get(shown), await task.means.memory.all()
    memory = next((one for one in known if one.key and source == Source(Origin.MEMORY, one.key)), None)
    if not (memory and text.strip() and text != shown.value and (key := _key_to_correct(memory, shown))):
        return
    blank = Blank(name="Use the new value", choices=(_ONCE, _ALWAYS))
    answers = await task.ask(f"You changed {shown.field} from “{shown.value}” to “{text}”.", blank)
    if answers.get(blank.name) == _ALWAYS:
        await learn_answer(task, key, text, "your correction")


def _key_to_correct(memory: Memory, shown: ReviewedValue) -> str | None:
    """A field may hold only a part of a memory, as a surname is of a name. Then it corrects only that part."""
    kind = kind_of_key(shown.field)
    if folded(shown.value) == folded(memory.value or "") or kind == memory.kind == "tel":
        return memory.key
    if kind and kind != memory.kind:
        return " ".join(filter(None, (memory.person and f"{memory.person}'s", memory.label, shown.field)))
    return None
