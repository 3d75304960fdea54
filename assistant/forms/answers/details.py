"""Which of the things known about a person a field should get. Home, work and other people stay apart."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from assistant.approval.sources import Origin, Source, together
from assistant.forms import kinds
from assistant.forms.answers.phones import country_of_phone, read_phone
from assistant.forms.recognition.common_questions import stated_in
from assistant.forms.recognition.one_field import meaning
from assistant.language.field_words import UNKNOWN, ideas
from assistant.language.values.addresses import country_of, country_of_postcode, split_address
from assistant.language.values.countries import country_name, region_forms
from assistant.language.values.house_numbers import join_street
from assistant.language.values.names import is_surname, split_name
from assistant.language.values.postal_rules import region_of_postcode
from assistant.language.values.towns import country_of_town
from assistant.text import clipped, folded, holds

if TYPE_CHECKING:
    from assistant.memory import Memory

LABELS = ("work", "home", "billing", "shipping")

_KEY_KINDS = {"full-name": "name", "address": "street-address", "unit": "address-line2", "account": "username"}
# Whose details may stand in for a label's own, in order. None is a detail with no label.
_STAND_INS: dict[str | None, tuple[str | None, ...]] = {
    None: (None, "home", "mobile", "shipping", "billing", "work"),
    "mobile": ("mobile", None, "home", "work"),
    "home": ("home", None, "mobile"),
    "work": ("work", None, "mobile"),
    "billing": ("billing", None, "home", "mobile"),
    "shipping": ("shipping", None, "home", "mobile"),
}


@dataclass(frozen=True)
class Fact:
    """A value, and where it came from."""

    key: str
    value: str
    source: Source
    memory_ids: tuple[str, ...] = ()
    kind: str | None = None
    label: str | None = None
    person: str | None = None


def kind_of_key(key: str) -> str | None:
    """The standard kind that the user's own word for a detail means. "Favourite city" means none."""
    kind = meaning(key) or ""
    kind = _KEY_KINDS.get(kind, kind)
    return kind if kind in kinds.PERSONAL and UNKNOWN not in ideas(key) else None


def remembered(memories: Iterable[Memory]) -> list[Fact]:
    return [_fact(memory) for memory in memories]


def _fact(memory: Memory) -> Fact:
    key, value = (not memory.key and stated_in(memory.text)) or (memory.key or "", memory.value or memory.text)
    return Fact(
        key=key,
        value=value,
        source=Source(Origin.MEMORY, memory.key or clipped(memory.text, 40)),
        memory_ids=(memory.id,),
        kind=memory.kind or kind_of_key(key),
        label=memory.label,
        person=folded(memory.person) if memory.person else None,
    )


def requested(given: Mapping[str, str], kinds_by_label: Mapping[str, str]) -> list[Fact]:
    """A key that is a field's label means what that field means: "Nom" beside "Prénom" is the family name."""
    facts = []
    for key, value in given.items():
        own, fields = kind_of_key(key), kinds_by_label.get(folded(key))
        whole_name = own == "name" and fields == "given-name" and " " in value.strip()
        if value.strip():
            facts.append(
                Fact(key, value.strip(), Source(Origin.REQUEST), kind=own if whole_name or not fields else fields)
            )
    return facts


def combined(value: str, facts: Sequence[Fact]) -> Fact:
    """One value made out of several facts."""
    ids = dict.fromkeys(each for fact in facts for each in fact.memory_ids)
    return Fact("", value, together(fact.source for fact in facts), tuple(ids))


