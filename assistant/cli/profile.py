"""`assistant profile`: separate memories, settings and browsers, one for each person or purpose."""

import sys
from typing import Annotated

import typer

from assistant.cli.options import JsonOption, say, say_json
from assistant.errors import InputError
from assistant.paths import Profile
from assistant.upkeep import profiles

app = typer.Typer(help="Keep separate memories, settings and browsers.", no_args_is_help=True)

NameArgument = Annotated[str, typer.Argument(metavar="NAME")]


@app.command("list")
def list_all(as_json: JsonOption = False) -> None:
    """Show every profile. A star marks the one that is used without --profile."""
    usual, found = Profile.named(None), Profile.all()
    if as_json:
        say_json([{"name": one.name, "folder": one.folder, "default": one == usual} for one in found])
    elif found:
        say("\n".join(f"{'*' if one == usual else ' '} {one.name}  {one.folder}" for one in found))
    else:
        say("There are no profiles yet. The first is made when you start the assistant.", aside=True)


@app.command()
def create(name: NameArgument) -> None:
    """Make an empty profile."""
    profile = profiles.create(name)
    say(f"Created {profile.name} in {profile.folder}. Use it with --profile {profile.name}.")


@app.command()
def delete(name: NameArgument, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Erase a profile's memories, history, secrets, downloads and browser data for good."""

    def confirm(profile: Profile) -> None:
        if yes:
            return
        if not sys.stdin.isatty():
            raise InputError("There is no terminal on which to confirm.", "Add --yes.")
        typer.confirm(f"Delete {profile.name}, with its {profiles.HOLDINGS}?", abort=True, err=True)

    say(f"Deleted {profiles.erase(name, confirm).name}.")
