"""One row of an address book's CSV, as a contact card."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from assistant.language.keys import meaning_of, word_list
from assistant.memory.files.cards import UNRANKED, WORDS, Card, Detail
from assistant.memory.files.findings import plain_key
from assistant.text import folded
from assistant.user_files import Row

# Google has "Phone 1 - Label" beside "Phone 1 - Value", and "Address 1 - City".
_GROUPED = re.compile(r"(?P<group>(?P<thing>.+?)[ _]\d+)[ _-]{3}(?P<part>.+)")
_SEVERAL = re.compile(r"\s*:::\s*")
# Outlook has "E-mail 2 Address" and "Home Phone 2".
_COUNTED = re.compile(r"(?<=mail) \d(?= address$)|(?<=phone) \d$", re.IGNORECASE)
_BOOKKEEPING = word_list(WORDS["bookkeeping"])
_ADDRESS_ORDER = ("street", "extended address", "po box", "city", "region", "postal code", "country")


def is_known_key(cell: str) -> bool:
    grouped = _GROUPED.fullmatch(cell)
    return bool(meaning_of(grouped["thing"] if grouped else plain_key(cell)).kind)


def card_in(header: Row, row: Row) -> Card:
    header.require_room_for(row)
    # A group stands where its first column does.
    columns: dict[tuple[str, object], dict[str, str]] = defaultdict(dict)
    for place, (key, value) in enumerate(zip(header.stripped, row.stripped, strict=False)):
        if grouped := _GROUPED.fullmatch(key):
            columns[grouped["thing"], grouped["group"]][folded(grouped["part"])] = value
        elif key and value and folded(key) not in _BOOKKEEPING:
            columns[_COUNTED.sub("", key), place][""] = value
    return Card(row.place, [detail for (thing, _), parts in columns.items() for detail in _details(thing, parts)])


def _details(thing: str, parts: dict[str, str]) -> Iterator[Detail]:
    if "" in parts:
        yield Detail({thing: parts[""]})
        return
    label = parts.pop("label", "") or parts.pop("type", "")
    rank = 1 if label.startswith("*") else UNRANKED
    for values in zip_longest(*map(_SEVERAL.split, parts.values()), fillvalue=""):
        one = {part: value for part, value in zip(parts, values, strict=True) if value}
        yield from _one_of_several(thing, one, label.lstrip("* "), rank)


def _one_of_several(thing: str, parts: dict[str, str], label: str, rank: int) -> Iterator[Detail]:
    kind = meaning_of(thing).kind
    if kind == "street-address":
        address = {_address_key(part): parts[part] for part in _ADDRESS_ORDER if part in parts}
        yield Detail(address or {"Address": parts.get("formatted", "")}, label, rank, is_address=True)
    elif "value" not in parts:
        yield from (Detail({thing if part == "name" else part.capitalize(): value}) for part, value in parts.items())
    elif kind:
        yield Detail({thing: parts["value"]}, label, rank)
    elif folded(thing) == "relation" and label:
        yield Detail({f"{label}'s name": parts["value"]})
    elif folded(thing) == "event" and label:
        yield Detail({label: parts["value"]})
    else:
        yield Detail({f"{thing} {label}": parts["value"]})


def _address_key(part: str) -> str:
    return "Address line 2" if part == "extended address" else part.capitalize()
