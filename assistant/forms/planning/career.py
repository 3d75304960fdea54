"""Planning an application: its sections from the remembered jobs and education, and the rest as on any form."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field
from assistant.forms import dates, kinds
from assistant.forms.answers.details import Fact
from assistant.forms.answers.other_questions import reply
from assistant.forms.answers.values import Answer, fitted
from assistant.forms.planning.plan import Entry, FillPlan
from assistant.forms.recognition.career_sections import DETAIL, Section, asks_for_current, sections_in
from assistant.forms.recognition.personal_questions import is_delicate
from assistant.language.values.days import month_names
from assistant.memory import Memory
from assistant.memory.career.entries import CareerEntry, entries_among
from assistant.memory.career.periods import When
from assistant.memory.career.words import CV_WORDS, level_of
from assistant.text import folded

PlanRest = Callable[[Sequence[Field], Sequence[Memory], Mapping[str, str]], FillPlan]

_DEGREE = re.compile(
    r"(?P<degree>(?:Bachelor|Master|Doctor|Associate) of \w+(?: Administration| Arts)?"
    r"|.+?(?= in |, )|\S+(?: \(Hons\))?)"
    r"(?:(?: in|,)? (?P<subject>.+))?"
)
_DAY = re.compile(r"(?i)\b(?:dd|tt|jj)\b")
_SECTION_LABEL = re.compile(r"\((?:job|education) \d+\)$")


def plan_with_career(
    fields: Sequence[Field], memories: Sequence[Memory], given: Mapping[str, str], plan_rest: PlanRest
) -> FillPlan:
    career = entries_among(memories)
    sections = sections_in(fields)
    # With no records, the first job may still be the employer and the title that the user has told of.
    firsts = {section.kind: section for section in reversed(sections)}
    shared = [
        one
        for kind, section in firsts.items()
        if all(entry.kind != kind for entry in career)
        for part, one in section.parts
        if part != DETAIL and not part.startswith(("start", "end", "ongoing"))
    ]
    own = {one.id for section in sections for _, one in section.parts} - {one.id for one in shared}
    told_of = {entry.memory_id for entry in career}
    rest = plan_rest(
        [_in_full(one) for one in fields if one.id not in own],
        [memory for memory in memories if memory.id not in told_of],
        {key: value for key, value in given.items() if not is_of_a_section(key)},
    )
    told = {folded(key): Fact(key, value, Source(Origin.REQUEST)) for key, value in given.items()}
    wanted = [
        (_numbered(one, section, sections), part, entry, section)
        for section, entry in zip(sections, assigned(sections, career), strict=True)
        for part, one in section.parts
        if one.id in own
    ]
    if current := next((entry for entry in career if entry.kind == "job" and entry.period.ongoing), None):
        lone = [one for one in rest.missing + rest.unfilled if asks_for_current(one)]
        wanted += [(one, asks_for_current(one) or "", current, Section()) for one in lone]
    entries, empty = list(rest.entries), list[Field]()
    for one, part, entry, section in wanted:
        fact = told.get(folded(one.label)) or (told.get(folded(one.caption)) if section in firsts.values() else None)
        is_open = one.preset or not one.has_value
        found = reply(one, fact) if fact else _answer(one, part, entry, section) if entry and is_open else None
        if found and found.text != one.value and not (one.type == "checkbox" and one.has_value):
            entries.append(Entry(one, kinds.OTHER, found.text, found.option, found.fact.source, found.fact.memory_ids))
        elif not (one.has_value or one.type == "checkbox" or _is_moot(one, part, entry)):
            empty.append(one)
    places, handled = {one.id: place for place, one in enumerate(fields)}, {one.id for one, *_ in wanted}
    return replace(
        rest,
        entries=sorted(entries, key=lambda entry: places[entry.field.id]),
        missing=[one for one in rest.missing if one.id not in handled] + [one for one in empty if one.required],
        unfilled=[one for one in rest.unfilled if one.id not in handled] + [one for one in empty if not one.required],
    )


def is_of_a_section(label: str) -> bool:
    return bool(_SECTION_LABEL.search(label))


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


def _in_full(one: Field) -> Field:
    """An answer about a visa is remembered for the whole question, since the country often comes last."""
    return (
        replace(one, label=one.caption.strip(" *:"))
        if one.label.endswith("…") and one.caption and is_delicate(one)
        else one
    )


def _numbered(one: Field, section: Section, sections: Sequence[Section]) -> Field:
    """Every section has an "Employer" and two of "Year", and a question or a review must tell them apart."""
    number = [id(other) for other in sections if other.kind == section.kind].index(id(section)) + 1
    is_repeated = sum(other.label == one.label for _, other in section.parts) > 1
    part = next(part for part, other in section.parts if other is one)
    return replace(one, label=f"{part.capitalize() if is_repeated else one.label} ({section.kind} {number})")


def _is_moot(one: Field, part: str, entry: CareerEntry | None) -> bool:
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
    elif part != DETAIL and (when := entry.period.start if part.startswith("start") else entry.period.end):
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
        yield str(when.month if unit == "month" else when.year) if when.month or unit != "month" else ""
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
