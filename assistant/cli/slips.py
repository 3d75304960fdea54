"""What to type instead, for the usual slips on a command line."""

import difflib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

import typer

from assistant.text import listed

_FLAGS_WITH_A_VALUE = ("--profile", "--model")
_SETTINGS = "Settings are in the profile's config.toml, and `assistant doctor` prints where that is."
_NO_COMMANDS = {"version": "Use `assistant --version`.", "config": _SETTINGS, "settings": _SETTINGS}


def misplaced_command(args: Sequence[str], commands: Collection[str]) -> str | None:
    """For `assistant --profile work memory list`, which would be read as the chat's options and its task."""
    rest = iter(args)
    for word in rest:
        if word in _FLAGS_WITH_A_VALUE:
            next(rest, None)
        elif not word.startswith("-"):
            return options_come_last(word, word) if word in commands else None
    return None


def options_come_last(word: str, command: str) -> str:
    return f"{word!r} looks like a command. Put it before the options: assistant {command} …"


def unknown_command(args: Sequence[str], commands: Mapping[str, Collection[str]]) -> str | None:
    """`commands` has each one's subcommands. None for a mistyped command, whose spelling Typer suggests."""
    word, unknown = args[0], f"No such command {args[0]!r}."
    if word in _NO_COMMANDS:
        return f"{unknown} {_NO_COMMANDS[word]}"
    if holders := [f"`assistant {name} {word}`" for name, inner in commands.items() if word in inner]:
        return f"{unknown} Did you mean {listed(holders, 'or')}?"
    if difflib.get_close_matches(word, commands, cutoff=0.7):
        return None
    return f'{unknown} A task goes in quotes, and has more than one word: assistant "go to example.com"'


@contextmanager
def advising_quotes() -> Iterator[None]:
    try:
        yield
    except typer.TyperException as error:
        if error.message.startswith("Got unexpected extra argument"):
            error.message += "\nA task, a name or a path that has spaces goes in quotes."
        raise
