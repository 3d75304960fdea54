"""Which of a field's suggestions is the value that was typed, and not one that only looks like it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from assistant.forms import kinds
from assistant.forms.answers.details import Details, remembered
from assistant.forms.planning.plan import Entry
from assistant.language.values.addresses import country_of
from assistant.language.values.countries import country_code, region_forms
from assistant.text import folded, holds, words

if TYPE_CHECKING:
    from assistant.memory import Memory

_BETWEEN_PARTS = re.compile(r"[,()|·]| [-–—] ")
_LONGEST_ABBREVIATION = 4


def rest_of_address(entry: Entry, others: Iterable[Entry], memories: Sequence[Memory]) -> dict[str, str]:
    """The parts, by kind, of the address that a value comes from. Where the user lives says nothing of another town."""
    if entry.kind not in kinds.ADDRESS:
        return {}
    if own := next((memory for memory in memories if memory.id in entry.memory_ids), None):
        alike = [memory for memory in memories if (memory.person, memory.label) == (own.person, own.label)]
        parts = dict(Details(remembered(alike), [], own.label, insist=False).values())
    else:
        parts = {other.kind: other.value for other in others if not other.memory_ids}
    return {kind: part for kind, part in parts.items() if kind in kinds.ADDRESS and kind != entry.kind}


def fitting(entry: Entry, labels: Sequence[str], address: Mapping[str, str]) -> list[int]:
    """The positions of the labels that fit best. "Salem, OR" may be Salem, but "Salem Heights" is not."""
    if same := [place for place, label in enumerate(labels) if folded(label) == folded(entry.value)]:
        return same[:1]
    scores = {
        place: sum(holds(", ".join(rest), name) for name in _names(address))
        for place, label in enumerate(labels)
        if (rest := _beside(entry, label, address)) is not None and not _is_elsewhere(entry, rest, address)
    }
    return [place for place, score in scores.items() if score == max(scores.values())]


def _beside(entry: Entry, label: str, address: Mapping[str, str]) -> list[str] | None:
    """What else a label says, if it names the value."""
    parts = [part for part in map(folded, _BETWEEN_PARTS.split(label)) if part]
    if len(parts) > 1 and len(parts[0]) <= 3 and _is_same(entry, parts[1]):  # A code may come first: "OR - Oregon".
        return parts[2:]
    for count in range(1, len(parts) + 1):  # The value may have commas of its own.
        if _is_same(entry, " ".join(parts[:count])):
            return parts[count:]
    # Where only the layout parts them, the rest of the address shows where the value ends.
    said, length = words(label), len(words(entry.value))
    rest = " ".join(said[length:])
    goes_on = any(f"{rest} ".startswith(f"{folded(name)} ") for name in _names(address))
    return [rest] if goes_on and _is_same(entry, " ".join(said[:length])) else None


def _is_same(entry: Entry, text: str) -> bool:
    """The last word of a street may be cut short, as in "12 Elm St"."""
    meant, said = words(entry.value), text.split()
    if entry.kind != "street-address" or len(meant) < 3 or meant[:-1] != said[:-1] or not meant[-1].isalpha():
        return meant == said
    short, whole = sorted((meant[-1], said[-1]), key=len)
    return short == whole or (len(short) <= _LONGEST_ABBREVIATION and bool(re.match(".*".join(short), whole)))


def _names(address: Mapping[str, str]) -> set[str]:
    return {*address.values(), *(region_forms(address.get("address-level1", ""), country_of(address)) or ())}


def _is_elsewhere(entry: Entry, rest: Sequence[str], address: Mapping[str, str]) -> bool:
    """Does the rest of a label name another town, state or country than the address has?"""
    if not rest:
        return False
    town = [address[kind] for kind in ("address-level2", "postal-code") if kind in address]
    if entry.kind in kinds.STREET and town and not any(holds(" ".join(rest), name) for name in town):
        return True
    if not (country := country_of(address)):
        return False
    region = region_forms(address.get("address-level1", ""), country)
    if regions := set(filter(None, (region_forms(part, country) for part in rest))):
        return region is not None and region not in regions
    last = rest[-1]
    return country_code(last) != country and bool(country_code(last) or region_forms(last, None))
