"""Which sites have been sent an address, an email or a phone number."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from assistant.errors import InputError
from assistant.events import THIS_COMPUTER
from assistant.forms.answers.details import LABELS, kind_of_key
from assistant.forms.recognition.address_blocks import time_in
from assistant.language.field_words import ideas
from assistant.language.keys import meaning_of
from assistant.memory.sent_details import Detail, details_of
from assistant.memory.superseding import STREET
from assistant.store.history import History, Sending
from assistant.task.policy import Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import counted, folded, spelled

_NOUNS = {STREET: "address", "email": "email", "tel": "phone number"}
_TIMES = {"old": ("old",), "new": ("current",), "current": ("current",), "": ("old", "current", "next")}
_TIMES_AHEAD = _TIMES | {"old": ("old", "current"), "new": ("next",)}
_ONLY_HERE = "I know only what you approved here."


@dataclass(frozen=True)
class _Held:
    """What a site was last sent."""

    detail: Detail
    at: datetime
    is_certain: bool


@skill(risk=Risk.READS, cues="sites websites")
async def sites_with(task: Task, detail: str) -> Outcome:
    """List the sites that were sent the user's "old address", "address", "email" or "phone number"."""
    asked = meaning_of(detail)
    if asked.kind not in _NOUNS or asked.person:
        raise InputError(f"I keep no track of where “{detail}” went.", "Ask about your address, email or phone number.")
    label = next((label for label in asked.labels if label not in ("old", "mobile")), "home")
    time = "old" if "old" in asked.labels else next((one for one in ("new", "current") if one in folded(detail)), "")
    details = [one for one in details_of(await task.parts.memory.versions()) if one.kind == asked.kind]
    own = [one for one in details if one.label == label]
    # Ahead of a move, today's address is the old one. After it, today's is the new one.
    is_moving = any(one.time == "next" for one in own)
    wanted = [one for one in own if one.time in (_TIMES_AHEAD if is_moving else _TIMES)[time]]
    what = " ".join(filter(None, (time, "" if label == "home" else label, _NOUNS[asked.kind])))
    if not wanted:
        return Outcome(f"I know of no {what} of yours.")
    held = _last_sent(await asyncio.to_thread(History(task.parts.database).sendings), own)
    lines = [
        _line(site, one, say_which=not time or len(wanted) > 1) for site, one in held.items() if one.detail in wanted
    ]
    if not lines:
        return Outcome(f"No site {'still ' if time == 'old' else ''}has your {what} from me. {_ONLY_HERE}")
    verb = "has" if len(lines) == 1 else "have"
    request = "update to my new address" if is_moving else "update my address"
    advice = f" Open each one's form and say “{request}”." if time == "old" and asked.kind == STREET else ""
    return Outcome("\n".join([f"{counted(len(lines), 'site')} {verb} your {what}:", *lines, "", _ONLY_HERE + advice]))


def _last_sent(sendings: Sequence[Sending], details: Sequence[Detail]) -> dict[str, _Held]:
    held = {}
    for sending in sendings:
        if sending.details is None:
            sent = _probably_sent(sending, details)
        else:
            sent = [one for one in details if one.is_among(sending.details)]
        for site in sending.destinations if sent else ():
            if site != THIS_COMPUTER:
                latest = max(sent, key=lambda one: _TIMES[""].index(one.time))
                held[site] = _Held(latest, sending.at, is_certain=sending.details is not None)
    return held


def _probably_sent(sending: Sending, details: Sequence[Detail]) -> list[Detail]:
    """Older decisions have only the names of their fields, so it is taken to be what was true on the day."""
    kind, label = details[0].kind, details[0].label
    usual = _side_requested(sending.requests, kind)
    names = (name for name in sending.fields if time_in(name) != "previous")
    own = (name for name in names if (kind_of_key(name) or "").replace("street-name", STREET) == kind)
    sides = {"work" if "work" in ideas(name) else usual for name in own}
    known = [one for one in details if one.time != "next"]
    then = [one for one in known if one.since <= sending.at] or known[:1]
    return then[-1:] if label in sides else []


def _side_requested(requests: str, kind: str) -> str | None:
    """The label in "with my work address". None if the form was filled in for somebody else."""
    for whose, of_another, what in re.findall(r"\b(\w+)( s)? (address|e ?mail|phone|details)", folded(requests)):
        if (what == "details" or kind_of_key(what) == kind) and (of_another or whose in LABELS):
            return None if of_another else str(whose)
    return "home"


def _line(site: str, held: _Held, *, say_which: bool) -> str:
    age = " (old)" if held.detail.time == "old" else ""
    which = f"{held.detail.value}{age}, " if say_which else ""
    doubt = "" if held.is_certain else " (judged by the date and the names of the fields)"
    return f"- {site}: {which}sent on {spelled(held.at.astimezone().date())}{doubt}"
