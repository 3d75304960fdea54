"""Steps that name no control, such as "log out" and "type hello". The page must leave no doubt of which is meant."""

from dataclasses import replace

from assistant.browser.script import call
from assistant.planner.grammar import Step, unquoted
from assistant.planner.locating import snapshot_of
from assistant.planner.targets import FOCUSED_FIELD, find
from assistant.skills.login_words import LOGIN_WORDS, ways_on
from assistant.skills.picking import NotFoundError
from assistant.skills.registry import TEXT_FIELD
from assistant.skills.task import Task
from assistant.text import folded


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
        if task.by_model or names_a_field or (" " in text and await task.means.connection.is_ready()):
            raise NotFoundError(
                f"I cannot tell what “{text}” is meant to put where.", "Say “type … into …”, or put the text in quotes."
            )
    focused = find(FOCUSED_FIELD, page, TEXT_FIELD)
    if len(focused) == 1 and not focused[0].value:
        return replace(step, arguments={**step.arguments, "field": FOCUSED_FIELD})
    return step
