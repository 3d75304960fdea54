"""The commands that open the chat."""

import difflib
import os
import sys
from typing import Annotated

import typer
from typer.core import TyperGroup

from assistant.cli.options import HeadlessOption, ModelOption, OfflineOption, PrivateOption, ProfileOption
from assistant.cli.slips import options_come_last
from assistant.errors import InputError
from assistant.paths import Profile


def chat(
    context: typer.Context,
    task: Annotated[str | None, typer.Argument(help="The first request, in quotes.", show_default=False)] = None,
    profile: ProfileOption = None,
    model: ModelOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
    private: PrivateOption = False,
) -> None:
    """Open the chat. This is the default command."""
    group = context.find_root().command
    commands = group.list_commands(context) if isinstance(group, TyperGroup) else []
    if task and task.isidentifier() and (close := difflib.get_close_matches(task, commands, n=1)):
        context.fail(options_come_last(task, close[0]))
    _require_a_terminal(profile)

    from assistant import ui

    people = [] if profile or os.environ.get("ASSISTANT_PROFILE") else _people()
    if people and not (profile := ui.pick_profile(people)):
        return
    Profile.open(profile)  # A bad name or folder is reported before the screen is taken.
    ui.chat(profile=profile, model=model, headless=headless, private=private, first_request=task)


def demo(
    profile: ProfileOption = None,
    model: ModelOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
) -> None:
    """Chat on the practice sites, as a sample person. Needs neither a model nor the internet."""
    sample = Profile.open("demo")
    if profile and profile.lower() != sample.name:
        raise InputError(
            'The demo always uses the profile "demo", to keep its sample person out of your memory.',
            "Leave out --profile.",
        )
    _require_a_terminal(sample.name)

    from assistant import ui
    from assistant.demo import practice_sites

    with practice_sites() as sites:
        os.environ["ASSISTANT_SEARCH_ENGINE"] = sites.search_engine  # Its port is known only now.
        ui.chat(
            profile=sample.name,
            model=model,
            headless=headless,
            suggestions=sites.suggestions,
            preferences=sample.starting_files / "preferences.txt",
        )


def _people() -> list[str]:
    """The profiles to pick from, or none if nobody has made one beside the default."""
    names = [profile.name for profile in Profile.all() if profile.name != "demo"]
    return [] if names == ["default"] else names


def _require_a_terminal(profile: str | None) -> None:
    """The chat reads its settings after the first frame, which they would delay, and reports faults itself."""
    if not sys.stdin.isatty():
        from assistant.settings import Settings

        Settings.load(Profile.open(profile))  # A fault here would stop `assistant run` too, so it comes first.
        raise InputError("The chat needs a terminal.", 'In a script, use: assistant run "TASK"')
