"""`assistant routine`: the tasks that were saved to be done again."""

from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli import run as one_task
from assistant.cli.confirming import YesOption, require_yes
from assistant.cli.listing import say_list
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
from assistant.paths import Profile
from assistant.text import clipped

if TYPE_CHECKING:
    from assistant.planner.routines.folder import RoutineFolder

app = typer.Typer(help="List, show, run, delete and export routines.", no_args_is_help=True)


def _names(context: typer.Context) -> list[str]:
    """For the shell's Tab, which must neither make a profile nor print an error."""
    from assistant.planner.routines.folder import RoutineFolder

    try:
        return RoutineFolder(Profile.named(context.params.get("profile")).routines).names()
    except AssistantError:
        return []


Name = Annotated[str, typer.Argument(help="From `assistant routine list`.", autocompletion=_names, show_default=False)]


@app.command("list")
def list_routines(profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show each routine's name and request."""
    rows = [
        {"name": name, "error": str(found)}
        if isinstance(found, AssistantError)
        else {"name": name, "request": found.request}
        for name, found in _folder(profile).all()
    ]
    say_list(
        rows,
        as_json,
        record=dict,
        line=lambda row: f"{row['name']}  {row.get('error') or clipped(row['request'], 100)}",
        if_none="There are no routines. After a task, say “save that as NAME”.",
    )


@app.command()
def show(name: Name, profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Print a routine, and say where its file is."""
    folder = _folder(profile)
    routine = folder.read(name)
    if as_json:
        say_json(routine.model_dump(exclude_defaults=True))
    else:
        say(str(folder.path(name)), aside=True)
        say(folder.text(name).rstrip())


@app.command()
def run(
    name: Name,
    values: Annotated[list[str] | None, typer.Argument(help="Parameters, as name=value.", show_default=False)] = None,
    each: Annotated[
        str | None, typer.Option(metavar="FILE", help="Run it for each row of this CSV file.", show_default=False)
    ] = None,
    url: Annotated[str | None, typer.Option(help="The page to start on.", show_default=False)] = None,
    approve: Annotated[one_task.Approval, typer.Option(help="As for `assistant run`.")] = one_task.Approval.ASK,
    profile: ProfileOption = None,
    model: ModelOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
    private: PrivateOption = False,
    as_json: JsonOption = False,
) -> None:
    """Run a routine. Exits with 0 only if it is done."""
    pairs = [value.partition("=") for value in values or ()]
    if not all(equals for _, equals, _ in pairs):
        raise typer.BadParameter("Write each parameter as name=value.")
    given = ", ".join(f"{key}: “{value}”" for key, _, value in pairs)
    rows = f" for each row of “{each}”" if each else ""
    request = f"run routine {'-'.join(name.split())}{rows}{f' with {given}' if given else ''}"
    one_task.run(
        request,
        url=url,
        approve=approve,
        profile=profile,
        model=model,
        headless=headless,
        private=private,
        as_json=as_json,
    )


@app.command()
def delete(name: Name, yes: YesOption = False, profile: ProfileOption = None) -> None:
    """Delete a routine's file."""
    folder = _folder(profile)
    path = folder.path(name)
    if not yes:
        require_yes(f"Delete {path.name}?")
    folder.delete(name)
    say(f"Deleted {path.name}.")


@app.command()
def export(name: Name, profile: ProfileOption = None) -> None:
    """Print a routine as a Playwright script, which sends without asking."""
    from assistant.planner.routines.export import as_script

    typer.echo(as_script(_folder(profile).read(name)).encode(), nl=False)


def _folder(profile: str | None) -> "RoutineFolder":
    from assistant.planner.routines.folder import RoutineFolder

    return RoutineFolder(Profile.open(profile).routines)
