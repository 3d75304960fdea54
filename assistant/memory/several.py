"""Whether a new value replaces the known one or joins it. Nothing is replaced unless the user plainly changed it."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.language.facts.patterns import pattern
from assistant.language.facts.statements import Statement, is_remark
from assistant.language.keys import may_be_several, meaning_of
from assistant.memory.record import Memory
from assistant.memory.superseding import is_plain_change, part_of
from assistant.text import holds


def may_join_others(new: Statement) -> bool:
    """Addresses have rules of their own, and so have keys that always take several values."""
    if not new.key or not new.is_sentence or part_of(new) or not new.slot.startswith("fact/"):
        return False
    return not meaning_of(new.key, new.value).has_several_values


def placed(new: Statement, known: Mapping[str, Memory]) -> Statement:
    """The statement, in the slot that it belongs in. `known` are the values that its key has, by their slots."""
    if not known:
        return new
    taken = _slot_taken(new, known)
    if taken == new.slot:
        return new
    return replace(new, is_one_of_several=True, replaces=(known[taken].id,) if taken else new.replaces)


def _slot_taken(new: Statement, known: Mapping[str, Memory]) -> str | None:
    value = new.value or ""
    for slot, old in known.items():
        if old.id in new.replaces or (holds(value, old.value or "") and not is_remark(value)) or old.value == value:
            return slot
    # How a thing is never takes the place of what it is.
    alike = [slot for slot, old in known.items() if is_remark(old.value or "") == is_remark(value)]
    if len(alike) == 1 and (is_plain_change(new) or _has_one_value(new)):
        return alike[0]
    return None


def _has_one_value(fact: Statement) -> bool:
    """True of an email and a shoe size. One may have two cars, and two friends with an email each."""
    if may_be_several(fact.person) or fact.label == "other":
        return False
    is_a_figure = (fact.value or "").replace(" ", "").isdigit()
    return bool(fact.kind or is_a_figure or pattern("<attributes>").fullmatch(fact.key or ""))
