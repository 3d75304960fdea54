"""`assistant history`: past tasks, past approvals and standing permissions."""

from contextlib import AbstractContextManager, closing
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.listing import say_list
from assistant.cli.options import JsonOption, ProfileOption, say
from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.store.database import Database
from assistant.text import clipped, to_the_minute

if TYPE_CHECKING:
    from assistant.store.history import PastDecision, PastTask
    from assistant.store.permissions import Permission

app = typer.Typer()

LimitOption = Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to show.")]


@app.callback(invoke_without_command=True)
def tasks(
    context: typer.Context, limit: LimitOption = 20, profile: ProfileOption = None, as_json: JsonOption = False
) -> None:
    """Show past tasks, newest first; or approvals and standing permissions."""
    from assistant.store.history import History
    from assistant.store.running import cut_short, file_away

    if context.invoked_subcommand:
        # Options given before the subcommand count for it too.
        context.default_map = {context.invoked_subcommand: {"limit": limit, "profile": profile, "as_json": as_json}}
        return
    with _database(profile) as db:
        for task in cut_short(db):
            say(str(task), aside=True)
            file_away(db, task)
        found = History(db).tasks(limit)
    say_list(found, as_json, line=_task_lines, if_none="No task has been run yet.")


@app.command()
def decisions(limit: LimitOption = 20, profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show what you approved and declined, newest first."""
    from assistant.store.history import History

    with _database(profile) as db:
        found = History(db).decisions(limit)
    say_list(found, as_json, line=_decision_lines, if_none="Nothing has been reviewed yet.")


@app.command()
def permissions(profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show the actions that you always allow."""
    from assistant.store.permissions import Permissions

    with _database(profile) as db:
        found = Permissions(db).all()
    say_list(
        found,
        as_json,
        line=_permission_lines,
        if_none="There are no standing permissions.",
    )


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
    return closing(open_ledger(Profile.open(profile).database))


def _task_lines(task: "PastTask") -> str:
    request, answer = clipped(task.request, 100), clipped(task.answer, 200)
    return f"{to_the_minute(task.at)}  {task.status:<11}  {request}\n    {answer}"


def _permission_lines(permission: "Permission") -> str:
    head = f"{permission.id}  {permission.action} on {permission.site}  (since {to_the_minute(permission.granted)})"
    return "\n    ".join([head, *permission.covering])


def _decision_lines(decision: "PastDecision") -> str:
    verdict = "approved" if decision.approved else "declined"
    lines = [f"{to_the_minute(decision.at)}  {verdict}  {decision.action} on {decision.site}"]
    if decision.fields:
        lines.append(f"{', '.join(decision.fields)} to {', '.join(decision.destinations)}")
    if decision.reason:
        lines.append(f"Reason: {decision.reason}")
    return "\n    ".join(lines)
