"""The review that comes before a filled copy of a PDF form is written."""

from collections.abc import Iterable, Mapping

from assistant.events import THIS_COMPUTER, Review, ReviewedValue
from assistant.guard.decisions import decide, declined
from assistant.store.permissions import Scope
from assistant.task.task import Task
from assistant.text import printable


async def approve_copy(
    task: Task, name: str, values: Iterable[ReviewedValue], missing: Iterable[str], warnings: Iterable[str]
) -> Mapping[int, str]:
    """The user's edits, by the value's position. No raises `DeclinedError`."""
    review = Review(
        site=THIS_COMPUTER,
        action=printable(f"Save a filled copy of {name}"),
        destinations=(THIS_COMPUTER,),
        values=tuple(values),
        empty_required=tuple(missing),
        notes=tuple(warnings),
    )
    decision = await decide(task, review, [Scope(f"filling in {name}")])
    if not decision:
        raise declined(task, review, decision, "No file was written.")
    return decision.edits
