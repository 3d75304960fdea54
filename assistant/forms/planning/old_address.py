"""Finding an old address in a form's boxes, and what must be entered to leave none of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field
from assistant.forms import kinds
from assistant.forms.planning.groups import About, Group
from assistant.forms.planning.plan import Entry, plan_group
from assistant.forms.planning.several_addresses import NEW, Addresses, times_meant
from assistant.forms.recognition.address_blocks import Block
from assistant.forms.recognition.other_people import other_people
from assistant.forms.recognition.whole_form import recognise
from assistant.language.field_words import mentions
from assistant.language.values.streets import likeness
from assistant.memory import Memory
from assistant.text import folded


def own_blocks(fields: Sequence[Field], memories: Sequence[Memory]) -> list[Block]:
    """The addresses in a form that ought to be up to date. A "Previous address" is old by right."""
    theirs = {one.id for person in other_people(fields) for one in person.fields}
    meant = times_meant([one for one in fields if one.id not in theirs], Addresses(memories))
    return [block for block, time in meant if time in (None, NEW) and block.has_street]


def first_home(blocks: Sequence[Block]) -> Block | None:
    return next((block for block in blocks if not _is_at_work(block)), None)


def shows(block: Block, address: str) -> float:
    """How nearly the boxes hold this address, from 0 to 1."""
    return likeness(address, (one.value for one in block.fields))


def corrections(block: Block, memories: Sequence[Memory], label: str | None) -> Iterator[Entry]:
    """The entries that turn the block into the remembered address. A box that it has nothing for is emptied."""
    known = [one for one in memories if one.kind not in kinds.ADDRESS or (one.label or "home") == (label or "home")]
    blank = [replace(one, value="", has_value=False) for one in block.fields]
    known = [replace(one, label=None) if one.kind in kinds.ADDRESS else one for one in known if not one.person]
    plan = plan_group(Group(blank, About.SPEAKER, known))
    planned, kind_of = {entry.field.id: entry for entry in plan.entries}, recognise(blank)
    for one in block.fields:
        if entry := planned.get(one.id):
            if folded(entry.value) != folded(one.value):
                yield replace(entry, field=one)
        elif one.has_value and kind_of[one.id] != "country":  # Most moves stay in the country, and few say so.
            prompt = next((option for option in one.options if not option.value), None)
            if prompt or not one.is_choice:
                yield Entry(one, kind_of[one.id], prompt.label if prompt else "", prompt, Source(Origin.CLEARED), ())


def _is_at_work(block: Block) -> bool:
    first = block.fields[0]
    return mentions("work", *(text for text in (first.label, first.group, first.section) if len(text.split()) <= 4))
