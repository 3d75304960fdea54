"""Putting recalled memories into words."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from dateutil.relativedelta import relativedelta

from assistant.language.facts.house_moves import NEXT_ADDRESS
from assistant.language.facts.statements import SUBMISSION, preferred_thing
from assistant.language.keys import meaning_of
from assistant.language.values.days import readings
from assistant.memory.address_history import move_of
from assistant.memory.record import Memory
from assistant.memory.superseding import ADDRESS_PARTS, NAME_PARTS
from assistant.text import counted, folded

_WHOLES = {"name": (" ", NAME_PARTS), "address": (", ", ("street-address", *ADDRESS_PARTS))}


def in_words(memories: Sequence[Memory]) -> str:
    """A sentence for each value, and a quotation for each memory with no key."""
    facts = [f"{what[0].upper()}{what[1:]} {_verb(what)} {value}" for what, value in values_of(memories).items()]
    quotes = [one.text if one.kind == SUBMISSION else f"You told me: “{one.text}”" for one in memories if not one.key]
    return "\n".join([*(fact if fact.endswith(".") else f"{fact}." for fact in facts), *quotes])


def age_on(day: date, memory: Memory) -> int | None:
    """None unless the memory is a date of birth that gives one age, however it is read."""
    if memory.kind != "bday" or not re.search(r"\d{4}", memory.value or ""):
        return None
    ages = {relativedelta(day, born).years for born in readings(memory.value or "") if born <= day}
    return ages.pop() if len(ages) == 1 else None


def age_in_words(memory: Memory, today: date) -> str:
    age = age_on(today, memory)
    if age is None:
        return ""
    who = _owner(memory).removesuffix("'s")
    return f"{'You are' if who == 'your' else f'{who[0].upper()}{who[1:]} is'} {counted(age, 'year')} old."


def values_of(memories: Sequence[Memory]) -> dict[str, str]:
    """Each value by what it is, such as "your work email". The parts of one name or address are joined."""
    groups: defaultdict[tuple[str | None, str | None, str], list[Memory]] = defaultdict(list)
    repeated = Counter((memory.person, memory.label, memory.kind) for memory in memories)
    for memory in memories:
        if memory.key:
            whole = next((name for name, (_, kinds) in _WHOLES.items() if memory.kind in kinds), memory.id)
            if repeated[memory.person, memory.label, memory.kind] > 1:
                whole = memory.id  # Two sons' names are not the parts of one.
            groups[memory.person, memory.label, whole].append(memory)
    values: dict[str, str] = {}
    for (_, label, whole), parts in groups.items():
        first, *more = parts
        value = first.value or ""
        for part in more:
            if f" {folded(part.value or '')} " not in f" {folded(value)} ":
                value += f"{_WHOLES[whole][0]}{part.value}"
        key = " ".join(filter(None, (label, whole))) if more else _own_key(first)
        what = f"{_owner(first)} {key}"
        values[what] = f"{values[what]}; {value}" if what in values else value
    return values


def rivals_among(memories: Sequence[Memory]) -> list[Memory]:
    """Preferences that were all kept, because the later may or may not have been meant to replace the earlier."""
    by_thing: defaultdict[str, list[Memory]] = defaultdict(list)
    for memory in memories:
        if thing := preferred_thing(memory.text):
            by_thing[thing].append(memory)
    return next((rivals for rivals in by_thing.values() if len(rivals) > 1), [])


def _owner(memory: Memory) -> str:
    if not memory.person:
        return "your"
    is_relation = meaning_of(memory.person.split()[0]).person or f"my {memory.person}" in folded(memory.text)
    first, _, name = memory.person.partition(" ")
    who = f"{first} {name.title()}" if name and name.title() in memory.text else memory.person
    return f"your {who}'s" if is_relation else f"{memory.person.title()}'s"


def _own_key(memory: Memory) -> str:
    """The key as it reads after its owner."""
    key = memory.key or ""
    if memory.kind == NEXT_ADDRESS:
        move = move_of(memory)
        key = f"{move.key} from {move.day}" if move.day else f"{move.key} after the move"
    key = re.sub(r"(?i)^(?:(?:my|our|new|current) )+", "", key)
    if memory.person:
        key = re.sub(rf"(?i)^(?:.+['’]s?|{re.escape(memory.person)}) ", "", key)
    return " ".join(word if word.isupper() and len(word) <= 4 else word.lower() for word in key.split())


def _verb(what: str) -> str:
    return "are" if re.search(r"[^sui]s$", what) else "is"
