"""The requests that are about guides themselves. Only the user can make them: they are no skills, so no model can."""

import re
from pathlib import Path

from assistant.approval.sites import origin_of
from assistant.errors import InputError, StepError
from assistant.planner.by_model.journal import Journal
from assistant.planner.by_model.prompt import Prompt
from assistant.planner.guides.acting import run_actions
from assistant.planner.guides.drafting import draft_guide
from assistant.planner.guides.formats import Action, ActionFile, read_file
from assistant.planner.guides.lookup import find_guide
from assistant.planner.guides.planning import plan_from
from assistant.task.task import Task

_RUN = re.compile(r"run the action file [\"“]?(.+?)[\"”]?", re.I)
_DRAFT = re.compile(r"draft a guide to this page\.?", re.I)
_PLAN = re.compile(r"plan from the site's guide: (.+)", re.I | re.S)


async def about_guides(task: Task) -> str | None:
    """The answer, if this is such a request."""
    request = task.request.strip()
    if asked := _RUN.fullmatch(request):
        return await run_actions(task, read_file(ActionFile, Path(asked[1])))
    if _DRAFT.fullmatch(request):
        return (await draft_guide(await task.tab())).as_json()
    if asked := _PLAN.fullmatch(request):
        return (await _planned(task.reworded(asked[1]))).as_json()
    return None


async def _planned(task: Task) -> ActionFile:
    address = (await task.tab()).page.url
    guide = await find_guide(origin_of(address))
    plan = await plan_from(task, guide, (await Prompt.of(task, Journal())).background, address)
    actions = [action for _, action in plan.steps]
    if not (actions and plan.complete):
        raise StepError("The site's guide is not enough for all of that task.", "Ask for less, or run it instead.")
    if any(task.parts.placeholders.holds_one(action.entry) for action in actions):
        raise InputError(
            "That plan holds a secret, which does not belong in a file.", "Log in first, and leave it out."
        )
    if actions[0].action != "navigate":
        actions.insert(0, Action(action="navigate", url=address))
    return ActionFile(baseUrl=guide.baseUrl, actions=actions)
