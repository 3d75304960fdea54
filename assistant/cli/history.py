"""`assistant history`: past tasks, past approvals and standing permissions."""

from contextlib import AbstractContextManager, closing
from dataclasses import asdict
from datetime import datetime
from typing import Annotated

import typer

from assistant.cli.options import JsonOption, ProfileOption, say, say_json
from assistant.paths import Profile
from assistant.store.database import Database
from assistant.text import clipped

app = typer.Typer()

LimitOption = Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to show.")]


@app.callback(invoke_without_command=True)
def tasks(
    context: typer.Context, limit: LimitOption = 20, profile: ProfileOption = None, as_json: JsonOption = False
) -> None:
    """Show past tasks, newest first; or approvals and standing permissions."""
    from assistant.store.history import History
    from assistant.store.running import cut_short

    if context.invoked_subcommand:
        # Options given before the subcommand count for it too.
        context.default_map = {context.invoked_subcommand: {"limit": limit, "profile": profile, "as_json": as_json}}
        return
    with _database(profile) as db:
        for news in cut_short(db):
            say(news, aside=True)
        found = History(db).tasks(limit)
    if as_json:
        say_json([asdict(task) for task in found])
        return
    for task in found:
        say(f"{_when(task.at)}  {task.status:<11}  {clipped(task.request, 100)}\n    {clipped(task.answer, 200)}")
    if not found:
        say("No task has been run yet.", aside=True)


@app.command()
def decisions(limit: LimitOption = 20, profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show what you approved and declined, newest first."""
    from assistant.store.history import History

    with _database(profile) as db:
        found = History(db).decisions(limit)
    if as_json:
        say_json([asdict(decision) for decision in found])
        return
    for decision in found:
        verdict = "approved" if decision.approved else "declined"
        say(f"{_when(decision.at)}  {verdict}  {decision.action} on {decision.site}")
        if decision.fields:
            say(f"    {', '.join(decision.fields)} to {', '.join(decision.destinations)}")
        if decision.reason:
            say(f"    Reason: {decision.reason}")
    if not found:
        say("Nothing has been reviewed yet.", aside=True)


@app.command()
def permissions(profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show the actions that you always allow."""
    from assistant.store.permissions import Permissions

    with _database(profile) as db:
        found = Permissions(db).all()
    if as_json:
        say_json([asdict(permission) for permission in found])
        return
    for permission in found:
        say(f"{permission.id}  {permission.action} on {permission.site}  (since {_when(permission.granted)})")
    if not found:
        say("There are no standing permissions.", aside=True)


@app.command()
def revoke(
    id: Annotated[str, typer.Argument(help="From `assistant history permissions`.")], profile: ProfileOption = None
) -> None:
    """Take back a standing permission."""
    from assistant.store.permissions import Permissions

    with _database(profile) as db:
        permission = Permissions(db).revoke(id)
    say(f"{permission.action} on {permission.site} will ask again.")


def _database(profile: str | None) -> AbstractContextManager[Database]:
    return closing(Database.open(Profile.open(profile).database))


def _when(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"
