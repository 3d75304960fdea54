"""What a new fact means for the facts around it: the parts of a name or an address must go on agreeing."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches

from assistant.language.facts.house_moves import NEXT_ADDRESS
from assistant.language.facts.statements import Statement, denied_by, keyed
from assistant.language.keys import meaning_of
from assistant.language.values import streets
from assistant.language.values.names import split_name
from assistant.language.values.towns import lies_in
from assistant.memory.record import Memory
from assistant.text import folded, words

NAME_PARTS = ("given-name", "additional-name", "family-name")
ADDRESS_PARTS = ("address-line2", "address-level2", "address-level1", "postal-code", "country")
STREET, TOWN = "street-address", "address-level2"
_LOCAL = (STREET, "address-line2", "postal-code")
_LEFT_WITH: dict[str | None, tuple[str, ...]] = {
    STREET: _LOCAL,
    TOWN: (*_LOCAL, TOWN),
    "address-level1": (*_LOCAL, TOWN),
    "country": (STREET, *ADDRESS_PARTS),
}
_A_MOVE = re.compile(r"\b(?:moved|now|new|changed)\b", re.IGNORECASE)
_A_CHANGE = re.compile(
    r"\b(?:now|changed|these days|nowadays|instead|turned|became|got (?:married|divorced))\b", re.IGNORECASE
)
_MOVING_HOUSE = re.compile(r"\b(?:mov(?:e[ds]?|ing)|relocated|now|new|changed)\b|^(?:from|since) ", re.IGNORECASE)
_IN_WRITING = ("house-number", "street-name", STREET, "address-line2", "address-line3", *ADDRESS_PARTS[1:])
_ONE_SITTING = timedelta(minutes=10)


def is_repeat(new: Statement, old: Memory) -> bool:
    """Whether `new` adds nothing to the memory in its slot. "My name is Ada" does not cost Ada King her surname."""
    if new.value is None or old.value is None:
        return new.text.casefold().rstrip(".!") == old.text.casefold().rstrip(".!")
    if new.kind == "name" and " " not in new.value and " " in old.value:
        return _mentions(old.value, new.value)
    if new.kind == NEXT_ADDRESS or new.since:
        return (new.value, new.since) == (old.value, old.since)
    return new.value == old.value or (new.kind == STREET and old.value.startswith(f"{new.value},"))


def is_plain_change(new: Statement) -> bool:
    """A new car replaces the old one. A new cat does not."""
    frame = new.text.replace(new.value or "", "")
    return new.is_change or bool(_A_CHANGE.search(frame)) or (not new.person and _mentions(frame, "new"))


def contradicted(facts: Sequence[Statement], known: Sequence[Memory], *, even_by_a_move: bool = False) -> list[Memory]:
    """The known details to which these give another value. A name or a home counts with all its parts."""

    def subject(fact: Statement | Memory) -> tuple[str | None, ...]:
        whole = fact.kind
        if fact.kind in NAME_PARTS:
            whole = "name"
        elif fact.kind in (TOWN, "country"):
            whole = STREET
        return fact.person, fact.label or "home", whole

    news = [fact for fact in facts if not any(_mentions(one.value, fact.value) for one in known if one.kind)]
    subjects = {subject(fact) for fact in news if even_by_a_move or not speaks_of_moving(fact)}
    return [one for one in known if one.key and subject(one) in subjects]


def names_another(name: Statement, known: Sequence[Memory]) -> bool:
    """Is this no spelling of the name that is known, or of any part of it?"""
    parts = [part for one in known if one.kind in ("name", *NAME_PARTS) for part in words(one.value or "")]
    return bool(parts) and not any(get_close_matches(part, parts, cutoff=0.75) for part in words(name.value or ""))


def speaks_of_living(fact: Statement | Memory) -> bool:
    """ "Town: York" corrects one part of an address. "I live in York" speaks of all of it."""
    if isinstance(fact, Memory):
        return "whole" in fact.details
    return folded(fact.text).startswith(("i ", "we "))


def part_of(fact: Statement | Memory) -> str | None:
    """Which part of an address a fact is, if any."""
    if fact.kind or not fact.key:
        return fact.kind if fact.kind in _IN_WRITING else None
    return piece if (piece := streets.piece_named(fact.key)) in _IN_WRITING else None


def address_line(parts: Iterable[Memory]) -> str:
    line = ""
    for part in sorted(parts, key=lambda part: _IN_WRITING.index(part_of(part) or STREET)):
        kind, value = part_of(part), part.value or ""
        if kind == "address-line2" and re.fullmatch(r"\w{1,4}", value):
            value = f"{'Flat' if _mentions(part.key, 'flat') else 'Apt'} {value}"
        if kind in (STREET, "street-name"):
            line = value if _mentions(value, line) else f"{line} {value}".strip()
        elif not _mentions(line.partition(",")[2], value):
            line = f"{line}, {value}".removeprefix(", ")
    return line


def speaks_of_moving(fact: Statement | Memory) -> bool:
    if isinstance(fact, Memory):
        return "moved" in fact.details
    return bool(_MOVING_HOUSE.search(fact.text.replace(fact.value or "", "")))  # New Street is no news.


def has_left(new: Statement | Memory, address: Sequence[Memory], at: datetime) -> bool:
    """Is a new street another home, or the same one put right?"""
    if "corrected" in new.details:
        return False
    # Whoever tells of nearly the same move twice in a row is mending the first telling.
    retold = any(one.kind == STREET and speaks_of_moving(one) and at - one.updated < _ONE_SITTING for one in address)
    old = address_line(one for one in address if not was_part_of_move(one, at))
    return streets.is_elsewhere(old, new.value or "", said_to_move=speaks_of_moving(new) and not retold)


def was_part_of_move(part: Memory, at: datetime) -> bool:
    """Someone who gives their new postcode and then their new street means both."""
    is_recent = at - part.updated < _ONE_SITTING
    return is_recent and part.kind not in (STREET, TOWN) and speaks_of_moving(part)


def outdated(new: Statement, old: Memory | None, others: Sequence[Memory]) -> list[Memory]:
    """Those of the same person's `others` that cannot be true any longer, now that `new` has replaced `old`."""
    facts = [one for one in others if one.key]
    if denied := denied_by(new):
        return _fallen_with(denied, facts)
    denials = [(one, denied_by(Statement(one.text))) for one in others if not one.key]
    return [one for one, denied in denials if denied and _affirms(new, denied)] + _displaced(new, old, facts)


