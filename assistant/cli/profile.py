"""`assistant profile`: separate memories, settings and browsers, one for each person or purpose."""

import sys
from contextlib import ExitStack
from typing import Annotated

import typer

from assistant.cli.options import JsonOption, say, say_json
from assistant.errors import BrowserError, InputError, StoreError
from assistant.paths import Profile
from assistant.secrets import Secrets

app = typer.Typer(help="Keep separate memories, settings and browsers.", no_args_is_help=True)

NameArgument = Annotated[str, typer.Argument(metavar="NAME")]


@app.command("list")
def list_all(as_json: JsonOption = False) -> None:
    """Show every profile. A star marks the one that is used without --profile."""
    usual, profiles = Profile.named(None), Profile.all()
    if as_json:
        say_json([{"name": one.name, "folder": one.folder, "default": one == usual} for one in profiles])
    elif profiles:
        say("\n".join(f"{'*' if one == usual else ' '} {one.name}  {one.folder}" for one in profiles))
    else:
        say("There are no profiles yet. The first is made when you start the assistant.", aside=True)


@app.command()
def create(name: NameArgument) -> None:
    """Make an empty profile."""
    if _named(name).folder.exists():
        raise InputError(f"There is already a profile named {name!r}.", f"Use it with --profile {name}.")
    profile = Profile.open(name)
    say(f"Created {profile.name} in {profile.folder}. Use it with --profile {profile.name}.")


@app.command()
def delete(name: NameArgument, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Erase a profile's memories, history, secrets, downloads and browser data for good."""
    profile = _named(name)
    if not profile.folder.is_dir():
        raise InputError(f"There is no profile named {name!r}.", "See them with `assistant profile list`.")
    with ExitStack() as held:
        _hold_browsers(profile, held)
        if not yes:
            if not sys.stdin.isatty():
                raise InputError("There is no terminal on which to confirm.", "Add --yes.")
            question = f"Delete {profile.name}, with its memories, history, secrets, downloads and browser data?"
            typer.confirm(question, abort=True, err=True)
        _delete_secrets(profile)
    profile.delete()
    say(f"Deleted {profile.name}.")


def _named(name: str) -> Profile:
    if not name:  # An unset variable in a script must not mean the default profile.
        raise InputError("The profile's name is empty.", "See the names with `assistant profile list`.")
    return Profile.named(name)


def _hold_browsers(profile: Profile, held: ExitStack) -> None:
    """Take the lock that a browser takes on its folder."""
    from filelock import FileLock, Timeout

    for lock in profile.folder.glob("*/assistant.lock"):
        try:
            held.enter_context(FileLock(lock, timeout=0))
        except Timeout:
            raise BrowserError(f"The browser of {profile.name} is in use.", "Close that assistant first.") from None


def _delete_secrets(profile: Profile) -> None:
    try:
        Secrets(profile).delete_all()
    except StoreError as error:
        raise StoreError(
            f"{profile.name} was kept, because any secrets that it has cannot be removed. {error}",
            f"To leave the keyring as it is, delete {profile.folder} yourself.",
        ) from error
