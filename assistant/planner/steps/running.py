"""Running steps: one skill at a time, announced before and reported after."""

import re
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from playwright.async_api import Error as PlaywrightError
from pydantic import TypeAdapter, ValidationError

from assistant.approval.sites import site_of
from assistant.browser.failures import first_line
from assistant.browser.lookout import naming_loss
from assistant.browser.snapshot import DATE_ROLES, TICK_ROLES, Control
from assistant.browser.tab import Tab
from assistant.errors import AssistantError, StepError
from assistant.events import StepFinished, StepStarted
from assistant.guard.after_sending import note_errand
from assistant.guard.drafts import allow_drafts, waits_for_drafts
from assistant.guard.hosts import web_address
from assistant.guard.other_agents import admit_page, on_callers_word
from assistant.guard.perform import send_late_requests
from assistant.guard.standing_jobs import admit_unattended
from assistant.language.requests.steps import Step, items, pairs
from assistant.language.values.days import COUNTS
from assistant.language.values.quotations import unquoted
from assistant.planner.steps.locating import (
    ANY,
    locate,
    locate_each,
    logging_out,
    one_of,
    opener_of,
    ref_in,
    snapshot_of,
    typing,
)
from assistant.planner.steps.opening import opening
from assistant.planner.steps.repeats import rounds, times_of
from assistant.planner.steps.targets import find, lists_offering
from assistant.planner.steps.waiting import changes_of
from assistant.skills.browsing.bookmarks import note_visit
from assistant.skills.login.renewing import run_logged_in, stay_logged_in
from assistant.skills.memory.remember import remembered_value
from assistant.skills.registry import all_skills
from assistant.task.choosing import NotFoundError
from assistant.task.skill import Outcome, Parameter, Roles
from assistant.task.task import DoneStep, Task
from assistant.text import folded

_DEEPEST_FOLD = 6
_MENU_ARROW = re.compile(r" (?:>|->|→|›|») ")
_PAGE_TAB = Roles("tab", frozenset({"tab"}))
_SET_NOT_LISTED = Roles("field", DATE_ROLES | {"spinbutton", "slider"})
# The argument of each skill that may name several controls.
_PLURAL = {"check": "box", "type_text": "field", "expand": "target"}
_PICKING = ("click", "check", "select_option")
_CASES: dict[str, Callable[[str], str]] = {"lower": str.lower, "upper": str.upper, "capital": str.upper}


async def as_meant(task: Task, steps: Sequence[Step]) -> AsyncIterator[Step]:
    """Each step as the page lets it be read when its turn comes. Run one before asking for the next."""
    for step in steps:
        times_of(step)  # Too many rounds are refused before anything is done.
    waiting = list(steps)
    while waiting:
        step, tab = waiting.pop(0), task.browser.current
        site, key = step.arguments.get("site"), step.key_instead
        if step.skill == "repeat":
            async for body in rounds(task, step):
                async for inner in as_meant(task, body):
                    yield inner
            continue
        if step.skill == "open":
            async for inner in opening(task, step):
                yield inner
            continue
        if tab and step.skill == "click":
            path = await _menu_path(tab, step)
            if path:
                waiting[:0] = path
                continue
        if tab and key and not find(f"“{key}”", await tab.snapshot(), ANY, loosely=False):
            step = replace(step, skill="press", arguments={"keys": key})
        elif tab and step.skill == "switch_tab" and len(tab.page.context.pages) == 1:
            # With no other tab in the browser, "switch to the Reviews tab" means one on the page.
            named = f"the {step.arguments['which']} tab"
            if find(named, await tab.snapshot(), _PAGE_TAB):
                step = replace(step, skill="click", arguments={"target": named})
        elif step.skill == "log_in" and not step.arguments and _has_typed_password(task):
            step = replace(step, skill="submit_form")
        elif step.skill == "log_out":
            if site and not (tab and tab.site == site_of(web_address(site))):
                yield Step(f"Go to {site}", "open_page", {"address": site})
            await admit_page(task)
            step = await logging_out(task, step)
        elif step.types_anywhere:
            await admit_page(task)
            await stay_logged_in(task)
            step = await typing(task, step)
        elif step.skill == "search_site" and site:
            yield Step(f"Open {site}", "open_site", {"name": site})
        elif tab and step.skill == "click" and step.joint:
            # "Click Review and submit" is one step where a control has that whole name.
            rest = step.joint + waiting[0].said
            whole = step.arguments["target"] + rest
            if find(whole, await tab.snapshot(), ANY):
                step = Step(step.said + rest, "click", {**step.arguments, "target": whole})
                del waiting[0]
        yield step


