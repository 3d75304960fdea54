"""Waiting while the user approves a login on their phone."""

import asyncio
import time
from collections.abc import Callable

from assistant.approval.gate import Permit
from assistant.approval.intent import Intent
from assistant.browser.changes import Changes
from assistant.errors import NeedsInputError, StepError
from assistant.events import Notice
from assistant.forms.recognition.login_challenges import PhoneWait, challenge_on, sentences
from assistant.forms.recognition.login_words import LOGIN_WORDS
from assistant.task.task import Task

PATIENCE_S = 120
_PAUSE_S = 0.3


async def wait_for_phone(task: Task, wait: PhoneWait, permit: Callable[[], Permit | None]) -> Changes:
    """Return when the page has moved on. Such a page polls, and then submits a form by itself, so it needs a permit."""
    tab, gate, changes = await task.tab(), task.browser.gate, Changes()
    site, first = tab.site, await tab.snapshot()
    deadline = time.monotonic() + PATIENCE_S
    _announce(task, site, wait)
    with task.usage.waiting():
        while time.monotonic() < deadline:
            # A new permit each time, as the gate lets no request through twice under one.
            with gate.acting(tab.family, Intent("Wait for the approval", "move"), permit()) as attempt:
                await asyncio.sleep(_PAUSE_S)
                page = await tab.snapshot()
            gate.set_aside(attempt.stopped)
            news = [text for text in sentences(page) if text not in sentences(first)]
            if denial := next((text for text in news if LOGIN_WORDS.mentions(text, "denied")), None):
                raise StepError(
                    f"The login to {site} was not approved. The site says: “{denial}”", "Ask again for a new request."
                )
            if not isinstance(now := challenge_on(page), PhoneWait):
                changes.compare(first, page)
                return Changes(arrived=changes.arrived, new_document=changes.new_document)
            if now.number != wait.number:
                _announce(task, site, wait := now)
    raise NeedsInputError(
        f"The login to {site} was not approved within {PATIENCE_S} s.", "Say “log in” to go on waiting."
    )


def _announce(task: Task, site: str, wait: PhoneWait) -> None:
    number = f" The number is {wait.number}." if wait.number else ""
    waiting = f"Waiting up to {PATIENCE_S} s for you to approve the login to {site} on your phone."
    task.emit(Notice(message=f"{waiting}{number} The site says: “{wait.words}”"))
