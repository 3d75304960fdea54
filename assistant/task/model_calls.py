"""Asking the model. Every call is counted, checked, and free of secrets; a remote one, of sensitive facts too."""

import asyncio
import json
import math
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_uppercase
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, create_model

from assistant.errors import ModelError, StepError
from assistant.events import Notice, Said
from assistant.memory.masking import Masker
from assistant.models.chat import BusyError, Listener, Message, Reply, tokens_in
from assistant.models.repair import InvalidReplyError, read_as, without_thoughts
from assistant.models.schemas import schema_of
from assistant.secret_patterns import MASK
from assistant.settings import Role
from assistant.task.parts import Parts
from assistant.task.task import Task
from assistant.text import counted

_Shape = TypeVar("_Shape", bound=BaseModel)
_MOST_TRIES = 2
_LEAST_ON_REPLIES = 0.05
_PAUSES = (1, 4, 15)
_LONGEST_PAUSE = 60
_PAGE_TAG = re.compile(r"</?page>\s*|</?(?:p|pa|pag|page)?$")
"""A small model may copy it from the prompt. What could still become one is held back."""
_STAND_IN = re.compile(r"\{private\d+\}")


async def think(
    task: Task, brief: str, prompt: str, shape: type[_Shape], *, role: Role = "planner", image: bytes | None = None
) -> _Shape:
    """`brief` names the file of instructions in `prompts/`."""
    if role == "vision" and task.parts.settings.of(role).model != task.parts.settings.of("navigator").model:
        try:
            return await _shaped(task, brief, prompt, shape, role, image)
        except OutOfCallsError:
            raise
        except ModelError as error:  # Many a small vision model can describe a page, but cannot act on one.
            task.emit(Notice(message=f"The vision model did not help, so I am going by the text. {error.problem}"))
            role, image = "navigator", None
    return await _shaped(task, brief, prompt, shape, role, image)


async def choose(task: Task, prompt: str, count: int, *, role: Role = "navigator") -> list[float]:
    """How likely each of the options is that `prompt` lists by `lettered`, from one token."""
    return await _odds_of(task, prompt, tuple(ascii_uppercase[:count]), "letter", role)


async def believe(task: Task, prompt: str) -> float:
    """How likely the reply is to be yes, to a prompt that asks for "Yes" or "No"."""
    yes, _ = await _odds_of(task, prompt, ("Yes", "No"), "reply", "navigator")
    return yes


async def _odds_of(task: Task, prompt: str, replies: tuple[str, ...], key: str, role: Role) -> list[float]:
    """A server that gives no `logprobs` leaves all the likelihood on the reply that the model gives."""
    got = await _ask(task, "decide", prompt, None, role, None, one_token=True)
    odds = dict.fromkeys(replies, 0.0)
    for token, logprob in (got.logprobs or {got.text: 0}).items():
        if (said := _letter_of(token, prompt)) in odds:
            odds[said] += math.exp(logprob)
    total = sum(odds.values())
    if total >= _LEAST_ON_REPLIES:
        return [likelihood / total for likelihood in odds.values()]
    # It began with a thought or a phrase, so a schema has to hold it to the point.
    one_of_them: Any = {key: (Literal[replies], ...)}
    shape = create_model("choice", **one_of_them)
    named = await think(task, "decide", f'{prompt}\nReply as {{"{key}": "…"}}.', shape, role=role)
    return [float(one == getattr(named, key)) for one in replies]


def _letter_of(token: str, prompt: str) -> str:
    """A model may begin to write out an option, such as "None of these", in place of its letter."""
    said = token.strip(' \n."*()')
    begun = re.findall(rf"^([A-Z])\. {re.escape(said)}\b", prompt, re.M) if len(said) > 1 else []
    return begun[0] if len(begun) == 1 else said


def lettered(options: Sequence[str]) -> str:
    return "\n".join(f"{letter}. {option}" for letter, option in zip(ascii_uppercase, options, strict=False))


async def speak(task: Task, brief: str, prompt: str) -> str:
    """A reply in prose, which the user sees as it is written."""
    heard = said = ""

    def hear(piece: str) -> None:
        nonlocal heard, said
        heard += piece
        if new := _PAGE_TAG.sub("", without_thoughts(heard))[len(said) :]:
            said += new
            task.emit(Said(message=new))

    got = await _ask(task, brief, prompt, None, "planner", None, hear)
    if not said:
        raise ModelError("The model's reply was empty.", "Raise the setting reply_tokens, or try another model.")
    if got.ran_out:
        hear("… (cut short by the setting reply_tokens)")
    return said.rstrip()


