"""Finding the one tab, bookmark or table that some words mean."""

from collections.abc import Sequence

from assistant.errors import NeedsInputError, StepError
from assistant.text import ORDINALS, clipped, folded, words

_MOST_LISTED = 12


class NotFoundError(StepError):
    """The words of a step match nothing. Nothing was done, and a model may do better."""


def pick(said: str, choices: Sequence[tuple[str, str]], noun: str) -> int:
    """The position of the choice that `said` means: by number, by name, or by words of its name and details."""
    wanted = folded(said)
    places = {"last": len(choices)} | {word: number for number, word in enumerate(ORDINALS, start=1)}
    number = int(wanted) if wanted.isdecimal() and len(wanted) < 9 else places.get(wanted, 0)
    if 1 <= number <= len(choices):
        return number - 1
    named = [index for index, (name, _) in enumerate(choices) if folded(name) == wanted]
    described = [index for index, choice in enumerate(choices) if set(words(said)) <= set(words(" ".join(choice)))]
    # A number out of range is a slip, and must not find an address that happens to hold it.
    found = named
    if wanted and not named and not number:
        found = described
    if len(found) == 1:
        return found[0]
    offered = found or range(len(choices))
    names = "; ".join(f"{index + 1}. {clipped(choices[index][0], 50)}" for index in offered[:_MOST_LISTED])
    if found:
        raise NeedsInputError(f"{len(found)} {noun}s fit “{said}”: {names}.", "Say which by its number.")
    raise NotFoundError(f"No {noun} fits “{said}”.", f"Choose from: {names}." if names else "There are none.")
