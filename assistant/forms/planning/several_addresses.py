"""Forms that ask for more than today's address. Each address is planned as if it were the only one known."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from types import MappingProxyType
from typing import Any

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field
from assistant.forms import dates, kinds
from assistant.forms.answers.details import Details, remembered
from assistant.forms.answers.fitting import fitting_text
from assistant.forms.planning.plan import Entry, FillPlan, plan_fill
from assistant.forms.recognition.address_blocks import (
    Block,
    address_blocks,
    day_asked,
    is_change_of_address,
    time_in,
    time_of,
)
from assistant.language.facts.house_moves import pending_move
from assistant.language.values.towns import lies_in
from assistant.memory import Memory
from assistant.memory.address_history import MOVED_IN, pending
from assistant.memory.superseding import STREET, part_of
from assistant.text import folded

PREVIOUS, CURRENT, NEW = "previous", "current", "new"


@dataclass(frozen=True)
class Addresses:
    """One person's homes over time."""

    memories: Sequence[Memory]
    person: str | None = None

    @property
    def is_moving(self) -> bool:
        return pending(self.memories, self.person) is not None

    @property
    def has_moved(self) -> bool:
        return any(self._is_own(one, "old") and part_of(one) for one in self.memories)

    def at(self, time: str | None) -> Sequence[Memory]:
        """The memories as they would be if that address were the person's own today."""
        if time == PREVIOUS:
            parts = [replace(one, label=None) for one in self.memories if self._is_own(one, "old") and part_of(one)]
        elif time == NEW and (coming := pending(self.memories, self.person)):
            countries = (one for one in self.memories if self._is_own(one, "home") and one.kind == "country")
            parts = [replace(coming, kind=STREET)]
            parts += [one for one in countries if lies_in(coming.value or "", one.value or "")]
        else:
            return self.memories
        return [*(one for one in self.memories if one.person != self.person or not part_of(one)), *parts]

    def moved_in(self, time: str | None) -> tuple[date, Memory] | None:
        if time == NEW and (coming := pending(self.memories, self.person)):
            day = pending_move(coming.key or "", coming.value or "").day
            return (day, coming) if day else None
        label = "old" if time == PREVIOUS else "home"
        noted = next((one for one in self.memories if one.kind == MOVED_IN and self._is_own(one, label)), None)
        return (date.fromisoformat(noted.value or ""), noted) if noted else None

    def _is_own(self, memory: Memory, label: str) -> bool:
        return (memory.person, memory.label or "home") == (self.person, label)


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


def plan_with_moves(
    fields: Sequence[Field],
    memories: Sequence[Memory],
    *,
    given: Mapping[str, str] = MappingProxyType({}),
    label: str | None = None,
    person: str | None = None,
    **more: Any,
) -> FillPlan:
    """As `plan_fill`, where `label` may also be "new" or "previous"."""
    addresses = Addresses(memories, folded(person) if person else None)
    asked, label = (label, None) if label in (PREVIOUS, CURRENT, NEW) else (None, label)
    apart = [(block, time) for block, time in times_meant(fields, addresses) if time]
    plans, times = [], [time for _, time in apart]
    for number, (block, time) in enumerate(apart):
        # Only one earlier address is known, and a new one is not the one that the form already calls current.
        is_unknown = time in times[:number] or (time == NEW and CURRENT in times and not addresses.is_moving)
        plans.append(_plan_block(block, [] if is_unknown else addresses.at(time), given, person))
    taken = {one.id for block, _ in apart for one in block.fields}
    days = list(_days(fields, apart, addresses, asked, given))
    taken |= {entry.field.id for entry in days}
    if apart:
        given = {key: value for key, value in given.items() if not _is_for_a_block(key, apart)}
    rest = [one for one in fields if one.id not in taken]
    main = plan_fill(rest, addresses.at(asked), given=given, label=label, person=person, **more)
    if not taken:
        return main
    place = {one.id: number for number, one in enumerate(fields)}
    entries = [*(entry for plan in (main, *plans) for entry in plan.entries), *(d for d in days if not d.field.value)]
    return replace(
        main,
        entries=sorted(entries, key=lambda entry: place[entry.field.id]),
        missing=[one for plan in (main, *plans) for one in plan.missing],
        unfilled=[one for plan in (main, *plans) for one in plan.unfilled],
    )


def _plan_block(block: Block, memories: Sequence[Memory], given: Mapping[str, str], person: str | None) -> FillPlan:
    """Its "City" is called "Previous city", so that no question or answer takes it for the other."""
    named = {one.id: replace(one, label=_full_label(one, block)) for one in block.fields}
    labels = {folded(named[one.id].label): one.label for one in block.fields}
    told = {labels[folded(key)]: value for key, value in given.items() if folded(key) in labels}
    if whole := next((key for key in given if _names_whole(key, block) and folded(key) not in labels), None):
        told["address"] = given[whole]
    plan = plan_fill(block.fields, memories, given=told, person=person)
    return replace(
        plan,
        entries=[replace(entry, field=named[entry.field.id]) for entry in plan.entries],
        missing=[named[one.id] for one in plan.missing],
        unfilled=[named[one.id] for one in plan.unfilled],
    )


def _full_label(one: Field, block: Block) -> str:
    if time_in(one.label):
        return one.label
    label = one.label if one.label[1:2].isupper() else one.label[0].lower() + one.label[1:]
    return f"{(block.time or '').capitalize()} {label}"


def _names_whole(key: str, block: Block) -> bool:
    return time_named(f"my {key}") == block.time


def _is_for_a_block(key: str, apart: Sequence[tuple[Block, str]]) -> bool:
    return any(
        _names_whole(key, block) or folded(key) in {folded(_full_label(one, block)) for one in block.fields}
        for block, _ in apart
    )


def _days(
    fields: Sequence[Field],
    apart: Sequence[tuple[Block, str]],
    addresses: Addresses,
    asked: str | None,
    given: Mapping[str, str],
) -> Iterator[Entry]:
    """The known answers to "Moved in on", "Moved out on" and "Moving date"."""
    meant = {block.time: time for block, time in apart}
    for one in fields:
        if not (which := day_asked(one)) or folded(one.label) in map(folded, given):
            continue
        time = meant.get(time_of(one), asked or (NEW if NEW in meant else CURRENT))
        if which != "in":
            time = CURRENT if which == "out" and time == PREVIOUS else NEW
        if known := addresses.moved_in(time):
            day, memory = known
            own = [fact for fact in remembered(addresses.at(time)) if fact.person == addresses.person]
            country = Details([fact for fact in own if fact.kind in kinds.PERSONAL], [], None, insist=False).country
            spellings = [f"{day:%Y-%m}"] if one.type == "month" else dates.written(day, one, country)
            if text := fitting_text(one, spellings):
                yield Entry(one, kinds.OTHER, text, None, Source(Origin.MEMORY, memory.key or ""), (memory.id,))
