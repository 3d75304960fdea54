"""The model's turn at the page: it picks actions from a shortlist until a step is done."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from assistant.errors import ModelError, StepError
from assistant.events import Notice
from assistant.language.requests import kind
from assistant.planner.by_model.evidence import UnfoundedError
from assistant.planner.by_model.plan import Checklist
from assistant.planner.by_model.progress import Progress, StuckError
from assistant.planner.by_model.prompt import Prompt
from assistant.planner.by_model.replies import Answer, Comparison, GiveUp, menu, moves_shape, one_of, shortlist
from assistant.planner.steps.running import invoke, reported
from assistant.skills.browsing.extracting import picture_of
from assistant.skills.registry import all_skills
from assistant.task.model_calls import SpentError, reply, think
from assistant.task.skill import Outcome, Risk, Skill
from assistant.task.task import Task
from assistant.text import clipped

_MOST_IDLE_TURNS = 3
_FEW_WORDS = 200
_CONTROLS_NUMBER = re.compile(r"(?<=\[)\d+ ")


@dataclass
class Navigator:
    task: Task
    prompt: Prompt
    plan: Checklist
    progress: Progress

    async def navigate(self, *, may_answer: bool) -> str | None:
        """Let the model act until the current step is done, or, after the last step, until it has an answer."""
        start, idle, tried = self.plan.done, 0, list[str]()
        while idle < _MOST_IDLE_TURNS:
            choice = await self._next_move(may_answer)
            if isinstance(choice, GiveUp):
                raise StuckError(choice.give_up)
            if isinstance(choice, Answer):
                try:
                    answer = self.progress.founded(choice)
                except UnfoundedError as error:
                    self.prompt.journal.lines.append(f"Your answer was refused. {error}")
                    idle += 2
                    continue
                self.plan.advance(len(self.plan.steps))
                return answer
            attempt = self._without_numbers(choice.actions)
            # Coming back once is no circle: the best of several things is known only after a look at the others.
            if tried[-1:] == [attempt] or tried.count(attempt) > 1:
                raise StuckError("The model went in circles.")
            tried.append(attempt)
            self.prompt.journal.note(choice.note, tab.page.url if (tab := self.task.browser.current) else "")
            finished, progress = await self._act(choice.actions)
            idle = 0 if progress else idle + 1
            if finished and choice.steps_done > start:
                self.plan.advance(choice.steps_done)
                return self._evident_end() if may_answer and choice.actions else None
        raise StuckError(f"Nothing has moved on. {clipped(self.prompt.journal.last, 300)}")

    async def glance(self) -> str:
        """What a vision model makes of the page, for the next plan. Without one, the text has to do."""
        if not (image := await self._picture(annotated=False)):
            return ""
        try:
            seen = await reply(
                self.task,
                "look",
                clipped(self.prompt.journal.last, 200),
                role="vision",
                image=image,
            )
        except ModelError as error:
            self.task.emit(Notice(message=f"The vision model did not help. {error}"))
            return ""
        return f" The screen shows: {clipped(seen, 400)}"

    async def _next_move(self, may_answer: bool) -> Any:
        self.task.means.steering.check_course()
        self.progress.check_limits()
        task, prompt, request = self.task, self.prompt, self.task.request
        goal = " ".join(self.plan.titles[self.plan.done : self.plan.done + 1])
        await prompt.look(f"{goal} {request}", in_trouble=self.progress.troubled)
        image = await self._picture(annotated=True) if self.progress.troubled or len(prompt.page) < _FEW_WORDS else None
        skills = self._skills(f"{goal} {request} {'scroll find' if 'Left out:' in prompt.page else ''}")
        shapes = [
            moves_shape(skills, prompt.controls, task.browser.refs, range(self.plan.done, len(self.plan.steps) + 1)),
            GiveUp,
        ]
        if may_answer:
            shapes.append(Comparison if kind.wants_a_table(request) else Answer)
        plan = "\n".join(
            f"{n}. {clipped(title, 140)}{' (done)' * (n <= self.plan.done)}"
            for n, title in enumerate(self.plan.titles, 1)
        )
        now = f"Now: step {self.plan.done + 1}." if goal else "Every step has run. Answer, or act if more is needed."
        if Comparison in shapes:
            now += ' An answer also needs "table": a list of rows, with the headings first.'
        text = prompt.told(f"Plan:\n{plan}", f"Actions: {menu(skills)}\n{now}")
        return (
            await think(task, "navigate", text, one_of(*shapes), role="vision" if image else "navigator", image=image)
        ).root

    def _skills(self, goal: str) -> list[Skill]:
        offered = shortlist(all_skills().values(), goal, self.prompt.controls)
        if self.task.means.settings.page_scripts and self.task.script_tries_left:
            offered.append(all_skills()["run_script"])
        return [skill for skill in offered if self.prompt.page or skill.risk is not Risk.ACTS]

    def _without_numbers(self, actions: list[Any]) -> str:
        """A move on this page. A page that loads again gets new numbers, so controls go by their place in the view."""
        places = {self.task.browser.refs.of(control): place for place, control in enumerate(self.prompt.controls)}
        moves = [(action.action, _arguments(action, places.get)) for action in actions]
        return f"{moves} {_CONTROLS_NUMBER.sub('', self.prompt.page)}"

    async def _act(self, actions: list[Any]) -> tuple[bool, bool]:
        """Run a batch. Returns whether all of it ran, and whether any of it came to something."""
        progress = False
        for place, action in enumerate(actions, start=1):
            skill = all_skills()[action.action]
            arguments = _arguments(action, self.task.browser.refs.control)
            named = (
                clipped(str(arguments[p.name]), 60) for p in skill.parameters if p.name in arguments and not p.is_pairs
            )
            title = f"{skill.name.replace('_', ' ').capitalize()} {', '.join(named)}".strip()
            try:
                outcome = await self.progress.record(title, partial(self._invoke, title, skill.name, arguments))
            except SpentError:
                raise
            except StepError:
                return False, progress
            progress |= not outcome.is_idle
            if outcome.changes and outcome.changes.new_document and place < len(actions):
                return False, True  # The rest was chosen for a page that has gone.
        return True, progress

    async def _invoke(self, title: str, skill: str, arguments: dict[str, Any]) -> Outcome:
        return await reported(self.task, title, invoke(self.task, skill, **arguments))

    def _evident_end(self) -> str | None:
        """If the plan's last action visibly worked, that is the evidence, and no call is spent on saying so."""
        last, request = self.progress.last, self.task.request
        if self.plan.done < len(self.plan.steps) or kind.wants_an_answer(request) or self.prompt.limits.ceiling:
            return None
        if not last or not last.changes or last.changes.errors or not (last.changes.sent or last.changes.appeared):
            return None
        return str(last)

    async def _picture(self, *, annotated: bool) -> bytes | None:
        means, tab = self.task.means, self.task.browser.current
        return await picture_of(means, tab, annotated=annotated) if tab and await means.connection.sees() else None


def _arguments(action: Any, control: Callable[[int], object]) -> dict[str, Any]:
    """What the model gave, with each number exchanged for its `control`."""
    arguments = {name: getattr(action, name) for name in sorted(action.model_fields_set - {"action"})}
    for parameter in all_skills()[action.action].parameters:
        if parameter.is_pairs:
            arguments[parameter.name] = [(control(pair.field), pair.text) for pair in arguments[parameter.name]]
        elif parameter.roles and parameter.name in arguments:
            arguments[parameter.name] = control(arguments[parameter.name])
    return arguments
