"""The planner and navigator: plan, act on a shortlist, and claim success only with evidence."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from assistant.browser.view import PageView
from assistant.errors import DeclinedError, StepError
from assistant.events import Plan, Planned
from assistant.planner.direct import as_meant, invoke, reported, run_step
from assistant.planner.grammar import parse
from assistant.planner.replies import Conclusion, GiveUp, StepDone, Steps, action_shape, shortlist
from assistant.skills.read import view_of
from assistant.skills.registry import Outcome, Risk, Skill, all_skills
from assistant.skills.task import Task
from assistant.skills.thinking import reply, think
from assistant.text import clipped, folded

_MOST_PLANS = 2
_MOST_FAILURES = 3
_MOST_MEMORIES = 4
_LOGGED_STEPS = 6
_LEAST_EVIDENCE = 4
_QUESTION = re.compile(r"(what|who|when|where|which|why|how|is|are|does|do|did|tell me|explain|summari[sz]e)\b", re.I)
_SMALL_TALK = re.compile(
    r"(hi|hello|hey|thanks|thank you|good (morning|afternoon|evening)|who are you|what can you do)\b[\w\s]{0,12}\W*",
    re.I,
)


class _StuckError(StepError):
    """This plan leads nowhere."""


@dataclass
class Errand:
    task: Task
    log: list[str] = field(default_factory=list)
    """What has been done so far, in the skills' own words."""
    _actions: int = 0
    _acted: bool = False
    _known: str = ""

    async def run(self) -> str:
        task = self.task
        task.by_model = True
        memories = await task.means.memory.search(task.request, _MOST_MEMORIES)
        self._known = "\n".join(f"- {clipped(memory.text, 160)}" for memory in memories)
        if _SMALL_TALK.fullmatch(task.request.strip()):
            return await reply(task, "chat", self._situation(None))
        for plans_left in reversed(range(_MOST_PLANS)):
            try:
                return await self._follow(await self._plan())
            except _StuckError as error:
                if not plans_left or self._actions >= task.means.settings.max_steps:
                    raise StepError(f"I could not finish this. {error}", "Try it in smaller steps.") from None
                self.log.append(f"The plan failed: {error}")
            except DeclinedError as error:
                if not error.reason or not plans_left:
                    raise
                task.answers.append(error.reason)
                self.log.append(f"The user declined to send it, and said: {error.reason}")
        raise AssertionError("the last plan returns or raises")

    async def _plan(self) -> Plan:
        page = await self._look(self.task.request)
        plan = Plan(steps=tuple((await think(self.task, "plan", self._situation(page), Steps)).steps))
        self.task.emit(Planned(message="Plan: " + "; ".join(plan.steps), plan=plan))
        return plan

    async def _follow(self, plan: Plan) -> str:
        for step in plan.steps:
            if not await self._as_direct_steps(step):
                await self._navigate(step)
        return await self._conclude()

    async def _as_direct_steps(self, text: str) -> bool:
        """A step in the direct grammar costs no call."""
        steps = parse(text)
        async for step in as_meant(self.task, steps or ()):
            if not await self._attempt(all_skills()[step.skill], step.said, run_step(self.task, step)):
                return False
        return bool(steps)

    async def _navigate(self, goal: str) -> None:
        tried: Counter[tuple[str, str]] = Counter()
        failures = 0
        while failures < _MOST_FAILURES:
            page = await self._look(goal)
            controls, refs = page.controls if page else [], self.task.browser.refs
            skills = shortlist(all_skills().values(), goal, controls)
            if not page:
                skills = [skill for skill in skills if skill.risk is not Risk.ACTS]
            menu = "\n".join(f"{skill.name}: {skill.description}" for skill in skills)
            prompt = f"Actions:\n{menu}\n\n{self._situation(page)}\n\nCurrent step: {goal}"
            choice = (await think(self.task, "navigate", prompt, action_shape(skills, controls, refs))).root
            if isinstance(choice, StepDone):
                return
            if isinstance(choice, GiveUp):
                raise _StuckError(f"The model gave up on “{goal}”: {choice.reason}")
            tried[attempt := (repr(choice), page.text if page else "")] += 1
            if tried[attempt] > 1:
                raise _StuckError(f"The model kept repeating itself on “{goal}”.")
            failures += not await self._act(choice)
        raise _StuckError(f"“{goal}” failed {failures} times. {self.log[-1]}")

    async def _act(self, choice: Any) -> bool:
        skill, control = all_skills()[choice.action], self.task.browser.refs.control
        arguments = {name: getattr(choice, name) for name in choice.model_fields_set - {"action"}}
        for parameter in skill.parameters:
            if parameter.is_pairs:
                arguments[parameter.name] = [(control(pair.field), pair.text) for pair in arguments[parameter.name]]
            elif parameter.roles and parameter.name in arguments:
                arguments[parameter.name] = control(arguments[parameter.name])
        named = (
            clipped(str(arguments[p.name]), 60) for p in skill.parameters if p.name in arguments and not p.is_pairs
        )
        title = f"{skill.name.replace('_', ' ').capitalize()} {', '.join(named)}".strip()
        return await self._attempt(skill, title, reported(self.task, title, invoke(self.task, skill.name, **arguments)))

    async def _attempt(self, skill: Skill, title: str, work: Any) -> bool:
        self._actions += 1
        try:
            outcome: Outcome = await work
        except StepError as error:
            self.log.append(f"{title}: FAILED. {error}")
            succeeded = False
        else:
            self.log.append(f"{title}: {outcome}")
            self._acted |= skill.risk is not Risk.READS and (
                outcome.changes is None or bool(str(outcome.changes)) or skill.name != "click"
            )
            succeeded = True
        if self._actions >= (limit := self.task.means.settings.max_steps):
            raise _StuckError(f"It reached the limit of {limit} steps. The last was: {clipped(self.log[-1], 200)}")
        return succeeded

    async def _conclude(self) -> str:
        """The model's word is not enough: its evidence must be on the page, and an errand must have done something."""
        page = await self._look(self.task.request)
        conclusion = await think(self.task, "conclude", self._situation(page), Conclusion)
        evidence = folded(conclusion.evidence)
        if not conclusion.finished:
            raise _StuckError(conclusion.answer)
        if self.log and ": FAILED. " in self.log[-1]:
            raise _StuckError(f"The last step did not work. {self.log[-1]}")
        if not self._acted and not _QUESTION.match(self.task.request):
            raise _StuckError("The model said that it was done, but nothing had been done.")
        tab = self.task.browser.current
        shown = [line.text for line in (await tab.snapshot()).lines] if tab else []
        if len(evidence) < _LEAST_EVIDENCE or evidence not in folded(
            " ".join([*shown, page.text if page else self._known])
        ):
            raise _StuckError("The model said that it was done, but the page does not show it.")
        return f"{conclusion.answer}\n\n“{conclusion.evidence}” ({tab.page.url if tab else 'your memory'})"

    async def _look(self, goal: str) -> PageView | None:
        means, tab = self.task.means, self.task.browser.current
        # About a character of page for each token of context leaves room for the rest, even in dense scripts.
        budget = min(means.settings.view_budget, means.settings.context_tokens)
        return await view_of(means, tab, "all", goal=goal, budget=budget) if tab else None

    def _situation(self, page: PageView | None) -> str:
        parts = [f"Request: {self.task.request}"]
        if self._known:
            parts.append(f"Known about the user:\n{self._known}")
        if self.log:
            *earlier, last = self.log[-_LOGGED_STEPS:]
            # A long result is shown once; afterwards its start is enough.
            parts.append(
                "\n".join(
                    ["Done so far:", *(f"- {clipped(line, 160)}" for line in earlier), f"- {clipped(last, 1200)}"]
                )
            )
        parts.append(f"<page>\n{re.sub(r'<(?=/?page)', '‹', page.text)}\n</page>" if page else "No page is open.")
        return "\n\n".join(parts)
