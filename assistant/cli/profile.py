"""`assistant profile`: separate memories, settings and browsers, one for each person or purpose."""

from pathlib import Path
from typing import Annotated

import typer

from assistant.cli.confirming import YesOption, require_yes
from assistant.cli.listing import say_list
from assistant.cli.options import JsonOption, ProfileOption, profile_names, say, say_json
from assistant.paths import Profile
from assistant.text import counted, listed
from assistant.upkeep import profiles

app = typer.Typer(help="Keep separate memories, settings and browsers.", no_args_is_help=True)


@app.command("list")
def list_all(as_json: JsonOption = False) -> None:
    """Show every profile. A star marks the one that is used without --profile."""
    usual = Profile.named(None)
    say_list(
        Profile.all(),
        as_json,
        record=lambda one: {"name": one.name, "folder": one.folder, "default": one == usual},
        line=lambda one: f"{'*' if one == usual else ' '} {one.name}  {one.folder}",
        if_none="There are no profiles yet. The first is made when you start the assistant.",
    )


@app.command()
def create(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Make an empty profile."""
    profile = profiles.create(name)
    say(f"Created {profile.name} in {profile.folder}. Use it with --profile {profile.name}.")


@app.command()
def delete(
    name: Annotated[str, typer.Argument(metavar="NAME", autocompletion=profile_names)], yes: YesOption = False
) -> None:
    """Erase a profile's memories, history, secrets, downloads and browser data for good."""

    def confirm(profile: Profile) -> None:
        if not yes:
            require_yes(f"Delete {profile.name}, with its {profiles.HOLDINGS}?")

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
    if done.paused_jobs:
        say(f"Schedules and watches are paused, so that none runs twice. See `assistant schedule list{flag}`.")
    say("Cookies stay behind, so sites will ask you to log in again.")
    if secrets:
        say(f"Add these again, with `assistant secret add{flag}`:")
        say("\n".join(f"- {secret.name} ({secret.kind})" for secret in secrets))
