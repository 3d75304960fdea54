"""The site-guide rung. A guide is a website's text: it may say where controls are, and nothing more."""

import re
from contextlib import suppress

from assistant.browser.element import Element
from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.events import Notice, Plan, Planned, Progressed
from assistant.guard.hosts import is_closed_to, web_address
from assistant.language.requests import kind
from assistant.language.requests.constraints import Limits
from assistant.planner.by_model.loop import PlanLoop
from assistant.planner.guides.acting import act_on, roles_for, selected, title_of
from assistant.planner.guides.formats import Action, Guide, is_on_site
from assistant.planner.guides.lookup import cached_guide, origin_of
from assistant.planner.guides.planning import GuidedPlan, plan_from
from assistant.planner.steps.running import invoke, reported
from assistant.planner.steps.targets import find
from assistant.task.choosing import NotFoundError
from assistant.task.skill import Outcome
from assistant.task.task import Task
from assistant.text import clipped, holds

_NAMED_ADDRESS = re.compile(r"https?://\S+|(?:\b(?:go to|open|visit|on|at) )((?:[\w-]+\.)+[a-z]{2,}\b(?!@)\S*)", re.I)


class _OffSiteError(StepError):
    """The guide is not to be trusted any further, and neither is the page that it led to."""


async def follow_guide(task: Task) -> str | None:
    """The answer, if the site's guide was enough. Otherwise the planner goes on from whatever was done."""
    address = _address_meant(task)
    has_begun = any(done_step.skill != "open_page" for done_step in task.done_steps)
    if not address or has_begun or task.means.settings.edit_plans or kind.is_small_talk(task.request):
        return None
    cache = task.means.profile.folder / "guides"
    guide = await cached_guide(origin_of(address), cache, keep=not task.means.memory.private)
    if not guide or not guide.covers(address):
        return None
    plan = await plan_from(task, guide, (await PlanLoop.begin(task)).prompt.background, address)
    if not plan.steps or len(plan.steps) > task.means.settings.max_steps:
        return None
    try:
        if not (task.browser.current and task.browser.current.page.url == address):
            await reported(task, f"Go to {address}", invoke(task, "open_page", address=address))
        arrived = is_on_site((await task.tab()).page.url, guide.baseUrl)
        return await _follow(task, guide, plan) if arrived else None
    except _OffSiteError:
        raise
    except StepError as error:
        task.emit(Notice(message=f"The site's guide did not work, so I am going on from the page. {error.problem}"))
        return None


def _address_meant(task: Task) -> str | None:
    """The address that the request names, or else the open page's."""
    with suppress(StepError):
        if named := _NAMED_ADDRESS.search(task.request):
            address = web_address((named[1] or named[0]).rstrip(".,;:!?)\"'”"))
            return None if task.caller and is_closed_to(task.caller, address) else address
        if tab := task.browser.current:
            return web_address(tab.page.url)
    return None


async def _follow(task: Task, guide: Guide, plan: GuidedPlan) -> str | None:
    titles = tuple(title_of(action, name) for name, action in plan.steps)
    task.emit(Planned(message=f"Plan, from the site's guide: {'; '.join(titles)}", plan=Plan(steps=titles)))
    outcome, expected_already = None, False
    for done, (name, action) in enumerate(plan.steps, start=1):
        expected_already = await _shows(task, plan.expect)
        outcome = await _take_step(task, guide, name, action)
        if not is_on_site(here := (await task.tab()).page.url, guide.baseUrl):
            raise _OffSiteError(f"The site's guide led to another site, {clipped(here, 100)}, so I stopped there.")
        task.emit(Progressed(message=f"{done} of {len(titles)} steps done", plan=Plan(steps=titles, done=done)))
    if not plan.complete or kind.wants_an_answer(task.request) or Limits.of(task.request).ceiling:
        return None
    changes = outcome.changes if outcome else None
    if (changes and (changes.errors or changes.failures)) or plan.steps[-1][1].action == "navigate":
        return None
    if not expected_already and await _shows(task, plan.expect):
        return f"{task.done_steps[-1].outcome}\n\n- “{plan.expect}” ({here})"
    return str(outcome) if changes and (changes.sent or (changes.appeared and not plan.expect)) else None


async def _take_step(task: Task, guide: Guide, name: str, action: Action) -> Outcome | None:
    """None where the navigator had to take it."""
    title = title_of(action, name)
    if action.action == "navigate":
        return await reported(task, title, invoke(task, "open_page", address=action.url))
    if control := await _control(task, name, action):
        return await reported(task, title, _act_on_site(task, guide, control, action))
    task.emit(Notice(message=f"The site's guide is out of date about the {name}, so I am reading the page."))
    errand = await PlanLoop.begin(task)
    if action.description:  # The journal is shown as data, and the goal is not.
        errand.prompt.journal.lines.append(f"The site's guide describes the {name} as: {action.description}")
    await errand.achieve(f"{title}: “{action.entry}”" if action.entry else title)
    return None


async def _control(task: Task, name: str, action: Action) -> Control | None:
    """By its selector, or else the one control that its description or name fits."""
    with suppress(NotFoundError):
        return await selected(task, action)
    snapshot = await (await task.tab()).snapshot()
    fits = (find(said, snapshot, roles_for(action)) for said in (action.description, name) if said)
    return next((found[0] for found in fits if len(found) == 1), None)


async def _act_on_site(task: Task, guide: Guide, control: Control, action: Action) -> Outcome:
    handle = await Element.of(control).handle()
    link = await handle.evaluate("element => element.closest('a[href]')?.href ?? ''")
    leaves = link and not str(link).startswith("javascript:") and not is_on_site(str(link), guide.baseUrl)
    if leaves or (control.frame.parent_frame and not is_on_site(control.frame.url, guide.baseUrl)):
        raise _OffSiteError(f"The site's guide points at {control}, which is on another site, so I stopped.")
    return await act_on(task, control, action)


async def _shows(task: Task, text: str) -> bool:
    return holds((await (await task.tab()).snapshot()).text, text)
