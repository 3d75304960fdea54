"""What a request asks to have done, with the names that controls for it usually have."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

from assistant.text import folded, holds
from assistant.word_lists import WordLists

_DEEDS = WordLists(Path(__file__).with_suffix(".toml"))
Gesture = Literal["click", "choose", "type"]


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
    pictures: tuple[str, ...] = ()
    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()
    makes: bool = False
    enters: bool = False
    sends: bool = False
    pays: bool = False
    is_personal: bool = False
    is_any: bool = False
    gesture: Gesture | None = None
    action: str = ""
    is_plain: bool = False
    in_menu: bool = False
    chooses: bool = False
    adds: bool = False
    corrects: bool = False
    keeps_unsent: bool = False
    needs_button: bool = False
    is_general: bool = False
    plays: bool = False
    ticks: bool = False
    picks_item: bool = False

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


def ends_a_deed(name: str) -> bool:
    """It is all of what a control for one is called, though people seldom use it as a verb."""
    return any(folded(name) in deed.ends for deed in _deeds())


def deed_called(name: str) -> Deed:
    return next(deed for deed in _deeds() if deed.name == name)


@cache
def _deeds() -> list[Deed]:
    def read(key: str, value: str | bool) -> object:
        is_a_list = isinstance(value, str) and key not in ("gesture", "action")
        return tuple(map(folded, str(value).split(","))) if is_a_list else value

    def entry_for(name: str) -> dict[str, str | bool]:
        entry = dict(_DEEDS.entries[name])
        return entry_for(entry.pop("like")) | {"said": ""} | entry if "like" in entry else entry

    return [
        Deed(name, **{key: read(key, value) for key, value in entry_for(name).items() if value})  # type: ignore[arg-type]
        for name in _DEEDS.entries
    ]
