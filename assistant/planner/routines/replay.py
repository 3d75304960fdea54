"""Doing a routine's steps again, and mending those that no longer fit the page."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from assistant.browser.snapshot import Control, Snapshot
from assistant.browser.tab import Tab
from assistant.errors import InputError, StepError, StoreError
from assistant.events import Notice
from assistant.guard.hosts import ask_about_private_host
from assistant.guard.perform import send_late_requests
from assistant.planner.by_model.loop import ModelLoop
from assistant.planner.routines.finding import digest, exactly, line_at, loosely
from assistant.planner.routines.folder import RoutineFolder
from assistant.planner.routines.parameters import Parameters
from assistant.planner.routines.recording import Recording
from assistant.planner.routines.routine import Routine, Spot, Step, Target
from assistant.planner.routines.templates import filled, slots_in
from assistant.planner.routines.trace import Trace
from assistant.planner.routines.values import Values
from assistant.planner.showing.steps import OWN_TAB
from assistant.planner.steps.hovering import under_pointer
from assistant.planner.steps.locating import by_text
from assistant.planner.steps.running import invoke, reported
from assistant.planner.steps.waiting import is_loading
from assistant.skills.login.renewing import stay_logged_in
from assistant.skills.registry import all_skills
from assistant.store.routines import FORGOTTEN
from assistant.task.authority import Chooser
from assistant.task.choosing import NotFoundError
from assistant.task.policy import Risk
from assistant.task.skill import Outcome, Roles
from assistant.task.task import Task

_PAUSE_S, _LEAST_PATIENCE_S, _MOST_PATIENCE_S = 0.3, 2.5, 20
_PLACE = re.compile(r"\S*(?:[/\\]|\w\.[^\W\d]|(?:\d+\.){3}|localhost)\S*", re.I)
_Found = TypeVar("_Found")


class _NeedsJudgementError(StepError):
    """What a model concluded when the routine was saved may no longer hold."""


@dataclass
class Replay:
    trace: Trace
    shelf: RoutineFolder
    name: str
    routine: Routine
    values: Values
    may_mend: bool = True
    """Whether a model may take over a step that no longer fits."""
    on_step: Callable[[Step, dict[str, Any]], None] = lambda *_: None
    """Hears of each step, with its arguments, before it is done."""
    _told: list[str] = field(default_factory=list)
    _tabs: list[Tab] = field(default_factory=list)
    """In the order in which the steps came to them."""
    _earlier_tabs: list[Tab] = field(default_factory=list)
    _added: int = 0
    """Steps that repairs have added to the file."""

    @property
    def task(self) -> Task:
        """The steps are a file's words, not the user's."""
        return self.trace.task.chosen_by(Chooser.ROUTINE)

    async def run(self, *, from_start: bool) -> str:
        self._check()
        await self.values.complete()
        if from_start and self.routine.start:
            await self._perform(Step.model_validate({"do": "open_page", "address": self.routine.start}), {})
        self._earlier_tabs, sending_since = list(self.task.browser.tabs), 0.0
        for index, step in enumerate(self.routine.steps):
            await self._note_tab()
            sending_since = time.monotonic() if step.sends else sending_since
            await self.values.ask_secrets(step)
            try:
                outcome = await self._step(index, step)
            except StepError as error:
                # A step that got as far as acting may have sent something, and must not be tried again.
                can_mend = self.may_mend and isinstance(error, NotFoundError | _NeedsJudgementError)
                if not (can_mend and await self.task.parts.connection.is_ready()):
                    remedy = f"Turn a model on, or edit {self.shelf.path(self.name)}." if can_mend else error.remedy
                    stop = f"The routine “{self.name}” stopped at step {index + 1} ({self._title(step)})."
                    raise StepError(f"{stop} {error.problem}", remedy) from None
                self.task.emit(Notice(message=f"Step {index + 1} goes to the model. {error.problem}"))
                if isinstance(error, _NeedsJudgementError):
                    return await self._hand_up()
                outcome = await self._mend_with_model(index, step)
            tells = step.spot or all_skills()[step.do].delivers or all_skills()[step.do].risk is Risk.READS
            if tells or index + 1 == len(self.routine.steps):
                self._told.append(outcome)
        if sending_since:
            await self._require_sent(sending_since)
        return "\n".join(dict.fromkeys(self._told))

    async def _note_tab(self) -> None:
        """A tab that the page opens only after a step is over is gone to all the same."""
        browser = self.task.browser
        for tab in browser.tabs:
            if tab.is_popup and tab not in (*self._earlier_tabs, *self._tabs, browser.current) and not tab.loss:
                await browser.switch_to(tab)
        if browser.current and browser.current not in self._tabs:
            self._tabs.append(browser.current)

    async def _require_sent(self, since: float) -> None:
        """A button that sent something when it was shown may only open a menu today."""
        if late := await send_late_requests(self.task):
            self._told.append(str(late))
        if not any(tab.traffic.wrote_at > since for tab in (*self._tabs, *self.task.browser.tabs)):
            raise StepError(
                f"The routine “{self.name}” did its steps, but this time the page sent nothing.",
                f"{self._told[-1]} Finish this by hand, or show the routine again.",
            )

    def _check(self) -> None:
        """A fault in the last step is found before the first is taken."""
        remedy = f"Edit {self.shelf.path(self.name)}, or save the task again."
        for number, step in enumerate(self.routine.steps, start=1):
            if fault := _fault_in(step):
                raise InputError(f"Step {number} of the routine “{self.name}” {fault}.", remedy)
        if any(FORGOTTEN in text for text in self.routine.texts):
            raise InputError(f"The routine “{self.name}” needs something that you had me forget.", remedy)

    async def _step(self, index: int, step: Step) -> str:
        if step.spot or all_skills()[step.do].needs_page:
            await stay_logged_in(self.task)
        if step.judged:
            page = await self.task.browser.current.snapshot() if self.task.browser.current else None
            if digest(page, self.values.in_request) != step.judged:
                raise _NeedsJudgementError("It took judgement, and the page or the parameters have changed since.")
        if step.spot:
            return str(await reported(self.task, "Read the page", self._quote(step.spot)))
        controls, mended = {}, step.model_copy(deep=True)
        for parameter in all_skills()[step.do].parameters:
            if parameter.roles and isinstance(target := step.arguments.get(parameter.name), Target):
                controls[parameter.name], mended.arguments[parameter.name] = await self._locate(target, parameter.roles)
        outcome = await self._perform(step, controls)
        if mended != step:
            self._rewrite(index, step, [mended])
        return str(outcome)

    async def _perform(self, step: Step, controls: dict[str, Control]) -> Outcome:
        arguments: dict[str, Any] = dict(controls)
        for parameter in all_skills()[step.do].parameters:
            if not parameter.roles and (value := step.arguments.get(parameter.name)) is not None:
                is_text = parameter.type is str
                arguments[parameter.name] = (
                    self._fill(str(value)) if is_text else TypeAdapter(parameter.type).validate_python(value)
                )
        if str(arguments.get("address")).startswith("http"):
            await ask_about_private_host(self.task, arguments["address"])
        if str(arguments.get("which")).startswith(OWN_TAB):
            arguments["which"] = self._tab_number(arguments["which"])
        self.on_step(step, arguments)
        return await reported(self.task, self._title(step), self._invoke(step.do, arguments))

    async def _invoke(self, skill: str, arguments: dict[str, Any]) -> Outcome:
        try:
            return await invoke(self.task, skill, **arguments)
        except NotFoundError:
            if skill != "log_in" or arguments:
                raise
        return Outcome("The site asks for no login this time.")

    def _tab_number(self, own: str) -> str:
        tabs = self.task.browser.tabs
        for number, tab in enumerate(self._tabs, start=1):
            if own == f"{OWN_TAB}{number}" and tab in tabs:
                return str(tabs.index(tab) + 1)
        raise StepError(f"The routine has no tab {own} open.", "Show it again.")

    async def _locate(self, kept: Target, roles: Roles) -> tuple[Control, Target]:
        """The control, and the target that finds it from now on."""
        target = kept.model_copy(update={part: self._fill(getattr(kept, part)) for part in ("name", "context")})
        found = await self._find(target)
        if len(found) == 1 and roles.admit(found[0]):
            return found[0], kept
        # "{city} (CDG)" is still the suggestion for another city, whose airport has another code.
        slots = [slot.filled(self.values.known) for slot in slots_in(kept.name)]
        found = loosely(target, [target.name, *slots], roles, await (await self.task.tab()).snapshot())
        if len(found) != 1:
            raise NotFoundError(f"{len(found)} controls fit it." if found else "The page has no such control.")
        name = kept.name if slots else self._recording().template(found[0].name)
        return found[0], kept.model_copy(update={"role": found[0].role, "name": name})

    async def _find(self, target: Target) -> list[Control]:
        async def look(page: Snapshot) -> list[Control]:
            if target.role == "text":
                page = replace(
                    page, controls=[*page.controls, *await by_text(self.task, f"“{target.name}”")], covers=[]
                )
            found = exactly(target, page)
            return found or await under_pointer(self.task, [(target.name, target.context)], partial(exactly, target))

        return await self._soon(look)

    async def _quote(self, kept: Spot) -> Outcome:
        spot = Spot(line=self._fill(kept.line), below=self._fill(kept.below), skip=kept.skip)

        async def look(page: Snapshot) -> str | None:
            return line_at(spot, page)

        if not (line := await self._soon(look)):
            raise _NeedsJudgementError("The steps before it were done, but the page does not show that.")
        return Outcome(f"- “{line}” ({(await self.task.tab()).page.url})")

    async def _soon(self, look: Callable[[Snapshot], Awaitable[_Found]]) -> _Found:
        """The slowness of a model or a person gave the page time to load, which a replay must give it too."""
        began = time.monotonic()
        while True:
            await self._note_tab()
            tab = await self.task.tab()
            patience = _MOST_PATIENCE_S if await is_loading(tab) else _LEAST_PATIENCE_S
            found = await look(await tab.snapshot())
            if found or time.monotonic() > began + patience:
                return found
            await asyncio.sleep(_PAUSE_S)

    async def _mend_with_model(self, index: int, step: Step) -> str:
        first = len(self.task.done_steps)
        await (await ModelLoop.begin(self.task)).achieve(self._title(step))
        recording = self._recording()
        recording.positions = [t.position for t in step.arguments.values() if isinstance(t, Target) and t.position]
        steps = [recording.step(number, done_step) for number, done_step in recording.done_steps_from(first)]
        if not steps:
            raise StepError(f"The model found no way to do step {index + 1} of “{self.name}” ({self._title(step)}).")
        if not any(new.judged for new in steps):
            self._rewrite(index, step, steps)
        return self.task.done_steps[-1].outcome

    async def _hand_up(self) -> str:
        """The later steps followed from the old choice, so the model takes all that is left."""
        said = self.task.request
        # A path or a host in the request counts as named by the user, so none may come from the file.
        request = _PLACE.sub(lambda m: m[0] if m[0] in said else "…", self._title(self.routine.request))
        return await (await ModelLoop.begin(self.task.reworded(request))).run()

    def _recording(self) -> Recording:
        own = {name: value for name, value in self.values.known.items() if name in self.routine.names}
        return Recording(self.trace, Parameters("", self.values.references, own))

    def _rewrite(self, index: int, old: Step, new: list[Step]) -> None:
        if self.task.parts.memory.private or self.task.authority.caller:
            return
        try:
            self.shelf.replace_step(self.name, index + self._added, old, new)
        except (InputError, StoreError) as error:
            self.task.emit(Notice(message=f"The repair of step {index + 1} was not kept. {error}"))
        else:
            self._added += len(new) - 1
            self.task.emit(Notice(message=f"Repaired step {index + 1} of “{self.name}”."))

    def _fill(self, template: str) -> str:
        return filled(template, self.values.known)

    def _title(self, part: Step | str) -> str:
        return filled(str(part), {name: name for name in self.routine.names} | self.values.known)


def _fault_in(step: Step) -> str | None:
    if step.do == "quote" or step.spot:
        return None if step.do == "quote" and step.spot else "needs both do = “quote” and a spot"
    if not (skill := all_skills().get(step.do)) or not skill.replayable:
        return f"asks for “{step.do}”, which a routine cannot do"
    if unknown := step.arguments.keys() - {parameter.name for parameter in skill.parameters}:
        return f"has “{min(unknown)}”, which {step.do} does not take"
    for parameter in skill.parameters:
        if (value := step.arguments.get(parameter.name)) is None:
            if parameter.required:
                return f"lacks its {parameter.name}"
        elif parameter.is_pairs or isinstance(value, Target) != bool(parameter.roles):
            return f"has the wrong kind of {parameter.name}"
        elif not parameter.roles and parameter.type is not str:
            try:
                TypeAdapter(parameter.type).validate_python(value)
            except ValidationError as error:
                return f"has a wrong {parameter.name}: {error.errors()[0]['msg']}"
    return None
