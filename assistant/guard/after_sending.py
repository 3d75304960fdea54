"""What is noted and learned once something approved has gone."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from playwright.async_api import Error as PlaywrightError

from assistant.approval.intent import Intent
from assistant.approval.sources import Origin, Source
from assistant.approval.wording import mentions
from assistant.browser.changes import Changes
from assistant.browser.script import call
from assistant.browser.snapshot import Snapshot
from assistant.errors import StepError, StoreError
from assistant.events import Blank, Notice, ReviewedValue
from assistant.forms.answers.details import kind_of_key
from assistant.forms.recognition.login_pages import may_be_wall
from assistant.forms.recognition.page_phrases import PHRASES
from assistant.guard.approvals import Approvals
from assistant.guard.outcomes import errand_of
from assistant.language.requests.steps import parse
from assistant.memory import Memory
from assistant.memory.submissions import Errand
from assistant.secret_patterns import without_secrets
from assistant.store.confirmations import Confirmations
from assistant.task.remembering import learn, learn_answer
from assistant.task.task import Task
from assistant.text import clipped, folded, printable

_ONCE, _ALWAYS = "Just this once", "From now on"
_NAMED = r"(?:confirmation|application|booking|order|reservation|submission|tracking|case|receipt)"
_NUMBER = re.compile(
    rf"(?<!job )\b(?:(?:{_NAMED} )?(?:reference|ref\b\.?)(?: number| no\b\.?| code| id)?"
    rf"|{_NAMED} ?(?:number|no\b\.?|code|id\b|#)|confirmation(?=:))"
    r"(?: for (?:this|your) \w+)?(?: is)?[\s:#]*(?P<number>(?=[\w/-]*\d)\w[\w/-]{2,38}\w|(?-i:[A-Z]{6})\b)",
    re.IGNORECASE,
)


def was_thrown_out(task: Task) -> bool:
    """Has the last action ended at the login page of a site that was logged in to?"""
    tab = task.browser.current
    return bool(tab and tab.latest and tab.site in task.parts.sessions.by_site and may_be_wall(tab.latest))


async def learn_from_submission(task: Task) -> None:
    """Once something approved has gone: note the errand, and ask whether the review's corrections are to last."""
    approvals = task.state(Approvals)
    approvals.decision_ids = []
    given, approvals.given = approvals.given, []
    if not (given and task.parts.learns) or was_thrown_out(task):
        return
    try:
        for review, decision in given:
            for position, text in decision.edits.items():
                await _offer_correction(task, review.values[position], text)
    except StoreError as error:
        task.emit(Notice(message=f"Your correction is missing from memory. {error}"))
    if approvals.unnoted and not approvals.unnoted.is_interim:
        await note_errand(task)


def note_later(task: Task, errand: Errand) -> None:
    """Only the last thing that a task sent is its errand, unless an earlier one was complete in itself."""
    approvals = task.state(Approvals)
    approvals.unnoted, approvals.reason = errand, _reason(task)


async def note_errand(task: Task) -> None:
    approvals = task.state(Approvals)
    errand, approvals.unnoted = approvals.unnoted, None
    if not (errand and task.parts.learns):
        return
    at = datetime.now().astimezone()
    try:
        # Only its second tells an errand from the same one done just before, which memory would take for a repeat.
        while not all(await learn(task, [errand.statement(approvals.reason, at)], "you approved")):
            at += timedelta(seconds=1)
    except StoreError as error:
        task.emit(Notice(message=f"It was sent, but is missing from memory. {error}"))


def _reason(task: Task) -> str:
    """A request in the user's own words says what the errand was for. One made of steps is only its clicks again."""
    if task.authority.caller:
        return "Another agent asked."
    if parse(task.request):
        return ""
    return f"You asked: “{clipped(without_secrets(task.request), 200)}”"


async def _offer_correction(task: Task, shown: ReviewedValue, text: str) -> None:
    source, known = task.state(Approvals).edited.get(shown), await task.parts.memory.all()
    memory = next((one for one in known if one.key and source == Source(Origin.MEMORY, one.key)), None)
    if not memory or not text.strip() or text == shown.value:
        return
    key = _key_to_correct(memory, shown)
    if not key:
        return
    blank = Blank(name="Use the new value", choices=(_ONCE, _ALWAYS))
    answers = await task.ask(f"You changed {shown.field} from “{shown.value}” to “{text}”.", blank)
    if answers.get(blank.name) == _ALWAYS:
        await learn_answer(task, key, text, "your correction")


def _key_to_correct(memory: Memory, shown: ReviewedValue) -> str | None:
    """A field may hold only a part of a memory, as a surname is of a name. Then it corrects only that part."""
    kind = kind_of_key(shown.field)
    if folded(shown.value) == folded(memory.value or "") or kind == memory.kind == "tel":
        return memory.key
    if kind and kind != memory.kind:
        return " ".join(filter(None, (memory.person and f"{memory.person}'s", memory.label, shown.field)))
    return None


@dataclass(frozen=True)
class Sending:
    """The page as it was when something was approved, to tell afterwards what is new."""

    site: str
    page: Snapshot

    async def note_answer(self, task: Task, intent: Intent, changes: Changes) -> None:
        """Say what was achieved, and keep the site's confirmation."""
        number = ""
        with suppress(StepError, PlaywrightError):  # It has been sent, whatever has become of the page.
            tab = await task.tab()
            if intent.gesture != "choose":
                number = await self._note_confirmation(task, intent, changes, await tab.snapshot())
            if intent.target and (frame := await tab.frame_of(intent.target.id)):
                await call(frame, "forgetOriginals")
        given = task.state(Approvals).given
        if not given or was_thrown_out(task):
            return
        review, decision = given[-1]
        errand = errand_of(intent, review, decision.edits, is_confirmed=bool(number))
        changes.outcome = errand.outcome
        if errand.is_notable:
            keepable = task.parts.masked(errand.outcome)
            note_later(task, replace(errand, outcome=keepable))

    async def _note_confirmation(self, task: Task, intent: Intent, changes: Changes, after: Snapshot) -> str:
        old = {line.text for line in self.page.lines}
        new = "\n".join(line.text for line in after.lines if line.text not in old)
        numbers = (found["number"] for found in _NUMBER.finditer(after.text))
        number = next((number for number in numbers if number not in self.page.text), "")
        applied = self._was_application(intent, new, number)
        if number or applied:
            await self._keep(task, number, changes, applied=applied)
        return number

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
        scrub = task.parts.placeholders.scrub
        number = number if without_secrets(scrub(number)) == number else ""
        if number:
            changes.notes.append(f"The confirmation number is {number}.")
        if task.parts.memory.private:
            return
        title = clipped(without_secrets(scrub(printable(self.page.title))), 120) or self.site
        try:
            await asyncio.to_thread(
                Confirmations(task.parts.database).record, self.site, title, number, applied=applied
            )
        except StoreError as error:
            changes.notes.append(f"It is missing from the history. {error}")
