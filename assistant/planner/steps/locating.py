"""From the words of a step to controls on the open page, asking where the words do not decide."""

import re
from collections.abc import Collection
from dataclasses import replace

from assistant.browser.frames import panes_of
from assistant.browser.script import call
from assistant.browser.snapshot import Control, Snapshot
from assistant.browser.virtual import scroll_until
from assistant.errors import NeedsInputError, StepError
from assistant.forms.recognition.login_words import LOGIN_WORDS, ways_on
from assistant.language.requests.steps import Step, items
from assistant.language.values.quotations import unquoted
from assistant.planner.steps.descriptions import find_described
from assistant.planner.steps.hovering import under_pointer
from assistant.planner.steps.targets import FOCUSED_FIELD, find, find_every, names_and_places, names_in, shown_words
from assistant.planner.steps.ties import evident
from assistant.task.choosing import NotFoundError
from assistant.task.skill import TEXT_FIELD, Roles
from assistant.task.task import Task
from assistant.text import clipped, folded, holds, listed

ANY = Roles("control")
_MOST_CHOICES = 12


async def snapshot_of(task: Task) -> Snapshot:
    """With no page open, "check the weather" is an errand for a model, and not a checkbox that is missing."""
    try:
        tab = await task.tab()
    except StepError as error:
        raise NotFoundError(error.problem, error.remedy) from None
    return await tab.snapshot()


def ref_in(task: Task, said: str) -> int | None:
    """A model may name a control by its number in the page view."""
    ref = re.fullmatch(r"\[(\d+)(?: .*)?\]", said)
    if ref and task.authority.is_delegated:
        return int(ref[1])
    return None


async def locate(task: Task, said: str, roles: Roles, *, besides: Collection[str] = ()) -> Control:
    """`besides` has the ids of the controls that the step has named already."""
    if (ref := ref_in(task, said)) is not None:
        if not roles.admit(control := task.browser.refs.control(ref)):
            raise NotFoundError(f"{control} is not a {roles.noun}.")
        return control
    snapshot = await snapshot_of(task)
    found = await _drawn(task, said, snapshot, roles) or await _undrawn(task, said, snapshot, roles)
    found = found or await find_described(said, snapshot, roles)
    found = found or await under_pointer(task, names_and_places(said), lambda page: find(said, page, roles))
    if not found:
        raise NotFoundError(f"No {roles.noun} on this page is called “{unquoted(said)}”.", _suggestion(snapshot, roles))
    return await one_of(task, said, [one for one in found if one.id not in besides] or found)


async def _drawn(task: Task, said: str, snapshot: Snapshot, roles: Roles) -> list[Control]:
    found = find(said, snapshot, roles)
    # A list that listens on behalf of its rows is named by all of them, and the words mean one.
    if roles.allowed is None and all(c.role == "clickable" and folded(c.name) != folded(said) for c in found):
        rows = await by_text(task, said)
        return rows if len(rows) == 1 or not found else found
    return found


async def _undrawn(task: Task, said: str, snapshot: Snapshot, roles: Roles) -> list[Control]:
    """A long list may draw only the rows in sight."""
    is_news = not holds(snapshot.text, said)
    scrolled = await scroll_until(
        await task.tab(), lambda page: find(said, page, roles) or (is_news and holds(page.text, said))
    )
    return await _drawn(task, said, scrolled, roles) if scrolled else []


async def locate_each(task: Task, said: str, roles: Roles) -> list[Control]:
    """One control, or those of "a, b and c" or "both fields". All are found before any is touched."""
    snapshot = await snapshot_of(task)
    if ref_in(task, said) is None and not find(said, snapshot, roles):
        every = find_every(said, snapshot, roles)
        if every:
            return every
        if len(parts := items(said)) > 1:
            return [await locate(task, part, roles) for part in parts]
    return [await locate(task, said, roles)]


async def opener_of(task: Task, said: str, roles: Roles) -> Control | None:
    """The tab, section or folder that hides what the words name, unless something in sight fits as well."""
    if ref_in(task, said) is not None:
        return None
    snapshot, names = await snapshot_of(task), names_in(said)
    in_sight = find(said, snapshot, roles)
    quoted = [name for name in names if any(f"{mark}{name}" in said for mark in "\"“'‘")]
    if in_sight and (not quoted or any(control.name in quoted for control in in_sight)):
        return None
    frame = (await task.tab()).page.main_frame
    found = await call(frame, "openers", quoted or names, True)
    if not (found or in_sight or await by_text(task, said)):
        found = await call(frame, "openers", names, False)
    openers = [Control(frame, element_id, "button", name) for element_id, name in found]
    return await one_of(task, said, openers) if openers else None


