"""`assistant profile`: separate memories, settings and browsers, one for each person or purpose."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.options import JsonOption, ProfileOption, say, say_json
from assistant.errors import InputError
from assistant.paths import Profile
from assistant.text import counted, listed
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


@app.command()
def backup(
    file: Annotated[Path | None, typer.Argument(help="A new file, or a folder.", show_default="this folder")] = None,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Put a whole profile into one file, without its secrets and cookies."""
    from assistant.upkeep.backup import back_up

    target, manifest = back_up(Profile.named(profile), file)
    if as_json:
        say_json({"file": target, **manifest.model_dump(mode="json", include={"profile", "files", "left_out"})})
        return
    say(f"Backed up {manifest.profile} to {target} ({counted(len(manifest.files), 'file')}).")
    if manifest.left_out:
        say(f"Left out, as links or oddly named: {listed(manifest.left_out)}.")
    say("It has no secrets or cookies, but is not encrypted: whoever has it can read your memories and documents.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file from `assistant profile backup`.")],
    profile: Annotated[str | None, typer.Option(help="The name to give it.", show_default="the one it had")] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a profile from a backup. An existing profile is never replaced."""
    from assistant.upkeep.restore import restore as restore_from

    done = restore_from(file, profile)
    name, secrets, settings = done.profile.name, done.manifest.secrets, done.settings_left_out
    if as_json:
        to_add = [secret.model_dump() for secret in secrets]
        say_json(
            {"profile": name, "folder": done.profile.folder, "secrets_to_add": to_add, "settings_left_out": settings}
        )
        return
    flag = "" if done.profile == Profile.named(None) else f" --profile {name}"
    say(f"Restored {name} as it was on {done.manifest.made.astimezone():%Y-%m-%d}. Start it with `assistant{flag}`.")
    if settings:
        say(f"These settings belong to the other machine, and are now comments in config.toml: {listed(settings)}.")
    say("Cookies stay behind, so sites will ask you to log in again.")
    if secrets:
        say(f"Add these again, with `assistant secret add{flag}`:")
        say("\n".join(f"- {secret.name} ({secret.kind})" for secret in secrets))
