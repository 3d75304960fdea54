"""A cover letter: the model drafts it, and it goes into the form only as the user leaves it in the editor."""

import asyncio
from contextlib import suppress

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field
from assistant.errors import InputError, ModelError
from assistant.events import Blank, Notice
from assistant.memory.career.entries import entries_among
from assistant.reading.files import text_of
from assistant.skills.forms.entering_plan import Filling
from assistant.skills.memory.documents import documents_of
from assistant.task.model_calls import reply
from assistant.text import clipped

_MOST_STINTS = 8
_PAGE_CHARACTERS = 2000
_LETTER_CHARACTERS = 1500


async def write_letter(filling: Filling, field: Field) -> bool:
    """Put the user's text among the form's values. False if they gave none."""
    task, told = filling.task, filling.instructions
    if not task.authority.ask:
        return False
    draft, origin = await _draft(filling, field)
    limit = f" The site takes {field.max_length:,} characters." if field.max_length else ""
    question = f"{origin}{limit}"
    while text := (await task.ask(question, Blank(name=field.label, draft=draft, multiline=True))).get(field.label):
        if len(draft := text.strip()) <= (field.max_length or len(draft)):
            told.values[field.label], told.sources[field.label] = draft, Source(Origin.LETTER)
            return True
        question = f"That is {len(draft):,} characters.{limit} Shorten it."
    return False


async def _draft(filling: Filling, field: Field) -> tuple[str, str]:
    """Text to start from, and what to tell the user about it."""
    task, wishes = filling.task, filling.instructions.unclear
    if field.value and not wishes:
        return field.value, "Edit your cover letter."
    usual, own = documents_of(task).named("cover letter"), ""
    with suppress(InputError):
        own = field.value or (await asyncio.to_thread(text_of, usual.path) if usual else "")
    fallback = "This is your own letter. Fit it to the job." if own else "Write your cover letter, or skip it."
    if not await task.parts.connection.is_ready():
        return own, fallback
    task.emit(Notice(message="Drafting a cover letter…"))
    try:
        draft = await reply(task, "letter", await _prompt(filling, own))
    except ModelError as error:
        return own, f"The model could not draft it. {error.problem} {fallback}"
    return draft.strip(), "The model drafted this, and may have got things wrong. Make it yours."


async def _prompt(filling: Filling, own: str) -> str:
    """Of the user, the model sees only the name and the career."""
    entries, page = entries_among(filling.memories)[:_MOST_STINTS], await filling.tab.snapshot()
    names = [one for one in filling.memories if one.kind in ("name", "given-name", "family-name") and not one.person]
    await filling.task.use([*names, *(one for one in filling.memories if one.id in {s.memory_id for s in entries})])
    prose = " ".join(line.text for line in page.lines if not line.controls)
    parts = {
        "Facts": "\n".join([*(one.text for one in names), *map(str, entries)]),
        "Earlier letter": clipped(own, _LETTER_CHARACTERS),
        "Wishes": " ".join(filling.instructions.unclear),
        "Page": clipped(f"{page.title}. {prose}", _PAGE_CHARACTERS),
    }
    return "\n\n".join(f"{heading}:\n{text}" for heading, text in parts.items() if text)