def _fallen_with(denied: Statement, facts: Sequence[Memory]) -> list[Memory]:
    """Whoever has left the town has left the street and the postcode too, though perhaps not the country."""
    false = [one for one in facts if _affirms(one, denied)]
    if not false or denied.kind not in _LEFT_WITH:
        return false
    return [one for one in _under(denied.label, facts) if one in false or one.kind in _LEFT_WITH[denied.kind]]


def _affirms(fact: Statement | Memory, denied: Statement) -> bool:
    if (fact.person, fact.label or "home") != (denied.person, denied.label or "home"):
        return False
    held = [fact.value or ""]
    if fact.kind == STREET and denied.kind in _LEFT_WITH:
        street, _, area = held[0].partition(",")
        if denied.kind != STREET:
            return _mentions(area, denied.value)  # York Road is not in York.
        held.append(street)
    return fact.kind == denied.kind and folded(denied.value or "") in map(folded, held)


def _displaced(new: Statement, old: Memory | None, others: Sequence[Memory]) -> list[Memory]:
    if (meaning := meaning_of(new.key or "", new.value)).has_several_values:
        alike = [one for one in others if meaning_of(one.key or "", one.value) == meaning]
        is_replaced = len(alike) == 1 and is_plain_change(new)
        return [one for one in alike if is_replaced or _mentions(new.value, one.value)]
    if new.is_one_of_several:
        return []
    if new.kind == "name":
        parts = split_name(new.value or "")
        return [one for one in _under(new.label, others) if one.kind in parts and not _mentions(new.value, one.value)]
    if new.kind not in (STREET, *ADDRESS_PARTS):
        return []
    address, now = [one for one in _under(new.label, others) if part_of(one)], datetime.now(UTC)
    if new.kind == STREET:
        return _left_behind(new, old, _under(new.label, others), now)
    if not _is_elsewhere(new, old, [one for one in address if one.kind == STREET]):
        return []
    said = new.text.partition(" from ")[0]  # "I moved to York from Leeds" does not keep them in Leeds.
    return [one for one in address if not _mentions(said, one.value) and not was_part_of_move(one, now)]


def _left_behind(new: Statement, old: Memory | None, others: Sequence[Memory], now: datetime) -> list[Memory]:
    """What a new street line ends: the rest of the old address, and the plan to move there."""
    line, address = new.value or "", [one for one in others if part_of(one)]
    plans = [one for one in others if one.kind == NEXT_ADDRESS and streets.likeness(one.value or "", [line])]
    known = [*address, old] if old else address
    if any(part_of(one) in (STREET, "street-name") for one in known):
        is_renumbered = "," in line and not streets.likeness(address_line(known), [line])
        is_over = has_left(new, known, now) or is_renumbered
    else:
        in_another_town = "," in line and any(one.kind == TOWN and not _mentions(line, one.value) for one in address)
        is_over = speaks_of_moving(new) or in_another_town
    if is_over:
        ended = address + [one for one in others if streets.piece_named(one.key or "") == "moved-in"]
    else:  # A part that was stated on its own would win over the line that corrects it.
        ended = [one for one in address if streets.overrules(line, part_of(one)) and not _mentions(line, one.value)]
        ended += [one for one in address if one.kind == STREET and speaks_of_moving(new)]
    return plans + [one for one in ended if not was_part_of_move(one, now) and not _still_holds(one, line)]


def _still_holds(part: Memory, line: str) -> bool:
    if part.kind == "country" and lies_in(line, part.value or ""):
        return True
    return part.kind in ADDRESS_PARTS[1:] and streets.names_place(line, part.value or "")


def corrected_names(new: Statement, others: Sequence[Memory]) -> list[tuple[Memory, Statement]]:
    """The full name as it must read after a change to one of its parts."""
    if new.kind not in NAME_PARTS or not new.value:
        return []
    corrected = []
    for full in _under(new.label, others):
        if full.kind == "name" and full.key and full.value and not _mentions(full.value, new.value):
            parts = split_name(full.value)
            if new.kind in parts:
                name = " ".join((parts | {new.kind: new.value}).values())
                corrected.append((full, keyed(full.key, name, full.text.replace(full.value, name))))
    return corrected


def _is_elsewhere(new: Statement, old: Memory | None, lines: Sequence[Memory]) -> bool:
    moved = bool(_A_MOVE.search(new.text))
    if not speaks_of_living(new) or any(_mentions(line.value, new.value) for line in lines):
        return False
    if old and folded(old.value or "") == folded(new.value or ""):
        return False
    return moved or (new.kind == TOWN and (old is not None or any("," in (one.value or "") for one in lines)))


def _under(label: str | None, memories: Sequence[Memory]) -> list[Memory]:
    return [memory for memory in memories if (memory.label or "home") == (label or "home")]


def _mentions(text: str | None, part: str | None) -> bool:
    return f" {folded(part or '')} " in f" {folded(text or '')} "
