"""What the request says and what is remembered, sorted by whom and what each field is about."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from assistant.approval.sources import Origin
from assistant.browser.fields import Field
from assistant.forms import kinds
from assistant.forms.answers import other_questions, passports
from assistant.forms.answers.details import LABELS, Details, Fact, remembered, requested
from assistant.forms.answers.values import Answer, answer
from assistant.language.field_words import ideas, mentions
from assistant.text import folded

if TYPE_CHECKING:
    from assistant.memory import Memory

# The kinds that a person has one of. The others, such as a birthday's month, are cut from these.
_WHOLE = kinds.NAME | kinds.PLAIN | (kinds.ADDRESS - {"street-name", "house-number"}) | {"tel", "bday"}
_A_STRANGER = "someone else"
# "My sister is vegetarian" says nothing about the user.
_OF_ANOTHER = re.compile(r"(?!i |we )(\w+ ){1,3}(s|is|are|has|prefers?|likes|loves|needs|wants|takes|eats|wears)\b")
_LONGEST_HEADING = 5  # A longer text that mentions a friend is prose, and does not say whose field this is.


class Knowledge:
    def __init__(
        self,
        fields: Sequence[Field],
        kind_of: Mapping[str, str],
        memories: Sequence[Memory],
        *,
        given: Mapping[str, str],
        label: str | None,
        person: str | None,
        country: str | None,
    ) -> None:
        """`country` is the user's, whose way of writing dates holds for everybody that they speak of."""
        self._country = country
        self._kind_of = kind_of
        self._passport = passports.details_asked(fields)
        self._label = label
        self._person = folded(person) if person else None
        self._facts = remembered(memories)
        self._people = sorted({fact.person for fact in self._facts if fact.person})
        own = [field for field in fields if self._person_of(field) == self._person]
        self._given = requested(given, {folded(f.label): kind_of[f.id] for f in own if kind_of[f.id] in _WHOLE})
        self._label_counts = Counter(folded(field.label) for field in fields)
        self._asked: defaultdict[str, set[str]] = defaultdict(set)
        for field in fields:
            self._asked[field.form].add(kind_of[field.id])
        self._details: dict[tuple[str | None, str | None], Details] = {}

    def told(self, field: Field) -> Answer | None:
        """A value that the user gave for this very field. It may replace what the field holds."""
        kind, label = self._kind_of[field.id], folded(field.label)
        is_own = self._person_of(field) == self._person
        if kind in kinds.SECRET or (not is_own and self._label_counts[label] > 1):
            return None
        if is_own and (found := self._of_passport(field, self._given)):
            return found
        if fact := next((fact for fact in self._given if folded(fact.key) == label), None):
            shaped = self._standard(field) if is_own and fact.kind else None
            return (
                shaped if shaped and shaped.fact.source.origin is Origin.REQUEST else other_questions.reply(field, fact)
            )
        if kind in kinds.PERSONAL:
            return None
        loose = [fact for fact in self._given if fact.kind is None]
        return other_questions.by_wording(field, loose) or other_questions.by_mention(field, loose)

    def recalled(self, field: Field) -> Answer | None:
        kind, person = self._kind_of[field.id], self._person_of(field)
        if field.id in self._passport:
            return self._of_passport(field, [fact for fact in self._facts if fact.person == person])
        if kind in kinds.SECRET | kinds.LEAVE_ALONE:
            return None
        # "Emergency contact phone" is remembered under those words, among the user's own details.
        owner = None if person == _A_STRANGER else person
        worded = [fact for fact in self._facts if fact.kind is None and fact.person == owner]
        return (self._standard(field) if kind in kinds.PERSONAL else None) or other_questions.by_wording(field, worded)

    def by_meaning(self, fields: Sequence[Field], embed: other_questions.Embed) -> dict[str, Answer]:
        facts = [fact for fact in self._facts if fact.kind is None and fact.person == self._person]
        facts = [fact for fact in facts if fact.key or not _OF_ANOTHER.match(folded(fact.value))]
        fields = [f for f in fields if self._person_of(f) == self._person and f.id not in self._passport]
        return other_questions.by_meaning(fields, facts, embed) if facts and fields else {}

    def _of_passport(self, field: Field, facts: Sequence[Fact]) -> Answer | None:
        detail = self._passport.get(field.id)
        return passports.answer(field, detail, facts, self._country) if detail else None

    def _standard(self, field: Field) -> Answer | None:
        person, label = self._person_of(field), _label_of(field) or self._label
        facts = [fact for fact in self._facts if fact.person == person]
        if self._label and label in {"billing", "shipping"} and not any(fact.label == label for fact in facts):
            label = self._label
        if (person, label) not in self._details:
            given = self._given if person == self._person else []
            self._details[person, label] = Details(facts, given, label, insist=bool(label) and label == self._label)
            self._details[person, label].country = self._details[person, label].country or self._country
        return answer(field, self._kind_of[field.id], self._details[person, label], self._asked[field.form])

    def _person_of(self, field: Field) -> str | None:
        texts = [text for text in (field.label, field.group, field.section) if len(ideas(text)) <= _LONGEST_HEADING]
        for person in self._people:
            if any(f" {person} " in f" {folded(text)} " for text in texts):
                return person
        return _A_STRANGER if mentions("someone-else", *texts) else self._person


def _label_of(field: Field) -> str | None:
    """Which address, phone or email a field means. The closest words decide."""
    if mentions("mobile", field.label, field.name):
        return "mobile"
    for text in (field.label, field.autocomplete, field.name, field.html_id, field.group, field.section):
        if len(said := set(ideas(text)) & set(LABELS)) == 1:
            return said.pop()
    return None