async def reply(
    task: Task,
    brief: str,
    prompt: str,
    schema: dict[str, Any] | None = None,
    *,
    role: Role = "planner",
    image: bytes | None = None,
) -> str:
    """The model's text, unchecked. One that reached its limit ends in an ellipsis."""
    got = await _ask(task, brief, prompt, schema, role, image)
    return without_thoughts(got.text) + "…" * got.ran_out


async def _shaped(task: Task, brief: str, prompt: str, shape: type[_Shape], role: Role, image: bytes | None) -> _Shape:
    fault, remedy = "", ""
    for _ in range(_MOST_TRIES):
        complaint = fault and f"\n\nYour last reply was refused. {fault}"
        got = await _ask(task, brief, prompt + complaint, schema_of(shape), role, image)
        if got.ran_out:
            fault, remedy = (
                "It was too long. Be much briefer.",
                "Raise the setting reply_tokens, or try a larger model.",
            )
            continue
        try:
            return read_as(shape, got.text)
        except InvalidReplyError as error:
            fault, remedy = str(error), "Try a larger one."
    raise ModelError(f"The model gave no usable reply in {_MOST_TRIES} tries.", remedy)


async def _ask(
    task: Task,
    brief: str,
    prompt: str,
    schema: dict[str, Any] | None,
    role: Role,
    image: bytes | None,
    hear: Listener | None = None,
    *,
    one_token: bool = False,
) -> Reply:
    connection = task.parts.connection
    if not (model := await connection.model(role)):
        raise ModelError("That needs a model, and the model is set to “none”.", "Start again with --model auto.")
    require_a_call_left(task)
    if model.remote and model.remote not in task.usage.remote_places:
        task.usage.remote_places.add(model.remote)
        task.emit(Notice(message=f"Using the remote model {model.name}: this task's prompts go to {model.remote}."))
    messages = [
        Message("system", connection.instructions(brief)),
        Message("user", task.parts.placeholders.scrub(prompt), (image,) if image else ()),
    ]
    task.usage.model_calls += 1
    stand_ins, sent_schema = None, schema
    if model.remote:
        stand_ins = StandIns(await current_masker(task.parts))
        messages = [replace(message, content=stand_ins.put_in(message.content)) for message in messages]
        sent_schema = stand_ins.put_in(schema)
    call = partial(model.first_token, messages) if one_token else partial(model.reply, messages, sent_schema, hear)
    got = await _patiently(task, call)
    task.usage.prompt_tokens += got.prompt_tokens or sum(tokens_in(message.content) for message in messages)
    task.usage.reply_tokens += got.reply_tokens or max(tokens_in(got.text), 1)
    return replace(got, text=stand_ins.take_out(got.text, is_json=schema is not None)) if stand_ins else got


async def _patiently(task: Task, call: Callable[[], Awaitable[Reply]]) -> Reply:
    for usual_pause in _PAUSES:
        try:
            return await call()
        except BusyError as busy:
            if (pause := usual_pause if busy.wait is None else busy.wait) > _LONGEST_PAUSE:
                raise
            task.emit(Notice(message=f"{busy.problem} Trying again in {pause:g} s."))
            await asyncio.sleep(pause)
    return await call()


class SpentError(StepError):
    """Going on would pass a limit on steps, calls or time, or could do something twice."""


class OutOfCallsError(SpentError, ModelError):
    """It ends an errand, while a skill that can do without a model goes on."""


def require_a_call_left(task: Task) -> None:
    if task.usage.model_calls >= (limit := task.parts.settings.max_model_calls):
        raise OutOfCallsError(f"It reached the limit of {counted(limit, 'model call')}.")


class StandIns:
    """One call's exchange of sensitive values. The model can still say "type {private1}", and the value is typed."""

    def __init__(self, masker: Masker) -> None:
        self._masker = masker
        self._by_value: dict[str, str] = {}

    def put_in(self, part: Any) -> Any:
        """A prompt, or a schema, whose choices may quote the page."""
        if isinstance(part, dict):
            return {name: self.put_in(inner) for name, inner in part.items()}
        if isinstance(part, list):
            return [self.put_in(inner) for inner in part]
        return self._masker.mask(part, self._stand_in) if isinstance(part, str) else part

    def take_out(self, reply: str, *, is_json: bool) -> str:
        values = {name: json.dumps(value)[1:-1] if is_json else value for value, name in self._by_value.items()}
        return _STAND_IN.sub(lambda found: values.get(found[0], MASK), reply)

    def _stand_in(self, value: str) -> str:
        return self._by_value.setdefault(value, f"{{private{len(self._by_value) + 1}}}")


async def current_masker(parts: Parts) -> Masker:
    """The masker, once it knows of all that has been remembered or entered so far."""
    await parts.masker.catch_up(parts.database)
    for entry in parts.browser.gate.entries:
        if not entry.secret:
            parts.masker.note_value(entry.label, entry.text)
    return parts.masker