class Details:
    """One person's standard details under one label, with names and addresses taken apart."""

    def __init__(
        self,
        facts: Sequence[Fact],
        given: Sequence[Fact],
        label: str | None,
        *,
        insist: bool,
        names_as_in: str | None = None,
    ) -> None:
        """With `insist`, the user asked for this label by name, so no other address, email or phone will do.

        `names_as_in` is the country by whose customs a name is read if the details show none.
        """
        order = _STAND_INS.get(label, (label, None))
        if insist and all(fact.label != label for fact in facts):
            facts = [fact for fact in facts if fact.kind not in kinds.CONTACT]
        places = [fact for fact in facts if fact.kind in kinds.ADDRESS]
        self._facts = _unpacked(_one_address(places, order))
        self._facts |= _unpacked(_preferred([f for f in facts if f.kind not in kinds.ADDRESS], order))
        told = _unpacked(given)
        if {"street-address", "address-level2"} <= told.keys():
            self._facts = {kind: fact for kind, fact in self._facts.items() if kind not in kinds.ADDRESS}
        if "name" in told:
            self._facts = {kind: fact for kind, fact in self._facts.items() if kind not in kinds.NAME}
        self._facts |= told
        self.country = self._settle_country()
        self.names_as_in = self.country or names_as_in
        if name := self.get("name"):  # What the user stated outright wins over what is cut from a longer value.
            parts = split_name(name.value, self.names_as_in)
            self._facts = {kind: replace(name, value=value) for kind, value in parts.items()} | self._facts
        if "name" not in told and told.keys() & kinds.NAME:
            self._facts.pop("name", None)
        code = self.get("postal-code")
        if code and (region := region_of_postcode(code.value, self._addressed_to())):
            self._facts.setdefault("address-level1", replace(code, value=region))

    def get(self, kind: str) -> Fact | None:
        return self._facts.get(kind)

    def values(self) -> dict[str, str]:
        return {kind: fact.value for kind, fact in self._facts.items()}

    def _settle_country(self) -> str | None:
        """The country whose customs the details follow. An address that names a state has named its country too."""
        if self.get("country"):
            return country_of(self.values())
        phone, region, code = self.get("tel"), self.get("address-level1"), self.get("postal-code")
        number = read_phone(phone.value, None) if phone else None
        country = country_of_phone(number) if number else country_of(self.values())
        if country and region and region_forms(region.value, country):
            self._facts["country"] = replace(region, value=country_name(country))
        elif code and (posted := country_of_postcode(code.value)):
            self._facts["country"] = replace(code, value=country_name(posted))
        return country or self._addressed_to()

    def _addressed_to(self) -> str | None:
        """The country of the address itself. A phone number may be from another."""
        values = self.values()
        if "country" in values or not {"address-level2", "postal-code"} <= values.keys():
            return country_of(values)
        return country_of(values) or country_of_town(values["address-level2"], values["postal-code"])


def _preferred(facts: Sequence[Fact], order: Sequence[str | None]) -> list[Fact]:
    """The facts in the order of their labels. Only emails and phones must keep to their side."""

    def rank(fact: Fact) -> int:
        return order.index(fact.label) if fact.label in order else len(order)

    usable = [fact for fact in facts if fact.label in order or (fact.kind not in kinds.CONTACT and fact.label != "old")]
    return sorted(usable, key=rank)


def _one_address(places: Sequence[Fact], order: Sequence[str | None]) -> list[Fact]:
    """The parts of a single address: a work street never gets the home's postcode."""
    streets = {fact.label for fact in places if fact.kind in {"street-address", "street-name"}}
    present = streets or {fact.label for fact in places}
    chosen = next((label for label in order if label in present), None)
    if chosen in {None, "home"} and not {None, "home"} <= streets:
        return [fact for fact in places if fact.label in {None, "home"}]
    return [fact for fact in places if fact.label == chosen]


def _unpacked(facts: Sequence[Fact]) -> dict[str, Fact]:
    """Facts by kind. What the user stated outright wins over what is cut from a longer value."""
    stated = {fact.kind: fact for fact in reversed(facts) if fact.kind}
    cut: dict[str, Fact] = {}
    if half := _half_called_name(stated):
        stated[half] = stated.pop("name")
    _join(stated, "family-name", ("family-name-prefix", "family-name", "second-family-name"))
    _join(stated, "house-number", ("house-number", "house-number-addition"))
    if line := stated.pop("street-address", None) or stated.get("street-name"):
        country = country_of({kind: fact.value for kind, fact in stated.items()})
        if (number := stated.get("house-number")) and not any(map(str.isdigit, line.value)):
            line = combined(join_street(line.value, number.value, country), [line, number])
        cut |= {kind: replace(line, value=value) for kind, value in split_address(line.value, country).items()}
    return cut | stated


def _join(stated: dict[str, Fact], whole: str, pieces: Sequence[str]) -> None:
    """Pieces that were told apart become one value, which each form cuts in its own way."""
    if whole not in stated:
        return
    kept = stated[whole]
    found = [stated.pop(kind) for kind in pieces if kind in stated]
    found = [fact for fact in found if fact is kept or not holds(kept.value, fact.value)]
    stated[whole] = combined(" ".join(fact.value for fact in found), found) if len(found) > 1 else kept


def _half_called_name(stated: Mapping[str, Fact]) -> str | None:
    """Beside "Surname: Park", "Name: Sam" is the given name, as "Nom" beside "Prénom" is the family name."""
    halves = {"given-name", "family-name"}
    if "name" not in stated or len(known := halves & stated.keys()) != 1:
        return None
    name, half = folded(stated["name"].value), folded(stated[next(iter(known))].value)
    # "First name: Bob" may stand beside "Name: Robert Hale".
    is_whole = f" {half} " in f" {name} " or ("given-name" in known and not is_surname(stated["name"].value))
    return None if is_whole else (halves - known).pop()
