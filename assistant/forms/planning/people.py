"""Binding the parts of a form that are each about one person to what is known of that person."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.browser.fields import Field
from assistant.forms import kinds
from assistant.forms.answers.passports import details_asked
from assistant.forms.answers.people import People
from assistant.forms.answers.travellers import Block, labelled_for, seated, travellers_in
from assistant.forms.planning.groups import About, Group
from assistant.forms.recognition.other_people import UNSURE, Person, other_people
from assistant.forms.recognition.roles import (
    FORMER,
    NEW_CONTACT,
    WORDS,
    Role,
    role_in,
    role_of_person,
    roles_included,
    without_role,
)
from assistant.forms.recognition.whole_form import recognise
from assistant.language.keys import meaning_of
from assistant.language.requests.party import ME
from assistant.text import folded

if TYPE_CHECKING:
    from assistant.memory import Memory

# The user's own details that stand for these roles, by their label.
_LABELS = {FORMER: "old", "employer": "work", "school": "school"}


def people_groups(fields: Sequence[Field], people: People, speaker: str, party: Sequence[str]) -> list[Group]:
    """A group for each traveller, and for each person whom the form asks about. `party` travel, in that order."""
    blocks = travellers_in(fields, party)
    seats = {field.id for block in blocks for field in block.fields}
    others = other_people(fields, people.everyone(), seats)
    taken = {field.id for person in others for field in person.fields}
    groups = list(_other_groups(others, fields, people, speaker))
    for block in blocks:
        block = replace(block, fields=[field for field in block.fields if field.id not in taken])
        is_first = block.place == blocks[0].place
        groups.append(_traveller_group(block, people, speaker, party or [speaker], is_first=is_first))
    return groups


def _traveller_group(block: Block, people: People, speaker: str, party: Sequence[str], *, is_first: bool) -> Group:
    who = seated(party, block)
    if who == speaker:
        return _person_group(block.fields, About.SPEAKER, "", people, who)
    title = people.called(who) if who else block.title
    about = About.SPEAKER if is_first and speaker not in party else About.NAMED
    return _person_group(block.fields, about if who else About.TRAVELLER, title, people, who)


def _person_group(fields: Sequence[Field], about: About, title: str, people: People, who: str) -> Group:
    """The three lists of a date get one label, and so are asked for as one date."""
    labels = {field.id: field.label for field in fields} | details_asked(fields)
    labels |= {id: "Date of birth" for id, kind in recognise(fields).items() if kind in kinds.BIRTH}
    return Group(
        fields,
        about,
        people.memories_of(who),
        labels={id: labelled_for(title, label) for id, label in labels.items()} if title else labels,
        prefixes=[title] if title else [],
        credit=people.called(who) if who and who != ME else "",
    )


def _other_groups(others: Sequence[Person], fields: Sequence[Field], people: People, speaker: str) -> Iterator[Group]:
    counts = Counter(person.role for person in others)
    shown = {field.id: field.label for field in fields}
    repeats = Counter(shown.values())
    for person in others:
        role = person.role
        title = f"{role.title} {person.number}" if counts[role] > 1 else role.title
        if _is_the_users_part(person, others, fields, speaker):
            yield Group(
                person.fields,
                About.NAMED,
                people.memories_of(ME),
                labels={one.id: shown[one.id] for one in person.fields},
            )
            continue
        about = About.PASSING if role.key in (NEW_CONTACT, UNSURE.key, "recipient") else About.NAMED
        who = _who(person, counts[role], people) if about is About.NAMED else ""
        group = _person_group(person.fields, about, title, people, who)
        # A label that says whose it is stays as the page has it.
        telling = {one.id: shown[one.id] for one in person.fields if one.label != shown[one.id]}
        labels = {**group.labels, **{id: label for id, label in telling.items() if repeats[label] == 1}}
        if role.key == FORMER:
            labels = {one.id: telling.get(one.id, f"Previous {one.label.lower()}") for one in person.fields}
        told = _told_as_own(role, people.own(speaker)) if person.number == 1 else []
        yield replace(group, labels=labels, memories=[*group.memories, *told])


def _who(person: Person, places: int, people: People) -> str:
    """Nobody, if more people are known in the role than the form has room for."""
    roles = roles_included(person.role)
    known = [who for who in people.everyone() if role_of_person(who) in roles or who == person.role.key]
    numbered = [who for who in known if who[-1].isdigit()]
    if numbered:
        return next((who for who in numbered if who.endswith(f" {person.number}")), "")
    different = list({people.called(who): who for who in known}.values())
    return different[person.number - 1] if person.number <= len(different) <= places else ""


def _is_the_users_part(person: Person, others: Sequence[Person], fields: Sequence[Field], speaker: str) -> bool:
    """On a form about a child that has no other place for the user, the user is the parent."""
    if person.role.key != "parent" or person.number > 1:
        return False
    if role_of_person(speaker) in ("child", "son", "daughter"):
        return True
    taken = {field.id for other in others for field in other.fields}
    rest = recognise([field for field in fields if field.id not in taken])
    return any(other.role.key == "child" for other in others) and kinds.NAME.isdisjoint(rest.values())


def _told_as_own(role: Role, own: Sequence[Memory]) -> Iterator[Memory]:
    """ "Supervisor phone" and "Old email" are kept among the user's own details."""
    for memory in own:
        key = memory.key or ""
        if memory.kind:
            is_employer = role.key == "employer" and memory.kind.startswith("organization") and not memory.label
            if is_employer or (memory.label and memory.label == _LABELS.get(role.key)):
                yield replace(memory, label=None)
        elif _names(key, role):
            rest = without_role(key, role)
            kind = meaning_of(rest, memory.value).kind
            yield replace(memory, key=key if kind else rest, kind=kind, label=None)


def _names(key: str, role: Role) -> bool:
    if role.key == FORMER:
        return WORDS.mentions(key, "former", "maiden_name")
    named = role_in(key)
    return named.key == role.key if named else folded(key).startswith(f"{role.key} ")
