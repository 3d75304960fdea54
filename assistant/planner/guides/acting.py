"""Doing actions that name their control by a selector. They run the usual skills, and so pass the gate."""

from playwright.async_api import Error as PlaywrightError

from assistant.browser.script import id_of
from assistant.browser.snapshot import Control
from assistant.errors import AssistantError, InputError, StepError
from assistant.planner.guides.formats import Action, ActionFile
from assistant.planner.steps.running import invoke, reported
from assistant.skills.registry import all_skills
from assistant.task.choosing import NotFoundError
from assistant.task.skill import Outcome, Roles
from assistant.task.task import Task
from assistant.text import clipped, counted

_PATIENCE_MS = 2000
_SKILLS = {"click": "click", "enter_text": "type_text", "select": "select_option"}
_VERBS = {"navigate": "Go to", "click": "Click", "enter_text": "Type into", "select": "Choose in"}


def title_of(action: Action, name: str) -> str:
    """Without the text, which may be a password."""
    return f"{_VERBS[action.action]} {clipped(name, 80)}"


def roles_for(action: Action) -> Roles:
    roles = all_skills()[_SKILLS[action.action]].parameters[0].roles
    assert roles
    return roles


async def selected(task: Task, action: Action) -> Control:
    """The first visible match of the selector, under the name that the page gives it."""
    tab, roles = await task.tab(), roles_for(action)
    frame = tab.page.main_frame
    stale = NotFoundError(f"No {roles.noun} on this page fits “{clipped(action.selector or '', 100)}”.")
    try:
        handle = (
            await frame.locator(action.selector or "").filter(visible=True).first.element_handle(timeout=_PATIENCE_MS)
        )
    except PlaywrightError:
        raise stale from None
    if await handle.owner_frame() is not frame:
        raise stale
    tab.forget_snapshot()
    controls, element_id = (await tab.snapshot()).controls, await id_of(handle)
    control = next((each for each in controls if each.id == element_id and each.frame is frame), None)
    control = control or Control(frame, element_id, "clickable", clipped(await handle.text_content() or "", 60))
    if not roles.admit(control):
        raise stale
    return control


async def act_on(task: Task, control: Control, action: Action) -> Outcome:
    skill = all_skills()[_SKILLS[action.action]]
    names = (parameter.name for parameter in skill.parameters if parameter.required)
    return await invoke(task, skill.name, **dict(zip(names, (control, action.entry), strict=False)))


async def run_actions(task: Task, file: ActionFile) -> str:
    """Run a file that the user chose, with no model. The first action that fails ends it."""
    await _check_selectors(task, file)
    if file.actions[0].action != "navigate":
        await reported(task, f"Go to {file.baseUrl}", invoke(task, "open_page", address=file.baseUrl))
    for number, action in enumerate(file.actions, start=1):
        title = action.description or title_of(action, action.selector or file.address_of(action))
        try:
            outcome = await reported(task, title, _run(task, file, action))
        except AssistantError as error:
            stopped = f"Stopped at action {number} of {len(file.actions)} ({clipped(title, 80)}). {error.problem}"
            raise type(error)(stopped, error.remedy) from None
    return f"Ran {counted(len(file.actions), 'action')}. {outcome}"


async def _run(task: Task, file: ActionFile, action: Action) -> Outcome:
    if action.action == "navigate":
        outcome = await invoke(task, "open_page", address=file.address_of(action))
    else:
        outcome = await act_on(task, await selected(task, action), action)
    changes = outcome.changes
    was_refused = changes and action.action == "click" and changes.errors and action is file.actions[-1]
    if was_refused or (changes and changes.new_document and changes.failures):
        raise StepError(str(outcome))
    return outcome


async def _check_selectors(task: Task, file: ActionFile) -> None:
    """Only a browser can tell whether a selector is well formed."""
    page = (await task.browser.tab()).page
    for number, action in enumerate(file.actions, start=1):
        try:
            if action.action != "navigate":
                await page.locator(action.selector or "").count()
        except PlaywrightError:
            raise InputError(
                f"In action {number}, “{clipped(action.selector or '', 100)}” is not a selector.", "Nothing was run."
            ) from None
