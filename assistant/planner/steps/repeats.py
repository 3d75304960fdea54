"""Doing steps again: a number of times, until the page shows something, or until they run out."""

from collections.abc import AsyncIterator

from assistant.errors import StepError
from assistant.language.requests.steps import Step
from assistant.language.values.days import count_of
from assistant.language.values.quotations import unquoted
from assistant.planner.steps.locating import ANY, snapshot_of
from assistant.planner.steps.targets import find
from assistant.task.task import Task
from assistant.text import holds

MOST_ROUNDS = 50


def times_of(repeat: Step) -> int | None:
    """How many rounds there are in all, where the step says so."""
    if "times" not in repeat.arguments:
        return None
    times = count_of(repeat.arguments["times"][:9]) + ("more" in repeat.arguments)
    if not 1 <= times <= MOST_ROUNDS:
        raise StepError(f"Steps can be done from 1 to {MOST_ROUNDS} times.", "Give a number in that range.")
    return times


async def rounds(task: Task, repeat: Step) -> AsyncIterator[tuple[Step, ...]]:
    """The steps of each round. Run one round before asking for the next."""
    times = times_of(repeat)
    if times:
        for _ in range(times):
            yield repeat.body
        return
    text = repeat.arguments.get("text")
    for done in range(MOST_ROUNDS + 1):
        if text and await _shows(task, unquoted(text)) != ("gone" in repeat.arguments):
            yield (Step(f"Look for {text}", "wait_for", repeat.arguments),)
            return
        if not text and done and await _has_run_out(task, repeat.body[0]):
            return
        if done < MOST_ROUNDS:
            yield repeat.body
    raise StepError(f"I stopped after {MOST_ROUNDS} rounds, and the end had not come.", "Ask again to go on.")


async def _shows(task: Task, text: str) -> bool:
    return any(holds(line.text, text) for line in (await snapshot_of(task)).lines)


async def _has_run_out(task: Task, first: Step) -> bool:
    """A loop with no stated end is over when there is nothing left to click."""
    if first.skill != "click":
        return False
    found = find(first.arguments["target"], await snapshot_of(task), ANY)
    return all("disabled" in control.states for control in found)
