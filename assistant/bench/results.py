"""What a run has found so far, kept in a folder that is named by its id."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from statistics import median
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, computed_field

from assistant.bench.cases import Finding, Verdict
from assistant.errors import InputError, StoreError
from assistant.events import Status
from assistant.paths import home_folder, make_private
from assistant.text import counted

FORMAT = 1
RESULTS, REPORT = "results.json", "report.html"


class Step(BaseModel):
    message: str
    ok: bool
    screenshot: str | None = None
    """A path from the run's folder."""


class Trial(BaseModel):
    """One task, done once."""

    number: int
    task_id: str
    intent: str
    verdict: Verdict | Literal["error"] = "error"
    status: Status | Literal["timed_out"] | None = None
    answer: str = ""
    address: str = ""
    error: str = ""
    seconds: float = 0
    model_calls: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    checks: list[Finding] = Field(default_factory=list)
    steps: list[Step] = Field(default_factory=list)


class Conditions(BaseModel):
    """What all the tasks of a run share, so that its score means one thing."""

    tasks: str = Field(description="set of tasks")
    model: str = Field(description="model")
    judge: str | None = Field(description="judge")
    approve: str = Field(description="--approve")


class Summary(BaseModel):
    tasks: int
    passed: int
    failed: int
    not_judged: int
    errors: int
    success: float | None
    """The share that passed, of all but those not judged."""
    seconds: float
    median_seconds: float
    model_calls: int
    prompt_tokens: int

    def __str__(self) -> str:
        judged = self.tasks - self.not_judged
        score = (
            "Nothing was judged" if self.success is None else f"Passed {self.passed} of {judged} ({self.success:.0%})"
        )
        rest = (self.not_judged and f"{self.not_judged} not judged", self.errors and counted(self.errors, "error"))
        return (
            f"{', '.join([score, *(part for part in rest if part)])}. Median {self.median_seconds:.1f} s a task; "
            f"{counted(self.model_calls, 'model call')} and {self.prompt_tokens:,} prompt tokens in all."
        )


class Results(BaseModel):
    format: int = FORMAT
    id: str
    name: str
    started: datetime
    conditions: Conditions
    tasks: list[Trial] = Field(default_factory=list)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def summary(self) -> Summary:
        verdicts = Counter(trial.verdict for trial in self.tasks)
        judged = len(self.tasks) - verdicts["not judged"]
        times = [trial.seconds for trial in self.tasks if trial.status]
        return Summary(
            tasks=len(self.tasks),
            passed=verdicts["passed"],
            failed=verdicts["failed"],
            not_judged=verdicts["not judged"],
            errors=verdicts["error"],
            success=verdicts["passed"] / judged if judged else None,
            seconds=round(sum(times), 2),
            median_seconds=round(median(times or [0]), 2),
            model_calls=sum(trial.model_calls for trial in self.tasks),
            prompt_tokens=sum(trial.prompt_tokens for trial in self.tasks),
        )

    def has(self, number: int) -> bool:
        """An error says nothing of the assistant's work, so that task is still to do."""
        return any(trial.number == number and trial.verdict != "error" for trial in self.tasks)

    def add(self, trial: Trial) -> None:
        others = (other for other in self.tasks if other.number != trial.number)
        self.tasks = sorted([*others, trial], key=lambda each: each.number)


def folder_of(id: str | None) -> Path:
    if id is None:
        id = f"{datetime.now():%Y%m%d-%H%M%S}"
    if not re.fullmatch(r"\w[\w.-]{0,63}", id):
        raise InputError(f"{id!r} cannot name a run.", "Use up to 64 letters, digits, dots, - and _.")
    return home_folder() / "bench" / id


@contextmanager
def held(folder: Path, name: str, conditions: Conditions) -> Iterator[Results]:
    """The run in this folder, new or resumed, which no other process writes meanwhile."""
    with ExitStack() as closing:
        try:
            make_private(folder.parent)
            folder.mkdir(mode=0o700, exist_ok=True)
            closing.enter_context(FileLock(folder / ".lock", timeout=0))
            stored = _read(folder / RESULTS) if (folder / RESULTS).exists() else None
        except Timeout:
            raise InputError(f"The run {folder.name} is going on elsewhere.", "Choose another --id.") from None
        except OSError as error:
            raise StoreError(f"{folder} cannot be used: {error.strerror}.", "Check its permissions.") from error
        if stored:
            _require_same(stored, conditions)
        now = datetime.now().astimezone().replace(microsecond=0)
        yield stored or Results(id=folder.name, name=name, started=now, conditions=conditions)


def _read(file: Path) -> Results:
    try:
        stored = json.loads(file.read_bytes())
        if stored["format"] != FORMAT:
            raise StoreError(f"{file} has format {stored['format']}, not {FORMAT}.", "Upgrade, or choose another --id.")
        return Results.model_validate(stored)
    except (ValueError, LookupError, TypeError):
        raise StoreError(f"{file} is damaged.", "Choose another --id, or delete its folder.") from None


def _require_same(stored: Results, conditions: Conditions) -> None:
    for name, field in Conditions.model_fields.items():
        if (then := getattr(stored.conditions, name)) != getattr(conditions, name):
            was = f"{stored.name}, as it was then" if name == "tasks" else then or "none"
            raise InputError(
                f"The run {stored.id} was made with another {field.description}: {was}.",
                "Use that again to resume it, or choose another --id.",
            )
