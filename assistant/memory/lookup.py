"""Answering "what is my…?" by key, with no model."""

from collections.abc import Sequence

from assistant.language.keys import Meaning, is_among, meaning_of
from assistant.memory.record import Memory
from assistant.memory.superseding import ADDRESS_PARTS, NAME_PARTS, part_of


def answers_by_key(asked: Meaning, facts: Sequence[Memory]) -> list[Memory]:
    """The facts that are what was asked for, or else those that make it up or contain it."""
    theirs = [(meaning_of(fact.key or "", fact.value), fact) for fact in facts if is_among(fact.person, asked.person)]
    theirs = [(meaning, fact) for meaning, fact in theirs if fact.label != "old" or not part_of(fact) or asked.labels]
    fitting = [(meaning, fact) for meaning, fact in theirs if {*asked.labels} <= {*meaning.labels}]
    if {*asked.labels} <= {"home", "mobile"} and not any(meaning.topic == asked.topic for meaning, _ in fitting):
        fitting += [(meaning, fact) for meaning, fact in theirs if asked.labels and not meaning.labels]

    def about(*topics: str) -> list[Memory]:
        found = [fact for topic in topics for meaning, fact in fitting if meaning.topic == topic]
        return sorted(found, key=lambda fact: fact.label or "")

    if asked.kind == "street-address":
        return about("street-address", *ADDRESS_PARTS)
    if exact := about(asked.topic):
        return exact
    if asked.kind == "name":
        return about(*NAME_PARTS) or about("nickname")
    if asked.kind in ("given-name", "family-name"):
        return about("name")
    if asked.kind in ADDRESS_PARTS:
        return [address for address in about("street-address") if "," in (address.value or "")]
    return []
