"""Where a memory may have left a trace: the ways to write its value, and the other memories on a subject."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from assistant.language.facts.house_moves import NEXT_ADDRESS
from assistant.language.keys import is_among, relation_named
from assistant.language.values.days import is_date, readings
from assistant.language.values.streets import is_address
from assistant.memory.record import Memory
from assistant.memory.superseding import STREET
from assistant.text import folded, holds, words

_SHORTEST_ERASED = 3  # Blanking every "M" or "42" would wreck the history and hide nothing.
_DIGITS_OF_A_NUMBER = 6
_NATIONAL_DIGITS = (9, 10)


@dataclass
class Traces:
    phrases: set[str] = field(default_factory=set)
    unmistakable: set[str] = field(default_factory=set)
    """Those that can only have come from the memory, as an email can and "Leeds" cannot."""

    def add(self, phrases: Iterable[str], *, are_unmistakable: bool = False) -> None:
        telling = {phrase.rstrip(".!") for phrase in phrases if len(phrase) >= _SHORTEST_ERASED} - {""}
        self.phrases |= telling
        self.unmistakable |= {phrase for phrase in telling if are_unmistakable or _is_unmistakable(phrase)}


def traces_of(versions: Iterable[Memory]) -> Traces:
    traces = Traces()
    for memory in versions:
        value = memory.value or ""
        traces.add([memory.text], are_unmistakable=len(words(memory.text)) > 2)
        is_of_a_person = memory.kind == "name" or (memory.person and not memory.kind and value.istitle())
        traces.add(_forms_of(value, memory.kind), are_unmistakable=bool(is_of_a_person) and " " in value)
    return traces


def on_subject(subject: str, memories: Sequence[Memory]) -> list[Memory]:
    """The memories that mention something. For a person, also those that know them by name or by relation alone."""
    subject = folded(subject).removeprefix("my ").removeprefix("the ")
    subjects = {subject, relation_named(subject) or subject}
    for fact in memories:
        if fact.person and fact.kind in ("name", "given-name") and fact.value:
            if any(is_among(fact.person, one) for one in subjects):
                subjects.add(folded(fact.value))
            elif holds(fact.value, subject) and _has_one_name(fact.person, memories):
                subjects.add(fact.person)
    return [
        memory
        for memory in memories
        if any(holds(memory.text, one) or is_among(memory.person, one) for one in subjects)
        or not subjects.isdisjoint(map(relation_named, words(memory.text)[:2]))
    ]


def _has_one_name(person: str, memories: Sequence[Memory]) -> bool:
    return sum(memory.person == person and memory.kind == "name" for memory in memories) <= 1


def _forms_of(value: str, kind: str | None) -> Iterator[str]:
    yield value
    street = value.partition(",")[0]
    if kind in (STREET, NEXT_ADDRESS) and is_address(street):
        yield street  # Answers and questions quote the street alone.
    if is_date(value):
        yield from (form for day in readings(value) for form in _forms_of_day(day))
    if kind == "tel":
        digits = re.sub(r"\D", "", value)
        yield from (f"{trunk}{digits[-length:]}" for length in _NATIONAL_DIGITS for trunk in ("", "0"))


def _forms_of_day(day: date) -> Iterator[str]:
    yield f"{day:%Y %m %d}"
    ending = "th" if day.day in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    for number in (str(day.day), f"{day:%d}", f"{day.day}{ending}", f"{day.day}{ending} of"):
        for month in (str(day.month), f"{day:%m}", f"{day:%B}", f"{day:%b}"):
            yield from (f"{number} {month} {day.year}", f"{month} {number} {day.year}")


def _is_unmistakable(phrase: str) -> bool:
    digits = sum(map(str.isdigit, phrase))
    is_a_code = digits > 1 and bool(re.search(r"[^\W\d]\d|\d[^\W\d]", phrase)) and len(phrase) > 5
    return "@" in phrase or digits >= _DIGITS_OF_A_NUMBER or is_a_code or is_address(phrase) or is_date(phrase)
