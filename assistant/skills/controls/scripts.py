"""Running a model's JavaScript in the page. It is off by default, and never runs anywhere else."""

import asyncio
import json
from dataclasses import dataclass

from playwright.async_api import Error as PlaywrightError

from assistant.approval.intent import Intent
from assistant.browser.failures import first_line
from assistant.errors import StepError
from assistant.guard.perform import perform
from assistant.guard.scripts import approve_script
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import clipped

_PATIENCE_S = 10


@dataclass
class _Tries:
    left: int = 4


def may_run_a_script(task: Task) -> bool:
    return task.parts.settings.page_scripts and task.state(_Tries).left > 0


@skill(risk=Risk.ACTS, cues="", who=Who.ANY_AGENT, replayable=False)
async def run_script(task: Task, code: str) -> Outcome:
    """Run the body of an async JavaScript function in the page, as a last resort. What it returns is shown."""
    if not task.parts.settings.page_scripts:
        raise StepError("Page scripts are off.", "Turn on the setting page_scripts to allow them.")
    if not task.state(_Tries).left:
        raise StepError("The script has been repaired three times, and still fails.", "Do it another way.")
    tab = await task.tab()
    await approve_script(task, tab, code)
    result = None

    async def run() -> None:
        nonlocal result
        try:
            async with asyncio.timeout(_PATIENCE_S):
                result = await tab.page.evaluate(f"async () => {{\n{code}\n}}")
        except (PlaywrightError, TimeoutError) as error:
            fault = first_line(error) if isinstance(error, PlaywrightError) else "it did not finish"
            if "context was destroyed" not in fault and not task.browser.gate.has_stopped:
                task.state(_Tries).left -= 1
                raise StepError(f"The script failed: {fault}.", "Repair it.") from None

    changes = await perform(task, tab.page.main_frame, Intent("Run the script", "choose"), run)
    returned = "" if result is None else f" It returned {clipped(json.dumps(result, default=str), 1200)}."
    return Outcome(f"The script ran.{returned}", changes)
