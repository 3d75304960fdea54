"""Answering questions outside the standard ones ("T-shirt size", "Seat") from what the user has said."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from assistant.browser.fields import Field
from assistant.forms.details import Fact
from assistant.forms.values import Answer, fitted
from assistant.forms.vocabulary import ideas
from assistant.text import folded, words

if TYPE_CHECKING:
    import numpy as np

Embed = Callable[[list[str]], "np.ndarray"]

_SAME_QUESTION = 0.68  # Cosine between a field's label and a memory's key, with MiniLM.
_SAME_TOPIC = 0.35  # Enough where the memory also names exactly one of the field's options.
_CLEAR_LEAD = 0.05
_NEGATION = re.compile(r"\b(no|not|never|non|without|avoid|hate|dislike|except|dont|\w+n t)\b")
_FRAMING = {"number", "how", "many", "much", "preferred", "preference", "any", "do", "you", "have", "which", "choose"}


def topic(text: str) -> frozenset[str]:
    """The words that carry a question: "Number of guests" and "guest" have the same."""
    stems = (word.removesuffix("s") if len(word) > 3 else word for word in words(text))
    return frozenset(
        stem for stem in stems if stem not in _FRAMING and stem not in {"of", "your", "my", "the", "is"}
    ) - {
        "what",
        "please",
        "select",
        "optional",
        "favourite",
    }


def by_wording(field: Field, facts: Sequence[Fact]) -> Answer | None:
    """The answer from a fact whose key says what the field's label says."""
    asked = {topic(text) for text in (field.label, field.name)} - {frozenset()}
    for fact in facts:
        if topic(fact.key) in asked and (found := reply(field, fact)):
            return found
        if field.type == "checkbox" and topic(fact.key) in {topic(field.group), topic(field.section)} - {frozenset()}:
            if _affirms(fact.value, field.label):
                return Answer(fact, "yes")
    return None


def by_mention(field: Field, facts: Sequence[Fact]) -> Answer | None:
    """The answer from a fact whose key is part of the label: "terms" for "I accept the terms"."""
    label = topic(f"{field.caption} {field.label}")
    return next((found for f in facts if topic(f.key) and topic(f.key) <= label and (found := reply(field, f))), None)


def by_meaning(fields: Sequence[Field], facts: Sequence[Fact], embed: Embed) -> dict[str, Answer]:
    """Answers, by field id, from the facts that are clearly closest in meaning."""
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
            telling = not fact.value.isdigit() and _yes_or_no(fact.value) is None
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
