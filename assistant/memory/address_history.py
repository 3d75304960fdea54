"""Where someone has lived, read back from the addresses in the ledger and their histories.

Nothing is stored for this, so an old address is exported, undone and erased with the memory that replaced it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from assistant.language.facts.house_moves import NEXT_ADDRESS, Move
from assistant.language.keys import Meaning
from assistant.language.values import streets
from assistant.memory.record import Memory
from assistant.memory.superseding import (
    ADDRESS_PARTS,
    STREET,
    TOWN,
    address_line,
    has_left,
    part_of,
    speaks_of_living,
    speaks_of_moving,
    was_part_of_move,
)
from assistant.text import folded

MOVED_IN = "moved-in"
_FORMER = "was"


@dataclass(frozen=True)
class Version:
    """What a memory says, or once said."""

    memory: Memory
    row: int | None
    """Its place among the earlier memories. None while it is still true."""


@dataclass
class Home:
    versions: list[Version] = field(default_factory=list)
    """All that was said of it, oldest first, with the slips that were corrected."""
    until: datetime | None = None

    @property
    def parts(self) -> dict[str, Memory]:
        return {part: one.memory for one in self.versions if (part := part_of(one.memory))}

    @property
    def line(self) -> str:
        return address_line(self.parts.values())

    @property
    def lines(self) -> list[Memory]:
        """Each wording of its street, oldest first."""
        return [one.memory for one in self.versions if part_of(one.memory) in (STREET, "street-name")]

    @property
    def moved_in(self) -> date | None:
        return next((date.fromisoformat(one.since) for one in reversed(self.lines) if one.since), None)

    def as_previous(self) -> Memory:
        """The whole of it as one memory, which can be shown and forgotten like any other."""
        last = self.lines[-1]
        key = f"previous {'' if last.label in (None, 'home') else f'{last.label} '}address"
        id, text = f"{last.id}{_FORMER}{last.updated:%y%m%d%H%M%S%f}", f"{key.capitalize()}: {self.line}"
        return replace(last, id=id, text=text, key=key, value=self.line, kind=STREET, label="old")


def homes(versions: Sequence[Version], person: str | None = None, label: str | None = None) -> list[Home]:
    """One person's addresses under one label, oldest first. Those that were left have an `until`."""
    own = [one for one in versions if (one.memory.person, one.memory.label or "home") == (person, label or "home")]
    found = [Home()]
    for version in sorted((one for one in own if part_of(one.memory)), key=lambda one: one.memory.updated):
        said, home = version.memory, found[-1]
        if home.lines and _leaves(said, home):
            home.until = said.updated
            early = [one for one in home.versions if was_part_of_move(one.memory, said.updated)]
            home.versions = [one for one in home.versions if one not in early]
            found.append(Home([*(one for one in home.versions if one.row is None), *early]))
        found[-1].versions.append(version)
    last = found[-1]
    if last.lines and all(one.row is not None for one in last.versions if one.memory in last.lines):
        last.until = last.versions[-1].memory.updated  # "I no longer live there."
    elif last.lines:
        last.versions = [one for one in last.versions if one.row is None or one.memory in last.lines]
    return [home for home in found if home.lines]


def left_homes(versions: Sequence[Version]) -> list[Home]:
    """Everybody's, under every label."""
    owners = dict.fromkeys((one.memory.person, one.memory.label or "home") for one in versions)
    return [home for person, label in owners if label != "old" for home in homes(versions, person, label) if home.until]


def previous(versions: Sequence[Version], person: str | None = None, label: str | None = None) -> Home | None:
    """The home before this one: the last that was left, unless the user has named another since."""
    left = next((home for home in reversed(homes(versions, person, label)) if home.until), None)
    named = homes(versions, person, "old")[-1:] if label in (None, "home") else []
    if not (named and left and left.until):
        return left or next(iter(named), None)
    is_news = named[0].lines[-1].updated > left.until and not streets.likeness(named[0].line, [left.line])
    return named[0] if is_news else left


def pending(memories: Iterable[Memory], person: str | None = None, label: str | None = None) -> Memory | None:
    wanted = (NEXT_ADDRESS, person, label or "home")
    return next((one for one in memories if (one.kind, one.person, one.label or "home") == wanted), None)


def move_of(planned: Memory) -> Move:
    """The move that a memory of the kind `NEXT_ADDRESS` plans."""
    day = date.fromisoformat(planned.since) if planned.since else None
    return Move(planned.details.get("becomes", "address"), planned.value or "", day, is_ahead=True)


def for_forms(versions: Sequence[Version]) -> list[Memory]:
    """What is true now, with each person's previous address under the label "old", and the days that they moved in."""
    found = [
        one.memory for one in versions if one.row is None and not (one.memory.label == "old" and part_of(one.memory))
    ]
    for person in dict.fromkeys(one.memory.person for one in versions if part_of(one.memory)):
        before = previous(versions, person)
        for kind, part in before.parts.items() if before else ():
            key = part.key if part.label == "old" else "previous address"
            found.append(replace(part, id=f"{part.id}{_FORMER}", key=key, kind=kind, label="old"))
        now = next((home for home in homes(versions, person) if not home.until), None)
        for home, label in ((before, "old"), (now, None)):
            if home and (day := home.moved_in):
                noted = replace(home.lines[-1], key="moving day", value=day.isoformat(), kind=MOVED_IN, label=label)
                found.append(replace(noted, id=f"{noted.id}{MOVED_IN}"))
    return found


def recalled(question: str, asked: Meaning, versions: Sequence[Version]) -> list[Memory] | None:
    """The answer to a question about the previous address, the next one or the move. None for any other question."""
    plain, label = folded(question), next((label for label in asked.labels if label != "old"), None)
    now = [one.memory for one in versions if one.row is None]
    if re.search(r"\b(?:last|prior) address|live before|use to live", plain) or (
        asked.kind in (STREET, *ADDRESS_PARTS) and "old" in asked.labels
    ):
        home = previous(versions, asked.person, label)
        if home and home.until:
            return [home.as_previous()]
        return list(home.parts.values()) if home else []
    coming = pending(now, asked.person, label)
    if re.match(r"when did (?:i|we) move", plain):
        return [one for one in for_forms(versions) if (one.kind, one.label, one.person) == (MOVED_IN, None, None)]
    if re.search(r"^(?:when|where) .*\bmov(?:e|ing)(?: house| in| to)?$|\bnext address", plain):
        return [coming] if coming else []
    return [coming] if coming and asked.kind == STREET and " new " in plain else None


def names_a_left_home(id: str) -> bool:
    return _FORMER in id


def _leaves(said: Memory, home: Home) -> bool:
    if said.kind == STREET:
        return has_left(said, list(home.parts.values()), at=said.updated)
    is_a_place = said.kind == TOWN or (said.kind in ("address-level1", "country") and speaks_of_moving(said))
    return speaks_of_living(said) and is_a_place and f" {folded(said.value or '')} " not in f" {folded(home.line)} "
