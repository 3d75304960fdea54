"""Asking the model. Every call is counted, free of secrets, and checked against the shape that was asked for."""

from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from assistant.errors import ModelError
from assistant.models.chat import Message
from assistant.models.schemas import schema_of
from assistant.skills.task import Task
from assistant.text import clipped

Role = Literal["planner", "navigator", "vision"]
_Reply = TypeVar("_Reply", bound=BaseModel)
_PROMPTS = Path(__file__).parent.parent / "prompts"
_MOST_TRIES = 2


async def think(
    task: Task, brief: str, prompt: str, shape: type[_Reply], *, role: Role = "planner", image: bytes | None = None
) -> _Reply:
    """`brief` names the file of instructions in `prompts/`."""
    complaint = ""
    for _ in range(_MOST_TRIES):
        try:
            text = await reply(task, brief, prompt + complaint, schema_of(shape), role=role, image=image)
            return shape.model_validate_json(text)
        except ValidationError as error:
            complaint = f"\n\nYour last reply was refused: {clipped(error.errors()[0]['msg'], 160)}."
    raise ModelError(f"The model gave no usable reply in {_MOST_TRIES} tries.", "Try a larger one.")


async def speak(task: Task, brief: str, prompt: str) -> str:
    """A reply in prose, for the user."""
    return await reply(task, brief, prompt)


async def reply(
    task: Task,
    brief: str,
    prompt: str,
    schema: dict[str, Any] | None = None,
    *,
    role: Role = "planner",
    image: bytes | None = None,
) -> str:
    model = await task.means.connection.model()
    if not model:
        raise ModelError("That needs a model, and the model is set to “none”.", "Start again with --model auto.")
    task.model_calls += 1
    instructions = (_PROMPTS / f"{brief}.txt").read_text(encoding="utf-8").strip()
    asked = Message("user", task.means.placeholders.scrub(prompt), (image,) if image else ())
    return await model.reply([Message("system", instructions), asked], schema)
