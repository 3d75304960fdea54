"""Deciding what goes into each field of a form. Nothing here touches the page."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING

from assistant.browser.fields import Field, Option
from assistant.forms import kinds, questions
from assistant.forms.details import LABELS, Details, remembered, requested
from assistant.forms.recognise import recognise
from assistant.forms.values import Answer, answer
from assistant.forms.vocabulary import ideas, mentions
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
    embed: questions.Embed | None = None,
) -> FillPlan:
    """Plan to fill `fields` from `given` (the request's own values), then from `memories`.

    `label` picks among a person's details ("work"), and `person` picks someone other than the user ("sister").
    """
    kind_of = recognise(fields)
    knowledge = _Knowledge(memories, given, label, person)
    answers: dict[str, Answer] = {}
    for field in fields:
        kind = kind_of[field.id]
        if kind in kinds.SECRET:
            continue
        asked = {kind_of[other.id] for other in fields if other.form == field.form}
        found = knowledge.told(field, kind, asked)
        if found is None and _is_open(field) and kind not in kinds.LEAVE_ALONE:
            found = knowledge.recalled(field, kind, asked)
        if found:
            answers[field.id] = found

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


class _Knowledge:
    """What the request says and what is remembered, sorted by whom and what each field is about."""

    def __init__(
        self, memories: Sequence[Memory], given: Mapping[str, str], label: str | None, person: str | None
    ) -> None:
        self._facts = remembered(memories)
        self._given = requested(given)
        self._label = label
        self._person = folded(person) if person else None
        self._details: dict[tuple[str | None, str | None], Details] = {}

    def told(self, field: Field, kind: str, asked: set[str]) -> Answer | None:
        """A value that the user gave for this very field. It may replace what the field holds."""
        for fact in self._given:
            if folded(fact.key) == folded(field.label):
                as_kind = [type(fact)(fact.key, fact.value, fact.source, kind=kind)]
                shaped = kind in {"country", "address-level1", "bday", "tel", "postal-code", "sex"}
                found = answer(field, kind, Details([], as_kind, None, insist=False), asked) if shaped else None
                return found or questions.reply(field, fact)
        if kind in kinds.PERSONAL:
            return None
        loose = [fact for fact in self._given if fact.kind is None]
        return questions.by_wording(field, loose) or questions.by_mention(field, loose)

    def recalled(self, field: Field, kind: str, asked: set[str]) -> Answer | None:
        person = self._person_of(field)
        own = [fact for fact in self._facts if fact.person == person]
        if kind == kinds.OTHER:
            return questions.by_wording(field, [fact for fact in own if fact.kind is None])
        label = _label_of(field) or self._label
        if self._label and label in {"billing", "shipping"} and not any(fact.label == label for fact in own):
            label = self._label
        if (person, label) not in self._details:
            given = self._given if person == self._person else []
            insist = label is not None and label == self._label
            self._details[person, label] = Details(own, given, label, insist=insist)
        found = answer(field, kind, self._details[person, label], asked)
        # "Emergency contact phone" is remembered under those words, and is nobody's standard detail.
        return found or questions.by_wording(field, [fact for fact in self._facts if not (fact.kind or fact.person)])

    def by_meaning(self, fields: Sequence[Field], embed: questions.Embed) -> dict[str, Answer]:
        facts = [fact for fact in self._facts if fact.kind is None and fact.person == self._person]
        fields = [field for field in fields if self._person_of(field) == self._person]
        return questions.by_meaning(fields, facts, embed) if facts and fields else {}

    def _person_of(self, field: Field) -> str | None:
        texts = [text for text in (field.label, field.group, field.section) if len(ideas(text)) <= 5]
        for person in {fact.person for fact in self._facts if fact.person}:
            if any(f" {person} " in f" {folded(text)} " for text in texts):
                return person
        return "someone else" if mentions("someone-else", *texts) else self._person


def _label_of(field: Field) -> str | None:
    """Which address, phone or email a field means. The closest words decide."""
    for text in (field.label, field.autocomplete, field.name, field.html_id, field.group, field.section):
        if len(said := set(ideas(text)) & set(LABELS)) == 1:
            return said.pop()
    return None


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
