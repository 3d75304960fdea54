"""Saying in a review where each value came from."""

from dataclasses import replace

from assistant.approval.sources import Origin, Source
from assistant.events import ReviewedValue, Writer
from assistant.task.task import Task

_WRITERS: dict[Source, Writer] = {
    Source(Origin.PREFILLED): "page",
    Source(Origin.POSTED): "page",
    Source(Origin.CALLER): "caller",
}


def reviewed(field: str, value: str, source: Source, *, secret: bool = False, editable: bool = False) -> ReviewedValue:
    writer = _WRITERS.get(source, "assistant")
    return ReviewedValue(
        field=field, value=value, source=str(source), secret=secret, editable=editable, written_by=writer
    )


def credit(task: Task, source: Source, value: str) -> Source:
    """What came with another agent's request is never shown as the user's."""
    if not task.authority.caller:
        return source
    return source.with_each_part(lambda part: _second_hand(task, part, value))


def _second_hand(task: Task, source: Source, value: str) -> Source:
    if source.basis:
        return replace(source, basis=_second_hand(task, source.basis, value))
    if source.origin is Origin.REQUEST:
        return Source(Origin.ANSWER if task.user_said(value) else Origin.CALLER)
    if source.origin is Origin.DRAFTED and not task.usage.model_calls:
        return Source(Origin.CALLER)
    return source
