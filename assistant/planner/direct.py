"""Running steps: one skill at a time, announced before and reported after."""

from collections.abc import Awaitable, Mapping
from typing import Any

from playwright.async_api import Error as PlaywrightError
from pydantic import TypeAdapter, ValidationError

from assistant.browser.launch import first_line
from assistant.browser.script import call
from assistant.browser.snapshot import Control, Snapshot
from assistant.errors import AssistantError, BrowserError, NeedsInputError, StepError
from assistant.events import Blank, StepFinished, StepStarted
from assistant.planner.grammar import Step, unquoted
from assistant.planner.targets import find
from assistant.skills.registry import Outcome, Parameter, Roles, all_skills
from assistant.skills.task import Task
from assistant.text import clipped, listed

_MOST_CHOICES = 12


class NotFoundError(StepError):
    """The words of a step match nothing on the page. Nothing was done, and a model may do better."""


async def run_step(task: Task, step: Step) -> Outcome:
    async def run() -> Outcome:
        skill = all_skills()[step.skill]
        arguments = await _arguments(task, step.arguments, skill.parameters)
        return await skill.run(task, **arguments)

    return await reported(task, step.said, run())


async def reported(task: Task, title: str, work: Awaitable[Outcome]) -> Outcome:
    task.emit(StepStarted(message=title))
    if task.browser.current:
        task.browser.current.forget_snapshot()
    try:
        try:
            outcome = await work
        except PlaywrightError as error:
            if not task.browser.current:
                raise BrowserError("The browser was closed during the task.", "Ask again to reopen it.") from error
            raise StepError(f"The browser could not do that: {first_line(error)}.", "Try again.") from error
    except AssistantError as error:
        task.emit(StepFinished(message=str(error), ok=False))
        raise
    task.emit(StepFinished(message=str(outcome), ok=True))
    return outcome


async def _arguments(task: Task, said: Mapping[str, str], parameters: tuple[Parameter, ...]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for parameter in parameters:
        if (text := said.get(parameter.name)) is None:
            continue
        if parameter.roles:
            arguments[parameter.name] = await locate(task, text, parameter.roles)
        elif parameter.type is str:
            refers_to_memory = text.lower().startswith("my ") and "field" in said
            arguments[parameter.name] = await _remembered(task, text) if refers_to_memory else unquoted(text)
        else:
            try:
                arguments[parameter.name] = TypeAdapter(parameter.type).validate_python(unquoted(text).lower())
            except ValidationError as error:
                raise StepError(f"“{text}” cannot be the {parameter.name}.", f"{error.errors()[0]['msg']}.") from None
    return arguments


async def _remembered(task: Task, words: str) -> str:
    """The value that "my email" stands for."""
    values = [memory.value for memory in await task.means.memory.recall(f"What is {words}?") if memory.value]
    if not values:
        raise NeedsInputError(f"I don't know “{words}”.", "Tell me with “remember that …”, or put the text in quotes.")
    return values[0] if len(set(values)) == 1 else values[await _choice(task, f"Which is {words}?", values)]


async def locate(task: Task, said: str, roles: Roles) -> Control:
    snapshot = await (await task.tab()).snapshot()
    found = find(said, snapshot, roles) or (await _by_text(task, said) if roles.allowed is None else [])
    if not found:
        raise NotFoundError(f"No {roles.noun} on this page is called “{unquoted(said)}”.", _suggestion(snapshot, roles))
    if len(found) == 1:
        return found[0]
    if task.by_model:
        raise NotFoundError(f"{len(found)} controls fit “{unquoted(said)}”.")
    names = [f"{control.role} {control} {clipped(control.context, 60)}".strip() for control in found[:_MOST_CHOICES]]
    return found[await _choice(task, f"{len(found)} controls fit “{unquoted(said)}”. Which one?", names)]


async def _by_text(task: Task, said: str) -> list[Control]:
    """Plain text can be a target too, where a listener further up handles its clicks."""
    frame, text = (await task.tab()).page.main_frame, unquoted(said)
    return [Control(frame, element_id, "text", text) for element_id in await call(frame, "withText", text)]


async def _choice(task: Task, question: str, names: list[str]) -> int:
    choices = tuple(f"{number}. {name}" for number, name in enumerate(names, start=1))
    answer = (await task.ask(question, Blank(name="Choice", choices=choices))).get("Choice", "")
    if answer not in choices:
        raise NeedsInputError(f"{question} {'; '.join(choices)}.", "Say “the first …”, or name what it is next to.")
    return choices.index(answer)


def _suggestion(snapshot: Snapshot, roles: Roles) -> str:
    names = dict.fromkeys(str(c) for c in snapshot.usable_controls if c.name and c.on_screen and roles.admit(c))
    return f"On screen: {clipped(listed(list(names)[:8]), 300)}." if names else "Check that the right page is open."
