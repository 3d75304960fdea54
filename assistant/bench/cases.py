"""A task to measure, and how its ending is judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from playwright.async_api import Page
from pydantic import BaseModel

from assistant.bench.judge import Judge
from assistant.demo import PracticeSites
from assistant.text import printable

PRACTICE = "__PRACTICE__"
"""Stands for the address of the practice sites, which each task gets afresh."""

Verdict = Literal["passed", "failed", "not judged"]


class Finding(BaseModel, frozen=True):
    """What one check wanted, and what it found."""

    verdict: Verdict
    wanted: str
    found: str = ""

    @classmethod
    def of(cls, holds: bool, wanted: str, found: str = "") -> "Finding":
        return cls(verdict="passed" if holds else "failed", wanted=printable(wanted), found=printable(found))


@dataclass(frozen=True, kw_only=True)
class Ending:
    """What a check may look at."""

    intent: str
    answer: str
    """Empty unless the task is done, since an error's words could happen to match."""
    last_words: str
    """The answer, or why there is none."""
    page: Page
    address: str
    """Where the task ended. Checks may have moved the page since."""
    sites: PracticeSites | None
    judge: Judge | None

    def placed(self, text: str) -> str:
        return placed(text, self.sites)


class Check(Protocol):
    async def findings(self, ending: Ending) -> list[Finding]: ...


@dataclass(frozen=True, kw_only=True)
class Case:
    number: int
    """Its place in its file, from 1."""
    id: str
    intent: str
    checks: Sequence[Check]
    start: Sequence[str] = ()
    """One address for each tab."""
    on_practice_sites: bool = False
    memories: Sequence[str] = ()
    highlight: str = ""
    """A selector for the text that is highlighted at the start."""
    cookies: Path | None = None


@dataclass(frozen=True, kw_only=True)
class Suite:
    name: str
    fingerprint: str
    size: int
    case: Callable[[int], Case]
    """By number. Only the tasks that are run need their sites' addresses."""


def placed(text: str, sites: PracticeSites | None) -> str:
    return text.replace(PRACTICE, sites.url) if sites else text


def verdict_of(findings: Sequence[Finding]) -> Verdict:
    """All checks must pass, so one failure settles it whatever the others would have said."""
    verdicts = {finding.verdict for finding in findings}
    if "failed" in verdicts:
        return "failed"
    return "passed" if verdicts == {"passed"} else "not judged"
