"""Running a suite's tasks one after another, and saving the results after each."""

import asyncio
import json
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from assistant.bench.cases import Case, Finding, Suite, verdict_of
from assistant.bench.judge import Judge
from assistant.bench.report import report_of
from assistant.bench.results import REPORT, RESULTS, Conditions, Results, Trial, held
from assistant.bench.stage import staged
from assistant.bench.trial import Clock, attempt
from assistant.disk import write_whole
from assistant.errors import AssistantError, InputError
from assistant.events import Approve
from assistant.models.connection import Connection
from assistant.paths import Profile
from assistant.settings import RoleSettings, Settings
from assistant.text import clipped, counted, printable
from assistant.upkeep.readiness import describe_browser

_START_PATIENCE_S = 120


@dataclass(frozen=True, kw_only=True)
class Run:
    suite: Suite
    profile: Profile
    settings: Settings
    folder: Path
    tell: Callable[[str], None]
    first: int = 1
    last: int | None = None
    wait: float = 0
    screenshots: bool = False
    judge: str | None = None
    approve: Approve | None = None
    approval: str = "never"
    """What `approve` does, in a word."""

    async def carry_out(self) -> Results:
        cases = self._chosen()
        describe_browser(self.settings.model_copy(update={"attach": None}))
        async with AsyncExitStack() as closing:
            connection = Connection(self.settings, self.profile)
            closing.push_async_callback(connection.close)
            model, judge = await connection.label() or "none", await self._judge(closing)
            conditions = Conditions(
                tasks=self.suite.fingerprint,
                model=model,
                judge=judge.model.name if judge else None,
                approve=self.approval,
            )
            results = closing.enter_context(held(self.folder, self.suite.name, conditions))
            waiting = [case for case in cases if not results.has(case.number)]
            earlier = f", after {len(cases) - len(waiting)} done earlier" if waiting != cases else ""
            self.tell(f"Run {results.id}: {counted(len(waiting), 'task')}{earlier}. Model: {model}.")
            if waiting:
                await connection.warm()  # Or the first task's time would include loading the model.
            for index, case in enumerate(waiting):
                await asyncio.sleep(self.wait if index else 0)
                results.add(trial := await self._try(case, connection, judge))
                self._save(results)
                self.tell(f"[{index + 1:{len(str(len(waiting)))}}/{len(waiting)}] {_line(trial)}")
            if not waiting:
                self._save(results)
            return results

    def _chosen(self) -> list[Case]:
        numbers = range(self.first, min(self.last or self.suite.size, self.suite.size) + 1)
        if not numbers:
            raise InputError("No task is in that range.", f"The tasks are numbered from 1 to {self.suite.size}.")
        return list(map(self.suite.case, numbers))

    async def _judge(self, closing: AsyncExitStack) -> Judge | None:
        if not self.judge:
            return None
        settings = self.settings.model_copy(update={"model": self.judge, "planner": RoleSettings(), "temperature": 0})
        connection = Connection(settings, self.profile)
        closing.push_async_callback(connection.close)
        return Judge(model) if (model := await connection.model()) else None

    async def _try(self, case: Case, connection: Connection, judge: Judge | None) -> Trial:
        trial, clock = Trial(number=case.number, task_id=case.id, intent=case.intent), Clock()
        approve = clock.stopping_for(self.approve) if self.approve else None
        try:
            async with staged(case, self.settings, connection, approve) as stage:
                async with asyncio.timeout(_START_PATIENCE_S):
                    await stage.open_start()
                result = await attempt(stage, trial, clock, self.folder if self.screenshots else None)
                if trial.status == "timed_out":
                    trial.checks = [Finding.of(False, f"It ends within max_minutes, {self.settings.max_minutes:g}")]
                else:
                    trial.checks = await stage.findings(result, judge)
                if trial.status == "failed" and (model := await connection.model()):
                    await model.warm("Be brief.")  # If its server has gone, that is an error, and no mark against it.
                trial.verdict = verdict_of(trial.checks)
        except Exception as error:  # noqa: BLE001 - whatever befalls one task, the others are still worth running
            cause = str(error) if isinstance(error, AssistantError) else f"{type(error).__name__}: {error}"
            trial.error = clipped(printable(cause), 400)
        return trial

    def _save(self, results: Results) -> None:
        write_whole(self.folder / RESULTS, json.dumps(results.model_dump(mode="json"), indent=2) + "\n")
        write_whole(self.folder / REPORT, report_of(results, self.folder))


def _line(trial: Trial) -> str:
    cost = f"{trial.seconds:6.1f} s {counted(trial.model_calls, 'call'):>8}"
    return f"{trial.verdict:10} {cost}  {clipped(f'{trial.task_id}: {trial.intent}', 60)}" + (
        f"\n    {trial.error}" if trial.error else ""
    )
