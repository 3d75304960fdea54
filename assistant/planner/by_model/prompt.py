"""What a model is told at one turn. The parts that change least come first, where Ollama can cache them."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.language.requests import kind
from assistant.language.requests.constraints import Limits
from assistant.library.finding import without_quotations
from assistant.models.chat import tokens_in
from assistant.models.pictures import PICTURE_TOKENS
from assistant.planner.by_model.journal import Journal, as_data
from assistant.skills.browsing.reading import highlighted_text, view_of
from assistant.skills.login.renewing import stay_logged_in
from assistant.skills.memory.remember import briefing
from assistant.task.task import Task
from assistant.text import clipped

_SHORTLIST = 2600
_AFTER_TROUBLE = 4200
_LEAST_VIEW = 1000
_TOKENS_OF_INSTRUCTIONS = 500
_TOKENS_OF_PLAN_AND_JOURNAL = 1100
_POINTS_AT_SOMETHING = re.compile(r"\b(this|that|these|highlighted|selected|selection)\b", re.I)


def room_beside(task: Task, background: str) -> int:
    """The tokens that a prompt has left after its instructions and its background."""
    return task.means.settings.prompt_room - _TOKENS_OF_INSTRUCTIONS - tokens_in(background)


@dataclass
class Prompt:
    task: Task
    journal: Journal
    limits: Limits
    background: str
    controls: list[Control] = field(default_factory=list)
    """Those that the last prompt showed."""
    page: str = ""

    @classmethod
    async def of(cls, task: Task, journal: Journal) -> "Prompt":
        limits, parts = Limits.of(task.request), []
        if kind.may_follow_up(task.request) and (
            earlier := [
                f"User: {clipped(asked, 150)}\nYou: {clipped(without_quotations(said), 450)}"
                for asked, said in task.means.conversation
            ]
        ):
            parts.append("Earlier in this conversation:\n" + as_data("\n".join(earlier)))
        if known := await briefing(task):
            parts.append(known)
            journal.learn("your memory", known)
        parts.append(f"Request: {task.request}")
        if limits.days:
            parts.append(f"Days: today = {date.today()}; {limits.worked_out()}")
        if task.means.steering.highlighted or (task.browser.current and _POINTS_AT_SOMETHING.search(task.request)):
            with suppress(StepError):
                task.highlighted = clipped((await highlighted_text(task)).summary, 1500)
                parts.append(f"The user has highlighted:\n{as_data(task.highlighted)}")
        return cls(task, journal, limits, "\n".join(parts))

    async def look(self, goal: str, *, in_trouble: bool = False) -> None:
        """Read the page, ranked for `goal`, as short as will leave room for the rest of the prompt."""
        means, tab = self.task.means, self.task.browser.current
        if not tab:
            self.controls, self.page = [], ""
            return
        await stay_logged_in(self.task)
        spare = room_beside(self.task, self.background) - _TOKENS_OF_PLAN_AND_JOURNAL
        if in_trouble and await means.connection.sees():  # A screenshot will go with it.
            spare -= PICTURE_TOKENS
        budget = min(_AFTER_TROUBLE if in_trouble else _SHORTLIST, means.settings.view_budget)
        while True:
            view = await view_of(means, tab, "all", goal=goal, budget=budget)
            if tokens_in(view.text) <= spare or budget <= _LEAST_VIEW:
                break
            budget = max(budget * 2 // 3, _LEAST_VIEW)
        self.controls, self.page = view.controls, view.text
        self.journal.see(view.snapshot, view.text)

    def told(self, *more: str) -> str:
        done = self.journal.told()
        parts = [self.background, *more[:-1], done and f"Done so far:\n{as_data(done)}"]
        return "\n\n".join(filter(None, [*parts, as_data(self.page) if self.page else "No page is open.", *more[-1:]]))
