"""One model call for the fields that code could not fill. The model must say which fact each value rests on."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field as Limits
from pydantic import create_model

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field
from assistant.memory import Memory
from assistant.task.model_calls import think
from assistant.task.task import Task
from assistant.text import clipped, holds

_MOST_FIELDS = 12
_MOST_FACTS = 10
_MOST_OPTIONS = 30


async def leftover_values(
    task: Task, fields: Sequence[Field], said: Sequence[tuple[str, Source]], memories: Sequence[Memory]
) -> dict[str, tuple[str, Source]]:
    """A value and its source by field label. `said` is the texts that code did not understand, with their sources."""
    fields = [f for f in fields if f.type != "checkbox" and len(f.options) <= _MOST_OPTIONS][:_MOST_FIELDS]
    # The standard details are code's to place, and the model has no need to see them.
    free = {memory.id for memory in memories if not memory.kind and not memory.person}
    if not fields or not (said or free):
        return {}
    near = await task.parts.memory.search(" ".join(field.label for field in fields), 3 * _MOST_FACTS) if free else []
    facts = list(said)
    facts += [(m.text, Source(Origin.MEMORY, clipped(m.key or m.text, 40))) for m in near if m.id in free][:_MOST_FACTS]
    if not facts:
        return {}

    lines = ["Facts:", *(f"{n}. {clipped(text, 600)}" for n, (text, _) in enumerate(facts, 1)), "", "Fields:"]
    slots: dict[str, Any] = {}
    for number, field in enumerate(fields, 1):
        options = tuple(option.label for option in field.options if option.value)
        note = ""
        if options:
            note = f"({' | '.join(options)})"
        elif said and _is_long(field):
            note = "(may be drafted)"
        lines.append(f"field{number}: {field.label} {clipped(note, 400)}".rstrip())
        value: Any = Literal[options] if options else Annotated[str, Limits(min_length=1, max_length=1200)]
        cited: Any = Literal[tuple(range(1, len(facts) + 1))]
        slots[f"field{number}"] = (create_model(f"answer{number}", fact=(cited, ...), value=(value, ...)) | None, ...)
    answers = await think(task, "leftovers", "\n".join(lines), create_model("answers", **slots))

    values = {}
    for field, (_, answer) in zip(fields, answers, strict=True):
        if not answer:
            continue
        text, source = facts[answer.fact - 1]
        if holds(text, answer.value):
            values[field.label] = answer.value, source
        elif field.options:
            values[field.label] = answer.value, Source(Origin.CHOSEN, basis=source)
        elif said and _is_long(field):
            values[field.label] = answer.value, Source(Origin.DRAFTED)
    return values


def _is_long(field: Field) -> bool:
    return field.type == "textarea"
