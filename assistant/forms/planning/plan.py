"""Deciding what goes into each field of a form. Nothing here touches the page."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field, Option
from assistant.forms import kinds
from assistant.forms.answers.details import Details, remembered
from assistant.forms.answers.known_facts import Knowledge
from assistant.forms.answers.other_questions import Embed
from assistant.forms.answers.passports import date_part, details_asked
from assistant.forms.answers.people import People
from assistant.forms.answers.travellers import blocks_in, is_for_another, labelled_for, seated
from assistant.forms.answers.values import Answer
from assistant.forms.recognition.whole_form import recognise
from assistant.language.requests.party import ME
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

    `label` picks among a person's details ("work"), and `person` picks someone other than the user ("sister").
    Where the form has a part for each traveller, those of `party` take them in order.
    """
    people, blocks = People(memories), blocks_in(fields)
    country = Details(remembered(people.memories_of(ME)), [], None, insist=False).country
    plan = partial(_plan, embed=embed, country=country)
    seats = {field.id for block in blocks for field in block.fields}
    rest = [field for field in fields if field.id not in seats]
    speaker = folded(person) if person else ME
    plans = [plan(rest, people.memories_for(speaker), given=given, label=label, person=person)]
    party = party or [speaker]
    for block in blocks:
        who = seated(party, block)
        owner = "" if who == speaker else people.called(who) if who else block.title
        is_first = who == speaker or (block is blocks[0] and speaker not in party)
        told = _given_for(owner, given, with_unowned=is_first)
        own = plan(block.fields, people.memories_of(who), given=told, label=label if is_first else None, person=None)
        plans.append(
            _relabelled(own if who == ME or not who else _credited(own, people.called(who)), block.fields, owner)
        )

    places = {field.id: place for place, field in enumerate(fields)}
    return FillPlan(
        entries=sorted((e for each in plans for e in each.entries), key=lambda entry: places[entry.field.id]),
        missing=sorted((f for each in plans for f in each.missing), key=lambda field: places[field.id]),
        unfilled=sorted((f for each in plans for f in each.unfilled), key=lambda field: places[field.id]),
        secrets=[secret for each in plans for secret in each.secrets],
    )


def already_filled(fields: Sequence[Field]) -> list[Field]:
    """The fields that hold an answer, which a plan leaves alone unless it is told another."""
    return [field for field in fields if not _is_open(field)]


def _given_for(owner: str, given: Mapping[str, str], *, with_unowned: bool) -> dict[str, str]:
    """What the request and the answers say of one traveller."""
    prefix = f"{folded(owner)} s "
    unowned = {key: value for key, value in given.items() if with_unowned and not is_for_another(key)}
    return unowned | {folded(key)[len(prefix) :]: v for key, v in given.items() if folded(key).startswith(prefix)}


def _credited(plan: FillPlan, name: str) -> FillPlan:
    """Their memories were planned with as if they were the user's, and a review must say whose they are."""

    def credited(part: Source) -> Source:
        if part.origin is not Origin.MEMORY:
            return part
        return replace(part, name=f"about {name}" if part.name.startswith("I ") else labelled_for(name, part.name))

    return replace(plan, entries=[replace(each, source=each.source.with_each_part(credited)) for each in plan.entries])


def _relabelled(plan: FillPlan, fields: Sequence[Field], owner: str) -> FillPlan:
    """Each field says whose it is and what of. The three lists of a date are asked for as one date."""
    kind_of, names = recognise(fields), details_asked(fields)
    names |= {id: "Date of birth" for id, kind in kind_of.items() if kind in kinds.BIRTH}

    def named(field: Field) -> Field:
        label = names.get(field.id, field.label)
        return replace(field, label=labelled_for(owner, label) if owner else label)

    def asked(field: Field) -> Field:
        return replace(named(field), options=() if field.id in names and date_part(field) else field.options)

    entries = [replace(entry, field=named(entry.field)) for entry in plan.entries]
    return FillPlan(entries, [*map(asked, plan.missing)], [*map(asked, plan.unfilled)], plan.secrets)


def _plan(
    fields: Sequence[Field],
    memories: Sequence[Memory],
    *,
    given: Mapping[str, str],
    label: str | None,
    person: str | None,
    embed: Embed | None,
    country: str | None,
) -> FillPlan:
    kind_of = recognise(fields)
    knowledge = Knowledge(fields, kind_of, memories, given=given, label=label, person=person, country=country)
    answers: dict[str, Answer] = {}
    code_unset = False
    for field in fields:
        if code_unset and kind_of[field.id] == "tel-national":
            kind_of[field.id] = "tel"  # The list may show another country, so the number must carry its own code.
        if found := knowledge.told(field) or (knowledge.recalled(field) if _is_open(field) else None):
            answers[field.id] = found
        code_unset = kind_of[field.id] == "tel-country-code" and not found and _is_open(field)

    left = [f for f in fields if f.id not in answers and kind_of[f.id] == kinds.OTHER and _is_open(f)]
    if embed and left:
        answers |= knowledge.by_meaning(left, embed)

    empty = [field for field in fields if field.id not in answers and _is_empty(field)]
    wanting = [field for field in empty if kind_of[field.id] not in kinds.SECRET | kinds.LEAVE_ALONE]
    return FillPlan(
        entries=[
            Entry(field, kind_of[field.id], found.text, found.option, found.fact.source, found.fact.memory_ids)
            for field in fields
            if (found := answers.get(field.id)) and not _shows(field, found)
        ],
        missing=[field for field in wanting if field.required],
        unfilled=[field for field in wanting if not field.required and field.type != "checkbox"],
        secrets=[(f, kind_of[f.id]) for f in fields if kind_of[f.id] in kinds.SECRET and _is_open(f)],
    )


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
