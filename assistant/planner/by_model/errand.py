"""What every move of an errand works with: running a skill, and asking the model one narrow question."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, Field

from assistant.browser.parts import Parts, parts_of
from assistant.browser.relevance import similarities
from assistant.events import Deciding
from assistant.guard.other_agents import admit_page
from assistant.language.requests.steps import parse
from assistant.language.requests.wants import Want
from assistant.planner.by_model.checklist import Checklist
from assistant.planner.by_model.progress import Progress
from assistant.planner.by_model.prompt import Prompt
from assistant.planner.by_model.questions import (
    ANSWER,
    ANSWERED,
    NONE,
    RESTATING,
    Asking,
    answer_prompt,
    answered_prompt,
    choice_prompt,
    form_prompt,
    restating_prompt,
)
from assistant.planner.by_model.signposts import Signposts
from assistant.planner.steps.running import as_meant, invoke, reported, run_step
from assistant.skills.login.renewing import stay_logged_in
from assistant.task.choosing import NotFoundError
from assistant.task.model_calls import believe, choose, think
from assistant.task.skill import Outcome
from assistant.task.task import Task
from assistant.text import clipped

_Shape = TypeVar("_Shape", bound=BaseModel)
_CLEAR_YES = 0.75
_LEAST_FOR_AN_ANSWER = 0.45
_LONGEST_QUOTED = 400
_MOST_COMPARED = 150


class _Answer(BaseModel):
    answer: str = Field(max_length=60)


class _Restated(BaseModel):
    plain: str = Field(max_length=200)


@dataclass(frozen=True)
class Finding:
    """What an earlier want found out, which a later one may use."""

    text: str
    site: str


@dataclass
class Errand:
    task: Task
    prompt: Prompt
    checklist: Checklist
    progress: Progress
    signposts: Signposts
    findings: list[Finding] = field(default_factory=list)
    doubted: list[str] = field(default_factory=list)
    """Quotations that were not taken for the answer. The user may still make something of one."""
    last_record: str = ""
    """The name of the one that the last want made or changed."""
    restated: str = ""
    """The want in plain words, while that is how it is being read."""

    def said_of(self, want: Want) -> str:
        """With what the request mentioned in passing, and the text that it points at."""
        return " ".join(
            [want.said, *(memory.text for memory in self.task.notes.just_said), self.task.notes.highlighted]
        )

    async def look(self) -> Parts | None:
        """None while no page is open."""
        tab = self.task.browser.current
        if not tab or tab.page.url == "about:blank":
            return None
        await stay_logged_in(self.task)
        tab = await self.task.tab()
        parts = await parts_of(tab, self.task.parts.placeholders.scrub)
        await admit_page(self.task, tab)  # It may have gone elsewhere by itself.
        await self.signposts.see(tab, parts)
        self.prompt.journal.learn(parts.snapshot.address, parts.snapshot.text)
        return parts

    async def do(self, title: str, skill: str, /, **arguments: Any) -> Outcome:
        async def work() -> Outcome:
            return await reported(self.task, title, invoke(self.task, skill, **arguments))

        return await self.progress.record(title, work)

    @property
    def only_looking(self) -> "Errand":
        """The same errand, for a step that is to show another page and do nothing else."""
        return replace(self, task=replace(self.task, authority=replace(self.task.authority, only_looks=True)))

    async def step(self, words: str) -> Outcome:
        """Run a step in the plain wording. `NotFoundError` if it is none, or names what is not there."""
        outcome = None
        async for step in as_meant(self.task, parse(words) or ()):
            named = replace(step, said=self.prompt.with_names(step.said))
            outcome = await self.progress.record(named.said, partial(run_step, self.task, named))
        if not outcome:
            raise NotFoundError(f"“{clipped(words, 80)}” is not a plain step.")
        return outcome

    async def odds(self, asking: Asking, options: Sequence[str], shown: str = "", about: str = "") -> list[float]:
        """How likely the model finds each option."""
        request = self._before_asking(asking.value.format(about))
        odds = await choose(self.task, choice_prompt(request, asking, about, options, shown), len(options))
        self.task.parts.steering.check_course()
        return odds

    async def pick(self, asking: Asking, options: Sequence[str], about: str = "", least: float = 0) -> int | None:
        """None if the model would take none of them, or finds the best less likely than `least`."""
        odds = await self.odds(asking, [*options, NONE], about=about)
        best = odds.index(max(odds))
        return best if best < len(options) and odds[best] >= least else None

    async def holds_true(self, asking: Asking, shown: str = "", about: str = "") -> bool:
        """A small model leans to yes, so only a clear one counts."""
        yes, _ = await self.odds(asking, ["Yes", "No"], shown, about)
        return yes > _CLEAR_YES

    async def doubts(self, question: str, quoted: str) -> bool:
        """Is it no answer? Of those that a small model half believes, about half are wrong."""
        self._before_asking(ANSWERED)
        yes = await believe(self.task, answered_prompt(question, clipped(quoted, _LONGEST_QUOTED)))
        self.task.parts.steering.check_course()
        return yes < _LEAST_FOR_AN_ANSWER

    async def fill_in(self, question: str, shown: str, shape: type[_Shape]) -> _Shape:
        return await self._think(form_prompt(self._before_asking(question), question, shown), shape)

    async def copy_answer(self, passages: Sequence[str]) -> str:
        """The few words of these that the model takes for the answer. It may give others."""
        reply = await self._think(answer_prompt(self._before_asking(ANSWER), passages), _Answer)
        return reply.answer

    async def restate(self, said: str) -> str:
        self._before_asking(RESTATING)
        return (await self._think(restating_prompt(said), _Restated)).plain.strip()

    async def likeness(self, said: str, texts: Sequence[str]) -> list[float]:
        """How close in meaning each text is. Zero for all where there is no embedding model, and past a limit."""
        embedder = self.task.parts.embedder
        if not (texts and embedder.available):
            return [0.0] * len(texts)
        openings = [clipped(text, 160) for text in texts]
        among = range(min(len(texts), _MOST_COMPARED))
        found = await asyncio.to_thread(partial(similarities, said, openings, among, embedder))
        return [found.get(index, 0.0) for index in range(len(texts))]

    async def _think(self, prompt: str, shape: type[_Shape]) -> _Shape:
        reply = await think(self.task, "decide", prompt, shape, role="navigator")
        self.task.parts.steering.check_course()
        return reply

    def _before_asking(self, question: str) -> str:
        """Tell the user what is being decided. Returns the request, which is the same in each of a want's questions."""
        self.task.parts.steering.check_course()
        self.progress.check_limits()
        self.task.emit(Deciding(message=question))
        wants = self.checklist.wants
        now = self.restated or (wants[self.checklist.done].said if len(wants) > 1 else "")
        return self.prompt.brief + (now and f"\nNow: {now}")