async def _menu_path(tab: Tab, step: Step) -> list[Step]:
    """The clicks of "File > New > Folder", unless one control has that whole name."""
    target = step.arguments["target"]
    names = _MENU_ARROW.split(target)
    if len(names) == 1 or unquoted(target) != target or find(f"“{target}”", await tab.snapshot(), ANY):
        return []
    return [Step(f"Click {name}", "click", {"target": name}) for name in names]


def _has_typed_password(task: Task) -> bool:
    fields = [done.arguments.get("field") for done in task.done_steps[-2:]]
    return any(getattr(field, "role", "") == "password" for field in fields)


async def run_step(task: Task, step: Step) -> Outcome:
    return await reported(task, step.said, _run_when_ready(task, step))


async def _run_when_ready(task: Task, step: Step) -> Outcome:
    """A step that finds nothing to act on is tried again for as long as the page is still taking shape."""
    tab, done_before = task.browser.current, len(task.done_steps)
    try:
        return await _run_unblocked(task, step)
    except NotFoundError as error:
        missing = error
    if tab and tab.site and all_skills()[step.skill].needs_page and len(task.done_steps) == done_before:
        async for _ in changes_of(tab):
            with suppress(NotFoundError):
                return await _run_unblocked(task, step)
            if len(task.done_steps) > done_before:
                break
    raise missing


async def _run_unblocked(task: Task, step: Step) -> Outcome:
    """What a step names may be among the suggestions that the page is waiting to fetch."""
    try:
        return await _run(task, step.skill, step.arguments)
    except NotFoundError:
        tab = task.browser.current
        if not (step.skill in _PICKING and tab and waits_for_drafts(task, tab)):
            raise
    await allow_drafts(task, tab)
    return await _run(task, step.skill, step.arguments)


async def call_skill(task: Task, skill: str, given: Mapping[str, Any]) -> str:
    """One step whose arguments are typed already, with each control as its number in the page view."""

    async def work() -> Outcome:
        if all_skills()[skill].needs_page:
            await stay_logged_in(task)
        arguments = dict(given)
        for parameter in all_skills()[skill].parameters:
            if parameter.roles and parameter.name in given:
                arguments[parameter.name] = await locate(task, f"[{given[parameter.name]}]", parameter.roles)
        outcome = await invoke(task, skill, **arguments)
        late = await send_late_requests(task)
        return Outcome(str(outcome), late) if late else outcome

    try:
        return str(await reported(task, skill.replace("_", " ").capitalize(), work()))
    finally:
        await note_errand(task)


async def _run(task: Task, skill: str, said: Mapping[str, str]) -> Outcome:
    if all_skills()[skill].needs_page:
        await admit_page(task)  # Failing to find a control names the others.
        await stay_logged_in(task)
    if skill == "select_option":
        chosen = await _run_choice(task, said)
        if chosen:
            return chosen
    parameters = all_skills()[skill].parameters
    for parameter in parameters:
        if parameter.roles and not parameter.is_pairs and parameter.name in said:
            await _unfold(task, said[parameter.name], parameter.roles)
    plural = next((parameter for parameter in parameters if parameter.name == _PLURAL.get(skill)), None)
    arguments = await _arguments(task, said, tuple(other for other in parameters if other is not plural))
    case = said.get("case")
    if case:
        if task.parts.placeholders.holds_one(arguments["text"]):
            raise StepError("A secret is typed as it was given.", "Give it in the case that it needs.")
        arguments["text"] = _CASES[case.lower()](arguments["text"])
    if not (plural and plural.roles):
        return await invoke(task, skill, **arguments)
    controls = await locate_each(task, said[plural.name], plural.roles)
    return _joined([await invoke(task, skill, **{plural.name: control}, **arguments) for control in controls])


