"""The bundled tasks, whose checks read the practice sites' own state and records."""

import hashlib
import re
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from datetime import date, timedelta
from operator import attrgetter
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import urlsplit

from pydantic import Field

from assistant.bench.cases import PRACTICE, Case, Check, Ending, Finding, Suite
from assistant.bench.checks import PageCheck, Part
from assistant.demo.records import Record, records
from assistant.text import clipped, folded, listed, words

_FILE = Path(__file__).with_suffix(".toml")
_LEAST_DAYS_AHEAD = 40
Patterns = dict[str, str]


class Tells(Part):
    """The answer has what a site's records say, ahead of any other value of that column."""

    table: str
    column: str
    where: Patterns = Field(default_factory=dict)
    at_most: dict[str, float] = Field(default_factory=dict)
    lowest: str = ""
    highest: str = ""
    part: str = "(.+)"
    """Its group is the fact, where the column has more."""
    cited_under: str = ""
    """The path that comes before the fact, where the answer must give its address."""
    alone: bool = True
    """False where a right answer may well lead with another value."""

    def facts(self) -> list[str]:
        rows = [
            row
            for row in records(self.table)
            if _fits(row, self.where) and all(float(row[name]) <= most for name, most in self.at_most.items())
        ]
        if ranked := self.lowest or self.highest:
            rows = [(min if self.lowest else max)(rows, key=lambda row: float(row[ranked]))]
        return self._values(rows)

    async def findings(self, ending: Ending) -> list[Finding]:
        facts = self.facts()
        others = {*self._values(records(self.table))} - {*facts} if self.alone else ()
        rivals = [other for other in others if not _positions([other], ending.intent)]
        # The digits of a cited address would read as a score.
        answer = ending.answer.replace(urlsplit(ending.placed(PRACTICE)).netloc, "")
        told = _positions(facts, answer)
        misled = any(at < max(told, default=0) for at in _positions(rivals, answer))
        wanted = f"The answer gives {listed(facts)}" + (f", ahead of any other {self.column}" if rivals else "")
        return [Finding.of(bool(facts) and len(told) == len(facts) and not misled, wanted, clipped(ending.answer, 200))]

    def _values(self, rows: list[Record]) -> list[str]:
        return [self.cited_under + found[1] for row in rows if (found := re.search(self.part, row[self.column]))]


class Holds(Part):
    """One of the sites' lists has exactly these entries, so that doing more than was asked fails too."""

    state: str
    entries: list[Patterns]

    async def findings(self, ending: Ending) -> list[Finding]:
        held = list(map(_flat, attrgetter(self.state)(ending.sites)))
        holds = len(held) == len(self.entries) and all(map(_fits, held, self.entries))
        keys = dict.fromkeys(key for entry in self.entries for key in entry)
        found = [{key: entry.get(key, "") for key in keys or entry} for entry in held]
        return [Finding.of(holds, f"The site's {self.state}: {_shown(self.entries)}", clipped(_shown(found), 400))]


class Asked(Part):
    """A site was asked for this path, with these values."""

    path: str
    values: Patterns = Field(default_factory=dict)

    async def findings(self, ending: Ending) -> list[Finding]:
        assert ending.sites
        asked = [each.values for each in ending.sites.received if each.path == self.path]
        wanted = f"{self.path} is asked for with {_shown([self.values])}"
        return [Finding.of(any(_fits(values, self.values) for values in asked), wanted, _shown(asked[-1:]))]


class _Task(Part):
    id: str
    intent: str
    start: str = ""
    memories: list[str] = Field(default_factory=list)
    highlight: str = ""
    tells: list[Tells] = Field(default_factory=list)
    holds: list[Holds] = Field(default_factory=list)
    asked: list[Asked] = Field(default_factory=list)
    page: list[PageCheck] = Field(default_factory=list)

    def case(self, number: int) -> Case:
        checks: list[Check] = [*self.tells, *self.holds, *self.asked, *self.page]
        return Case(
            number=number,
            id=self.id,
            intent=self.intent,
            checks=checks,
            start=[PRACTICE + self.start] if self.start else [],
            on_practice_sites=True,
            memories=self.memories,
            highlight=self.highlight,
        )


def bundled_tasks() -> Suite:
    text = _FILE.read_text(encoding="utf-8")
    tasks = [_Task.model_validate(task) for task in tomllib.loads(Template(text).safe_substitute(days()))["task"]]
    return Suite(
        name="The bundled tasks",
        fingerprint=hashlib.sha256(text.encode()).hexdigest(),
        size=len(tasks),
        case=lambda number: tasks[number - 1].case(number),
    )


def days() -> dict[str, str]:
    """The days that tasks travel on. On a Monday, fares are those in the records."""
    soonest = date.today() + timedelta(days=_LEAST_DAYS_AHEAD)
    monday = soonest + timedelta(days=-soonest.weekday() % 7)
    named = {"monday": monday, "wednesday": monday + timedelta(days=2)}
    return {name: f"{day.day} {day:%B}" for name, day in named.items()} | {
        f"{name}_iso": day.isoformat() for name, day in named.items()
    }


def _fits(values: Mapping[str, str], patterns: Patterns) -> bool:
    return all(re.fullmatch(pattern, values.get(name, ""), re.I) for name, pattern in patterns.items())


def _positions(facts: list[str], text: str) -> list[int]:
    """Where those that it has first appear."""
    return [found.start() for fact in facts if (found := re.search(_spellings(fact), folded(text)))]


def _spellings(fact: str) -> str:
    """Punctuation does not count: "8,450" is "8450", and "3-1" is "3 to 1"."""
    parts = words(fact)
    start = r"(?<!\d)" if parts[0][0].isdigit() else r"\b"
    end = r"(?!\d)" if parts[-1][-1].isdigit() else r"\b"
    return start + " ?(?:to )?".join(parts) + end


def _flat(entry: Any, prefix: str = "") -> dict[str, str]:
    """As text, by dotted names."""
    if is_dataclass(entry) and not isinstance(entry, type):
        entry = asdict(entry)
    if not isinstance(entry, dict):
        return {prefix.rstrip("."): ", ".join(entry) if isinstance(entry, tuple) else str(entry)}
    return {key: text for name, value in entry.items() for key, text in _flat(value, f"{prefix}{name}.").items()}


def _shown(entries: list[dict[str, str]]) -> str:
    return (
        "; ".join(", ".join(f"{name} = {value}" for name, value in each.items()) or "no values" for each in entries)
        or "nothing"
    )
