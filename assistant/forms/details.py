"""Which of the things known about a person a field should get. Home, work and other people stay apart."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from assistant.forms import kinds
from assistant.forms.addresses import country_of, split_address
from assistant.forms.evidence import meaning
from assistant.forms.names import split_name
from assistant.forms.phones import country_of_phone, read_phone
from assistant.forms.vocabulary import UNKNOWN, ideas
from assistant.text import clipped, folded

if TYPE_CHECKING:
    from assistant.memory import Memory

LABELS = ("work", "home", "billing", "shipping")
REQUEST = "your request"

_KEY_KINDS = {"full-name": "name", "address": "street-address", "unit": "address-line2", "account": "username"}
# Whose details may stand in for a label's own, in order. None is a detail with no label.
_STAND_INS: dict[str | None, tuple[str | None, ...]] = {
    None: (None, "home", "shipping", "billing", "work"),
    "home": ("home", None),
    "work": ("work", None),
    "billing": ("billing", None, "home"),
    "shipping": ("shipping", None, "home"),
}
_CONTACT = kinds.ADDRESS | {"email", "tel"}


@dataclass(frozen=True)
class Fact:
    """A value, and where it came from."""

    key: str
    value: str
    source: str
    memory_ids: tuple[str, ...] = ()
    kind: str | None = None
    label: str | None = None
    person: str | None = None


def kind_of_key(key: str) -> str | None:
    """The standard kind that the user's own word for a detail means. "Favourite city" means none."""
    kind = meaning(key) or ""
    kind = _KEY_KINDS.get(kind, kind)
    return kind if kind in kinds.PERSONAL and not {UNKNOWN, "someone-else"} & set(ideas(key)) else None


def remembered(memories: Iterable[Memory]) -> list[Fact]:
    return [
        Fact(
            key=memory.key or "",
            value=memory.value or memory.text,
            source=f"memory: {memory.key or clipped(memory.text, 40)}",
            memory_ids=(memory.id,),
            kind=memory.kind or kind_of_key(memory.key or ""),
            label=memory.label,
            person=folded(memory.person) if memory.person else None,
        )
        for memory in memories
    ]


def requested(given: Mapping[str, str]) -> list[Fact]:
    return [Fact(key, value, REQUEST, kind=kind_of_key(key)) for key, value in given.items() if value.strip()]


def combined(value: str, facts: Sequence[Fact]) -> Fact:
    """One value made out of several facts."""
    keys = dict.fromkeys(fact.source.removeprefix("memory: ") for fact in facts)
    prefix = "" if facts[0].source == REQUEST else "memory: "
    ids = dict.fromkeys(each for fact in facts for each in fact.memory_ids)
    return Fact("", value, prefix + ", ".join(keys), tuple(ids))


class Details:
    """One person's standard details under one label, with names and addresses taken apart."""

    def __init__(self, facts: Sequence[Fact], given: Sequence[Fact], label: str | None, *, insist: bool) -> None:
        """With `insist`, the user asked for this label by name, so no other address, email or phone will do."""
        order = _STAND_INS.get(label, (label, None))
        if insist and not any(fact.label == label for fact in facts):
            facts = [fact for fact in facts if fact.kind not in _CONTACT]
        places = [fact for fact in facts if fact.kind in kinds.ADDRESS]
        self._facts = _unpacked(_one_address(places, order))
        for stand_in in reversed((*order, "work") if label else order):
            # An employer and a job title are filed under work, whatever the field is labelled.
            wanted = [fact for fact in facts if fact.label == stand_in and fact.kind not in kinds.ADDRESS]
            self._facts |= _unpacked([fact for fact in wanted if stand_in in order or fact.kind not in _CONTACT])
        told = _unpacked(given)
        if {"street-address", "address-level2"} <= told.keys():
            self._facts = {kind: fact for kind, fact in self._facts.items() if kind not in kinds.ADDRESS}
        if "name" in told:
            self._facts = {kind: fact for kind, fact in self._facts.items() if kind not in kinds.NAME}
        elif told.keys() & kinds.NAME:
            self._facts.pop("name", None)
        self._facts |= told
        self.country = country_of(self.values()) or self._country_of_phone()

    def get(self, kind: str) -> Fact | None:
        return self._facts.get(kind)

    def values(self) -> dict[str, str]:
        return {kind: fact.value for kind, fact in self._facts.items()}

    def _country_of_phone(self) -> str | None:
        number = read_phone(self._facts["tel"].value, None) if "tel" in self._facts else None
        return country_of_phone(number) if number else None


def _one_address(places: Sequence[Fact], order: Sequence[str | None]) -> list[Fact]:
    """The parts of a single address: a work street never gets the home's postcode."""
    streets = {fact.label for fact in places if fact.kind == "street-address"}
    present = streets or {fact.label for fact in places}
    chosen = next((label for label in order if label in present), None)
    if chosen in {None, "home"} and not {None, "home"} <= streets:
        return [fact for fact in places if fact.label in {None, "home"}]
    return [fact for fact in places if fact.label == chosen]


def _unpacked(facts: Sequence[Fact]) -> dict[str, Fact]:
    """Facts by kind. What the user stated outright wins over what is cut from a longer value."""
    stated = {fact.kind: fact for fact in reversed(facts) if fact.kind}
    cut: dict[str, Fact] = {}
    if name := stated.get("name"):
        cut |= {kind: replace(name, value=value) for kind, value in split_name(name.value).items()}
    if line := stated.pop("street-address", None):
        parts = split_address(line.value, country_of({kind: fact.value for kind, fact in stated.items()}))
        cut |= {kind: replace(line, value=value) for kind, value in parts.items()}
    return cut | stated
