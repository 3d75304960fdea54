"""One entry of a password manager, in the same terms whichever program wrote it."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.resources import files

from assistant.text import words

WORDS = tomllib.loads(files(__package__).joinpath("names.toml").read_text(encoding="utf-8"))


def _run_together(name: str) -> str:
    return "".join(words(name))


_PARTS = {_run_together(name): part for part, names in WORDS["parts"].items() for name in names.split(",")}


@dataclass(frozen=True)
class Item:
    place: str
    """Such as "Line 3"."""
    parts: Mapping[str, str] = field(repr=False)
    """By the names in names.toml, exactly as written. None is empty. `url` has one address on each line."""
    is_discarded: bool = False
    """It is archived, or in the bin."""


@dataclass(frozen=True)
class Export:
    items: list[Item]
    notes: list[str]


@lru_cache(maxsize=1000)
def part_named(name: str) -> str | None:
    return _PARTS.get(_run_together(name))


def parts_in(pairs: Iterable[tuple[str, object]]) -> dict[str, str]:
    """The texts whose names are known. Of two for one part, the first stands."""
    parts: dict[str, str] = {}
    for name, value in pairs:
        if (part := part_named(name)) and isinstance(value, str) and value.strip():
            parts.setdefault(part, value)
    return parts


def card_parts_in(pairs: Iterable[tuple[str, object]]) -> dict[str, str]:
    return parts_in((WORDS["in_a_card"].get(name.lower(), name), value) for name, value in pairs)


def name_a_secret(names: Iterable[str]) -> bool:
    """Are these the columns or keys of logins or of cards?"""
    parts = set(map(part_named, names))
    if parts & {"password", "totp"} and parts & {"url", "username"}:
        return True
    return "number" in parts and bool(parts & {"cvc", "expiry", "month"})
