"""What a request asks to have done, with the names that controls for it usually have."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from assistant.text import folded, holds
from assistant.word_lists import WordLists

_DEEDS = WordLists(Path(__file__).with_suffix(".toml"))


@dataclass(frozen=True)
class Deed:
    name: str
    verb: str = ""
    """As the user said it."""
    said: tuple[str, ...] = ()
    object: tuple[str, ...] = ()
    begins: tuple[str, ...] = ()
    hides: tuple[str, ...] = ()
    ends: tuple[str, ...] = ()
    makes: bool = False
    enters: bool = False
    sends: bool = False
    pays: bool = False
    is_personal: bool = False
    is_any: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return *self.begins, *self.ends


def deed_in(clause: str) -> Deed | None:
    """By the verb that the clause starts with. A longer verb wins, and so does one whose object is there."""
    said = f"{folded(clause).removeprefix('i ')} "
    fitting = [
        replace(deed, verb=verb, ends=deed.ends or (verb,))
        for deed in _deeds()
        for verb in deed.said
        if said.startswith(f"{verb} ") and (not deed.object or any(holds(said, noun) for noun in deed.object))
    ]
    return max(fitting, key=lambda deed: (bool(deed.object), len(deed.verb)), default=None)


@cache
def _deeds() -> list[Deed]:
    def read(value: str | bool) -> object:
        return tuple(map(folded, value.split(","))) if isinstance(value, str) else value

    return [
        Deed(name, **{key: read(value) for key, value in entry.items()})  # type: ignore[arg-type]
        for name, entry in _DEEDS.entries.items()
    ]
