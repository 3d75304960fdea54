"""Questions that memory answers, however they are worded."""

from assistant.language.facts.own_words import is_first_person
from assistant.language.facts.questions import asked_for, is_about_the_user, may_ask_memory
from assistant.language.requests.steps import Step
from assistant.language.topics import telling_words
from assistant.planner.steps.running import run_step
from assistant.skills.memory.remember import recalled
from assistant.task.task import Task


async def from_memory(task: Task) -> str | None:
    """None unless the request is a question, and a memory answers it."""
    question = task.request
    if task.caller or not may_ask_memory(question):
        return None
    is_personal = is_about_the_user(question) or asked_for(question).person
    # "What is the address?" is a question about the page, and "what is jazz?" one about the world.
    if not is_personal and (asked_for(question).kind or (task.browser.current and len(telling_words(question)) < 2)):
        return None
    found = await recalled(task, question)
    if not is_personal:
        found = [memory for memory in found if memory.key or not is_first_person(memory.text)]
    return await _recall(task) if found else None


async def not_in_memory(task: Task) -> str | None:
    """For when nothing else can answer: to a question about the user, say that it is not known."""
    is_for_memory = not task.caller and may_ask_memory(task.request) and is_about_the_user(task.request)
    return await _recall(task) if is_for_memory else None


async def _recall(task: Task) -> str:
    return str(await run_step(task, Step("Look in my memory", "recall", {"question": task.request})))
