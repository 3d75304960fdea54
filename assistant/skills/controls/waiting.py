"""The skills that wait for the page."""

import asyncio
import time

from assistant.errors import StepError
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import clipped, folded, holds

_LONGEST_WAIT_S = 600
_LEAST_PAUSE_S = 0.1


# Not offered to a model, which would idle where `wait_for` makes it say what it expects.
@skill(risk=Risk.MOVES, cues="", who=Who.ANY_AGENT)
async def wait(task: Task, seconds: int = 0, minutes: int = 0) -> Outcome:
    """Let some time pass."""
    if not 0 < (span := seconds + 60 * minutes) <= _LONGEST_WAIT_S:
        raise StepError(f"A wait lasts from 1 to {_LONGEST_WAIT_S} seconds.", "Give a time in that range.")
    await asyncio.sleep(span)
    return Outcome(f"Waited {span} s.")


@skill(risk=Risk.MOVES, cues="wait until", who=Who.ANY_AGENT)
async def wait_for(task: Task, text: str, gone: bool = False, seconds: int = 30) -> Outcome:
    """Wait until some words appear on the page, or are gone."""
    if not folded(text) or not 0 < seconds <= _LONGEST_WAIT_S:
        raise StepError("That cannot be waited for.", f"Give some words, and from 1 to {_LONGEST_WAIT_S} seconds.")
    deadline = time.monotonic() + seconds
    while True:
        began = time.monotonic()
        lines = (await (await task.tab()).snapshot()).lines
        found = next((line.text for line in lines if holds(line.text, text)), None)
        if (found is None) == gone:
            return Outcome(
                f"The page shows “{clipped(found, 200)}”." if found else f"The page no longer shows “{text}”."
            )
        if began > deadline:
            outcome = "was still there" if gone else "had not appeared"
            raise StepError(f"“{text}” {outcome} after {seconds} s.", "Check the words, or wait longer.")
        # Reading a large page must leave it the time to do its own work.
        await asyncio.sleep(max(_LEAST_PAUSE_S, time.monotonic() - began))
