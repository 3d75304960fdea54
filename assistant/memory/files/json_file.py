"""Reading JSON that another program, or a person, wrote."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from assistant.language.keys import labels_in, meaning_of
from assistant.memory.files.cards import Card, Detail
from assistant.memory.files.contacts import add_cards
from assistant.memory.files.findings import HEADING_WORDS, Findings, plain_key, require_few
from assistant.memory.record import Memory
from assistant.secret_patterns import holds_secret
from assistant.text import clipped, words
from assistant.user_files import without_litter

_NAMES, _WAYS_TO_REACH = {"name", "given-name"}, {"email", "tel", "street-address"}
_WRAPPERS = HEADING_WORDS - {"likes", "dislikes", "favourites", "favorites", "sizes"} | {"memories", "facts", "user"}


def read_document(document: Any, known: Sequence[Memory]) -> Findings:
    require_few(_values(document))
    findings = Findings()
    cards: list[Card] = []
    for key, value in _pairs(document, "", cards):
        findings.add_pair(f"The entry “{clipped(key, 40)}”" if key else "An entry", key, value)
    if cards:
        add_cards(findings, cards, known)
    return findings


def _values(document: Any) -> Iterator[Any]:
    waiting = [document]
    while waiting:
        if (node := waiting.pop()) and isinstance(node, dict | list):
            waiting += node.values() if isinstance(node, dict) else node
        else:
            yield node


def _pairs(node: Any, key: str, cards: list[Card]) -> Iterator[tuple[str, str]]:
    """Each value with the key that the objects around it give it. Listed people are put in `cards` instead."""
    if isinstance(node, dict):
        entry = {name.lower(): value for name, value in node.items()}
        if isinstance(entry.get("text"), str):
            yield "", entry["text"]
        elif "value" in entry:
            name = next((entry[part] for part in ("key", "name", "label", "type") if entry.get(part)), "")
            yield from _pairs(entry["value"], _within(key, str(name)), cards)
        else:
            for name, value in node.items():
                yield from _pairs(value, _within(key, name), cards)
    elif isinstance(node, list):
        yield from _listed(node, key, cards)
    elif node is not None:
        yield "" if _only_wraps(key) and len(words(str(node))) > 2 else key, _text(node)


def _listed(items: list[Any], key: str, cards: list[Card]) -> Iterator[tuple[str, str]]:
    says_nothing = _only_wraps(key)
    if not says_nothing and not meaning_of(key).kind and not any(isinstance(item, dict | list) for item in items):
        yield key, ", ".join(_text(item) for item in items if item is not None)
        return
    read = [list(_pairs(item, "" if says_nothing else key, cards)) for item in items]
    if not says_nothing:
        yield from chain.from_iterable(read)
        return
    listed = [Card("", [Detail({name: value}) for name, value in pairs]) for pairs in read]
    named = [len(card.details) > 1 and bool(_NAMES & card.kinds.keys()) for card in listed]
    are_people = any(named)
    for item, pairs, card, is_named in zip(items, read, listed, named, strict=True):
        # Among contacts, one that has lost its name is no more the user than the others are.
        if isinstance(item, dict) and (is_named or (are_people and _WAYS_TO_REACH & card.kinds.keys())):
            cards.append(replace(card, place=f"Contact {len(cards) + 1}"))
        else:
            yield from pairs


def _within(outer: str, name: str) -> str:
    """In "address", "city" is the city. In "sister" it is hers, and in "car", "name" is not the user's."""
    name = plain_key(name)
    around = meaning_of(outer)
    if not name or _only_wraps(outer):
        return name or outer
    if holds_secret(f"{outer}: x1"):
        return outer  # Whatever is in "passwords" is one, and is refused under that key.
    if around.person and not around.topic:
        return f"{outer}'s {name}"
    if around.kind and meaning_of(name).kind and not labels_in(words(name)):
        if around.kind == "organization" and meaning_of(name).kind == "name":
            return "company"
        return " ".join([*([f"{around.person}'s"] if around.person else []), *_labels_for(outer, name), name])
    return f"{outer} {name}"


def _labels_for(outer: str, name: str) -> tuple[str, ...]:
    return () if "organization" in (meaning_of(name).kind or "") else labels_in(words(outer))


def _only_wraps(key: str) -> bool:
    return {*words(key)} <= _WRAPPERS and meaning_of(key).kind != "street-address"


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return without_litter(str(value))  # JSON escapes it, so decoding the file did not see it.
