"""Which sites were sent which address, email or phone number.

The history holds no values. A decision points at a version of a memory by its kind and the moment that it was said,
so forgetting the memory leaves the pointer with nothing to tell.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from assistant.language.facts.house_moves import NEXT_ADDRESS
from assistant.language.values import streets
from assistant.memory.address_history import Version, homes
from assistant.memory.record import Memory
from assistant.memory.superseding import STREET

_SHORTEST_NUMBER = 7


@dataclass(frozen=True)
class Detail:
    """One address, email or phone number of the user's, in all the ways that it was written."""

    kind: str
    label: str
    value: str
    wordings: tuple[Memory, ...]
    time: str
    """ "old", "current" or "next"."""

    @property
    def pointer(self) -> str:
        return _pointer(self.wordings[-1])

    @property
    def since(self) -> datetime:
        return min((one.updated for one in self.wordings if one.kind != NEXT_ADDRESS), default=self.wordings[0].updated)

    def is_among(self, pointers: Sequence[str]) -> bool:
        return any(_pointer(one) in pointers for one in self.wordings)

    def likeness(self, values: Sequence[str]) -> float:
        if self.kind == STREET:
            return streets.likeness(self.value, values)
        if self.kind == "tel":  # Forms add and drop the country's code, and cut the number into boxes.
            number = re.sub(r"\D", "", self.value)[-_SHORTEST_NUMBER - 2 :]
            return float(len(number) >= _SHORTEST_NUMBER and number in re.sub(r"\D", "", "".join(values)))
        return float(self.value.casefold() in (value.strip().casefold() for value in values))


def details_of(versions: Sequence[Version]) -> list[Detail]:
    """Oldest first within each kind and label."""
    own = [one for one in versions if one.memory.person is None]
    labels = dict.fromkeys(one.memory.label or "home" for one in own)
    found = [detail for label in sorted(labels, key=lambda label: label != "old") for detail in _addresses(own, label)]
    contacts: dict[tuple[str, str, str], list[Version]] = {}
    for one in sorted(own, key=lambda one: one.memory.updated):
        if (said := one.memory).kind in ("email", "tel") and said.kind and said.value:
            contacts.setdefault((said.kind, _side(said), re.sub(r"\W", "", said.value.casefold())), []).append(one)
    for (kind, label, _), alike in contacts.items():
        holds = any(one.row is None and one.memory.label != "old" for one in alike)
        wordings = tuple(one.memory for one in alike)
        found.append(Detail(kind, label, wordings[-1].value or "", wordings, "current" if holds else "old"))
    return found


def pointers_to(values: Sequence[str], details: Sequence[Detail]) -> list[str]:
    """The details that these values spell. Of two flats in one house, only the better fit counts."""
    scored = sorted(((one.likeness(values), n) for n, one in enumerate(details)), reverse=True)
    best: dict[tuple[str, ...], str] = {}
    for score, one in ((score, details[n]) for score, n in scored):
        if score:
            what = streets.street_of(one.value) if one.kind == STREET else [one.value]
            best.setdefault((one.kind, one.label, *what), one.pointer)
    return list(best.values())


def _addresses(own: Sequence[Version], label: str) -> Iterator[Detail]:
    planned = [one for one in own if one.memory.kind == NEXT_ADDRESS and (one.memory.label or "home") == label]
    for home in homes(own, None, label):
        # A site that was told ahead of the move has this address too.
        early = [one.memory for one in planned if streets.likeness(one.memory.value or "", [home.line])]
        time = "old" if home.until or label == "old" else "current"
        yield Detail(STREET, _side(home.lines[-1]), home.line, (*early, *home.lines), time)
    for coming in (one.memory for one in planned if one.row is None):
        retold = [one.memory for one in planned if streets.likeness(one.memory.value or "", [coming.value or ""])]
        yield Detail(STREET, label, coming.value or "", (*retold, coming), "next")


def _side(memory: Memory) -> str:
    return "home" if memory.label in (None, "old", "mobile") else memory.label or "home"


def _pointer(memory: Memory) -> str:
    return f"{memory.kind}@{memory.updated.isoformat()}"
