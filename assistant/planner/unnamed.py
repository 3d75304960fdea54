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


async def logging_out(task: Task, step: Step) -> Step:
    """A click on what says that and no more, in sight or in a menu. "Log out of all devices" is another thing."""
    page = await snapshot_of(task)
    names = [way.name for way in ways_on(page) if LOGIN_WORDS.is_exactly(way.name, "log_out")]
    for phrase in () if names else LOGIN_WORDS.phrases("log_out"):
        if await call((await task.tab()).page.main_frame, "openers", [phrase], False):
            names.append(phrase)
            break
    if not names:
        raise NotFoundError(
            "I see no “Log out” on this page.", "If you are logged in, open the account's menu and say it again."
        )
    return Step(step.said, "click", {"target": f"“{names[0]}”"})


async def typing(task: Task, step: Step) -> Step:
    """Into the empty field that has the cursor. Otherwise into the only one, or the user is asked which."""
    page, text = await snapshot_of(task), step.arguments["text"]
    if not find(step.arguments["field"], page, TEXT_FIELD):
        raise NotFoundError("There is no field to type into on this page.", "Open the page that has it.")
    if unquoted(text) == text and not text.lower().startswith("my "):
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
