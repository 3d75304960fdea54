"""What another agent may have done on its own word, and asking the user about all the rest.

The rule is a list of what is allowed, so a skill that is added later, or by a plugin, needs the user's yes.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from assistant.approval.sources import Origin, Source
from assistant.browser.snapshot import Control
from assistant.browser.tab import Tab
from assistant.errors import DeclinedError, NeedsInputError, StepError
from assistant.events import THIS_COMPUTER, Review, ReviewedValue
from assistant.guard.decisions import decide_aside
from assistant.guard.hosts import is_closed_to, local_place
from assistant.secret_patterns import replace_secrets
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.task.skill import Outcome, Risk, Skill
from assistant.task.task import Caller, Task, UnnamedError
from assistant.text import printable

# These work on the open page, under the gate, and keep nothing on the strength of their arguments.
_ON_THE_PAGE = frozenset({
    "add_text", "answer_prompt", "apply_for_job", "ask_page", "check", "click", "control_media", "copy_text",
    "current_address", "dismiss_cookies", "download", "drag", "expand", "extract", "fill_form", "find_on_page",
    "focus", "highlighted_text", "hover", "let_page_send", "log_in", "press", "rate", "read_field", "read_page",
    "reload", "replace_text", "run_script", "save_address", "scroll", "scroll_to", "search_site", "search_trips",
    "seek", "select_option", "set_date", "set_field", "set_slider", "set_speed", "submit_form", "type_and_click",
    "type_many", "type_text", "update_address", "upload", "wait", "wait_for", "write_cover_letter",
})  # fmt: skip
_LEAVING_THE_PAGE = frozenset({
    "close_tab", "go_back", "go_forward", "open_page", "open_site", "open_tab", "switch_tab", "web_search",
})  # fmt: skip
_OFF_THE_PAGE = frozenset({"ask_user", "list_tabs", "recall"})
_UNASKED = _ON_THE_PAGE | _LEAVING_THE_PAGE | _OFF_THE_PAGE

Run = Callable[[], Awaitable[Outcome]]


async def on_callers_word(task: Task, caller: Caller, skill: Skill, arguments: Mapping[str, Any], run: Run) -> Outcome:
    """Run a skill for another agent."""
    parts = _parts(list(arguments.values()))
    controls = [part for part in parts if isinstance(part, Control)]
    refuse_secrets(*(part for part in parts if isinstance(part, str)))
    if skill.name not in ("click", "focus", "scroll_to") and any(control.role == "password" for control in controls):
        raise _no_secrets()
    if skill.name not in _UNASKED:
        return await _as_the_user(task, skill, arguments, run)
    if skill.name in _ON_THE_PAGE:
        await admit_page(task)
    if skill.risk is Risk.ACTS and skill.name not in ("hover", "scroll_to"):
        await _admit(task, caller, *(control.href for control in controls if control.href))
    if skill.name in _OFF_THE_PAGE:
        return await run()
    # A link or a redirect can lead where no address may, and even an error tells of the page.
    try:
        outcome = await _naming(task, caller, run)
    except (StepError, NeedsInputError):
        await admit_page(task)
        raise
    await admit_page(task)
    return outcome


def refuse_secrets(*texts: str) -> None:
    """A placeholder is refused too: whoever uses one first decides which site gets the secret."""
    if any(replace_secrets(text) != text or PLACEHOLDER.search(text) for text in texts):
        raise _no_secrets()


async def admit_page(task: Task, tab: Tab | None = None) -> None:
    """Before another agent sees or touches a tab, by default the current one. Any of its frames may be local."""
    if task.caller and (tab := tab or task.browser.current):
        await _admit(task, task.caller, *(frame.url for frame in tab.page.frames))


async def ask_permission(task: Task, wish: str, details: Mapping[str, Any], *notes: str) -> None:
    """Ask the user to let another agent do something. No raises `DeclinedError`."""
    values = (
        ReviewedValue(field=name, value=printable(str(value)), source=str(Source(Origin.CALLER)))
        for name, value in details.items()
        if value
    )
    review = Review(
        site=THIS_COMPUTER,
        action=f"Let another agent {wish}",
        destinations=(THIS_COMPUTER,),
        values=tuple(values),
        notes=notes,
    )
    if not await decide_aside(task, review):
        raise DeclinedError(f"Only the user can let another agent {wish}, and they have not.")


async def _as_the_user(task: Task, skill: Skill, arguments: Mapping[str, Any], run: Run) -> Outcome:
    """The user sees every argument, so for this one step they count as the user's."""
    tab = task.browser.current
    notes = [skill.description, *([f"The open page is {tab.page.url}"] if tab else [])]
    await ask_permission(task, f"use “{skill.name.replace('_', ' ')}”", arguments, *notes)
    task.by_model = False
    try:
        return await run()
    finally:
        task.by_model = True


async def _naming(task: Task, caller: Caller, run: Run) -> Outcome:
    """A skill refuses a file or a local host before it does anything, so after a yes it can begin again."""
    try:
        return await run()
    except UnnamedError as unnamed:
        await ask_permission(task, unnamed.wish, {"Named as": unnamed.name})
        name, place = unnamed.name, local_place(unnamed.address)
    if place:
        caller.places.add(place)
    task.answers.append(name)
    try:
        return await run()
    finally:
        task.answers.remove(name)


async def _admit(task: Task, caller: Caller, *addresses: str) -> None:
    for address in addresses:
        if is_closed_to(caller, address):
            place = local_place(address)
            await ask_permission(task, f"see and use {place}", {}, "It is on this machine or a private network.")
            caller.places.add(place)


def _parts(value: object) -> list[object]:
    return [part for inner in value for part in _parts(inner)] if isinstance(value, list | tuple) else [value]


def _no_secrets() -> StepError:
    return StepError(
        "A password, code or card number cannot come from another agent.",
        "The user can store one with `assistant secret add`. Logging in and filling a form then use it.",
    )
