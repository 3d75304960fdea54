"""Finding the repeated sections of an application: one for each job, and one for each course of study."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from assistant.browser.fields import Field
from assistant.forms.dates import part_offered
from assistant.memory.career.entries import Kind
from assistant.text import folded
from assistant.word_lists import WordLists

_WORDS = WordLists(Path(__file__).with_suffix(".toml"))
_KIND_OF: dict[str, Kind] = {
    **dict.fromkeys(("employer", "title"), "job"),
    **dict.fromkeys(("school", "degree", "subject"), "education"),
}
DETAIL = "detail"
"""A field of the section that no record has a value for, such as its town, which is not the user's own."""


@dataclass
class Section:
    kind: Kind | None = None
    parts: list[tuple[str, Field]] = field(default_factory=list)
    """What each field asks for: "employer", "start", "end month" and so on."""

    @property
    def asked(self) -> set[str]:
        return {part for part, _ in self.parts}

    @property
    def is_real(self) -> bool:
        """A company and a job title also stand on any conference's form."""
        asked, first = {part.split()[0] for part in self.asked}, self.parts[0][1]
        is_headed = (
            kind_named(f"{first.section} {first.group}") == self.kind and "application" not in first.section.lower()
        )
        if self.kind == "job":
            is_dated = "start" in asked and bool(asked & {"end", "ongoing"})
            is_listed = is_headed and bool(re.search(r"\d|experience|history", folded(f"{first.section} {first.name}")))
            return "employer" in asked and (is_dated or is_listed)
        return "school" in asked and (is_headed or bool(asked & {"degree", "subject", "end"}))


def sections_in(fields: Sequence[Field]) -> list[Section]:
    """A section ends where a part comes round again, or where the heading changes."""
    sections, between = [Section()], list[Field]()
    for one in fields:
        current = sections[-1]
        part = _part_of(one, current)
        if part is None:
            between.append(one)
            continue
        kind = _KIND_OF.get(part)
        last = current.parts[-1][1] if current.parts else one
        # "From" may be the legend over a month and a year, and so a heading of its own.
        moved_on = last.section != one.section and not (_when(last.section) or _when(one.section))
        repeats = part != DETAIL and part in current.asked
        if repeats or moved_on or len(between) > 2 or (kind and current.kind and kind != current.kind):
            sections.append(current := Section())
        if current.parts:
            current.parts += [(DETAIL, other) for other in between]
        if current.parts or part != DETAIL:
            current.parts.append((part, one))
            current.kind = current.kind or kind
        between = []
    return [section for section in sections if section.kind and section.is_real]


def kind_named(text: str) -> Kind | None:
    kinds: tuple[Kind, ...] = ("education", "job")
    return next((kind for kind in kinds if _WORDS.mentions(text, kind)), None)


def kind_added_by(button: str, below: Kind | None) -> Kind | None:
    """What a button adds a section for. A bare "Add another" adds what it stands `below`."""
    if _WORDS.is_exactly(button, "adding_nothing_else") or button.strip() == "+":
        return below
    is_adder = (_WORDS.mentions(button, "adding") or button.startswith("+")) and len(button.split()) <= 5
    return kind_named(button) if is_adder and not re.search(r"(?i)alert|favou?rite|saved|list", button) else None


def asks_for_current(one: Field) -> str | None:
    """ "employer" or "title", for a lone field such as "Current company"."""
    rest, qualifiers = re.subn(r"\b(?:current|present|most recent)\b", "", folded(one.label))
    return next((part for part in ("employer", "title") if qualifiers and _WORDS.is_exactly(_bare(rest), part)), None)


def _part_of(one: Field, section: Section) -> str | None:
    if one.type == "checkbox":
        return "ongoing" if _WORDS.mentions(one.label, "ongoing") else None
    if one.type in ("password", "email"):
        return None
    labels = [one.label, *(_last_name(name) for name in (one.name, one.html_id) if not one.caption)]
    for label in labels:
        bare = _bare(re.sub(r"\(.*?\)", "", label))
        if part := next((part for part in _KIND_OF if _WORDS.is_exactly(bare, part)), None):
            return None if part == "title" and one.is_choice and not section.kind else part
        if when := _when(label) or (_unit(label) and not _undated(label) and _when_around(one, section, _unit(label))):
            return f"{when} {_unit(label) or _unit_offered(one)}".strip()
    if (unit := _unit_offered(one)) and (when := _when_around(one, section, unit, guessing=False)):
        return f"{when} {unit}"
    return DETAIL if _WORDS.mentions(one.label, "details") else None


def _when_around(one: Field, section: Section, unit: str, *, guessing: bool = True) -> str | None:
    """Whether a bare month or year is of the start or of the end."""
    told = (_when(text) for text in (one.group, one.section, _last_name(one.name), _last_name(one.html_id)))
    if (when := next(filter(None, told), None)) or not guessing or not section.kind:
        return when
    return "end" if f"start {unit}" in section.asked or (section.kind, unit) == ("education", "year") else "start"


def _when(label: str) -> str | None:
    if re.match(r"(?:first|last) name", folded(label)):
        return None
    return next((when for when in ("start", "end") if _WORDS.is_exactly(_undated(label), when)), None)


def _undated(label: str) -> str:
    text = _bare(re.sub(r"\(.*?\)", "", label))
    return " ".join(
        word for word in text.split() if not (_WORDS.is_exactly(word, "month") or _WORDS.is_exactly(word, "year"))
    )


def _unit(label: str) -> str:
    units = [unit for unit in ("month", "year") if _WORDS.mentions(label, unit)]
    return units[0] if len(units) == 1 else ""


def _unit_offered(one: Field) -> str:
    offered = part_offered([option for option in one.options if option.value or option.id])
    return offered or {"mm": "month", "yyyy": "year"}.get(folded(one.placeholder), "")


def _last_name(identifier: str) -> str:
    """The "start Date" of "jobs[0][startDate]"."""
    names = re.findall(r"[^\W\d][^\[\].\d]*", identifier)
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", names[-1]) if names else ""


def _bare(label: str) -> str:
    return " ".join(word for word in _WORDS.without(label, "fillers").split() if not word.isdigit())
