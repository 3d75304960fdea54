"""Who a booking is for."""

from collections.abc import Mapping, Sequence

from playwright.async_api import Frame

from assistant.browser.fields import Field
from assistant.events import Blank
from assistant.forms.answers.people import People
from assistant.forms.answers.travellers import travellers_in
from assistant.forms.planning.instructions import Instructions
from assistant.language.requests.party import ME, SOMEONE
from assistant.memory import Memory
from assistant.skills.forms.entering_plan import Filling
from assistant.skills.forms.extensions import Extension, extension
from assistant.task.task import Task
from assistant.text import folded

_SOMEONE_ELSE = "Someone else"


@extension
class Booking(Extension):
    async def before_filling(self, filling: Filling, fields: Mapping[Frame, Sequence[Field]]) -> None:
        every_field = [field for own in fields.values() for field in own]
        await _settle_party(filling.task, every_field, filling.memories, filling.instructions)


async def _settle_party(task: Task, fields: Sequence[Field], memories: Sequence[Memory], told: Instructions) -> None:
    """Those whom the request names, else those of the last search. The user says who the rest are."""
    kept = task.conversation.party
    if told.party:
        kept[:] = told.party
    if told.person or not (blocks := travellers_in(fields, kept)):
        return
    party = [*(kept or [ME]), *[SOMEONE] * blocks[-1].place][: max(blocks[-1].place + 1, len(kept))]
    people = People(memories)
    seated = {people.called(who) for who in party if who}
    free = [name for name in people.companions() if name not in seated]
    unnamed = [block for block in blocks if not party[block.place] and not block.fields[0].has_value]
    if free and unnamed:
        blanks = (Blank(name=block.title, choices=(*free, _SOMEONE_ELSE)) for block in unnamed)
        answers = await task.ask("Who is coming with you?", *blanks)
        for block in unnamed:
            if answers.get(block.title) in free and folded(answers[block.title]) not in party:
                party[block.place] = folded(answers[block.title])
                kept[:] = party
    told.party = tuple(party)
