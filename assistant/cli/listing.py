"""How every command prints a list."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from assistant.cli.options import say, say_json

Thing = TypeVar("Thing")


def say_list(
    things: Sequence[Thing],
    as_json: bool,
    *,
    record: Callable[[Thing], object] = vars,
    line: Callable[[Thing], str],
    if_none: str,
) -> None:
    """Each thing's `record` as JSON, or else its `line`. With nothing to list, standard output has no lines."""
    if as_json:
        say_json([record(thing) for thing in things])
    elif things:
        say("\n".join(map(line, things)))
    else:
        say(if_none, aside=True)
