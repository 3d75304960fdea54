"""The parts of a form that are each about one traveller: "Passenger 2", "Second guest", `pax[1][name]`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from assistant.browser.fields import Field
from assistant.forms.answers.details import kind_of_key
from assistant.forms.answers.passports import WORDS, spaced
from assistant.language.requests.party import ME, SOMEONE

_ORDINALS = ("first", "second", "third", "fourth")
_AGES = re.compile(r"\b\d\d?[-–]\d\d\b|\d+\+")
_Seat = tuple[str, int]
_UNNAMED = re.compile(r"(?P<title>\w+ \d+)'s (?P<key>.+)")


@dataclass(frozen=True)
class Block:
    title: str
    """Such as "Passenger 2"."""
    place: int
    """Whose it is among those who travel, from 0."""
    fields: list[Field]
    """Without the words that only say whose they are."""
    role: str


def travellers_in(fields: Sequence[Field], party: Sequence[str]) -> list[Block]:
    """A form that counts only children is about the user's own, unless a party is travelling."""
    blocks = _blocks_in(fields)
    has_only_children = all(block.role == "child" for block in blocks)
    return [] if has_only_children and len(party) < 2 else blocks


def _blocks_in(fields: Sequence[Field]) -> list[Block]:
    """By what a person reads, or failing that by what the page's authors called the fields."""
    readings = (_titled_seats(fields), [*map(_named_seat, fields)], _repeated_seats(fields))
    if not (seats := next(filter(any, readings), None)):
        return []
    members: dict[_Seat, list[Field]] = {}
    for field, seat in zip(fields, seats, strict=True):
        if seat:
            members.setdefault(seat, []).append(_without_seat(field))
    role, number = next(iter(members))
    # A page may hold the second passenger alone, and "Guest 1" or "Child 1" may come after the user's own name.
    before = fields[: next(place for place, seat in enumerate(seats) if seat)]
    follows_user = role == "guest" and any(kind_of_key(field.label) in ("name", "given-name") for field in before)
    start = max(number - 1, int(follows_user or WORDS.mentions(role, "minor")))
    return [
        Block(f"{role.title()} {count + (number == 0)}", place, own, role)
        for place, ((role, count), own) in enumerate(members.items(), start)
    ]


def seated(party: Sequence[str], block: Block) -> str:
    """With nobody named, the first traveller is the user."""
    party = party or [ME]
    return party[block.place] if block.place < len(party) else SOMEONE


def labelled_for(owner: str, label: str) -> str:
    """A label that stays unique in a question and a review, and that memory reads as the owner's detail."""
    return f"{owner}'s {label if label[1:2].isupper() else label[0].lower() + label[1:]}"


def key_for(label: str, answers: Mapping[str, str]) -> str | None:
    """The key under which to remember an answer. "Passenger 2" will be somebody else next time, so it takes a name."""
    if not (unnamed := _UNNAMED.fullmatch(label)):
        return label
    for other, answer in answers.items():
        own = _UNNAMED.fullmatch(other)
        if own and own["title"] == unnamed["title"] and kind_of_key(own["key"]) in ("given-name", "name"):
            return f"{answer.split()[0]}'s {unnamed['key']}"
    return None


def _titled_seats(fields: Sequence[Field]) -> list[_Seat | None]:
    """ "Contact details" after the last passenger is the booking's, unless every passenger has such a part."""
    read = [_title_of(field) for field in fields]
    sharing = Counter(part for _, part in set(read) if part)
    return [
        seat if not part or sharing[part] > 1 or _named_seat(field) else None
        for field, (seat, part) in zip(fields, read, strict=True)
    ]


def _title_of(field: Field) -> tuple[_Seat | None, str]:
    """The nearest title that names a traveller, and any heading on the way that sounds like the whole booking's."""
    part = ""
    for text in (field.label, field.group, *field.outline):
        if len(text.split()) <= 8 and (seat := _seat_in(text)):
            return seat, part
        if text in field.outline and WORDS.mentions(text, "shared"):
            part = text
    return None, ""


def _named_seat(field: Field) -> _Seat | None:
    return _seat_in(field.name) or _seat_in(field.html_id) or _seat_in(field.autocomplete)


def _repeated_seats(fields: Sequence[Field]) -> list[_Seat | None]:
    """Under titles with no numbers, such as "Adult", the next traveller begins where the first question comes again."""
    seats: list[_Seat | None] = []
    opening, number = "", 0
    for field in fields:
        title = next((text for text in field.outline if WORDS.mentions(text, "shared") or _is_role(text)), "")
        if is_own := _is_role(title):
            opening = opening or field.label
            number += field.label == opening
        seats.append(("passenger", number) if is_own else None)
    return seats if number > 1 else []


def _is_role(title: str) -> bool:
    return len(title.split()) <= 4 and WORDS.mentions(title, "traveller", "minor")


def _seat_in(text: str) -> _Seat | None:
    if not (found := _seat_pattern().search(spaced(_AGES.sub("", text)))):
        return None
    if found["role"]:
        return found["role"].removesuffix("s"), int(found["number"])
    said = found["ordinal"]
    number = (
        int(said) if said.isdigit() else next(n for n, kind in enumerate(_ORDINALS, 1) if WORDS.mentions(said, kind))
    )
    return found["ranked"], number


@cache
def _seat_pattern() -> re.Pattern[str]:
    roles, ordinals = (
        "|".join(WORDS.pattern(kind).pattern for kind in kinds).replace(r"\b", "")
        for kinds in (("traveller", "minor"), _ORDINALS)
    )
    return re.compile(
        rf"\b(?P<role>(?:{roles})s?) (?:no |number |details )?(?P<number>\d)\b(?! (?:years?|kg)\b)"
        rf"|\b(?P<ordinal>{ordinals}) (?P<ranked>{roles})\b"
    )


def _without_seat(field: Field) -> Field:
    def rest(text: str) -> str:
        return _seat_pattern().sub("", spaced(text)).strip().removeprefix("s ").capitalize() if _seat_in(text) else text

    return replace(
        field,
        label=rest(field.label) or "Name",
        caption=rest(field.caption) or ("Name" if field.caption else ""),
        nearby=rest(field.nearby),
        placeholder=rest(field.placeholder),
        group=rest(field.group),
        section="" if _seat_in(field.section) else field.section,
    )
