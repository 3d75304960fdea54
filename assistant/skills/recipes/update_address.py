"""Putting the new address into a form that still has the old one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame

from assistant.approval.sources import Origin
from assistant.browser.fields import Field, read_fields
from assistant.browser.tab import fields_by_frame
from assistant.errors import AssistantError, NeedsInputError, StepError
from assistant.events import Blank, Notice
from assistant.forms.answers.details import kind_of_key
from assistant.forms.planning.old_address import corrections, first_home, own_blocks, shows
from assistant.forms.planning.several_addresses import NEW, Addresses
from assistant.forms.recognition.address_blocks import Block
from assistant.memory.address_history import Version, for_forms, homes, left_homes, pending
from assistant.memory.superseding import STREET
from assistant.skills.forms.entering_plan import Filling
from assistant.skills.forms.extensions import Extension, extension
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import listed

_OFFER = Blank(name="Address", choices=("Correct it", "Leave it"))
_HINT = "This form has your old address. “Update my address” corrects it."
_ARRIVALS = ("open_page", "open_site", "open_bookmark", "click", "log_in")
_LABELS = (None, "work", "billing", "shipping")
# By the ids of their first boxes, so that "submit it" does not ask what "fill in the form" has asked.
_offered: WeakKeyDictionary[Frame, set[str]] = WeakKeyDictionary()

_Fields = Mapping[Frame, Sequence[Field]]


@dataclass(frozen=True)
class _Outdated:
    frame: Frame
    block: Block
    label: str | None
    old: str
    new: str


@extension
class OldAddress(Extension):
    async def before_filling(self, filling: Filling, fields: _Fields) -> None:
        await _offer_new_address(filling, fields)

    async def before_sending(self, task: Task) -> None:
        await _offer_before_sending(task)


@skill(risk=Risk.ACTS, cues="address moved moving", who=Who.ANY_AGENT)
async def update_address(task: Task, early: bool = False) -> Outcome:
    """Put the user's address in place of the form's; if early, the one they will move to. It is not submitted."""
    filling = Filling(task, await task.tab(), await task.parts.memory.for_forms())
    fields, versions = await fields_by_frame(filling.tab), await task.parts.memory.versions()
    coming = pending(filling.memories)
    if not (coming and early) and not any(home.until is None for home in homes(versions)):
        raise NeedsInputError("I don't know your address.", "Tell me with “I moved to …”.")
    time = NEW if early else None
    places: Sequence[tuple[Frame, Block, str | None]]
    places = [(one.frame, one.block, one.label) for one in _outdated(fields, filling, versions, time)]
    if not places:
        firsts = ((frame, first_home(own_blocks(own, filling.memories))) for frame, own in fields.items())
        places = [(frame, block, None) for frame, block in firsts if block][:1]
    if not places:
        raise StepError("This page has no boxes for an address.", "Open the form in which it is changed.")
    for frame, block, label in places:
        await _correct(filling, frame, block, label, time)
    ahead = f" {coming.text}: say “update to my new address” to use that now." if coming and not early else ""
    if not filling.filled and not filling.failed:
        return Outcome(f"This form has your address already.{ahead}")
    onward = f" That is today's address.{ahead}" if ahead else " Say “submit it” to send it."
    return Outcome(_summary(filling) + onward)


async def _offer_new_address(filling: Filling, fields: _Fields) -> None:
    """Ask once, however many boxes hold the old address. "With my new address" has answered already."""
    task, told = filling.task, filling.instructions
    is_of_another = told.person or told.copy_from or told.is_of_a_stranger
    if is_of_another or told.label not in (None, NEW) or STREET in map(kind_of_key, told.values):
        return
    found = _outdated(fields, filling, await task.parts.memory.versions(), told.label)
    if not told.label:
        found = [one for one in found if one.block.fields[0].id not in _offered.setdefault(one.frame, set())]
        if not (found and await _accepts(filling, found)):
            return
    for one in found:
        await _correct(filling, one.frame, one.block, one.label, told.label)
    # An emptied box is reported as left empty, and not also as filled.
    filling.filled = {id: entry for id, entry in filling.filled.items() if entry.source.origin is not Origin.CLEARED}


async def _offer_before_sending(task: Task) -> None:
    """For a form that needed no filling, since the site had filled it."""
    memories = await task.parts.memory.for_forms()
    if not any(memory.label == "old" for memory in memories):
        return
    filling = Filling(task, await task.tab(), memories)
    await _offer_new_address(filling, await fields_by_frame(filling.tab))
    for note in [_summary(filling)] if filling.filled else filling.notes:
        task.emit(Notice(message=note))


async def old_address_hint(task: Task) -> str:
    """For a request that ends on a page with the old address. Only looking at a page opens no dialog."""
    if not (task.done_steps and task.done_steps[-1].skill in _ARRIVALS and task.browser.current):
        return ""
    versions = await task.parts.memory.versions()
    if not left_homes(versions):
        return ""
    filling = Filling(task, task.browser.current, for_forms(versions))
    with suppress(AssistantError, PlaywrightError):  # The page may be on its way elsewhere.
        if _outdated(await fields_by_frame(filling.tab), filling, versions, None):
            return f"\n{_HINT}"
    return ""


async def _accepts(filling: Filling, found: Sequence[_Outdated]) -> bool:
    first = found[0]
    question = f"This form has your old address, {first.old}. Change it to {first.new}?"
    answer = (await filling.task.ask(question, _OFFER)).get(_OFFER.name)
    if answer != _OFFER.choices[0]:
        filling.notes.append(_HINT)
        for one in found:
            _offered[one.frame].add(one.block.fields[0].id)
    return answer == _OFFER.choices[0]


def _outdated(fields: _Fields, filling: Filling, versions: Sequence[Version], time: str | None) -> list[_Outdated]:
    """An address that the assistant was told to type there is meant, however old."""
    typed = {entry.element for entry in filling.task.browser.gate.unsent(filling.tab.family)} if not time else set()
    found = []
    for label in _LABELS:
        lines = [home.line for home in homes(versions, None, label)]
        if time == NEW and (coming := pending(filling.memories, None, label)):
            lines.append(coming.value or "")
        elif lines and homes(versions, None, label)[-1].until:
            continue
        if lines and not label:
            lines[:0] = [home.line for home in homes(versions, None, "old")]
        for frame, own in fields.items() if len(lines) > 1 else ():
            for block in own_blocks(own, filling.memories):
                old = max(lines[:-1], key=lambda line: shows(block, line))
                if shows(block, old) > shows(block, lines[-1]) and typed.isdisjoint(one.id for one in block.fields[:1]):
                    found.append(_Outdated(frame, block, label, old, lines[-1]))
    return list({one.block.fields[0].id: one for one in reversed(found)}.values())[::-1]


async def _correct(filling: Filling, frame: Frame, block: Block, label: str | None, time: str | None) -> None:
    entries = list(corrections(block, Addresses(filling.memories).at(time), label))
    if countries := [entry for entry in entries if entry.kind == "country"]:
        # Another country brings another list of states, and often other boxes.
        await filling.enter(frame, countries)
        blocks = own_blocks(await read_fields(frame), filling.memories)
        block = next((one for one in blocks if countries[0].field.id in {each.id for each in one.fields}), block)
        entries = list(corrections(block, Addresses(filling.memories).at(time), label))
    if entries:
        await filling.enter(frame, entries)


def _summary(filling: Filling) -> str:
    entries = filling.filled.values()
    parts = {
        "Changed": [entry.field.label for entry in entries if entry.source.origin is not Origin.CLEARED],
        "Emptied": [entry.field.label for entry in entries if entry.source.origin is Origin.CLEARED],
        "Could not change": list(filling.failed.values()),
    }
    return " ".join(f"{what} {listed(labels)}." for what, labels in parts.items() if labels)
