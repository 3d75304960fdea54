"""The last move on offer: the model sees the page and the skills, and picks actions until the want is met."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from assistant.browser.snapshot import Control
from assistant.errors import ModelError, StepError
from assistant.events import Deciding, Notice
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import Aim
from assistant.planner.by_model.errand import Errand, Finding
from assistant.planner.by_model.evidence import UnfoundedError, cited, quotations_for, require_figures_seen
from assistant.planner.by_model.goal import NO_SIGN, Goal, UnmetError
from assistant.planner.by_model.journal import without_markup
from assistant.planner.by_model.moves.answering import has_kind
from assistant.planner.by_model.progress import StuckError
from assistant.planner.by_model.questions import Asking
from assistant.planner.by_model.replies import Answer, GiveUp, PlainStep, menu, moves_shape, one_of, shortlist
from assistant.settings import Role
from assistant.skills.browsing.extracting import picture_of
from assistant.skills.controls.scripts import may_run_a_script
from assistant.skills.registry import all_skills
from assistant.task.choosing import NotFoundError
from assistant.task.model_calls import SpentError, reply, think
from assistant.task.policy import Risk
from assistant.task.skill import Outcome, Skill
from assistant.task.task import DoneStep, Task
from assistant.text import clipped, holds, listed

_MOST_TURNS = 8
_MOST_IDLE_TURNS = 3
_FEW_WORDS = 200
_CONTROLS_NUMBER = re.compile(r"(?<=\[)\d+ ")


async def are_worth_a_try(task: Task) -> bool:
    """A small model spends minutes on them and gets nowhere, unless a screenshot or a script shows it something new."""
    connection = task.parts.connection
    model = await connection.model("navigator")
    return not (model and model.is_small) or task.parts.settings.page_scripts or await connection.sees()


@dataclass
class OpenMoves:
    errand: Errand
    goal: Goal
    may_answer: bool = True

    async def run(self) -> str:
        errand, idle, tried = self.errand, 0, list[str]()
        journal = errand.prompt.journal
        while idle < _MOST_IDLE_TURNS and len(tried) < _MOST_TURNS:
            choice = await self._next_move()
            if isinstance(choice, GiveUp):
                raise StuckError(choice.give_up)
            if isinstance(choice, Answer):
                try:
                    return await self._founded(choice)
                except UnfoundedError as error:
                    journal.lines.append(f"Your answer was refused. {error}")
                    idle += 2
                    continue
            attempt = self._without_numbers(choice.actions)
            # Coming back once is no circle: the best of several things is known only after a look at the others.
            if tried[-1:] == [attempt] or tried.count(attempt) > 1:
                raise StuckError(f"The model went in circles. {clipped(journal.last, 300)}")
            tried.append(attempt)
            tab = errand.task.browser.current
            journal.note(choice.note, tab.page.url if tab else "")
            has_run, has_moved_on = await self._act(choice.actions)
            idle = 0 if has_moved_on else idle + 1
            if has_run and choice.done and (answer := self._evident_end()):
                return answer
            if not has_run and errand.progress.last_failed:
                journal.lines[-1] += await self._glance()
        raise StuckError(f"I found no way on. {clipped(journal.last, 300)}")

    async def _next_move(self) -> Any:
        task, prompt, progress = self.errand.task, self.errand.prompt, self.errand.progress
        task.parts.steering.check_course()
        progress.check_limits()
        goal = f"{self.goal.want.said} {task.request}"
        await prompt.look(goal, in_trouble=progress.troubled)
        image = await self._picture(annotated=True) if progress.troubled or len(prompt.page) < _FEW_WORDS else None
        skills = self._skills(f"{goal} scroll find" if prompt.is_page_cut else goal)
        shapes = [moves_shape(skills, prompt.controls, task.browser.refs), GiveUp, *[Answer] * self.may_answer]
        text = prompt.told(f"Actions: {menu(skills)}\nNow: {self.goal.want.said}")
        task.emit(Deciding(message="Which actions come next?"))
        role: Role = "vision" if image else "navigator"
        choice = await think(task, "navigate", text, one_of(*shapes), role=role, image=image)
        task.parts.steering.check_course()
        return choice.root

    def _skills(self, goal: str) -> list[Skill]:
        task, prompt = self.errand.task, self.errand.prompt
        offered = shortlist(all_skills().values(), goal, prompt.controls)
        if may_run_a_script(task):
            offered.append(all_skills()["run_script"])
        return [skill for skill in offered if prompt.page or skill.risk is not Risk.ACTS]

    def _without_numbers(self, actions: list[Any]) -> str:
        """A move on this page. A page that loads again gets new numbers, so controls go by their place in the view."""
        refs, prompt = self.errand.task.browser.refs, self.errand.prompt
        places = {refs.of(control): place for place, control in enumerate(prompt.controls)}
        moves = [one if isinstance(one, PlainStep) else (one.action, _arguments(one, places.get)) for one in actions]
        return f"{moves} {_CONTROLS_NUMBER.sub('', prompt.page)}"

    async def _act(self, actions: list[Any]) -> tuple[bool, bool]:
        """Run a batch. Returns whether all of it ran, and whether any of it came to something."""
        has_moved_on = False
        for action, following in zip(actions, [*actions[1:], None], strict=False):
            try:
                outcome = await self._take(action)
            except (SpentError, UnmetError):
                raise
            except StepError as error:
                if isinstance(error, NotFoundError) and not self.errand.progress.last_failed:
                    self.errand.prompt.journal.lines.append(str(error))
                return False, has_moved_on
            has_moved_on |= not outcome.is_idle
            has_left = outcome.changes and outcome.changes.new_document
            if following and (outcome.is_idle or (has_left and not isinstance(following, PlainStep))):
                return (
                    False,
                    has_moved_on,
                )  # The rest counts on something that has not happened, or on a page that has gone.
        return True, has_moved_on

    async def _take(self, action: Any) -> Outcome:
        if isinstance(action, PlainStep):
            return await self.errand.step(action.words)
        skill = all_skills()[action.action]
        arguments = _arguments(action, self.errand.task.browser.refs.control)
        for control in (one for one in arguments.values() if isinstance(one, Control) and skill.risk is Risk.ACTS):
            for condition in self.errand.checklist.conditions_for(self.goal.want):
                if condition.is_broken_by(control.context):
                    raise UnmetError(
                        f"“{clipped(control.context, 80)}” does not meet the condition “{condition.said}”."
                    )
        named = (
            clipped(str(arguments[p.name]), 60) for p in skill.parameters if p.name in arguments and not p.is_pairs
        )
        title = f"{skill.name.replace('_', ' ').capitalize()} {', '.join(named)}".strip()
        return await self.errand.do(title, skill.name, **arguments)

    def _evident_end(self) -> str | None:
        """If the last action visibly worked, that is the evidence, and no call is spent on saying so."""
        task, last = self.errand.task, self.errand.progress.last
        if not self.may_answer:
            return task.done_steps[-1].outcome if task.done_steps else "Nothing was done."
        if self.goal.want.aim is not Aim.DO or self.errand.checklist.stated or not last or self._lacking():
            return None
        changes = last.changes
        return str(last) if changes and not changes.errors and (changes.sent or changes.appeared) else None

    async def _founded(self, claim: Answer) -> str:
        errand, want = self.errand, self.goal.want
        journal, limits = errand.prompt.journal, errand.prompt.limits
        if errand.progress.last_failed:
            raise UnfoundedError("The last action failed.")
        if want.aim is Aim.DO:
            await self._require_a_change()
        if lacking := self._lacking():
            raise UnfoundedError(lacking)
        quotations, answer = quotations_for(claim.evidence, journal), without_markup(claim.answer)
        shown = " ".join(quotations)
        for condition in errand.checklist.conditions_for(want):
            if condition.is_broken_by(shown):
                raise UnfoundedError(f"That does not meet the condition “{condition.said}”.")
        if want.aim is Aim.ANSWER:
            require_figures_seen(answer, journal, errand.task.request)
            if not has_kind(shown, want.asks_for) or await errand.doubts(want.said, shown):
                raise UnfoundedError("Its evidence does not answer the question.")
        if unconfirmed := limits.unconfirmed(f"{shown} {' '.join(quotations.values())}", " ".join(journal.lines)):
            self.goal.unconfirmed.append(f"The page did not confirm {listed(unconfirmed)}.")
        errand.task.notes.quotations += quotations
        tab = errand.task.browser.current
        errand.findings.append(Finding(shown, tab.site if tab else ""))
        return "\n\n".join([answer, "\n".join(cited(*pair) for pair in quotations.items())])

    async def _require_a_change(self) -> None:
        progress, deed = self.errand.progress, self.goal.want.deed
        if progress.changed_something:
            return
        if not deed and not await self.errand.holds_true(Asking.CHANGE):
            return
        if progress.last:
            raise SpentError(NO_SIGN)
        raise UnfoundedError("The request asks for something to be done, and no action has changed a page yet.")

    def _lacking(self) -> str:
        """Why a request to do something is not done yet, whatever the model says."""
        want, steps = self.goal.want, self.errand.task.done_steps
        if want.aim is not Aim.DO:
            return ""
        given = " ".join(str(argument) for step in steps for argument in step.arguments.values())
        to_enter = [one for one in self.goal.unused if one.sort in (Sort.TEXT, Sort.TITLE, Sort.EMAIL, Sort.FILE)]
        if unused := [f"“{one.text}”" for one in to_enter if not holds(given, one.text)]:
            return f"Nothing has been done with {listed(unused)}."
        if want.deed and want.deed.sends and not any(map(_has_sent, steps)):
            return "Nothing has been sent yet."
        return ""

    async def _glance(self) -> str:
        """What a vision model of its own makes of the page. The navigator's own model is shown the screenshot."""
        task = self.errand.task
        settings = task.parts.settings
        if settings.of("vision").model == settings.of("navigator").model:
            return ""
        if not (image := await self._picture(annotated=False)):
            return ""
        try:
            seen = await reply(task, "look", clipped(self.errand.prompt.journal.last, 200), role="vision", image=image)
        except ModelError as error:
            task.emit(Notice(message=f"The vision model did not help. {error}"))
            return ""
        return f" The screen shows: {clipped(seen, 400)}"

    async def _picture(self, *, annotated: bool) -> bytes | None:
        parts, tab = self.errand.task.parts, self.errand.task.browser.current
        return await picture_of(parts, tab, annotated=annotated) if tab and await parts.connection.sees() else None


def _has_sent(step: DoneStep) -> bool:
    return bool(step.changes and (step.changes.sent or any(exchange.writes for exchange in step.changes.exchanges)))


def _arguments(action: Any, control: Callable[[int], object]) -> dict[str, Any]:
    """What the model gave, with each number exchanged for its `control`."""
    arguments = {name: getattr(action, name) for name in sorted(action.model_fields_set - {"action"})}
    for parameter in all_skills()[action.action].parameters:
        if parameter.is_pairs:
            arguments[parameter.name] = [(control(pair.field), pair.text) for pair in arguments[parameter.name]]
        elif parameter.roles and parameter.name in arguments:
            arguments[parameter.name] = control(arguments[parameter.name])
    return arguments
