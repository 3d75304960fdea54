"""The planner and navigator: plan, act on a shortlist, verify, and plan again from what happened."""

import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from assistant.browser.snapshot import Control
from assistant.errors import DeclinedError, ModelError, StepError
from assistant.events import Blank, Notice, Plan, Planned, Progressed
from assistant.planner import wishes
from assistant.planner.answers import UnfoundedError, founded_answer
from assistant.planner.direct import as_meant, invoke, reported, run_step
from assistant.planner.grammar import parse
from assistant.planner.journal import Journal
from assistant.planner.replies import (
    Answer,
    Chat,
    Comparison,
    GiveUp,
    PlannedStep,
    Steps,
    menu,
    moves_shape,
    one_of,
    shortlist,
)
from assistant.planner.situation import Situation
from assistant.skills.extract import picture_of
from assistant.skills.picking import NotFoundError
from assistant.skills.registry import Outcome, Risk, Skill, all_skills
from assistant.skills.reins import SteeredError
from assistant.skills.task import Task
from assistant.skills.thinking import reply, speak, think
from assistant.text import clipped, folded

_MOST_PLANS = 3
_MOST_IDLE_TURNS = 3
_FEW_WORDS = 200


class _StuckError(StepError):
    """This plan leads nowhere, but another may."""


class _SpentError(StepError):
    """Going on would pass a limit on steps, calls or time, or could do something twice."""


