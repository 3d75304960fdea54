"""What a model is told at one turn. The parts that change least come first, where Ollama can cache them."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.guard.other_agents import admit_page
from assistant.language.requests.constraints import Limits
from assistant.language.requests.wants import may_follow_up
from assistant.library.finding import without_quotations
from assistant.models.chat import tokens_in
from assistant.models.pictures import PICTURE_TOKENS
from assistant.planner.by_model.journal import Journal, as_data
from assistant.skills.browsing.reading import highlighted_text, view_of
from assistant.skills.login.renewing import stay_logged_in
from assistant.skills.memory.remember import briefing
from assistant.task.task import Task
from assistant.text import clipped

_SHORTEST_WHOLE_REQUEST = 4
_SHORTLIST = 2000
_AFTER_TROUBLE = 3200
_LEAST_VIEW = 1000
_TOKENS_OF_INSTRUCTIONS = 500
_TOKENS_OF_MENU_AND_JOURNAL = 1100
_POINTS_AT_SOMETHING = re.compile(r"\b(this|that|these|highlighted|selected|selection)\b", re.I)


def room_beside(task: Task, background: str) -> int:
    """The tokens that a prompt has left after its instructions and its background."""
    return task.parts.settings.prompt_room - _TOKENS_OF_INSTRUCTIONS - tokens_in(background)


@dataclass
class Prompt:
    task: Task
    journal: Journal
    limits: Limits
    background: str
    brief: str
    """As much of the background as a narrow question needs."""
    controls: list[Control] = field(default_factory=list)
    """Those that the last prompt showed."""
    page: str = ""
    is_page_cut: bool = False

    @classmethod
    async def of(cls, task: Task, journal: Journal) -> "Prompt":
        limits, earlier, after = Limits.of(task.request), "", [f"Request: {task.request}"]
        if may_follow_up(task.request) and task.conversation.exchanges:
            exchanges = (
                f"User: {clipped(asked, 150)}\nYou: {clipped(without_quotations(said), 450)}"
                for asked, said in task.conversation.exchanges
            )
            earlier = "Earlier in this conversation:\n" + as_data("\n".join(exchanges))
        if known := await briefing(task):
            journal.learn("your memory", known)
        if task.parts.steering.highlighted or (task.browser.current and _POINTS_AT_SOMETHING.search(task.request)):
            with suppress(StepError):
                task.notes.highlighted = clipped((await highlighted_text(task)).summary, 1500)
                after.append(f"The user has highlighted:\n{as_data(task.notes.highlighted)}")
        days = f"Days: today = {date.today()}; {limits.worked_out()}" if limits.days else ""
        tastes = [f"- {clipped(one.text, 160)}" for one in task.notes.memories_used.values() if not one.kind]
        leans_on_earlier = len(task.request.split()) < _SHORTEST_WHOLE_REQUEST
        return cls(
            task,
            journal,
            limits,
            background="\n".join(filter(None, [earlier, known, *after, days])),
            brief="\n".join(filter(None, [earlier * leans_on_earlier, *tastes, *after])),
        )

    def add(self, said: str) -> None:
        self.background += said
        self.brief += said

    def with_names(self, step: str) -> str:
        """A step as the user sees it, with names in place of numbers."""
        shown = {str(self.task.browser.refs.of(control)): str(control) for control in self.controls}
        return re.sub(r"\[(\d+)(?: [^\]]*)?\]", lambda ref: shown.get(ref[1], ref[0]), step)

    async def look(self, goal: str, *, in_trouble: bool = False) -> None:
        """Read the page, ranked for `goal`, as short as will leave room for the rest of the prompt."""
        parts, tab = self.task.parts, self.task.browser.current
        if not tab:
            self.controls, self.page = [], ""
            return
        await stay_logged_in(self.task)
        spare = room_beside(self.task, self.background) - _TOKENS_OF_MENU_AND_JOURNAL
        if in_trouble and await parts.connection.sees():  # A screenshot will go with it.
            spare -= PICTURE_TOKENS
        budget = min(_AFTER_TROUBLE if in_trouble else _SHORTLIST, parts.settings.view_budget)
        while True:
            view = await view_of(parts, tab, "all", goal=goal, budget=budget)
            if tokens_in(view.text) <= spare or budget <= _LEAST_VIEW:
                break
            budget = max(budget * 2 // 3, _LEAST_VIEW)
        await admit_page(self.task, tab)  # It may have gone elsewhere by itself.
        self.controls, self.page, self.is_page_cut = view.controls, view.text, view.is_cut
        self.journal.see(view.snapshot, view.text)

    def told(self, closing: str) -> str:
        done = self.journal.told()
        page = as_data(self.page) if self.page else "No page is open."
        return "\n\n".join(filter(None, [self.background, done and f"Done so far:\n{as_data(done)}", page, closing]))
