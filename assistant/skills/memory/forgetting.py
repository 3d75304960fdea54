"""Forgetting one memory, all on a subject, or all there are."""

import asyncio
import re
from collections.abc import Sequence

from assistant.errors import StepError
from assistant.guard.erasing import FORGET, choice_to_forget
from assistant.memory import Memory
from assistant.memory.mentions import on_subject
from assistant.skills.memory.documents import documents_of, forget_document
from assistant.skills.memory.editing import memories_meant
from assistant.store.jobs import jobs_mentioning
from assistant.store.my_sites import MySites
from assistant.store.pages import bookmarks_mentioning
from assistant.store.reports import waiting_mentioning
from assistant.store.routines import routines_mentioning
from assistant.store.spellings import any_of
from assistant.task.policy import OnlyUser, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import clipped, counted, listed

_FORGET_ALL = "All of these"
_THERE_TOO = "Forget it, and erase it from those too"
_MOST_LISTED = 25
_SWEEPING = re.compile(
    r"(?:everything|anything|what|all|it all|(?:all )?(?:of )?(?:my|your) memor(?:y|ies)|(?=about ))"
    r"(?: (?:that )?(?:you know|i(?:['’]ve)? told you|i said))?(?: ?about (?:me|myself|(?P<subject>.+)))?",
    re.IGNORECASE,
)


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("erase a memory"))
async def forget(task: Task, what: str) -> Outcome:
    """Erase a memory and its earlier values for good, or "everything about" a subject. The user confirms it first."""
    if documents_of(task).named(what):
        return await forget_document(task, what)
    sweeping = _SWEEPING.fullmatch(what)
    subject = (sweeping and sweeping["subject"]) or ""
    found = await (_swept(task, subject) if sweeping else memories_meant(task, what))
    options = {FORGET: found}
    if len(found) > 1 and not sweeping:
        options = {memory.text: [memory] for memory in found} | {_FORGET_ALL: found}
    question = f"Forget {_listed(found)}? This cannot be undone."
    if mentioning := await _mentioning(task, found, subject):
        question += f" The same words are in {listed(mentioning)}. Those stay as they are unless you choose otherwise."
        options[_THERE_TOO] = found
    otherwise = f"Use `assistant memory forget {found[0].id}`."
    if not (choice := await choice_to_forget(task, question, otherwise, options)):
        return Outcome("Nothing was forgotten.")
    ids = [memory.id for memory in options[choice]]
    await task.parts.memory.forget_all(ids, subject=subject, everywhere=choice == _THERE_TOO)
    if sweeping and not subject:
        await asyncio.to_thread(MySites(task.parts.database).erase)
    return Outcome("Forgotten.")


async def _swept(task: Task, subject: str) -> Sequence[Memory]:
    everything = await task.parts.memory.all()
    found = on_subject(subject, everything) if subject else everything
    if subject and not found:  # "My health" is in none of the words of "I have asthma".
        found = await task.parts.memory.recall(subject)
    if found:
        return found
    raise StepError(f"I have no memory{' of that' if subject else ''} to forget.", "Say “what do you know about me?”.")


def _listed(memories: Sequence[Memory]) -> str:
    texts = [f"“{clipped(memory.text, 200)}”" for memory in memories[:_MOST_LISTED]]
    if len(memories) > _MOST_LISTED:
        texts.append(f"{counted(len(memories) - _MOST_LISTED, 'other')} (see /memory)")
    return listed(texts)


async def _mentioning(task: Task, memories: Sequence[Memory], subject: str) -> list[str]:
    """The user's bookmarks, routines and standing jobs that hold the same words, perhaps by chance."""
    traces = await task.parts.memory.traces([memory.id for memory in memories], subject=subject)
    doubtful = traces.phrases - traces.unmistakable
    bookmarks = await asyncio.to_thread(bookmarks_mentioning, task.parts.database, doubtful)
    routines = await asyncio.to_thread(routines_mentioning, task.parts.profile.routines, any_of(doubtful))
    jobs = await asyncio.to_thread(jobs_mentioning, task.parts.database, any_of(doubtful))
    waiting = await asyncio.to_thread(waiting_mentioning, task.parts.database, any_of(doubtful))
    return [
        *(f"the bookmark “{clipped(page.title or page.address, 60)}”" for page in bookmarks),
        *(f"the routine “{name}”" for name in routines),
        *(f"the {job.noun} “{clipped(job.title, 60)}”" for job in jobs),
        *(f"the waiting item “{clipped(item.title, 60)}”" for item in waiting),
    ]
