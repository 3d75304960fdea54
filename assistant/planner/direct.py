"""Running steps: one skill at a time, announced before and reported after."""

import re
from collections.abc import AsyncIterator, Awaitable, Mapping, Sequence
from typing import Any

from playwright.async_api import Error as PlaywrightError
from pydantic import TypeAdapter, ValidationError

from assistant.browser.launch import first_line
from assistant.browser.script import call
from assistant.browser.snapshot import TICK_ROLES, Control, Snapshot
from assistant.errors import AssistantError, BrowserError, NeedsInputError, StepError
from assistant.events import Blank, StepFinished, StepStarted
from assistant.planner.grammar import Step, pairs, unquoted
from assistant.planner.targets import find, lists_offering
from assistant.skills.bookmarks import note_visit
from assistant.skills.picking import NotFoundError
from assistant.skills.registry import Outcome, Parameter, Roles, all_skills
from assistant.skills.task import Deed, Task
from assistant.text import clipped, folded, listed

_MOST_CHOICES = 12
_ANY = Roles("control")


async def as_meant(task: Task, steps: Sequence[Step]) -> AsyncIterator[Step]:
    """Each step as the page lets it be read when its turn comes. Run one before asking for the next."""
    waiting = list(steps)
    while waiting:
        step = waiting.pop(0)
        if task.browser.current and step.skill == "click" and step.joint:
            # "Click Review and submit" is one step where a control has that whole name.
            rest = step.joint + waiting[0].said
            whole = step.arguments["target"] + rest
            if find(whole, await task.browser.current.snapshot(), _ANY):
                step = Step(step.said + rest, "click", {**step.arguments, "target": whole})
                del waiting[0]
        yield step


async def run_step(task: Task, step: Step) -> Outcome:
    async def run() -> Outcome:
        if step.skill == "select_option" and "field" not in step.arguments:
            return await _run_choice(task, step.arguments["option"])
        arguments = await _arguments(task, step.arguments, all_skills()[step.skill].parameters)
        return await invoke(task, step.skill, **arguments)

    return await reported(task, step.said, run())


async def _run_choice(task: Task, said: str) -> Outcome:
    """In "select Blue", the words name an option of some list, or else a control."""
    snapshot, option = await _snapshot(task), unquoted(said)
    named = any(folded(control.name) == folded(option) for control in find(said, snapshot, _ANY))
    lists = [] if named else lists_offering(option, snapshot)
    if lists:
        return await invoke(task, "select_option", field=await _one_of(task, said, lists), option=option)
    control = await locate(task, said, _ANY)
    return await (
        invoke(task, "check", box=control) if control.role in TICK_ROLES else invoke(task, "click", target=control)
    )


async def invoke(task: Task, skill: str, /, **arguments: Any) -> Outcome:
    """Every rung runs its skills through here, so that a task's deeds can be replayed."""
    address = task.browser.current.page.url if task.browser.current else ""
    outcome = await all_skills()[skill].run(task, **arguments)
    task.deeds.append(Deed(skill, arguments, address, str(outcome)))
    return outcome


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
    await note_visit(task, outcome)
    return outcome


async def _arguments(task: Task, said: Mapping[str, str], parameters: tuple[Parameter, ...]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for parameter in parameters:
        if (text := said.get(parameter.name)) is None:
            continue
        if parameter.roles and parameter.is_pairs:
            arguments[parameter.name] = [
                (await locate(task, field, parameter.roles), await _value(task, value)) for value, field in pairs(text)
            ]
        elif parameter.roles:
            arguments[parameter.name] = await locate(task, text, parameter.roles)
        elif parameter.type is str:
            arguments[parameter.name] = await _value(task, text) if "field" in said else unquoted(text)
        else:
            try:
                arguments[parameter.name] = TypeAdapter(parameter.type).validate_python(unquoted(text).lower())
            except ValidationError as error:
                raise StepError(f"“{text}” cannot be the {parameter.name}.", f"{error.errors()[0]['msg']}.") from None
    return arguments


async def _value(task: Task, text: str) -> str:
    return await _remembered(task, text) if text.lower().startswith("my ") else unquoted(text)


async def _remembered(task: Task, words: str) -> str:
    """The value that "my email" stands for."""
    values = [memory.value for memory in await task.means.memory.recall(f"What is {words}?") if memory.value]
    if not values:
        raise NeedsInputError(f"I don't know “{words}”.", "Tell me with “remember that …”, or put the text in quotes.")
    return values[0] if len(set(values)) == 1 else values[await _choice(task, f"Which is {words}?", values)]


async def _snapshot(task: Task) -> Snapshot:
    """With no page open, "check the weather" is an errand for a model, and not a checkbox that is missing."""
    try:
        tab = await task.tab()
    except StepError as error:
        raise NotFoundError(error.problem, error.remedy) from None
    return await tab.snapshot()


async def locate(task: Task, said: str, roles: Roles) -> Control:
    if task.by_model and (ref := re.fullmatch(r"\[(\d+)(?: .*)?\]", said)):
        if not roles.admit(control := task.browser.refs.control(int(ref[1]))):
            raise NotFoundError(f"{control} is not a {roles.noun}.")
        return control
    snapshot = await _snapshot(task)
    found = find(said, snapshot, roles)
    # A list that listens on behalf of its rows is named by all of them, and the words mean one.
    if roles.allowed is None and all(c.role == "clickable" and folded(c.name) != folded(said) for c in found):
        rows = await _by_text(task, said)
        found = rows if len(rows) == 1 or not found else found
    if not found:
        raise NotFoundError(f"No {roles.noun} on this page is called “{unquoted(said)}”.", _suggestion(snapshot, roles))
    return await _one_of(task, said, found)


async def _one_of(task: Task, said: str, found: list[Control]) -> Control:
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
