"""Keeping sensitive facts from a remote model, and letting the user say which else are."""

import json
import re
from collections.abc import Sequence
from typing import Any

from assistant.approval.gate import Entry
from assistant.errors import DeclinedError, NeedsInputError
from assistant.events import Review, ReviewedValue
from assistant.memory.sensitivity import mark_for
from assistant.memory.statements import Statement
from assistant.memory.veil import Veil
from assistant.skills.deciding import credit, decide_aside
from assistant.skills.registry import Outcome, Risk, skill
from assistant.skills.task import Means, Task
from assistant.skills.user_only import user_only
from assistant.store.sensitive import MASK
from assistant.text import listed

_STAND_IN = re.compile(r"\{private\d+\}")


class StandIns:
    """One call's exchange of sensitive values. The model can still say "type {private1}", and the value is typed."""

    def __init__(self, veil: Veil) -> None:
        self._veil = veil
        self._by_value: dict[str, str] = {}

    def put_in(self, part: Any) -> Any:
        """A prompt, or a schema, whose choices may quote the page."""
        if isinstance(part, dict):
            return {name: self.put_in(inner) for name, inner in part.items()}
        if isinstance(part, list):
            return [self.put_in(inner) for inner in part]
        return self._veil.cover(part, self._stand_in) if isinstance(part, str) else part

    def take_out(self, reply: str, *, is_json: bool) -> str:
        values = {name: json.dumps(value)[1:-1] if is_json else value for value, name in self._by_value.items()}
        return _STAND_IN.sub(lambda found: values.get(found[0], MASK), reply)

    def _stand_in(self, value: str) -> str:
        return self._by_value.setdefault(value, f"{{private{len(self._by_value) + 1}}}")


async def current_veil(means: Means) -> Veil:
    """The veil, once it knows of all that has been remembered or entered so far."""
    await means.veil.catch_up(means.database)
    for entry in means.browser.gate.entries:
        if not entry.secret:
            means.veil.note_value(entry.label, entry.text)
    return means.veil


async def ask_before_entering(task: Task, site: str, entries: Sequence[Entry]) -> None:
    """Another agent may have chosen a page that will show it the value in disguise, which no mask would catch."""
    if not task.caller:
        return
    veil = await current_veil(task.means)
    values = tuple(
        ReviewedValue(field=entry.label, value=entry.text, source=credit(task, entry.source, entry.text))
        for entry in entries
        if not entry.secret and veil.cover(entry.text) != entry.text
    )
    if not values:
        return
    note = "The page can read them as soon as they are typed. Sending the form is reviewed as usual."
    review = Review(site=site, action="Type sensitive facts", destinations=(site,), values=values, notes=(note,))
    if not await decide_aside(task, review):
        raise DeclinedError(f"The user has not let {listed(value.field for value in values)} be typed into {site}.")


@skill(risk=Risk.KEEPS, cues="")
@user_only("mark a memory as sensitive")
async def mark_sensitive(task: Task, what: str) -> Outcome:
    """Mask a memory on screen and keep it from remote models, as passport numbers and health facts always are."""
    memory = task.means.memory
    everything = await memory.all()
    if what.lower() in ("this", "that", "it"):
        found = sorted(everything, key=lambda one: one.updated)[-1:]
    else:
        found = [one for one in everything if one.id == what.lower()] or await memory.recall(f"What is {what}?")
    if not found:
        raise NeedsInputError(f"I don't know “{what}”.", "Tell me with “remember that …” first.")
    await memory.learn([Statement(mark_for(one)) for one in found], source="you said")
    await current_veil(task.means)
    return Outcome(f"Marked as sensitive: {listed(f'“{one.text}”' for one in found)}.")