@dataclass
class Errand:
    task: Task
    situation: Situation
    _plan: list[PlannedStep] = field(default_factory=list)
    _titles: tuple[str, ...] = ()
    _done: int = 0
    _actions: int = 0
    _changed_something: bool = False
    _last_failed: bool = False
    _last: Outcome | None = None
    """What the last action that was meant to change a page came to."""
    _troubled: bool = False
    _started: float = field(default_factory=time.monotonic)

    @classmethod
    async def begin(cls, task: Task) -> "Errand":
        """Take over a task, with whatever lower rungs have done of it."""
        task.by_model = True
        journal = Journal([deed.outcome for deed in task.deeds if deed.skill != "open_page"])
        errand = cls(task, await Situation.of(task, journal))
        errand._changed_something = any(all_skills()[deed.skill].risk is Risk.ACTS for deed in task.deeds)
        return errand

    async def run(self) -> str:
        """Do the whole request, and return the answer."""
        request = self.task.request
        if wishes.is_small_talk(request):
            return await speak(self.task, "chat", self.situation.background)
        with self.task.means.reins.listening():
            return await self._plan_and_follow()

    async def _plan_and_follow(self) -> str:
        request, plans, deeds = self.task.request, 0, -1
        while True:
            try:
                if not await self._make_plan(may_chat=not plans and wishes.may_be_chat(request)):
                    return await speak(self.task, "chat", self.situation.background)
                return await self._follow_plan()
            except SteeredError:
                self._hear_the_user()
            except (_StuckError, _SpentError) as error:
                # A new plan that got no further than the old one is not worth a third.
                no_further, deeds = deeds == len(self.task.deeds), len(self.task.deeds)
                if (plans := plans + 1) == _MOST_PLANS or no_further or isinstance(error, _SpentError):
                    raise StepError(f"I could not finish this. {error}{self._account()}") from None
                self._journal.lines.append(f"The plan failed: {error}{await self._glance()}")
            except DeclinedError as error:
                if not error.reason or (plans := plans + 1) == _MOST_PLANS:
                    raise
                self.task.answers.append(error.reason)
                self.situation.background += f"\nThe user declined to send it, and said: {error.reason}"

    async def achieve(self, goal: str) -> None:
        """Do one step for another rung, whose own way of doing it has failed."""
        self._adopt([PlannedStep(do=goal, expect="")])
        await self._navigate(may_answer=False)

    @property
    def _journal(self) -> Journal:
        return self.situation.journal

    def _hear_the_user(self) -> None:
        remarks = self.task.means.reins.hear()
        self.task.answers += remarks
        self.situation.background += "".join(f"\nThe user has since said: {remark}" for remark in remarks)
        if not remarks:
            self._journal.lines.append("The user has worked in the browser, so the page may have changed.")

    async def _make_plan(self, *, may_chat: bool) -> bool:
        """False if the request turns out to be plain chat."""
        self._check_limits()
        await self.situation.look(self.task.request, in_trouble=bool(self._plan))
        offer = 'If this needs no website, reply {"chat": true}.' if may_chat else ""
        shape = one_of(Steps, Chat) if may_chat else one_of(Steps)
        made = (await think(self.task, "plan", self.situation.told(offer), shape, role="planner")).root
        if isinstance(made, Chat):
            return False
        self._adopt(made.steps)
        if self.task.means.settings.edit_plans:
            await self._offer_plan()
        self.task.emit(Planned(message=f"Plan: {'; '.join(self._titles)}", plan=Plan(steps=self._titles)))
        return True

    def _adopt(self, steps: list[PlannedStep]) -> None:
        self._plan, self._done, self._titles = steps, 0, tuple(self._title(step.do) for step in steps)

    def _title(self, step: str) -> str:
        """A step as the user sees it, with names in place of numbers."""
        shown = {str(self.task.browser.refs.of(control)): str(control) for control in self.situation.controls}
        return re.sub(r"\[(\d+)(?: [^\]]*)?\]", lambda ref: shown.get(ref[1], ref[0]), step)

    async def _offer_plan(self) -> None:
        blank = Blank(name="Plan", draft="\n".join(self._titles))
        answer = (await self.task.ask("This is my plan, a step to a line. Change it, or go on.", blank)).get("Plan")
        if not answer:
            raise DeclinedError("The plan was not accepted, so I did not follow it.")
        kept = dict(zip(self._titles, self._plan, strict=True))
        lines = filter(None, map(str.strip, answer.splitlines()))
        self._adopt([kept.get(line) or PlannedStep(do=clipped(line, 600), expect="") for line in lines])
        self.task.answers.pop()  # Most of it is still the model's wording.

    async def _follow_plan(self) -> str:
        self._last_failed = False
        while self._done < len(self._plan):
            step = self._plan[self._done]
            expected_already = bool(step.expect) and await self._shows(step.expect)
            if not await self._run_directly(step):
                if answer := await self._navigate(may_answer=True):
                    return answer
                continue
            self._advance(self._done + 1)
            proven = bool(step.expect) and not expected_already and self._done == len(self._plan)
            if proven and self._changed_something and not wishes.wants_an_answer(self.task.request):
                await self.situation.look(step.expect)
                return self._founded(Answer(answer=clipped(self.task.deeds[-1].outcome, 600), evidence=[step.expect]))
        return await self._navigate(may_answer=True) or ""

    async def _run_directly(self, step: PlannedStep) -> bool:
        """A step in the direct grammar costs no call. False leaves it to the navigator."""
        direct = parse(step.do)
        if step.do.lower().startswith(("note", "keep in mind")):
            return False  # "Note who built it" is a goal, and nothing to keep in memory.
        try:
            async for part in as_meant(self.task, direct or ()):
                part = replace(part, said=self._title(part.said))
                await self._record(part.said, partial(run_step, self.task, part))
        except NotFoundError:
            return False
        except (_SpentError, _StuckError):
            raise
        except StepError as error:
            raise _StuckError(f"“{self._titles[self._done]}” did not work. {error}") from None
        if direct and self._last and self._last.is_idle and self._done + 1 < len(self._plan):
            return False  # The rest of the plan counts on something that has not happened.
        if direct and step.expect and not await self._shows(step.expect):
            self._journal.lines.append(f"That step has run, but the page does not show “{step.expect}”.")
            return False
        return bool(direct)

    async def _navigate(self, *, may_answer: bool) -> str | None:
        """Let the model act until the current step is done, or, after the last step, until it has an answer."""
        start, idle, tried = self._done, 0, set[str]()
        while idle < _MOST_IDLE_TURNS:
            choice = await self._next_move(may_answer)
            if isinstance(choice, GiveUp):
                raise _StuckError(choice.give_up)
            if isinstance(choice, Answer):
                try:
                    answer = self._founded(choice)
                except UnfoundedError as error:
                    self._journal.lines.append(f"Your answer was refused. {error}")
                    idle += 2
                    continue
                self._advance(len(self._plan))
                return answer
            if (attempt := f"{choice.actions} {self.situation.page}") in tried:
                raise _StuckError("The model went in circles.")
            tried.add(attempt)
            self._journal.note(choice.note, tab.page.url if (tab := self.task.browser.current) else "")
            finished, progress = await self._act(choice.actions)
            idle = 0 if progress else idle + 1
            if finished and choice.steps_done > start:
                self._advance(choice.steps_done)
                return self._evident_end() if may_answer and choice.actions else None
        raise _StuckError(
            f"Nothing has moved on. {clipped(self._journal.lines[-1], 300) if self._journal.lines else ''}"
        )

    async def _next_move(self, may_answer: bool) -> Any:
        self.task.means.reins.check_course()
        self._check_limits()
        task, situation, request = self.task, self.situation, self.task.request
        goal = " ".join(self._titles[self._done : self._done + 1])
        await situation.look(f"{goal} {request}", in_trouble=self._troubled)
        image = await self._picture(annotated=True) if self._troubled or len(situation.page) < _FEW_WORDS else None
        skills = self._skills(f"{goal} {request} {'scroll find' if 'Left out:' in situation.page else ''}")
        shapes = [
            moves_shape(skills, situation.controls, task.browser.refs, range(self._done, len(self._plan) + 1)),
            GiveUp,
        ]
        if may_answer:
            shapes.append(Comparison if wishes.wants_a_table(request) else Answer)
        plan = "\n".join(
            f"{n}. {clipped(title, 140)}{' (done)' * (n <= self._done)}" for n, title in enumerate(self._titles, 1)
        )
        now = f"Now: step {self._done + 1}." if goal else "Every step has run. Answer, or act if more is needed."
        if Comparison in shapes:
            now += ' An answer also needs "table": a list of rows, with the headings first.'
        prompt = situation.told(f"Plan:\n{plan}", f"Actions: {menu(skills)}\n{now}")
        return (
            await think(task, "navigate", prompt, one_of(*shapes), role="vision" if image else "navigator", image=image)
        ).root

    def _skills(self, goal: str) -> list[Skill]:
        offered = shortlist(all_skills().values(), goal, self.situation.controls)
        if self.task.means.settings.page_scripts and self.task.script_tries_left:
            offered.append(all_skills()["run_script"])
        return [skill for skill in offered if self.situation.page or skill.risk is not Risk.ACTS]

    async def _act(self, actions: list[Any]) -> tuple[bool, bool]:
        """Run a batch. Returns whether all of it ran, and whether any of it came to something."""
        progress, control = False, self.task.browser.refs.control
        for place, action in enumerate(actions, start=1):
            skill = all_skills()[action.action]
            arguments = {name: getattr(action, name) for name in action.model_fields_set - {"action"}}
            for parameter in skill.parameters:
                if parameter.is_pairs:
                    arguments[parameter.name] = [(control(pair.field), pair.text) for pair in arguments[parameter.name]]
                elif parameter.roles and parameter.name in arguments:
                    arguments[parameter.name] = control(arguments[parameter.name])
            named = (
                clipped(str(arguments[p.name]), 60) for p in skill.parameters if p.name in arguments and not p.is_pairs
            )
            title = f"{skill.name.replace('_', ' ').capitalize()} {', '.join(named)}".strip()
            try:
                outcome = await self._record(title, partial(self._invoke, title, skill.name, arguments))
            except _SpentError:
                raise
            except StepError:
                return False, progress
            progress |= not outcome.is_idle
            if outcome.changes and outcome.changes.new_document and place < len(actions):
                return False, True  # The rest was chosen for a page that has gone.
        return True, progress

    async def _invoke(self, title: str, skill: str, arguments: dict[str, Any]) -> Outcome:
        return await reported(self.task, title, invoke(self.task, skill, **arguments))

    async def _record(self, title: str, work: Callable[[], Awaitable[Outcome]]) -> Outcome:
        if self._actions >= (limit := self.task.means.settings.max_steps):
            raise _SpentError(f"It reached the limit of {limit} steps.")
        self._actions += 1
        try:
            outcome = await work()
        except StepError as error:
            if isinstance(error, NotFoundError) and not re.search(r'["“]', title):
                raise  # It was a goal in plain words that only looked like a direct step.
            self._journal.lines.append(f"{title}: FAILED. {error}")
            self._last_failed = self._troubled = True
            raise
        self._last_failed = self._troubled = False
        deed = self.task.deeds[-1]
        skill = all_skills()[deed.skill]
        places = [one.context for one in deed.arguments.values() if isinstance(one, Control) and one.context]
        place = f"In “{clipped(places[0], 40)}”: " if places else ""
        self._journal.lines.append(f"{title}: {outcome}" if skill.risk is Risk.READS else f"{place}{outcome}")
        if tab := self.task.browser.current:
            self._journal.learn(tab.page.url, f"{place}{outcome}")
        self._last = outcome if skill.risk is Risk.ACTS else None
        self._changed_something |= skill.risk in (Risk.ACTS, Risk.KEEPS) and not outcome.is_idle
        return outcome

    def _evident_end(self) -> str | None:
        """If the plan's last action visibly worked, that is the evidence, and no call is spent on saying so."""
        last, request = self._last, self.task.request
        if self._done < len(self._plan) or wishes.wants_an_answer(request) or self.situation.limits.ceiling:
            return None
        if not last or not last.changes or last.changes.errors or not (last.changes.sent or last.changes.appeared):
            return None
        return str(last)

    def _founded(self, claim: Answer) -> str:
        if self._last_failed:
            raise UnfoundedError("The last action failed.")
        if wishes.wants_a_deed(self.task.request) and not self._changed_something:
            if self._last:
                raise _SpentError("The page shows no sign that it worked, so check it before you ask again.")
            raise UnfoundedError("The request asks for something to be done, and no action has changed a page yet.")
        table = claim.table if isinstance(claim, Comparison) else []
        return founded_answer(claim.answer, claim.evidence, table, self._journal, self.situation.limits)

    def _advance(self, done: int) -> None:
        self._done = done
        plan = Plan(steps=self._titles, done=done)
        self.task.emit(Progressed(message=f"{done} of {len(self._titles)} steps done", plan=plan))

    async def _shows(self, text: str) -> bool:
        tab = self.task.browser.current
        snapshot = await tab.snapshot() if tab else None
        return bool(snapshot) and f" {folded(text)} " in f" {folded(snapshot.text if snapshot else '')} "

    async def _picture(self, *, annotated: bool) -> bytes | None:
        means, tab = self.task.means, self.task.browser.current
        return await picture_of(means, tab, annotated=annotated) if tab and await means.connection.sees() else None

    async def _glance(self) -> str:
        """What a vision model makes of the page, for the next plan. Without one, the text has to do."""
        if not (image := await self._picture(annotated=False)):
            return ""
        try:
            seen = await reply(
                self.task,
                "look",
                clipped(self._journal.lines[-1], 200) if self._journal.lines else "",
                role="vision",
                image=image,
            )
        except ModelError as error:
            self.task.emit(Notice(message=f"The vision model did not help. {error}"))
            return ""
        return f" The screen shows: {clipped(seen, 400)}"

    def _check_limits(self) -> None:
        task, settings = self.task, self.task.means.settings
        if task.model_calls >= settings.max_model_calls:
            raise _SpentError(f"It reached the limit of {settings.max_model_calls} model calls.")
        if time.monotonic() - self._started - task.waited > 60 * settings.max_minutes:
            raise _SpentError(f"It reached the limit of {settings.max_minutes:g} minutes.")

    def _account(self) -> str:
        done = [f"- {clipped(deed.outcome, 160)}" for deed in self.task.deeds[-5:]]
        return "\n".join(["\n\nWhat was done:", *done]) if done else " Nothing was done."
