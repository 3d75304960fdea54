"""Questions that memory answers, however they are worded."""

from contextlib import suppress

from assistant.errors import ModelError
from assistant.language.facts.household import NAMED_RELATIVE
from assistant.language.facts.own_words import is_first_person
from assistant.language.facts.patterns import pattern
from assistant.language.facts.questions import asked_for, is_about_the_user, may_ask_memory, may_hint_at_memory
from assistant.language.requests.roles import Action
from assistant.language.requests.steps import Step
from assistant.language.terms import found_in, stem
from assistant.language.topics import telling_words
from assistant.memory import Memory
from assistant.memory.submissions import things_asked_about
from assistant.planner.by_model.checklist import wants_of
from assistant.planner.one_of import one_of
from assistant.planner.steps.running import run_step
from assistant.skills.memory.remember import answered_by, recalled
from assistant.task.task import Task
from assistant.text import clipped, holds

_MOST_OFFERED = 4
_SURELY = 0.8  # A wrong memory is worse than none.


async def from_memory(task: Task) -> str | None:
    """None unless the request is a question, and a memory answers it."""
    question = task.request
    is_whole = may_ask_memory(question)
    if not (is_whole or may_hint_at_memory(question)):
        return None
    # With no page open, "postcode?" can only be the user's.
    is_personal = is_about_the_user(question) or asked_for(question).person or not (is_whole or task.browser.current)
    # "What is the address?" is a question about the page, and "what is jazz?" one about the world.
    if not is_personal and (asked_for(question).kind or (task.browser.current and len(telling_words(question)) < 2)):
        return None
    found = await recalled(task, question)
    if found and not is_personal and not _names_somebody(question, await task.parts.memory.all()):
        found = [memory for memory in found if memory.key or not is_first_person(memory.text)]
    if holds(question.split()[0], "who"):  # An address is nobody, though it is asked "who emailed me?".
        found = [memory for memory in found if memory.kind not in ("email", "tel")]
    if any(memory.kind for memory in found) and await asks_about_another(task):
        return None
    return await _recall(task) if found else None


async def asks_about_another(task: Task) -> bool:
    """About a record of the open site, that is. The user's own email does not say which address Kim wrote from."""
    wants = await wants_of(task, task.request) if task.browser.current else []
    sought = {stem(term) for want in wants if want.action is Action.ASK for term in want.sought}
    if sought and things_asked_about(task.request):  # The site may know of what was not done here.
        return not await task.parts.memory.recall(task.request)
    if not sought or asked_for(task.request).person:
        return False
    return not any(found_in(sought, f"{one.person} {one.text}") for one in await task.parts.memory.all())


async def from_memory_by_model(task: Task) -> str | None:
    """One question to the model about the memories that come close. The answer is a memory, never the model's words."""
    if not _is_for_memory(task) or task.browser.current or task.usage.model_calls:
        return None
    if close := await task.parts.memory.relevant(task.request, _MOST_OFFERED):
        question = (
            f"Question: {task.request}\nWhich of the user's notes gives the answer? A like subject is not enough."
        )
        with suppress(ModelError):
            picked = await one_of(task, question, [clipped(memory.text, 160) for memory in close], least=_SURELY)
            if picked is not None:
                return str(await answered_by(task, task.request, [close[picked]]))
    return None


async def not_in_memory(task: Task) -> str | None:
    """For when nothing else can answer: to a question about the user, say that it is not known."""
    return await _recall(task) if _is_for_memory(task) else None


def _is_for_memory(task: Task) -> bool:
    return may_ask_memory(task.request) and is_about_the_user(task.request)


def _names_somebody(question: str, memories: list[Memory]) -> bool:
    """A relative or a pet of the user's, as in "what breed is Juno?"."""
    names = [memory.value or "" for memory in memories if memory.person and memory.kind == "name"]
    openings = (pattern(rf"(?:my|our) {NAMED_RELATIVE}").match(memory.text) for memory in memories)
    names += [opening[0].split()[-1] for opening in openings if opening]
    return any(holds(question, name.partition(" ")[0]) for name in names)


async def _recall(task: Task) -> str:
    return str(await run_step(task, Step("Look in my memory", "recall", {"question": task.request})))
