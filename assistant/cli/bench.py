"""`assistant bench`: run a file of tasks, or the bundled ones, and report how they went."""

import math
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.interrupts import INTERRUPTED, run_until_interrupted
from assistant.cli.options import HeadlessOption, JsonOption, ModelOption, OfflineOption, ProfileOption, say, say_json
from assistant.cli.run import Approval
from assistant.paths import Profile, expanded


def bench(
    file: Annotated[
        Path | None, typer.Argument(help="WebArena-style tasks. Without it, the bundled ones.", show_default=False)
    ] = None,
    first: Annotated[int, typer.Option("--from", min=1, help="The first task to run, counting from 1.")] = 1,
    last: Annotated[int | None, typer.Option("--to", min=1, help="The last task to run.", show_default=False)] = None,
    id: Annotated[
        str | None, typer.Option("--id", help="The name of the results. Give it again to resume.", show_default=False)
    ] = None,
    wait: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="How long to wait between tasks.")] = 0,
    screenshots: Annotated[bool, typer.Option("--screenshots", help="Take one after each step.")] = False,
    judge: Annotated[
        str | None, typer.Option(metavar="MODEL", help="The model that marks fuzzy_match checks.", show_default=False)
    ] = None,
    approve: Annotated[
        Approval, typer.Option(help='How to answer reviews outside the practice sites. "always" never pays or deletes.')
    ] = Approval.NEVER,
    profile: ProfileOption = None,
    model: ModelOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
    as_json: JsonOption = False,
) -> None:
    """Score a model on tasks, each in a throwaway profile. Exits with 0 once all have been tried."""
    if not math.isfinite(wait):
        raise typer.BadParameter("--wait takes a number of seconds.")

    from assistant.bench.practice import bundled_tasks
    from assistant.bench.results import REPORT, RESULTS, folder_of
    from assistant.bench.runner import Run
    from assistant.bench.task_file import read_task_file
    from assistant.cli.terminal import Terminal
    from assistant.settings import Settings

    opened = Profile.open(profile)
    terminal = Terminal(may_ask=approve != Approval.NEVER, always=approve == Approval.ALWAYS, aside=True)
    run = Run(
        suite=read_task_file(expanded(file)) if file else bundled_tasks(),
        profile=opened,
        settings=Settings.load(opened, model=model, headless=headless),
        folder=folder_of(id),
        tell=lambda line: say(line, aside=True),
        first=first,
        last=last,
        wait=wait,
        screenshots=screenshots,
        judge=judge,
        approve=terminal.approve,
        approval=approve.value,
    )
    try:
        results = run_until_interrupted(run.carry_out())
    except KeyboardInterrupt:
        say(f"Stopped. To resume, run the same command with --id {run.folder.name}", aside=True)
        raise typer.Exit(INTERRUPTED) from None
    if as_json:
        say_json(results.model_dump(mode="json"))
    say(f"{results.summary}\nReport: {run.folder / REPORT}\nResults: {run.folder / RESULTS}", aside=as_json)