async def one_of(task: Task, said: str, found: list[Control]) -> Control:
    if len(found) == 1:
        return found[0]
    meant = await evident(task, found)
    if meant:
        return meant
    if task.authority.is_delegated:
        raise NotFoundError(f"{len(found)} controls fit “{unquoted(said)}”.")
    offered = found[:_MOST_CHOICES]
    if len({(control.role, control.name) for control in offered}) == 1 and all(one.context for one in offered):
        names = [clipped(control.context, 60) for control in offered]  # The question has what they share.
    else:
        names = [f"{control.role} {control} {clipped(control.context, 60)}".strip() for control in offered]
    return found[await choice(task, f"{len(found)} controls fit “{unquoted(said)}”. Which one?", names)]


async def by_text(task: Task, said: str) -> list[Control]:
    """Plain text can be a target too, where a listener further up handles its clicks."""
    page, text = (await task.tab()).page, shown_words(said)
    for pane in await panes_of(page):
        found = await pane.call("withText", text)
        if found:
            return [Control(pane.frame, element_id, "text", text) for element_id in found]
    return []


async def choice(task: Task, question: str, names: list[str]) -> int:
    choices = tuple(f"{number}. {name}" for number, name in enumerate(names, start=1))
    answer = await task.choose(question, *choices)
    if answer not in choices:
        raise NeedsInputError(f"{question} {'; '.join(choices)}.", "Say “the first …”, or name what it is next to.")
    return choices.index(answer)


def _suggestion(snapshot: Snapshot, roles: Roles) -> str:
    names = dict.fromkeys(str(c) for c in snapshot.usable_controls if c.name and c.on_screen and roles.admit(c))
    if names:
        return f"On screen: {clipped(listed(list(names)[:8]), 300)}."
    return "Check that the right page is open."


async def logging_out(task: Task, step: Step) -> Step:
    """A click on what says that and no more, in sight or in a menu. "Log out of all devices" is another thing."""
    page = await snapshot_of(task)
    # The plainest phrase wins: beside "Logout", an "Abmelden" may cancel a course.
    phrases, ways = LOGIN_WORDS.phrases("log_out"), ways_on(page)
    names = [way.name for phrase in phrases for way in ways if folded(way.name) == folded(phrase)]
    for phrase in () if names else phrases:
        if await call((await task.tab()).page.main_frame, "openers", [phrase], False):
            names.append(phrase)
            break
    if not names:
        raise NotFoundError(
            "I see no “Log out” on this page.", "If you are logged in, open the account's menu and say it again."
        )
    return Step(step.said, "click", {"target": f"“{names[0]}”"})


async def typing(task: Task, step: Step) -> Step:
    """Into the field that "my …" names, the empty one with the cursor, or the only one. Else the user is asked."""
    page, text = await snapshot_of(task), step.arguments["text"]
    if not find(step.arguments["field"], page, TEXT_FIELD):
        raise NotFoundError("There is no field to type into on this page.", "Open the page that has it.")
    if text.lower().startswith("my "):
        if find(named := f"“{text[3:]}”", page, TEXT_FIELD):
            return replace(step, arguments={**step.arguments, "field": named})
    elif unquoted(text) == text:
        # In "type email" and "type city Leeds" the words name a field. Two may describe a text, as a model can tell.
        names_a_field = any(find(f"“{name}”", page, TEXT_FIELD, loosely=False) for name in (text, text.split()[0]))
        if task.authority.is_delegated or names_a_field or (" " in text and await task.parts.connection.is_ready()):
            raise NotFoundError(
                f"I cannot tell what “{text}” is meant to put where.", "Say “type … into …”, or put the text in quotes."
            )
    focused = find(FOCUSED_FIELD, page, TEXT_FIELD)
    if len(focused) == 1 and await _awaits_typing(focused[0]):
        return replace(step, arguments={**step.arguments, "field": FOCUSED_FIELD})
    return step


async def _awaits_typing(field: Control) -> bool:
    """It is empty, or the page has highlighted its text to be typed over, as when a file is renamed."""
    return not field.value or bool(await call(field.frame, "highlighted"))
