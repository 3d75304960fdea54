"""What another agent may have done on its own word, and asking the user about all the rest.

A skill needs the user's yes unless it declares `who=Who.ANY_AGENT`, so one that a plugin adds is safe by default.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from assistant.approval.sources import Origin, Source
from assistant.browser.snapshot import Control
from assistant.browser.tab import Tab
from assistant.errors import DeclinedError, NeedsInputError, StepError
from assistant.events import THIS_COMPUTER, Review
from assistant.guard.credit import reviewed
from assistant.guard.decisions import decide_aside
from assistant.guard.hosts import is_closed_to, local_place
from assistant.guard.unnamed import UnnamedError
from assistant.secret_patterns import replace_secrets
from assistant.task.authority import Caller, Chooser
from assistant.task.policy import Page, Who
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.task.skill import Outcome, Skill
from assistant.task.task import Task
from assistant.text import printable

Run = Callable[[Task], Awaitable[Outcome]]


async def on_callers_word(task: Task, caller: Caller, skill: Skill, arguments: Mapping[str, Any], run: Run) -> Outcome:
    """Run a skill for another agent."""
    given = _flattened(list(arguments.values()))
    controls = [part for part in given if isinstance(part, Control)]
    refuse_secrets(*(part for part in given if isinstance(part, str)))
    if not skill.may_touch_passwords and any(control.role == "password" for control in controls):
        raise _no_secrets()
    if skill.who is not Who.ANY_AGENT:
        return await _as_the_user(task, skill, arguments, run)
    if skill.page is Page.IGNORES:
        return await run(task)
    if skill.page is not Page.LEAVES:
        await admit_page(task)
    if skill.follows_links:
        await _admit(task, caller, *(control.href for control in controls if control.href))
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
    tab = tab or task.browser.current
    if task.authority.caller and tab:
        await _admit(task, task.authority.caller, *(frame.url for frame in tab.page.frames))


async def ask_permission(task: Task, wish: str, details: Mapping[str, Any], *notes: str) -> None:
    """Ask the user to let another agent do something. No raises `DeclinedError`."""
    values = (reviewed(name, printable(str(value)), Source(Origin.CALLER)) for name, value in details.items() if value)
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
    notes = [skill.description]
    if tab:
        notes.append(f"The open page is {tab.page.url}")
    await ask_permission(task, f"use “{skill.name.replace('_', ' ')}”", arguments, *notes)
    return await run(task.chosen_by(Chooser.USER))


async def _naming(task: Task, caller: Caller, run: Run) -> Outcome:
    """A skill refuses a file or a local host before it does anything, so after a yes it can begin again."""
    try:
        return await run(task)
    except UnnamedError as unnamed:
        await ask_permission(task, unnamed.wish, {"Named as": unnamed.name})
        name, place = unnamed.name, local_place(unnamed.address)
    if place:
        caller.places.add(place)
    task.answers.append(name)
    try:
        return await run(task)
    finally:
        task.answers.remove(name)


async def _admit(task: Task, caller: Caller, *addresses: str) -> None:
    for address in addresses:
        is_local = await task.browser.local_servers.include(address)
        if is_closed_to(caller, address, is_known_local=is_local):
            place = local_place(address, is_known_local=is_local)
            await ask_permission(task, f"see and use {place}", {}, "It is on this machine or a private network.")
            caller.places.add(place)


def _flattened(value: object) -> list[object]:
    if isinstance(value, list | tuple):
        return [part for inner in value for part in _flattened(inner)]
    return [value]


def _no_secrets() -> StepError:
    return StepError(
        "A password, code or card number cannot come from another agent.",
        "The user can store one with `assistant secret add`. Logging in and filling a form then use it.",
    )
