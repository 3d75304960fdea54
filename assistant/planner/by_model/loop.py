"""A request that needs a model: plan, follow the plan, and plan again from what happened."""

from dataclasses import replace
from functools import partial

from assistant.errors import DeclinedError, StepError
from assistant.events import Blank, Plan, Planned
from assistant.language.requests import kind
from assistant.language.requests.steps import parse
from assistant.planner.by_model.journal import Journal
from assistant.planner.by_model.navigator import Navigator
from assistant.planner.by_model.plan import Checklist
from assistant.planner.by_model.progress import Progress, StuckError
from assistant.planner.by_model.prompt import Prompt
from assistant.planner.by_model.replies import Answer, Chat, PlannedStep, Steps, one_of
from assistant.planner.steps.running import as_meant, run_step
from assistant.skills.registry import all_skills
from assistant.task.choosing import NotFoundError
from assistant.task.model_calls import SpentError, speak, think
from assistant.task.skill import Risk
from assistant.task.steering import SteeredError
from assistant.task.task import Task
from assistant.text import clipped, holds

_MOST_PLANS = 3


class PlanLoop:
    def __init__(self, task: Task, prompt: Prompt) -> None:
        self.task, self.prompt = task, prompt
        has_acted = any(all_skills()[done_step.skill].risk is Risk.ACTS for done_step in task.done_steps)
        self._plan = Checklist(task, prompt)
        self.progress = Progress(task, prompt, changed_something=has_acted)
        self._navigator = Navigator(task, prompt, self._plan, self.progress)

    @classmethod
    async def begin(cls, task: Task) -> "PlanLoop":
        """Take over a task, with whatever lower rungs have done of it."""
        task.by_model = True
        journal = Journal([done_step.outcome for done_step in task.done_steps if done_step.skill != "open_page"])
        return cls(task, await Prompt.of(task, journal))

    async def run(self) -> str:
        """Do the whole request, and return the answer."""
        request = self.task.request
        if kind.is_small_talk(request):
            return await speak(self.task, "chat", self.prompt.background)
        with self.task.means.steering.listening():
            return await self._plan_and_follow()

    async def achieve(self, goal: str) -> None:
        """Do one step for another rung, whose own way of doing it has failed."""
        self._plan.adopt([PlannedStep(do=goal, expect="")])
        await self._navigator.navigate(may_answer=False)

    async def _plan_and_follow(self) -> str:
        request, plans, done_steps = self.task.request, 0, -1
        while True:
            try:
                if not await self._make_plan(may_chat=not plans and kind.may_be_chat(request)):
                    return await speak(self.task, "chat", self.prompt.background)
                return await self._follow_plan()
            except SteeredError:
                self._hear_the_user()
            except (StuckError, SpentError) as error:
                # A new plan that got no further than the old one is not worth a third.
                no_further, done_steps = done_steps == len(self.task.done_steps), len(self.task.done_steps)
                if (plans := plans + 1) == _MOST_PLANS or no_further or isinstance(error, SpentError):
                    raise StepError(f"I could not finish this. {error}{self.progress.account()}") from None
                self.prompt.journal.lines.append(f"The plan failed: {error}{await self._navigator.glance()}")
            except DeclinedError as error:
                if not error.reason or (plans := plans + 1) == _MOST_PLANS:
                    raise
                self.task.answers.append(error.reason)
                self.prompt.background += f"\nThe user declined to send it, and said: {error.reason}"

    def _hear_the_user(self) -> None:
        remarks = self.task.means.steering.hear()
        self.task.answers += remarks
        self.prompt.background += "".join(f"\nThe user has since said: {remark}" for remark in remarks)
        if not remarks:
            self.prompt.journal.lines.append("The user has worked in the browser, so the page may have changed.")

    async def _make_plan(self, *, may_chat: bool) -> bool:
        """False if the request turns out to be plain chat."""
        self.progress.check_limits()
        await self.prompt.look(self.task.request, in_trouble=bool(self._plan.steps))
        offer = 'If this needs no website, reply {"chat": true}.' if may_chat else ""
        shape = one_of(Steps, Chat) if may_chat else one_of(Steps)
        made = (await think(self.task, "plan", self.prompt.told(offer), shape, role="planner")).root
        if isinstance(made, Chat):
            return False
        self._plan.adopt(made.steps)
        if self.task.means.settings.edit_plans:
            await self._offer_plan()
        self.task.emit(Planned(message=f"Plan: {'; '.join(self._plan.titles)}", plan=Plan(steps=self._plan.titles)))
        return True

    async def _offer_plan(self) -> None:
        blank = Blank(name="Plan", draft="\n".join(self._plan.titles))
        answer = (await self.task.ask("This is my plan, a step to a line. Change it, or go on.", blank)).get("Plan")
        if not answer:
            raise DeclinedError("The plan was not accepted, so I did not follow it.")
        kept = dict(zip(self._plan.titles, self._plan.steps, strict=True))
        lines = filter(None, map(str.strip, answer.splitlines()))
        self._plan.adopt([kept.get(line) or PlannedStep(do=clipped(line, 600), expect="") for line in lines])

    async def _follow_plan(self) -> str:
        self.progress.last_failed = False
        while self._plan.done < len(self._plan.steps):
            step = self._plan.steps[self._plan.done]
            expected_already = bool(step.expect) and await self._shows(step.expect)
            if not await self._run_directly(step):
                if answer := await self._navigator.navigate(may_answer=True):
                    return answer
                continue
            self._plan.advance(self._plan.done + 1)
            proven = bool(step.expect) and not expected_already and self._plan.done == len(self._plan.steps)
            if proven and self.progress.changed_something and not kind.wants_an_answer(self.task.request):
                await self.prompt.look(step.expect)
                return self.progress.founded(
                    Answer(answer=clipped(self.task.done_steps[-1].outcome, 600), evidence=[step.expect])
                )
        return await self._navigator.navigate(may_answer=True) or ""

    async def _run_directly(self, step: PlannedStep) -> bool:
        """A step in the direct grammar costs no call. False leaves it to the navigator."""
        direct = parse(step.do)
        if step.do.lower().startswith(("note", "keep in mind")):
            return False  # "Note who built it" is a goal, and nothing to keep in memory.
        try:
            async for part in as_meant(self.task, direct or ()):
                part = replace(part, said=self._plan.title(part.said))
                await self.progress.record(part.said, partial(run_step, self.task, part))
        except NotFoundError:
            return False
        except (SpentError, StuckError):
            raise
        except StepError as error:
            raise StuckError(f"“{self._plan.titles[self._plan.done]}” did not work. {error}") from None
        if direct and self.progress.last and self.progress.last.is_idle and self._plan.done + 1 < len(self._plan.steps):
            return False  # The rest of the plan counts on something that has not happened.
        if direct and step.expect and not await self._shows(step.expect):
            self.prompt.journal.lines.append(f"That step has run, but the page does not show “{step.expect}”.")
            return False
        return bool(direct)

    async def _shows(self, text: str) -> bool:
        tab = self.task.browser.current
        return tab is not None and holds((await tab.snapshot()).text, text)
