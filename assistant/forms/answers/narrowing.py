"""Leaving out the memories that cannot bear on a form, so that a large store fills it as quickly as a small one."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from assistant.browser.fields import Field
from assistant.forms.recognition.common_questions import stated_in
from assistant.language.facts.statements import SUBMISSION
from assistant.language.keys import COMMON_WORDS
from assistant.memory import Memory
from assistant.text import words

_FEW = 300
_LATEST_FACTS, _LATEST = 150, 50
_FOR_EACH_FIELD = 20


def bearing_on(fields: Sequence[Field], memories: Sequence[Memory]) -> Sequence[Memory]:
    """Every personal detail, and of the other memories the latest and those that share most words with a field."""
    loose = [one for one in memories if one.kind == SUBMISSION or not (one.kind or one.person or _is_a_record(one))]
    if len(loose) <= _FEW:
        return memories
    asked = [_stems(_wording(field)) for field in fields]
    wanted = frozenset[str]().union(*asked)
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for memory in reversed(loose):
        for stem in _stems(memory.text) & wanted:
            holders[stem].append(memory.id)
    # A fact may answer in other words than the field's, so it is not crowded out by sentences.
    facts = [memory for memory in loose if memory.key][-_LATEST_FACTS:]
    kept = {memory.id for memory in (*facts, *loose[-_LATEST:])}
    for stems in asked:
        scores: defaultdict[str, float] = defaultdict(float)
        for stem in stems:
            for id in holders[stem]:
                scores[id] += 1 / len(holders[stem])
        kept.update(heapq.nlargest(_FOR_EACH_FIELD, scores, key=scores.__getitem__))
    left_out = {memory.id for memory in loose if memory.id not in kept and not _gives_a_detail(memory.text)}
    return [memory for memory in memories if memory.id not in left_out]


def _wording(field: Field) -> str:
    return " ".join((field.label, field.name, field.group, *(option.label for option in field.options)))


@lru_cache(maxsize=50_000)
def _stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in words(text) if word not in COMMON_WORDS)


def _is_a_record(memory: Memory) -> bool:
    """A job or a companion's detail, which a form may ask for in none of the sentence's words."""
    return "career" in memory.details or "key" in memory.details.get("about", ())


@lru_cache(maxsize=50_000)
def _gives_a_detail(text: str) -> bool:
    """So may it ask for an allergy or a diet."""
    return text.lower().startswith(("i ", "i'", "i’")) and bool(stated_in(text))
