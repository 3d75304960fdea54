"""Keeping sensitive facts from a remote model, and letting the user say which else are."""

from collections.abc import Sequence

from assistant.approval.gate import Entry
from assistant.errors import DeclinedError
from assistant.events import Review
from assistant.guard.credit import credit, reviewed
from assistant.guard.decisions import decide_aside
from assistant.task.model_calls import current_masker
from assistant.task.task import Task
from assistant.text import listed


async def ask_before_entering(task: Task, site: str, entries: Sequence[Entry]) -> None:
    """Another agent may have chosen a page that will show it the value in disguise, which no mask would catch."""
    if not task.authority.caller:
        return
    masker = await current_masker(task.parts)
    values = tuple(
        reviewed(entry.label, entry.text, credit(task, entry.source, entry.text))
        for entry in entries
        if not entry.secret and masker.mask(entry.text) != entry.text
    )
    if not values:
        return
    note = "The page can read them as soon as they are typed. Sending the form is reviewed as usual."
    review = Review(site=site, action="Type sensitive facts", destinations=(site,), values=values, notes=(note,))
    if not await decide_aside(task, review):
        raise DeclinedError(f"The user has not let {listed(value.field for value in values)} be typed into {site}.")
