"""What the request says and what is remembered of one record, as answers to the fields that are about it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from assistant.approval.sources import Origin
from assistant.browser.fields import Field
from assistant.forms import kinds
from assistant.forms.answers import other_questions, passports
from assistant.forms.answers.details import LABELS, Details, Fact, kind_of_key, remembered, requested
from assistant.forms.answers.values import Answer, answer
from assistant.forms.recognition.roles import is_listed, role_in, without_role
from assistant.language.field_words import ideas, mentions
from assistant.text import folded

if TYPE_CHECKING:
    from assistant.memory import Memory

# The kinds that a person has one of. The others, such as a birthday's month, are cut from these.
_WHOLE = kinds.NAME | kinds.PLAIN | (kinds.ADDRESS - kinds.STREET_PARTS - kinds.POSTCODE_PARTS) | {"tel", "bday"}
_OPTIONAL_PARTS = {
    "family-name-prefix": "family-name",
    "second-family-name": "family-name",
    "house-number-addition": "street-address",
}
# "My sister is vegetarian" says nothing about the user.
_OF_ANOTHER = re.compile(r"(?!i |we )(\w+ ){1,3}(s|is|are|has|prefers?|likes|loves|needs|wants|takes|eats|wears)\b")


class Knowledge:
    def __init__(
        self,
        fields: Sequence[Field],
        kind_of: Mapping[str, str],
        memories: Sequence[Memory],
        *,
        given: Mapping[str, str],
        label: str | None,
        country: str | None,
    ) -> None:
        """`country` is the user's, whose way of writing dates and names holds for everybody that they speak of."""
        self._country = country
        self._kind_of = kind_of
        self._passport = passports.details_asked(fields)
        self._label = label
        self._facts = remembered(memories)
        self._given = requested(given, {folded(f.label): kind_of[f.id] for f in fields if kind_of[f.id] in _WHOLE})
        self._asked: defaultdict[str, set[str]] = defaultdict(set)
        for field in fields:
            self._asked[field.form].add(kind_of[field.id])
        is_spanish = "second-family-name" in kind_of.values() or any(f.language.startswith("es") for f in fields)
        self._names_as_in = country or ("ES" if is_spanish else None)
        self._details: dict[str | None, Details] = {}

    def told(self, field: Field) -> Answer | None:
        """A value that the user gave for this very field. It may replace what the field holds."""
        kind, label = self._kind_of[field.id], folded(field.label)
        if kind in kinds.SECRET:
            return None
        if found := self._of_passport(field, self._given):
            return found
        if fact := next((fact for fact in self._given if folded(fact.key) == label), None):
            shaped = self._standard(field) if fact.kind else None
            return (
                shaped if shaped and shaped.fact.source.origin is Origin.REQUEST else other_questions.reply(field, fact)
            )
        if kind in kinds.PERSONAL:
            return None
        loose = [fact for fact in self._given if fact.kind is None]
        return other_questions.by_wording(field, loose) or other_questions.by_mention(field, loose)

    def recalled(self, field: Field) -> Answer | None:
        kind = self._kind_of[field.id]
        if field.id in self._passport:
            return self._of_passport(field, self._facts)
        if kind in kinds.SECRET | kinds.LEAVE_ALONE:
            return None
        worded = [fact for fact in self._facts if fact.kind is None]
        return (self._standard(field) if kind in kinds.PERSONAL else None) or other_questions.by_wording(field, worded)

    def is_moot(self, field: Field) -> bool:
        """Nothing is lacking where a name has no particle, or a house number no addition."""
        whole = _OPTIONAL_PARTS.get(self._kind_of[field.id])
        return bool(whole and not field.required and self._details_for(field).get(whole))

    def by_meaning(self, fields: Sequence[Field], embed: other_questions.Embed) -> dict[str, Answer]:
        facts = [fact for fact in self._facts if fact.kind is None]
        facts = [fact for fact in facts if fact.key or not _OF_ANOTHER.match(folded(fact.value))]
        facts = [fact for fact in facts if not _is_anothers_detail(fact)]
        fields = [field for field in fields if field.id not in self._passport]
        return other_questions.by_meaning(fields, facts, embed) if facts and fields else {}

    def _of_passport(self, field: Field, facts: Sequence[Fact]) -> Answer | None:
        detail = self._passport.get(field.id)
        return passports.answer(field, detail, facts, self._country) if detail else None

    def _standard(self, field: Field) -> Answer | None:
        return answer(field, self._kind_of[field.id], self._details_for(field), self._asked[field.form])

    def _details_for(self, field: Field) -> Details:
        label = _label_of(field) or self._label
        if self._label and label in {"billing", "shipping"} and not any(fact.label == label for fact in self._facts):
            label = self._label
        if label not in self._details:
            insist = bool(label) and label == self._label
            details = Details(self._facts, self._given, label, insist=insist, names_as_in=self._names_as_in)
            details.country = details.country or self._country
            self._details[label] = details
        return self._details[label]


def _is_anothers_detail(fact: Fact) -> bool:
    role = role_in(fact.key)
    return bool(role and not is_listed(role, "organisations") and kind_of_key(without_role(fact.key, role)))


def _label_of(field: Field) -> str | None:
    """Which address, phone or email a field means. The closest words decide."""
    if mentions("mobile", field.label, field.name):
        return "mobile"
    for text in (field.label, field.autocomplete, field.name, field.html_id, field.group, field.section):
        if len(said := set(ideas(text)) & set(LABELS)) == 1:
            return said.pop()
    return None
