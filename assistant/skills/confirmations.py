"""Keeping the confirmation number that a submission is answered with, and finding it again."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from playwright.async_api import Error as PlaywrightError

from assistant.approval.intent import Intent
from assistant.approval.wording import mentions
from assistant.browser.changes import Changes
from assistant.browser.snapshot import Snapshot
from assistant.errors import StepError, StoreError
from assistant.memory.answers import in_words
from assistant.memory.errands import period_in
from assistant.memory.keys import COMMON_WORDS
from assistant.skills.forgetting import choice_to_forget
from assistant.skills.phrases import PHRASES
from assistant.skills.registry import Outcome, Risk, skill
from assistant.skills.task import Task
from assistant.skills.user_only import user_only
from assistant.store.confirmations import Confirmation, Confirmations
from assistant.store.sensitive import without_secrets
from assistant.text import clipped, folded, listed, printable, words

_MOST_LISTED = 30
_NAMED = r"(?:confirmation|application|booking|order|reservation|submission|tracking|case|receipt)"
_NUMBER = re.compile(
    rf"(?<!job )\b(?:(?:{_NAMED} )?(?:reference|ref\b\.?)(?: number| no\b\.?| code| id)?"
    rf"|{_NAMED} ?(?:number|no\b\.?|code|id\b|#)|confirmation(?=:))"
    r"(?: for (?:this|your) \w+)?(?: is)?[\s:#]*(?P<number>(?=[\w/-]*\d)\w[\w/-]{2,38}\w|(?-i:[A-Z]{6})\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sending:
    """The page as it was when something was approved, to tell afterwards what is new."""

    site: str
    page: Snapshot

    async def note_answer(self, task: Task, intent: Intent, changes: Changes) -> None:
        with suppress(StepError, PlaywrightError):  # It has been sent, whatever has become of the page.
            after = await (await task.tab()).snapshot()
            old = {line.text for line in self.page.lines}
            new = "\n".join(line.text for line in after.lines if line.text not in old)
            numbers = (found["number"] for found in _NUMBER.finditer(after.text))
            number = next((number for number in numbers if number not in self.page.text), "")
            applied = self._was_application(intent, new, number)
            if number or applied:
                await self._keep(task, number, changes, applied=applied)

    def _was_application(self, intent: Intent, answer: str, number: str) -> bool:
        if PHRASES.mentions(answer, "applied"):
            return True
        headings = [line.text for line in self.page.lines if line.kind == "#"]
        is_about_one = any(
            PHRASES.mentions(text, "application") for text in (self.page.title, intent.button, *headings)
        )
        is_last_step = not mentions(intent.button, "onward") and (number or mentions(intent.button, "sending"))
        return is_about_one and bool(is_last_step)

    async def _keep(self, task: Task, number: str, changes: Changes, *, applied: bool) -> None:
        scrub = task.means.placeholders.scrub
        number = number if without_secrets(scrub(number)) == number else ""
        if number:
            changes.notes.append(f"The confirmation number is {number}.")
        if task.means.memory.private:
            return
        title = clipped(without_secrets(scrub(printable(self.page.title))), 120) or self.site
        try:
            await asyncio.to_thread(
                Confirmations(task.means.database).record, self.site, title, number, applied=applied
            )
        except StoreError as error:
            changes.notes.append(f"It is missing from the history. {error}")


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
    told = "" if task.by_model else in_words(await task.means.memory.recall(task.request))
    return Outcome("\n".join(filter(None, (told, *lines))) or "I have no record of such a number.")


@skill(risk=Risk.KEEPS, cues="")
@user_only("erase the record of an application")
async def forget_application(task: Task, about: str) -> Outcome:
    """Erase the record of an application. The user confirms it first."""
    if not (found := [one for one in await _confirmations(task, about) if one.applied]):
        raise StepError("I have no record of such an application.", "Ask “where have I applied?”.")
    question = f"Forget {listed(f'“{one}”' for one in found)}? This cannot be undone."
    if not await choice_to_forget(task, question, "Ask in the chat."):
        return Outcome("Nothing was forgotten.")
    for one in found:
        await asyncio.to_thread(Confirmations(task.means.database).erase, one)
    return Outcome("Forgotten here. The site still has it.")


async def _confirmations(task: Task, about: str) -> list[Confirmation]:
    """Those of the period that `about` names, or else those with all its words."""
    kept = await asyncio.to_thread(Confirmations(task.means.database).all)
    if period := period_in(about, datetime.now().astimezone().date()):
        return [one for one in kept if period.first <= one.at.astimezone().date() <= period.last]
    named = [
        word for word in words(about) if word not in COMMON_WORDS and not PHRASES.mentions(word, "idle_in_lookups")
    ]
    return [one for one in kept if all(word in folded(f"{one.title} {one.site}") for word in named)]
