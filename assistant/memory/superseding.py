"""What a new fact means for the facts around it: the parts of a name or an address must go on agreeing."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from assistant.memory.keys import meaning_of
from assistant.memory.names import split_name
from assistant.memory.record import Memory
from assistant.memory.statements import Statement, denied_by, keyed
from assistant.text import folded

NAME_PARTS = ("given-name", "additional-name", "family-name")
ADDRESS_PARTS = ("address-line2", "address-level2", "address-level1", "postal-code", "country")
_STREET, _TOWN = "street-address", "address-level2"
_LOCAL = (_STREET, "address-line2", "postal-code")
_LEFT_WITH: dict[str | None, tuple[str, ...]] = {
    _STREET: _LOCAL,
    _TOWN: (*_LOCAL, _TOWN),
    "address-level1": (*_LOCAL, _TOWN),
    "country": (_STREET, *ADDRESS_PARTS),
}
_A_MOVE = re.compile(r"\b(?:moved|now|new|changed)\b", re.IGNORECASE)
_ONE_SITTING = timedelta(minutes=10)


def is_repeat(new: Statement, old: Memory) -> bool:
    """Whether `new` adds nothing to the memory in its slot. "My name is Ada" does not cost Ada King her surname."""
    if new.value is None or old.value is None:
        return new.text.casefold().rstrip(".!") == old.text.casefold().rstrip(".!")
    if new.kind == "name" and " " not in new.value and " " in old.value:
        return _mentions(old.value, new.value)
    return new.value == old.value or (new.kind == _STREET and old.value.startswith(f"{new.value},"))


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
    if fact.kind == _STREET and denied.kind in _LEFT_WITH:
        street, _, area = held[0].partition(",")
        if denied.kind != _STREET:
            return _mentions(area, denied.value)  # York Road is not in York.
        held.append(street)
    return fact.kind == denied.kind and folded(denied.value or "") in map(folded, held)


def _displaced(new: Statement, old: Memory | None, others: Sequence[Memory]) -> list[Memory]:
    if (meaning := meaning_of(new.key or "", new.value)).has_several_values:
        alike = [one for one in others if meaning_of(one.key or "", one.value) == meaning]
        return [one for one in alike if _A_MOVE.search(new.text) or _mentions(new.value, one.value)]
    if new.kind == "name":
        parts = split_name(new.value or "")
        return [one for one in _under(new.label, others) if one.kind in parts and not _mentions(new.value, one.value)]
    if new.kind not in (_STREET, *ADDRESS_PARTS):
        return []
    address = [one for one in _under(new.label, others) if one.kind in (_STREET, *ADDRESS_PARTS)]
    if not _is_elsewhere(new, old, [one for one in address if one.kind == _STREET]):
        return []
    said = new.text.partition(" from ")[0]  # "I moved to York from Leeds" does not keep them in Leeds.
    return [one for one in address if not _mentions(said, one.value) and not _was_just_changed(one)]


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


def _is_elsewhere(new: Statement, old: Memory | None, streets: Sequence[Memory]) -> bool:
    # "Town: York" corrects one part of an address. "I live in York" speaks of all of it.
    of_living, moved = new.text.lower().startswith(("i ", "i'", "i’")), bool(_A_MOVE.search(new.text))
    if new.kind == _STREET:
        before = [old] if old else streets if of_living or moved else []
        return any(not _mentions(new.value, (one.value or "").partition(",")[0]) for one in before) or (
            moved and not before
        )
    if not of_living or any(_mentions(street.value, new.value) for street in streets):
        return False
    if old and folded(old.value or "") == folded(new.value or ""):
        return False
    return moved or (new.kind == _TOWN and (old is not None or any("," in (one.value or "") for one in streets)))


def _was_just_changed(part: Memory) -> bool:
    """Someone who gives their new postcode and then their new street means both."""
    is_recent = datetime.now(UTC) - part.updated < _ONE_SITTING
    return is_recent and part.kind not in (_STREET, _TOWN) and bool(_A_MOVE.search(part.text))


def _under(label: str | None, memories: Sequence[Memory]) -> list[Memory]:
    return [memory for memory in memories if (memory.label or "home") == (label or "home")]


def _mentions(text: str | None, part: str | None) -> bool:
    return f" {folded(part or '')} " in f" {folded(text or '')} "
