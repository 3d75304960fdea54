"""Answering questions outside the standard ones ("T-shirt size", "Seat") from what the user has said."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.browser.fields import Field
from assistant.forms.answers.details import Fact
from assistant.forms.answers.values import Answer, fitted
from assistant.forms.recognition.common_questions import WORDINGS
from assistant.forms.recognition.personal_questions import asks_delicately, is_delicate, narrows
from assistant.language.field_words import ideas
from assistant.text import folded, words

if TYPE_CHECKING:
    import numpy as np

Embed = Callable[[list[str]], "np.ndarray"]

_SAME_QUESTION = 0.68  # Cosine between a field's label and a memory's key, with MiniLM.
_SAME_TOPIC = 0.35  # Enough where the memory also names exactly one of the field's options.
_CLEAR_LEAD = 0.05
_FRAMING = frozenset(
    words("number of how many much what which is are do you have any your my the please select choose optional")
    + words("preferred preference preferences")
)
_NEGATION = re.compile(r"\b(no|not|never|non|without|avoid|hate|dislike|except|dont|\w+n t)\b")


def topic(text: str) -> frozenset[str]:
    """The words that carry a question: "Number of guests" and "guest" have the same."""
    return frozenset(_stems(text))


def _stems(text: str) -> list[str]:
    carrying = (word for word in words(text) if word not in _FRAMING)
    return [word.removesuffix("s") if len(word) > 3 else word for word in carrying]


_SUBJECTS = {topic(wording): topic(subject) for wording, subject in WORDINGS.items()}


def _subject(text: str) -> frozenset[str]:
    return _SUBJECTS.get(topic(text), topic(text))


def by_wording(field: Field, facts: Sequence[Fact]) -> Answer | None:
    """The answer from a fact whose key says what the field's label says."""
    # A box that its programmer named "salary" may ask for the present one or for the next.
    names = (field.label,) if is_delicate(field) else (field.label, field.name)
    asked = {_subject(text) for text in names} - {frozenset()}
    headings = {_subject(text) for text in (field.group, field.section)} - {frozenset()}
    for fact in map(_with_key, facts):
        if _subject(fact.key) in asked and (found := reply(field, fact)):
            return found
        if field.type == "checkbox" and _subject(fact.key) in headings and _affirms(fact.value, field.label):
            return Answer(fact, "yes")
    return None


def _with_key(fact: Fact) -> Fact:
    """The answer to a delicate question that was too long to be a key is remembered as "question: answer"."""
    question, _, said = fact.value.partition(": ")
    return replace(fact, key=question, value=said) if said and not fact.key and asks_delicately(question) else fact


def by_mention(field: Field, facts: Sequence[Fact]) -> Answer | None:
    """The answer from a fact whose key is part of the label: "terms" for "I accept the terms"."""
    label = _stems(field.caption or field.label)
    for fact in facts:
        key = topic(fact.key)
        # A text box takes anything, so the key must be what it is about: "Guest comments" is not about guests.
        about = field.type not in {"text", "textarea"} or bool(key & set(label[-1:])) or "many" in words(field.label)
        if is_delicate(field) and narrows(field.label, fact.key):
            continue
        if key and key <= set(label) and about and (found := reply(field, fact)):
            return found
    return None


def by_meaning(fields: Sequence[Field], facts: Sequence[Fact], embed: Embed) -> dict[str, Answer]:
    """Answers, by field id, from the facts that are clearly closest in meaning."""
    fields = [field for field in fields if not is_delicate(field)]
    if not fields:
        return {}
    questions = [f"{field.group} {field.label}" if field.type == "checkbox" else field.label for field in fields]
    vectors = embed([*questions, *(fact.key or fact.value for fact in facts)])
    vectors = vectors / ((vectors**2).sum(axis=1, keepdims=True) ** 0.5)
    closeness = vectors[: len(fields)] @ vectors[len(fields) :].T
    answers = {}
    for row, field in enumerate(fields):
        scores = closeness[row]
        best, *others = sorted(range(len(facts)), key=lambda column: -scores[column])
        if others and scores[best] - scores[others[0]] < _CLEAR_LEAD:
            continue
        fact, found = facts[best], None
        if field.type == "checkbox":
            found = Answer(fact, "yes") if scores[best] >= _SAME_TOPIC and _affirms(fact.value, field.label) else None
        elif field.options:
            # "Yes" or "2" would answer almost any question, so only a close one will do.
            telling = not fact.value.isdigit() and _yes_or_no(fact.value) is None and not _rivals(field.label, fact.key)
            found = reply(field, fact) if scores[best] >= (_SAME_TOPIC if telling else _SAME_QUESTION) else None
        elif fact.key and scores[best] >= _SAME_QUESTION and row == closeness[:, best].argmax():
            found = reply(field, fact)
        if found:
            answers[field.id] = found
    return answers


def reply(field: Field, fact: Fact) -> Answer | None:
    """`fact` in the terms that `field` offers."""
    said = _yes_or_no(fact.value)
    if field.type == "checkbox":
        return Answer(fact, said) if said else None
    if found := fitted(field, fact, [fact.value]):
        return found
    named = [
        option
        for option in field.options
        if (_yes_or_no(option.label) == said if said else _affirms(fact.value, option.label))
        or (not said and f"{folded(option.label)} ".startswith(f"{folded(fact.value)} "))
    ]
    return Answer(fact, named[0].label, named[0]) if len(named) == 1 else None


def _rivals(one: str, other: str) -> bool:
    """Whether two wordings ask the same of different things, as "Eye colour" and "Favourite colour" do."""
    first, second = topic(one), topic(other)
    return bool(first & second and first - second and second - first)


def _yes_or_no(text: str) -> str | None:
    if folded(text) == "no":
        return "no"
    return said[0] if (said := ideas(text)) in {("yes",), ("no",)} else None


def _affirms(statement: str, choice: str) -> bool:
    """Whether `statement` names `choice` without denying anything. "I'm" does not name size M."""
    named = topic(choice)
    if len(folded(choice)) < 3 or not named or _NEGATION.search(folded(statement)):
        return False
    return named <= topic(statement)
