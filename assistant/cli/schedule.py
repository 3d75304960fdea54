"""`assistant schedule`: what runs while the user is away, and what that has left for them."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli import run as one_task
from assistant.cli.confirming import YesOption, require_yes
from assistant.cli.interrupts import run_until_interrupted
from assistant.cli.listing import say_list
from assistant.cli.options import HeadlessOption, JsonOption, ModelOption, OfflineOption, ProfileOption, say
from assistant.paths import Profile
from assistant.planner.job_lines import NO_JOBS, NOTHING_WAITS, job_line, next_run, report_line
from assistant.store.database import Database
from assistant.store.jobs import Job, Jobs
from assistant.store.reports import Report, Reports

app = typer.Typer(help="Manage schedules and watches, and what they have left waiting.", no_args_is_help=True)

Number = Annotated[int, typer.Argument(help="From `assistant schedule list`.", show_default=False)]
Item = Annotated[int, typer.Argument(help="From `assistant schedule waiting`.", show_default=False)]


@app.command("list")
def list_jobs(profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show each schedule and watch, with its next run."""

    def record(job: Job) -> dict[str, object]:
        shown = {"id": job.id, "kind": job.noun, "title": job.title, "when": job.timing.words, "zone": job.timing.zone}
        return shown | {"paused": job.is_paused, "next_run": None if job.is_paused else job.due}

    with _ledger(profile) as (database, mask):
        say_list(Jobs(database).all(), as_json, record=record, line=lambda job: mask(job_line(job)), if_none=NO_JOBS)


@app.command()
def pause(number: Number, profile: ProfileOption = None) -> None:
    """Keep a schedule or watch from running."""
    with _ledger(profile) as (database, mask):
        say(mask(f"Paused “{Jobs(database).pause(number).title}”."))


@app.command()
def resume(number: Number, profile: ProfileOption = None) -> None:
    """Let it run again, without the runs that it was paused for."""
    with _ledger(profile) as (database, mask):
        job = Jobs(database).resume(number, datetime.now(UTC))
        say(mask(f"Resumed “{job.title}”. {next_run(job)}"))


@app.command()
def delete(number: Number, yes: YesOption = False, profile: ProfileOption = None) -> None:
    """Delete a schedule or watch, with its reports and waiting items."""
    with _ledger(profile) as (database, mask):
        title = mask(Jobs(database).get(number).title)
        if not yes:
            require_yes(f"Delete “{title}”?")
        Jobs(database).delete(number)
        say(f"Deleted “{title}”.")


@app.command()
def waiting(profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show the runs that stopped because they need you."""
    with _ledger(profile) as (database, mask):
        _say_reports(Reports(database).waiting(), as_json, mask, NOTHING_WAITS)


@app.command()
def reports(profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show how the latest runs ended, oldest first."""
    with _ledger(profile) as (database, mask):
        _say_reports(Reports(database).all(), as_json, mask, "Nothing has run yet.")


@app.command("open")
def open_item(
    item: Item,
    profile: ProfileOption = None,
    model: ModelOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
) -> None:
    """Prepare a waiting item afresh, and show its review."""
    one_task.run(f"open waiting item {item}", profile=profile, model=model, headless=headless)


@app.command()
def dismiss(item: Item, profile: ProfileOption = None) -> None:
    """Drop a waiting item without doing it."""
    with _ledger(profile) as (database, mask):
        say(mask(f"Dismissed “{Reports(database).take(item).title}”. It was not done."))


@app.command()
def run(
    quiet: Annotated[bool, typer.Option("--quiet", help="Print no reports.")] = False,
    home: Annotated[Path | None, typer.Option(hidden=True)] = None,  # Task Scheduler cannot set a variable.
    profile: ProfileOption = None,
    model: ModelOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
) -> None:
    """Run whatever is due, unattended, and exit. This is what the system's scheduler calls."""
    from assistant.memory.opening import open_ledger

    tell = (lambda _: None) if quiet else say
    named = Profile.named(profile, home)
    has_work = False
    if named.database.exists():  # A profile that has been deleted is not made again.
        with closing(open_ledger(named.database)) as database:
            has_work = bool(Jobs(database).due(datetime.now(UTC))) or any(job.run for job in Jobs(database).all())
    if not has_work:
        tell("Nothing is due.")
        return

    from assistant.core import Assistant
    from assistant.jobs.runner import Runner

    async def work() -> None:
        async with Assistant.open(home, profile=profile, model=model, headless=headless) as me:
            runner = Runner(me)
            for report in await runner.run_due():
                tell(report_line(report))
            if runner.waits_for_browser:
                tell("Another assistant has the browser, so what is due stays due.")

    run_until_interrupted(work())


@app.command()
def install(yes: YesOption = False, profile: ProfileOption = None) -> None:
    """Have the system's own scheduler run what is due while no chat is open."""
    from assistant.upkeep import system_scheduler

    opened = Profile.open(profile)
    entry = system_scheduler.entry_for(opened)
    say(f"{entry.scheduler} would run this every {system_scheduler.MINUTES} minutes while you are logged in:")
    say(f"  {entry.command}")
    say("\n".join(["It takes these files:", *(f"  {path}" for path in entry.files)]))
    if not yes:
        require_yes("Install it?")
    system_scheduler.install(opened)
    say("Installed. It goes by the profile's config.toml, and not by this shell's ASSISTANT_* variables.")
    say(f"`assistant schedule uninstall{f' --profile {opened.name}' if profile else ''}` removes it.")


@app.command()
def uninstall(profile: ProfileOption = None) -> None:
    """Remove it from the system's scheduler. The schedules stay."""
    from assistant.upkeep import system_scheduler

    was_there = system_scheduler.uninstall(Profile.named(profile))
    say(
        "Removed. Schedules now run only while the chat or `assistant serve` is open."
        if was_there
        else "Not installed."
    )


def _say_reports(found: list[Report], as_json: bool, mask: Callable[[str], str], if_none: str) -> None:
    def record(report: Report) -> dict[str, object]:
        return {name: getattr(report, name) for name in ("id", "job", "at", "title", "state", "text")}

    say_list(found, as_json, record=record, line=lambda report: mask(report_line(report)), if_none=if_none)


@contextmanager
def _ledger(profile: str | None) -> Iterator[tuple[Database, Callable[[str], str]]]:
    """With a mask, since a fact may have been marked as sensitive after a job was made."""
    import asyncio

    from assistant.memory.masking import Masker
    from assistant.memory.opening import open_ledger

    with closing(open_ledger(Profile.open(profile).database)) as database:
        masker = Masker()
        asyncio.run(masker.catch_up(database))
        yield database, masker.mask
