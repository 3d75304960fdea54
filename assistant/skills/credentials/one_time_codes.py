"""Where a login's one-time code comes from: the stored key, or the user. A code is kept nowhere."""

import asyncio
import re
from dataclasses import dataclass

from assistant.approval.sources import Origin, Source
from assistant.errors import NeedsInputError
from assistant.events import Blank, Notice
from assistant.forms.recognition.login_challenges import CodePrompt
from assistant.secrets import Secret, one_time_code, seconds_left
from assistant.task.task import Task

_BLANK = Blank(name="One-time code", secret=True)
_LEAST_LIFE_S = 3
_MOST_SLIPS = 3


async def fresh_code(task: Task, key: str, *, after: str = "") -> str:
    """A code that will last until the site has it, and is not the one given as `after`."""
    while (left := seconds_left(key)) < min(_LEAST_LIFE_S, seconds_left(key, at=0) / 2) or one_time_code(key) == after:
        if left > _LEAST_LIFE_S:
            task.emit(Notice(message=f"That code has been used. Waiting {left:.0f} s for the next one."))
        await asyncio.sleep(left)
    return one_time_code(key)


@dataclass
class Codes:
    """The codes of one login, try after try."""

    task: Task
    given: str = ""
    """The one in the request."""
    _made: str = ""
    _was_spent: bool = False

    async def next(self, login: Secret, prompt: CodePrompt, boxes: int, complaint: str) -> tuple[str, Source]:
        """A code that fits the boxes, and its source. `complaint` is about the one before."""
        if code := _tidied(self.given):
            self.given = ""
            if boxes in (1, len(code)):
                return code, Source(Origin.REQUEST)
        key = login.fields.get("totp", "") if prompt.origin != "message" else ""
        if key and (not self._made or self._was_spent) and boxes in (1, len(one_time_code(key))):
            spent = self.task.parts.sessions.spent_codes
            code = await fresh_code(self.task, key, after=self._made)
            self._made, self._was_spent = code, code in spent and not self._made
            spent.add(code)
            return code, Source(Origin.STORED_LOGIN, login.name)
        if self._made and complaint:
            complaint += " The stored key may be an old one, or this computer's clock wrong."
        return await self._ask(login, prompt, boxes, complaint), Source(Origin.ANSWER)

    async def _ask(self, login: Secret, prompt: CodePrompt, boxes: int, complaint: str) -> str:
        wants = f"{login.site} says: “{prompt.words}”" if prompt.words else f"{login.site} wants a one-time code."
        for _ in range(_MOST_SLIPS):
            question = f"{complaint} {wants} Your answer goes to that site, and is not kept.".strip()
            if not (code := _tidied((await self.task.ask(question, _BLANK)).get(_BLANK.name, ""))):
                break
            if boxes in (1, len(code)):
                return code
            complaint = f"The code has {boxes} characters, and that had {len(code)}."
        remedy = "Say “log in” when you have it."
        if prompt.origin != "message" and "totp" not in login.fields:
            remedy += f" Or store the key with `assistant secret add {login.site} --kind totp`."
        raise NeedsInputError(f"I have no one-time code for {login.site}.", remedy)


def _tidied(code: str) -> str:
    """Messages group a code's digits, and forms do not take them so."""
    return re.sub(r"^(\d{3,4})-(\d{3,4})$", r"\1\2", "".join(code.split()))