async def _run_choice(task: Task, said: Mapping[str, str]) -> Outcome | None:
    """ "Select" also ticks, clicks and sets. None where it is a choice in the list that it names."""
    snapshot, words = await snapshot_of(task), said["option"]
    option = unquoted(words)
    field = said.get("field")
    if field:
        found = find(field, snapshot, ANY) if ref_in(task, field) is None else [await locate(task, field, ANY)]
        if found and all(map(_SET_NOT_LISTED.admit, found)):
            return await invoke(task, "set_field", field=await one_of(task, field, found), text=option)
        if found:
            return None
        # "Select Red under Colours" may be a radio button and its place.
        words = f"{words} in {field}"
        if not find(words, snapshot, Roles("checkbox", TICK_ROLES)):
            return None
    elif not any(folded(control.name) == folded(option) for control in find(words, snapshot, ANY)):
        offering = [lists_offering(unquoted(part), snapshot) for part in items(words)]
        lists = lists_offering(option, snapshot) or (all(offering) and offering[0])
        if lists:
            return await invoke(task, "select_option", field=await one_of(task, words, lists), option=option)
        await _unfold(task, words, ANY)
    outcomes = []
    for control in await locate_each(task, words, ANY):
        if control.role in TICK_ROLES:
            outcomes.append(await invoke(task, "check", box=control))
        else:
            outcomes.append(await invoke(task, "click", target=control))
    return _joined(outcomes)


async def _unfold(task: Task, said: str, roles: Roles) -> None:
    """Open the tabs, sections and folders that hide a target, as a person would."""
    opened = set[str]()
    while len(opened) < _DEEPEST_FOLD:
        opener = await opener_of(task, said, roles)
        if not opener or opener.id in opened:
            return
        opened.add(opener.id)
        await invoke(task, "click", target=opener)


def _joined(outcomes: Sequence[Outcome]) -> Outcome:
    *earlier, last = outcomes
    return replace(last, summary=" ".join([*map(str, earlier), last.summary]))


async def invoke(task: Task, skill: str, /, **arguments: Any) -> Outcome:
    """Every rung runs its skills through here, so that done_steps can be replayed and another agent's are checked."""
    address = task.browser.current.page.url if task.browser.current else ""
    chosen = all_skills()[skill]
    if task.authority.unattended:
        admit_unattended(task.authority.unattended, chosen)
    run = partial(run_logged_in, skill=chosen, arguments=arguments)
    if task.authority.caller:
        outcome = await on_callers_word(task, task.authority.caller, chosen, arguments, run)
    else:
        outcome = await run(task)
    done = DoneStep(skill, arguments, address, str(outcome), outcome.changes, outcome.is_idle, task.authority.chooser)
    task.done_steps.append(done)
    return outcome


async def reported(task: Task, title: str, work: Coroutine[Any, Any, Outcome]) -> Outcome:
    try:
        with task.usage.waiting():
            await task.parts.steering.before(title)
    except BaseException:
        work.close()
        raise
    task.emit(StepStarted(message=title))
    if task.browser.current:
        task.browser.current.forget_snapshot()
    try:
        try:
            with closing(work):
                async with naming_loss(task.browser):
                    outcome = await work
        except PlaywrightError as error:
            raise StepError(f"The browser could not do that: {first_line(error)}.", "Try again.") from error
    except AssistantError as error:
        task.emit(StepFinished(message=str(error), ok=False))
        raise
    task.emit(StepFinished(message=str(outcome), ok=True))
    await note_visit(task, outcome)
    return outcome


async def _arguments(task: Task, said: Mapping[str, str], parameters: tuple[Parameter, ...]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for parameter in parameters:
        text = said.get(parameter.name)
        if text is None:
            continue
        if parameter.roles and parameter.is_pairs:
            arguments[parameter.name] = [
                (await locate(task, field, parameter.roles), await _value(task, value)) for value, field in pairs(text)
            ]
        elif parameter.roles:
            named = [one.id for one in arguments.values() if isinstance(one, Control)]
            arguments[parameter.name] = await locate(task, text, parameter.roles, besides=named)
        elif parameter.type is str:
            arguments[parameter.name] = await _value(task, text) if "field" in said else unquoted(text)
        elif parameter.type is int and text.lower() in COUNTS:
            arguments[parameter.name] = COUNTS.index(text.lower()) + 1
        else:
            try:
                arguments[parameter.name] = TypeAdapter(parameter.type).validate_python(unquoted(text).lower())
            except ValidationError as error:
                raise StepError(f"“{text}” cannot be the {parameter.name}.", f"{error.errors()[0]['msg']}.") from None
    return arguments


async def _value(task: Task, text: str) -> str:
    if text.lower().startswith("my "):
        return await remembered_value(task, text)
    return unquoted(text)
