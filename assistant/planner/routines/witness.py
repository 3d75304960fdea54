"""What a task saw as it went. Deeds alone do not tell whether a control was the first of its kind."""

from dataclasses import dataclass, field

from assistant.browser.snapshot import Control, Snapshot
from assistant.events import Event, Reviewed, StepStarted
from assistant.memory import Memory
from assistant.skills.task import Task


@dataclass
class Witness:
    task: Task
    pages: dict[int, Snapshot] = field(default_factory=dict)
    """The page as it was before each deed, by the deed's number, and after the last."""
    reviewed: set[int] = field(default_factory=set)
    by_model: set[int] = field(default_factory=set)
    first: int = 0
    """The first deed of the request itself, after its address was opened."""
    answer: str = ""
    memories: list[Memory] = field(default_factory=list)
    """As they were, so that a value forgotten before the task is saved is still left out."""

    @classmethod
    def of(cls, task: Task) -> "Witness":
        witness, emit = cls(task, first=len(task.deeds)), task.emit

        def pass_on(event: Event) -> None:
            if isinstance(event, StepStarted):
                witness.look()
            elif isinstance(event, Reviewed):
                witness.reviewed.add(len(task.deeds))
            emit(event)

        task.emit = pass_on
        return witness

    def look(self) -> None:
        number, tab = len(self.task.deeds), self.task.browser.current
        if tab and tab.latest:  # A snapshot of its own would slow every step of every task.
            self.pages[number] = tab.latest
        if self.task.by_model:
            self.by_model.add(number)

    def page_before(self, deed: int) -> Snapshot | None:
        return next((self.pages[number] for number in range(deed, -1, -1) if number in self.pages), None)

    def page_of(self, control: Control, deed: int) -> Snapshot | None:
        nearest = sorted(self.pages, key=lambda number: (number > deed, abs(number - deed)))
        return next((self.pages[n] for n in nearest if any(c.id == control.id for c in self.pages[n].controls)), None)
