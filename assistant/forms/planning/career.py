"""Binding the sections of an application to the remembered jobs and courses of study."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field
from assistant.forms import dates
from assistant.forms.answers.details import Fact
from assistant.forms.answers.values import Answer, fitted
from assistant.forms.planning.groups import About, Group
from assistant.forms.recognition.career_sections import DETAIL, Section, asks_for_current, sections_in
from assistant.language.values.days import month_names
from assistant.memory import Memory
from assistant.memory.career.entries import CareerEntry
from assistant.memory.career.periods import When
from assistant.memory.career.words import CV_WORDS, level_of
from assistant.text import folded

_KINDS = {"employer": "organization", "title": "organization-title"}
_DEGREE = re.compile(
    r"(?P<degree>(?:Bachelor|Master|Doctor|Associate) of \w+(?: Administration| Arts)?"
    r"|.+?(?= in |, )|\S+(?: \(Hons\))?)"
    r"(?:(?: in|,)? (?P<subject>.+))?"
)
_DAY = re.compile(r"(?i)\b(?:dd|tt|jj)\b")


def career_groups(fields: Sequence[Field], career: Sequence[CareerEntry], own: Sequence[Memory]) -> list[Group]:
    """`own` are the user's other details, among which an employer and a job title may be."""
    sections = sections_in(fields)
    groups, numbers = [], Counter[str | None]()
    for section, entry in zip(sections, assigned(sections, career), strict=True):
        numbers[section.kind] += 1
        parts = section.parts
        if numbers[section.kind] == 1 and all(one.kind != section.kind for one in career):
            # With no records, the first job may still be the employer and the title that the user has told of.
            parts = [(part, one) for part, one in parts if part.startswith((DETAIL, "start", "end", "ongoing"))]
        groups.append(_group(parts, section, entry, f" ({section.kind} {numbers[section.kind]})"))

    taken = {one.id for section in sections for _, one in section.parts}
    told = {memory.kind for memory in own}
    lone = [(part, one) for one in fields if one.id not in taken and (part := asks_for_current(one))]
    lone = [(part, one) for part, one in lone if _KINDS[part] not in told]
    current = next((entry for entry in career if entry.kind == "job" and entry.period.ongoing), None)
    return [*groups, _group(lone, Section(), current, "")] if lone and current else groups


def _group(parts: Sequence[tuple[str, Field]], section: Section, entry: CareerEntry | None, suffix: str) -> Group:
    """Every section has an "Employer" and two of "Year", and a question or a review must tell them apart."""
    repeats = Counter(one.label for _, one in parts)
    fields = [replace(one, label=part.capitalize()) if repeats[one.label] > 1 else one for part, one in parts]
    part_of = {one.id: part for part, one in parts}
    return Group(
        fields,
        About.PASSING,
        recall=lambda one: _answer(one, part_of[one.id], entry, section) if entry else None,
        labels={one.id: one.label + suffix for one in fields},
        moot=frozenset(one.id for part, one in parts if _is_moot(one, part, entry)),
    )


def assigned(sections: Sequence[Section], entries: Sequence[CareerEntry]) -> list[CareerEntry | None]:
    """Each section's record: the one that it names already, else the next. One that names another place gets none."""
    left, chosen = list(entries), dict[int, CareerEntry | None]()
    for index, section in enumerate(sections):
        held = {part: folded(one.value) for part, one in section.parts if not one.preset}
        if place := held.get("employer") or held.get("school"):
            alike = [one for one in left if one.kind == section.kind and _overlap(place, folded(one.place))]
            chosen[index] = max(alike, key=lambda one: folded(one.role) == held.get("title"), default=None)
            left = [entry for entry in left if entry is not chosen[index]]
    for index, section in enumerate(sections):
        if index not in chosen:
            chosen[index] = next((entry for entry in left if entry.kind == section.kind), None)
            left = [entry for entry in left if entry is not chosen[index]]
    return [chosen[index] for index in range(len(sections))]


def _overlap(one: str, other: str) -> bool:
    return f" {one} " in f" {other} " or f" {other} " in f" {one} "


def _is_moot(one: Field, part: str, entry: CareerEntry | None) -> bool:
    if one.type == "checkbox":
        return True
    return not one.required and (entry is None or (part.startswith("end") and entry.period.ongoing))


def _answer(one: Field, part: str, entry: CareerEntry, section: Section) -> Answer | None:
    fact = Fact(
        "", "", Source(Origin.MEMORY, "your jobs" if entry.kind == "job" else "your education"), (entry.memory_id,)
    )
    if part == "ongoing":
        return Answer(fact, "yes") if entry.period.ongoing else None
    return fitted(one, fact, list(_spellings(one, part, entry, section)))


def _spellings(one: Field, part: str, entry: CareerEntry, section: Section) -> Iterator[str]:
    if part in ("employer", "school"):
        yield entry.place
    elif part == "title":
        yield entry.role
    elif part in ("degree", "subject"):
        yield from _degree(one, part, entry.role, apart="subject" in section.asked)
    elif part.startswith("end") and entry.period.ongoing:
        if "ongoing" not in section.asked and (one.options or (one.required and one.type == "text")):
            yield from ("Present", "Current")
    elif part != DETAIL:
        when = entry.period.start if part.startswith("start") else entry.period.end
        if when:
            yield from _date(one, part.partition(" ")[2], when)


def _degree(one: Field, part: str, whole: str, *, apart: bool) -> Iterator[str]:
    level, said = level_of(whole), _DEGREE.fullmatch(whole)
    degree, subject = (said["degree"], said["subject"]) if said and level_of(said["degree"]) else (whole, None)
    if part == "subject":
        yield from filter(None, [subject if level else whole])
        return
    yield degree if apart or one.options else whole
    alike = [option.label for option in one.options if level and level_of(option.label) == level]
    if level and len(alike) > 1:  # "Master's degree" fits an MSc, and "Master of Business Administration" does not.
        alike = [label for label in alike if CV_WORDS.without(label, level) in ("", "degree")]
    if len(alike) == 1:
        yield alike[0]


def _date(one: Field, unit: str, when: When) -> Iterator[str]:
    """A month that the record lacks is never made up. A day is the first, as is the custom."""
    hints = " ".join((one.placeholder, one.mask, one.caption, one.nearby, one.title))
    layout = dates.month_and_year_hint(hints)
    if unit == "year" or one.type == "number" or one.max_length == 4:
        yield str(when.month or "") if unit == "month" else str(when.year)
    elif not when.month:
        if not (unit or layout) and one.type == "text":
            yield str(when.year)
    elif unit:
        yield from ((f"{when.month:02}", str(when.month), *month_names(when.month)) if unit == "month" else ("1", "01"))
    elif one.type == "month":
        yield f"{when.year}-{when.month:02}"
    elif one.type == "date" or _DAY.search(hints):
        yield from dates.written(date(when.year, when.month, 1), one, None)
    elif layout:
        yield layout.written(when.month, when.year)
    else:
        yield from (f"{when.month:02}/{when.year}", f"{when.year}-{when.month:02}", str(when), str(when.year))
