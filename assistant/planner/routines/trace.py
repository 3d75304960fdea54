"""What a task saw as it went. Deeds alone do not tell whether a control was the first of its kind."""

from dataclasses import dataclass, field, replace

from assistant.browser.snapshot import Control, Snapshot
from assistant.events import Event, Reviewed, StepStarted
from assistant.memory import Memory
from assistant.task.task import Task


@dataclass
class Trace:
    task: Task
    pages: dict[int, Snapshot] = field(default_factory=dict)
    """The page as it was before each done_step, by the done_step's number, and after the last."""
    reviewed: set[int] = field(default_factory=set)
    first: int = 0
    """The first done_step of the request itself, after its address was opened."""
    memories: list[Memory] = field(default_factory=list)
    """As they were, so that a value forgotten before the task is saved is still left out."""

    @classmethod
    def of(cls, task: Task) -> "Trace":
        """It sees only what is done through `trace.task`."""

        def pass_on(event: Event) -> None:
            if isinstance(event, StepStarted):
                trace.look()
            elif isinstance(event, Reviewed):
                trace.reviewed.add(len(task.done_steps))
            task.emit(event)

        trace = cls(replace(task, emit=pass_on), first=len(task.done_steps))
        return trace

    def look(self) -> None:
        number, tab = len(self.task.done_steps), self.task.browser.current
        if tab and tab.latest:  # A snapshot of its own would slow every step of every task.
            self.pages[number] = tab.latest

    def page_before(self, done_step: int) -> Snapshot | None:
        return next((self.pages[number] for number in range(done_step, -1, -1) if number in self.pages), None)

    def page_of(self, control: Control, done_step: int) -> Snapshot | None:
        nearest = sorted(self.pages, key=lambda number: (number > done_step, abs(number - done_step)))
        return next((self.pages[n] for n in nearest if any(c.id == control.id for c in self.pages[n].controls)), None)
