"""An errand's plan, and how far it has come."""

import re
from dataclasses import dataclass, field

from assistant.events import Plan, Progressed
from assistant.planner.by_model.prompt import Prompt
from assistant.planner.by_model.replies import PlannedStep
from assistant.task.task import Task


@dataclass
class Checklist:
    task: Task
    prompt: Prompt
    steps: list[PlannedStep] = field(default_factory=list)
    titles: tuple[str, ...] = ()
    done: int = 0

    def adopt(self, steps: list[PlannedStep]) -> None:
        self.steps, self.done, self.titles = steps, 0, tuple(self.title(step.do) for step in steps)

    def title(self, step: str) -> str:
        """A step as the user sees it, with names in place of numbers."""
        shown = {str(self.task.browser.refs.of(control)): str(control) for control in self.prompt.controls}
        return re.sub(r"\[(\d+)(?: [^\]]*)?\]", lambda ref: shown.get(ref[1], ref[0]), step)

    def advance(self, done: int) -> None:
        self.done = done
        plan = Plan(steps=self.titles, done=done)
        self.task.emit(Progressed(message=f"{done} of {len(self.titles)} steps done", plan=plan))
