"""`assistant run`: one task, without the chat."""

import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.interrupts import INTERRUPTED, run_until_interrupted
from assistant.cli.options import (
    HeadlessOption,
    JsonOption,
    ModelOption,
    OfflineOption,
    PrivateOption,
    ProfileOption,
    say,
    say_json,
)
from assistant.errors import AssistantError
from assistant.events import Finished, Result, Reviewed, Said, StepStarted
from assistant.paths import Profile, expanded


class Approval(StrEnum):
    ASK = "ask"
    NEVER = "never"
    ALWAYS = "always"


def run(
    task: Annotated[str | None, typer.Argument(help="What to do, in quotes.", show_default=False)] = None,
    url: Annotated[str | None, typer.Option(help="The page to start on.", show_default=False)] = None,
    approve: Annotated[
        Approval,
        typer.Option(help='How to answer reviews. With no terminal, "ask" is "never". "always" never pays or deletes.'),
    ] = Approval.ASK,
    no_plan: Annotated[
        bool, typer.Option("--no-plan", help="TASK is a file of direct steps, one to a line. No model is used.")
    ] = False,
    audio: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A recording of the task, in place of TASK.", show_default=False),
    ] = None,
    profile: ProfileOption = None,
    model: ModelOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
    private: PrivateOption = False,
    as_json: JsonOption = False,
) -> None:
    """Do one task without the chat. Exits with 0 only if it is done."""
    if audio and (task is not None or no_plan):
        raise typer.BadParameter("--audio takes the place of TASK, and does not go with --no-plan.")
    if task is None and not audio:
        raise typer.BadParameter("Give a TASK in quotes, or a recording of one with --audio FILE.")

    import asyncio

    from assistant.cli.terminal import Terminal
    from assistant.core import Assistant, Internals
    from assistant.planner.step_file import read_steps
    from assistant.upkeep.variables import slips_in_variables

    for slip in slips_in_variables():
        say(slip, aside=True)
    opened: list[Internals] = []

    def mask(text: str) -> str:
        return opened[0].parts.masker.mask(text) if opened else text

    terminal = Terminal(may_ask=approve != Approval.NEVER, always=approve == Approval.ALWAYS, aside=as_json, mask=mask)

    steps: list[str] = []
    left_unsent = False

    async def work() -> Result:
        nonlocal left_unsent
        ask = terminal.ask if terminal.attended else None
        result = Result(status="stopped", answer="Stopped.")
        text = await asyncio.to_thread(_heard_in, audio, profile) if audio else task or ""
        request = read_steps(expanded(text)) if no_plan else text
        async with Assistant.open(
            profile=profile,
            model="none" if no_plan else model,
            headless=headless,
            approve=terminal.approve,
            ask=ask,
            private=private,
        ) as me:
            opened.append(Internals(me))
            await opened[0].tell_of_tasks_cut_short(lambda news: say(mask(news), aside=True))
            if audio:
                say(f"Heard: {mask(me.masked(text))}", aside=True)
            async for event in me.stream(request, url=url):
                if isinstance(event, Finished):
                    result = event.result
                elif not isinstance(event, StepStarted | Reviewed | Said):
                    say(mask(event.message), aside=True)
                    steps.append(event.message)
            left_unsent = opened[0].parts.browser.has_unsent_values
        return result

    try:
        result = run_until_interrupted(work())
    except KeyboardInterrupt:
        result = (opened and opened[0].last_result) or Result(status="stopped", answer="Stopped.")
    except AssistantError as error:
        if not as_json:
            raise
        result = Result(status="failed", answer=str(error))

    if as_json:
        say_json(asdict(result))
    elif not (sys.stdout.isatty() and sys.stderr.isatty() and steps[-1:] == [result.answer]):  # Already on screen.
        say(mask(result.answer) if sys.stdout.isatty() else result.answer)
    if left_unsent and not as_json and result.status in ("done", "declined"):
        say("What was entered and not sent is gone now that the run has ended. The chat keeps a page open.", aside=True)
    raise typer.Exit({"done": 0, "stopped": INTERRUPTED}.get(result.status, 1))


def _heard_in(recording: Path, profile: str | None) -> str:
    from assistant.models.audio import read
    from assistant.models.speech import Transcriber
    from assistant.settings import Settings

    return Transcriber(Settings.load(Profile.open(profile)).voice_model).transcribe(read(expanded(recording)))
