"""Binding the addresses of a form, and its days of moving, to the homes that a person has had and will have."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field
from assistant.forms import dates, kinds
from assistant.forms.answers.details import Details, Fact, remembered
from assistant.forms.answers.values import Answer, fitted
from assistant.forms.planning.groups import About, Group
from assistant.forms.recognition.address_blocks import (
    Block,
    address_blocks,
    day_asked,
    is_change_of_address,
    time_in,
    time_of,
)
from assistant.language.values.towns import lies_in
from assistant.memory import Memory
from assistant.memory.address_history import MOVED_IN, move_of, pending
from assistant.memory.superseding import STREET, part_of
from assistant.text import folded

TIMES = PREVIOUS, CURRENT, NEW = "previous", "current", "new"


@dataclass(frozen=True)
class Addresses:
    """The homes over time of the person whose own the memories are."""

    memories: Sequence[Memory]

    @property
    def is_moving(self) -> bool:
        return pending(self.memories) is not None

    @property
    def has_moved(self) -> bool:
        return any(self._is_own(one, "old") and part_of(one) for one in self.memories)

    def at(self, time: str | None) -> Sequence[Memory]:
        """The memories as they would be if that address were the person's own today."""
        if time == PREVIOUS:
            parts = [replace(one, label=None) for one in self.memories if self._is_own(one, "old") and part_of(one)]
        elif time == NEW and (coming := pending(self.memories)):
            countries = (one for one in self.memories if self._is_own(one, "home") and one.kind == "country")
            parts = [replace(coming, kind=STREET)]
            parts += [one for one in countries if lies_in(coming.value or "", one.value or "")]
        else:
            return self.memories
        return [*(one for one in self.memories if one.person or not part_of(one)), *parts]

    def moved_in(self, time: str | None) -> tuple[date, Memory] | None:
        if time == NEW and (coming := pending(self.memories)):
            day = move_of(coming).day
            return (day, coming) if day else None
        label = "old" if time == PREVIOUS else "home"
        noted = next((one for one in self.memories if one.kind == MOVED_IN and self._is_own(one, label)), None)
        return (date.fromisoformat(noted.value or ""), noted) if noted else None

    def _is_own(self, memory: Memory, label: str) -> bool:
        return (memory.person, memory.label or "home") == (None, label)


def time_named(words: str) -> str | None:
    """The time in "my new address" or "my old address"."""
    named = re.fullmatch(r"(?:my|our|the) (\w+) (?:home )?address", folded(words))
    return named and (NEW if named[1] == "next" else time_in(named[1]))


def times_meant(fields: Sequence[Field], addresses: Addresses) -> list[tuple[Block, str | None]]:
    """Each address of a form, and which of the person's it should hold. None is whichever the request means."""
    blocks = address_blocks(fields)
    if not is_change_of_address(blocks, fields):
        return [(block, PREVIOUS if block.time == PREVIOUS else None) for block in blocks]
    has_all_three = {PREVIOUS, CURRENT} <= {block.time for block in blocks}
    # The address that such a form calls old is today's until the move, and the one it calls current is old after it.
    left = CURRENT if addresses.is_moving else PREVIOUS
    on_file = left if addresses.has_moved and not has_all_three else CURRENT
    meant = {PREVIOUS: PREVIOUS if has_all_three else left, CURRENT: on_file, NEW: NEW}
    return [(block, meant.get(block.time or "")) for block in blocks]


def address_groups(
    fields: Sequence[Field], addresses: Addresses, asked: str | None, keys: Collection[str]
) -> list[Group]:
    """`asked` is the time of the address that the request calls for, and `keys` are those of its values."""
    apart = [(block, time) for block, time in times_meant(fields, addresses) if time]
    groups, times = [], [time for _, time in apart]
    for number, (block, time) in enumerate(apart):
        labels = {one.id: _full_label(one, block) for one in block.fields}
        if earlier := [other.time for other, _ in apart[:number]].count(block.time):  # Only one such is known.
            labels = {id: f"{label} ({earlier + 1})" for id, label in labels.items()}
            groups.append(Group(block.fields, About.PASSING, labels=labels))
            continue
        # A new address is not the one that the form already calls current.
        is_unknown = time in times[:number] or (time == NEW and CURRENT in times and not addresses.is_moving)
        whole = {key: "address" for key in keys if time_named(f"my {key}") == block.time}
        memories = [] if is_unknown else addresses.at(time)
        groups.append(Group(block.fields, About.NAMED, memories, labels=labels, keys=whole))
    return [*groups, *_day_groups(fields, apart, addresses, asked)]


def _full_label(one: Field, block: Block) -> str:
    """Its "City" is called "Previous city", so that no question or answer takes it for the other."""
    if time_in(one.label):
        return one.label
    label = one.label if one.label[1:2].isupper() else one.label[0].lower() + one.label[1:]
    return f"{(block.time or '').capitalize()} {label}"


def _day_groups(
    fields: Sequence[Field], apart: Sequence[tuple[Block, str]], addresses: Addresses, asked: str | None
) -> Iterator[Group]:
    """Each of "Moved in on", "Moved out on" and "Moving date" whose day is known."""
    meant = {block.time: time for block, time in apart}
    for one in fields:
        if not (which := day_asked(one)):
            continue
        time = meant.get(time_of(one), asked or (NEW if NEW in meant else CURRENT))
        if which != "in":
            time = CURRENT if which == "out" and time == PREVIOUS else NEW
        if known := addresses.moved_in(time):
            yield Group([one], About.NAMED, recall=partial(_day, *known, addresses.at(time)))


def _day(day: date, memory: Memory, home: Sequence[Memory], one: Field) -> Answer | None:
    facts = [fact for fact in remembered(home) if fact.kind in kinds.PERSONAL]
    country = Details(facts, [], None, insist=False).country
    spellings = [f"{day:%Y-%m}"] if one.type == "month" else dates.written(day, one, country)
    return fitted(one, Fact("", "", Source(Origin.MEMORY, memory.key or ""), (memory.id,)), spellings)
