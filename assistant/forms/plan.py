"""Deciding what goes into each field of a form. Nothing here touches the page."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING

from assistant.browser.fields import Field, Option
from assistant.forms import kinds
from assistant.forms.knowledge import Knowledge
from assistant.forms.questions import Embed
from assistant.forms.recognise import recognise
from assistant.forms.values import Answer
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
    source: str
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
    embed: Embed | None = None,
) -> FillPlan:
    """Plan to fill `fields` from `given` (the request's own values), then from `memories`.

    `label` picks among a person's details ("work"), and `person` picks someone other than the user ("sister").
    """
    kind_of = recognise(fields)
    knowledge = Knowledge(fields, kind_of, memories, given=given, label=label, person=person)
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
