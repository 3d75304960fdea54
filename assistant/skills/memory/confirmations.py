"""Keeping the confirmation number that a submission is answered with, and finding it again."""

import asyncio
from datetime import datetime

from assistant.errors import StepError
from assistant.forms.recognition.page_phrases import PHRASES
from assistant.guard.erasing import choice_to_forget
from assistant.language.keys import COMMON_WORDS
from assistant.language.values.days import period_in
from assistant.memory.answers import in_words
from assistant.store.confirmations import Confirmation, Confirmations
from assistant.task.choosing import NotFoundError
from assistant.task.policy import OnlyUser, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import folded, listed, words

_NO_NUMBER = "I have no record of such a number."
_MOST_LISTED = 30


@skill(risk=Risk.READS, cues="applied applications")
async def list_applications(task: Task, about: str = "") -> Outcome:
    """Say where the user has applied, with the confirmation numbers."""
    found = [one for one in await _confirmations(task, about) if one.applied]
    lines = [f"- {one}" for one in found[:_MOST_LISTED]]
    if len(found) > _MOST_LISTED:
        lines.append(f"…and {len(found) - _MOST_LISTED} earlier.")
    return Outcome("\n".join(lines) or "I have no record of such an application. I know only what you approved here.")


@skill(risk=Risk.READS, cues="confirmation reference")
async def find_confirmation(task: Task, about: str = "") -> Outcome:
    """Look up the confirmation numbers of what was sent before."""
    lines = [f"- {one}" for one in await _confirmations(task, about) if one.number][:5]
    told = "" if task.authority.is_delegated else in_words(await task.parts.memory.recall(task.request))
    known = "\n".join(filter(None, (told, *lines)))
    if not known and task.browser.current and await task.parts.connection.is_ready():
        raise NotFoundError(_NO_NUMBER)  # The open site may have it.
    return Outcome(known or _NO_NUMBER)


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("erase the record of an application"))
async def forget_application(task: Task, about: str) -> Outcome:
    """Erase the record of an application. The user confirms it first."""
    if not (found := [one for one in await _confirmations(task, about) if one.applied]):
        raise StepError("I have no record of such an application.", "Ask “where have I applied?”.")
    question = f"Forget {listed(f'“{one}”' for one in found)}? This cannot be undone."
    if not await choice_to_forget(task, question, "Ask in the chat."):
        return Outcome("Nothing was forgotten.")
    for one in found:
        await asyncio.to_thread(Confirmations(task.parts.database).erase, one)
    return Outcome("Forgotten here. The site still has it.")


async def _confirmations(task: Task, about: str) -> list[Confirmation]:
    """Those of the period that `about` names, or else those with all its words."""
    kept = await asyncio.to_thread(Confirmations(task.parts.database).all)
    if period := period_in(about, datetime.now().astimezone().date()):
        return [one for one in kept if period.first <= one.at.astimezone().date() <= period.last]
    named = [
        word for word in words(about) if word not in COMMON_WORDS and not PHRASES.mentions(word, "idle_in_lookups")
    ]
    return [one for one in kept if all(word in folded(f"{one.title} {one.site}") for word in named)]
