"""Deciding what goes into each field of a form. Nothing here touches the page."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import TYPE_CHECKING

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field, Option
from assistant.forms import kinds
from assistant.forms.answers.details import Details, remembered
from assistant.forms.answers.known_facts import Knowledge
from assistant.forms.answers.narrowing import bearing_on
from assistant.forms.answers.other_questions import Embed
from assistant.forms.answers.passports import date_part
from assistant.forms.answers.people import People
from assistant.forms.answers.travellers import labelled_for
from assistant.forms.answers.values import Answer
from assistant.forms.planning.career import career_groups
from assistant.forms.planning.groups import About, Group, share_out
from assistant.forms.planning.people import people_groups
from assistant.forms.planning.several_addresses import TIMES, Addresses, address_groups
from assistant.forms.recognition.personal_questions import is_delicate
from assistant.language.requests.party import ME
from assistant.memory.career.entries import entries_among
from assistant.text import folded

if TYPE_CHECKING:
    from assistant.memory import Memory

# What a page puts in a box before anyone types: an empty mask, a dialling code, the start of an address.
_SCAFFOLD = re.compile(r"(\+\d{1,3})?[\s_()./-]*|https?://")


@dataclass(frozen=True)
class Entry:
    """One value to enter. A checkbox's `value` is "yes" or "no"; a drawn list that is still closed has no `option`."""

    field: Field
    kind: str
    value: str
    option: Option | None
    source: Source
    memory_ids: tuple[str, ...]


@dataclass(frozen=True)
class FillPlan:
    entries: list[Entry]
    missing: list[Field]  # Required, empty, and nothing known fits.
    unfilled: list[Field]  # The same, but optional.
    secrets: list[tuple[Field, str]]  # Empty fields that only the keyring may fill, with their kinds.
    groups: Mapping[str, Group] = dataclasses.field(default_factory=dict)  # By the id of each field.


def plan_fill(
    fields: Sequence[Field],
    memories: Sequence[Memory],
    *,
    given: Mapping[str, str] = MappingProxyType({}),
    label: str | None = None,
    person: str | None = None,
    party: Sequence[str] = (),
    embed: Embed | None = None,
) -> FillPlan:
    """Plan to fill `fields` from `given` (the request's own values), then from `memories`.

    `label` picks among a person's details ("work", "previous"), and `person` picks someone other than the user
    ("sister"). Where the form has a part for each traveller, those of `party` take them in order.
    """
    memories = bearing_on(fields, memories)
    groups = groups_in(fields, memories, given=given, label=label, person=person, party=party)
    country = Details(remembered(People(memories).memories_of(ME)), [], None, insist=False).country
    label = None if label in TIMES else label
    plans = [
        plan_group(group, share, label if group.about is About.SPEAKER else None, country, embed)
        for group, share in zip(groups, share_out(given, groups), strict=True)
    ]
    places = {field.id: place for place, field in enumerate(fields)}
    return FillPlan(
        entries=sorted((e for each in plans for e in each.entries), key=lambda entry: places[entry.field.id]),
        missing=sorted((f for each in plans for f in each.missing), key=lambda field: places[field.id]),
        unfilled=sorted((f for each in plans for f in each.unfilled), key=lambda field: places[field.id]),
        secrets=sorted((s for each in plans for s in each.secrets), key=lambda secret: places[secret[0].id]),
        groups={field.id: group for group in groups for field in group.fields},
    )


def groups_in(
    fields: Sequence[Field],
    memories: Sequence[Memory],
    *,
    given: Mapping[str, str] = MappingProxyType({}),
    label: str | None = None,
    person: str | None = None,
    party: Sequence[str] = (),
) -> list[Group]:
    """Whose each field is. The first group is the speaker's, and has the fields that no other record claims."""
    career = entries_among(memories)
    told_of = {entry.memory_id for entry in career}
    people = People([memory for memory in memories if memory.id not in told_of])
    speaker = folded(person) if person else ME
    homes = Addresses(people.own(speaker))
    time = label if label in TIMES else None
    finders: list[Callable[[Sequence[Field]], list[Group]]] = [
        lambda rest: career_groups(rest, [] if person else career, homes.memories),
        lambda rest: people_groups(rest, people, speaker, party),
        lambda rest: address_groups(rest, homes, time, given),
    ]
    rest, groups = [_in_full(field) for field in fields], list[Group]()
    for find in finders:
        groups += find(rest)
        taken = {field.id for group in groups for field in group.fields}
        rest = [field for field in rest if field.id not in taken]
    return [Group(rest, About.SPEAKER, homes.at(time), credit=people.called(speaker) if person else ""), *groups]


