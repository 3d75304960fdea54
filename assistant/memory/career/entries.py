"""A job or a course. It is a memory, seen and edited as a sentence like any other."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from assistant.memory.career.periods import Period, When, period_in
from assistant.memory.record import Memory
from assistant.text import folded

Kind = Literal["job", "education"]

_SENTENCE = re.compile(
    r"i(?: have|['’]ve)? (?:(?P<job>worked)(?: as(?: an?)? (?P<role>.+?))? (?:at|for)"
    r"|studied(?:(?: for(?: an?)?)? (?P<degree>.+?))?? at) (?P<rest>.+?)\.?",
    re.IGNORECASE,
)
_DATES = re.compile(r" (?=(?:from|since|until|in) )", re.IGNORECASE)


@dataclass(frozen=True)
class CareerEntry:
    kind: Kind
    place: str
    """The employer or the school."""
    role: str
    """The job's title, or the degree with its subject. It may be empty."""
    period: Period
    memory_id: str = field(default="", compare=False)

    def __str__(self) -> str:
        verb = f"{'have ' * self.period.ongoing}{'worked' if self.kind == 'job' else 'studied'}"
        role = f"as {self.role}" if self.role and self.kind == "job" else self.role
        return " ".join(filter(None, ("I", verb, role, "at", self.place, str(self.period))))

    @property
    def since(self) -> str | None:
        return self.period.start.isoformat() if self.period.start else None

    @property
    def details(self) -> dict[str, str | None]:
        until = self.period.end.isoformat() if self.period.end else None
        return {"kind": self.kind, "place": self.place, "role": self.role, "until": until}

    def continues(self, other: "CareerEntry") -> bool:
        """Whether this is a later telling of the same thing, as when a newer CV gives a job its end."""
        same_time = (self.period.start or self.period.end) == (other.period.start or other.period.end)
        return self.kind == other.kind and folded(self.place) == folded(other.place) and same_time


def entry_in(sentence: str) -> CareerEntry | None:
    if not (said := _SENTENCE.fullmatch(sentence.strip())):
        return None
    place, period = said["rest"], Period()
    for joint in _DATES.finditer(place):  # "Women in Tech in 2019"
        found = period_in(place[joint.end() :])
        if found and not (found[1] + found[2]).strip():
            place, period = place[: joint.start()], found[0]
            break
    role = said["role"] or said["degree"] or ""
    if not role and period == Period():
        return None  # "I worked at home"
    if sentence.rstrip().endswith(f"{place}.") and re.search(r"\b(?:Inc|Ltd|Co|Corp)$", place):
        place += "."
    return CareerEntry("job" if said["job"] else "education", place.rstrip(","), role, period)


def entries_among(memories: Iterable[Memory]) -> list[CareerEntry]:
    """The latest first, as applications want them."""
    return sorted((_entry_of(memory) for memory in memories if "career" in memory.details), key=_recency, reverse=True)


def _entry_of(memory: Memory) -> CareerEntry:
    career = memory.details["career"]
    start, end = (When.fromisoformat(text) if text else None for text in (memory.since, career["until"]))
    period = Period(start, end, ongoing=bool(start and not end))
    return CareerEntry(career["kind"], career["place"], career["role"], period, memory.id)


def _recency(entry: CareerEntry) -> tuple[bool, When, When]:
    period, never = entry.period, When(0)
    return period.ongoing, period.end or never, period.start or never
