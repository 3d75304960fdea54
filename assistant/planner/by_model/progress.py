"""What an errand has tried and spent."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.planner.by_model.prompt import Prompt
from assistant.skills.registry import all_skills
from assistant.task.model_calls import SpentError, require_a_call_left
from assistant.task.policy import Risk
from assistant.task.skill import Outcome
from assistant.task.task import Task
from assistant.text import clipped


class StuckError(StepError):
    """No move is left that could help."""


@dataclass
class Progress:
    task: Task
    prompt: Prompt
    changed_something: bool
    last_failed: bool = False
    last: Outcome | None = None
    """What the last action that was meant to change a page came to."""
    troubled: bool = False
    _writes: int = 0
    _actions: int = 0
    _started: float = field(default_factory=time.monotonic)

    async def record(self, title: str, work: Callable[[], Awaitable[Outcome]]) -> Outcome:
        if self._actions >= (limit := self.task.parts.settings.max_steps):
            raise SpentError(f"It reached the limit of {limit} steps.")
        self._actions += 1
        try:
            outcome = await work()
        except StepError as error:
            self.prompt.journal.lines.append(f"{title}: FAILED. {error}")
            self.last_failed = self.troubled = True
            raise
        self.last_failed = self.troubled = False
        done_step = self.task.done_steps[-1]
        skill = all_skills()[done_step.skill]
        places = [one.context for one in done_step.arguments.values() if isinstance(one, Control) and one.context]
        place = f"In “{clipped(places[0], 40)}”: " if places else ""
        self.prompt.journal.lines.append(f"{title}: {outcome}" if skill.risk is Risk.READS else f"{place}{outcome}")
        if tab := self.task.browser.current:
            self.prompt.journal.learn(tab.page.url, f"{place}{outcome}")
        self.last = outcome if skill.risk is Risk.ACTS else None
        self.changed_something |= skill.risk in (Risk.ACTS, Risk.KEEPS) and not outcome.is_idle
        self._writes += bool(outcome.changes and any(exchange.writes for exchange in outcome.changes.exchanges))
        return outcome

    @property
    def sent(self) -> tuple[str, int]:
        """It stays the same for as long as nothing goes that could change a site."""
        return str(self.task.outbox), self._writes

    def check_limits(self) -> None:
        task, settings = self.task, self.task.parts.settings
        require_a_call_left(task)
        if time.monotonic() - self._started - task.usage.waited > 60 * settings.max_minutes:
            raise SpentError(f"It reached the limit of {settings.max_minutes:g} minutes.")

    def account(self) -> str:
        done = [f"- {clipped(done_step.outcome, 160)}" for done_step in self.task.done_steps[-5:]]
        return "\n".join(["\n\nWhat was done:", *done]) if done else " Nothing was done."