def already_filled(fields: Sequence[Field]) -> list[Field]:
    """The fields that hold an answer, which a plan leaves alone unless it is told another."""
    return [field for field in fields if not _is_open(field)]


def _in_full(field: Field) -> Field:
    """An answer about a visa is remembered for the whole question, since the country often comes last."""
    if field.label.endswith("…") and field.caption and is_delicate(field):
        return replace(field, label=field.caption.strip(" *:"))
    return field


def plan_group(
    group: Group,
    given: Mapping[str, str] = MappingProxyType({}),
    label: str | None = None,
    country: str | None = None,
    embed: Embed | None = None,
) -> FillPlan:
    fields, kind_of = group.fields, dict(group.kind_of)
    knowledge = Knowledge(fields, kind_of, group.memories, given=given, label=label, country=country)
    recall = group.recall or knowledge.recalled
    answers: dict[str, Answer] = {}
    code_unset = False
    for field in fields:
        if code_unset and kind_of[field.id] == "tel-national":
            kind_of[field.id] = "tel"  # The list may show another country, so the number must carry its own code.
        if found := knowledge.told(field) or (recall(field) if _is_open(field) else None):
            answers[field.id] = found
        code_unset = kind_of[field.id] == "tel-country-code" and not found and _is_open(field)

    left = [f for f in fields if f.id not in answers and kind_of[f.id] == kinds.OTHER and _is_open(f)]
    if embed and left:
        answers |= knowledge.by_meaning(left, embed)

    empty = [field for field in fields if field.id not in answers and _is_empty(field)]
    wanting = [
        _as_asked(field, group)
        for field in empty
        if kind_of[field.id] not in kinds.SECRET | kinds.LEAVE_ALONE
        if field.id not in group.moot and not knowledge.is_moot(field)
    ]
    return FillPlan(
        entries=[
            _entry(field, kind_of[field.id], found, group)
            for field in fields
            if (found := answers.get(field.id)) and not _shows(field, found)
        ],
        missing=[field for field in wanting if field.required],
        unfilled=[field for field in wanting if not field.required and field.type != "checkbox"],
        secrets=[(f, kind_of[f.id]) for f in fields if kind_of[f.id] in kinds.SECRET and _is_open(f)],
    )


def _entry(field: Field, kind: str, found: Answer, group: Group) -> Entry:
    def credited(part: Source) -> Source:
        if part.origin is not Origin.MEMORY or not group.credit:
            return part
        is_sentence = part.name.startswith("I ")
        return replace(part, name=f"about {group.credit}" if is_sentence else labelled_for(group.credit, part.name))

    source = found.fact.source.with_each_part(credited)
    return Entry(group.shown(field), kind, found.text, found.option, source, found.fact.memory_ids)


def _as_asked(field: Field, group: Group) -> Field:
    """Where the lists of a date share a label, the question is for the whole date."""
    shown = group.shown(field)
    is_shared = list(group.labels.values()).count(shown.label) > 1
    return replace(shown, options=()) if is_shared and date_part(field) else shown


def _is_empty(field: Field) -> bool:
    if not field.has_value:
        return True
    if field.is_choice or field.type in {"password", "checkbox"}:
        return False
    # Older pages show a field's label as its value.
    repeats_label = folded(field.value) in {folded(field.label), folded(field.name)}
    return repeats_label or _SCAFFOLD.fullmatch(field.value) is not None


def _is_open(field: Field) -> bool:
    """Whether filling the field would overwrite nothing of the user's."""
    return field.preset or _is_empty(field)


def _shows(field: Field, found: Answer) -> bool:
    if field.type == "checkbox":
        return field.has_value == (found.text == "yes")
    return field.value == found.text
