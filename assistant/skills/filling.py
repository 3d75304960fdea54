"""Carrying out a fill plan: enter, read back, and look again, since one answer may bring new fields."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from playwright.async_api import Frame

from assistant.approval.gate import Entry, Stopped
from assistant.approval.intent import Intent
from assistant.approval.marks import identifies, marks_of
from assistant.approval.sites import site_of
from assistant.browser.element import Element, GoneError, is_same_value
from assistant.browser.fields import Field, read_fields
from assistant.browser.lists import choose
from assistant.browser.script import call
from assistant.browser.tab import Tab
from assistant.errors import DeclinedError, StepError
from assistant.forms import plan
from assistant.forms.career import plan_with_career
from assistant.forms.instructions import Instructions
from assistant.forms.moving import plan_with_moves
from assistant.memory import Memory
from assistant.skills.discretion import ask_before_entering
from assistant.skills.entering import new_entry, note_choice, type_entry, watch
from assistant.skills.guard import perform
from assistant.skills.guessing import without_guesses
from assistant.skills.reviewing import seek_permit
from assistant.skills.task import Task
from assistant.text import counted, listed

_MOST_PASSES = 5
_MOST_TRIES = 2
_LOOKED_UP_KINDS = ("postal-code", "street-address", "street-name", "house-number")


class Draft(Protocol):
    """A form that is being filled, on a page or in a PDF."""

    task: Task
    memories: Sequence[Memory]
    instructions: Instructions
    notes: list[str]

    @property
    def missing(self) -> list[Field]: ...

    @property
    def unfilled(self) -> list[Field]: ...


async def fields_by_frame(tab: Tab) -> dict[Frame, list[Field]]:
    """The fields of every frame that a person can see."""
    main = tab.page.main_frame
    framed = [control.frame for control in (await tab.snapshot()).controls] if main.child_frames else []
    found = {frame: await read_fields(frame) for frame in dict.fromkeys([main, *framed])}
    return {frame: fields for frame, fields in found.items() if fields}


def plan_as_told(
    task: Task, told: Instructions, fields: Sequence[Field], memories: Sequence[Memory], given: Mapping[str, str]
) -> plan.FillPlan:
    """It may run the embedder, so call it on a thread."""
    embed = task.means.embedder.embed if task.means.embedder.available else None
    return plan_with_moves(
        fields, memories, given=given, label=told.label, person=told.person, party=told.party, embed=embed
    )


@dataclass
class Filling:
    task: Task
    tab: Tab
    memories: Sequence[Memory]
    instructions: Instructions = field(default_factory=Instructions)
    plans: dict[Frame, plan.FillPlan] = field(default_factory=dict)
    """For each frame, what is left to do."""
    filled: dict[str, plan.Entry] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    _tries: Counter[tuple[str, str]] = field(default_factory=Counter)
    _address_parts: dict[Entry, Element] = field(default_factory=dict)
    _asked_about_lookup: bool = False

    @property
    def missing(self) -> list[Field]:
        return [field for left in self.plans.values() for field in left.missing]

    @property
    def unfilled(self) -> list[Field]:
        return [field for left in self.plans.values() for field in left.unfilled]

    async def fill(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            for _ in range(_MOST_PASSES):
                self.plans[frame] = await self.plan_for(await read_fields(frame))
                due = [entry for entry in self.plans[frame].entries if self._is_due(entry)]
                if due:
                    await self.enter(frame, due)
                elif not await self._allow_lookup(frame):
                    break
            for entry in self.plans[frame].entries:  # The page has emptied these as often as they were entered.
                if not entry.field.has_value and entry.field.id in self.filled:
                    del self.filled[entry.field.id]
                    self.refused[entry.field.id] = entry.field.label

    def __str__(self) -> str:
        labels = [entry.field.label for entry in self.filled.values()]
        said = [f"Filled {counted(len(labels), 'field')}: {listed(labels)}." if labels else "Filled nothing."]
        for heading, names in (
            ("Would not take their values", list(self.refused.values())),
            ("Required and still empty", [empty.label for empty in self.missing]),
            ("No field was changed for", self.instructions.unplaced(list(self.filled.values()))),
            ("Left empty", [empty.label for empty in self.unfilled]),
        ):
            if names:
                said.append(f"{heading}: {listed(names)}.")
        if (self.missing or self.unfilled) and not (labels or self.memories):
            said.append("I know nothing about you yet. Tell me with “remember that …”.")
        return " ".join([*said, *dict.fromkeys(self.notes)])

    async def plan_for(self, fields: Sequence[Field]) -> plan.FillPlan:
        told = self.instructions
        plan_rest = partial(plan_as_told, self.task, told)
        if told.person:  # The jobs that are remembered are the user's own.
            planned = await asyncio.to_thread(plan_rest, fields, self.memories, told.values)
        else:
            planned = await asyncio.to_thread(plan_with_career, fields, self.memories, told.values, plan_rest)
        return without_guesses(planned, told)

    def _is_due(self, entry: plan.Entry) -> bool:
        """A value is entered again only if the page has wiped it, as choosing a country often does to the state."""
        tries = self._tries[entry.field.id, entry.value]
        wiped = entry.field.id in self.filled and not entry.field.has_value
        return not tries or (wiped and tries < _MOST_TRIES)

    async def enter(self, frame: Frame, planned: Sequence[plan.Entry]) -> None:
        task, tab = self.task, self.tab
        elements = [Element(frame, entry.field.id, f"“{entry.field.label}”") for entry in planned]
        typed = {
            element: new_entry(tab, element, entry.field.label, entry.value, self.instructions.source_of(entry))
            for element, entry in zip(elements, planned, strict=True)
            if not entry.field.is_choice and entry.field.type != "checkbox"
        }
        for element, entry in zip(elements, planned, strict=True):
            if entry.kind == "name" and element in typed:  # Trackers ask for first and last names apart.
                typed[element].marks = typed[element].marks.union(
                    *map(marks_of, filter(identifies, entry.value.split()))
                )
        chosen = [
            new_entry(tab, element, entry.field.label, entry.value, self.instructions.source_of(entry))
            for element, entry in zip(elements, planned, strict=True)
            if entry.option
        ]
        await ask_before_entering(task, site_of(frame.url) or tab.site, chosen)
        await watch(task, tab, elements[0], list(typed.values()))

        async def enter_all() -> None:
            for element, entry in zip(elements, planned, strict=True):
                self._tries[element.id, entry.value] += 1
                if element in typed and entry.kind in _LOOKED_UP_KINDS:
                    self._address_parts[typed[element]] = element
                try:
                    took = await (
                        self._type(element, typed[element]) if element in typed else self._choose(element, entry)
                    )
                except StepError:
                    took = False
                if took:
                    self.filled[element.id] = entry
                    self.refused.pop(element.id, None)
                else:
                    self.refused[element.id] = entry.field.label
                    task.browser.gate.supersede(element.id)
            if focused := await call(frame, "focused"):
                await call(frame, "blur", focused)

        async def announce_all() -> None:
            # A form that submits itself when a field changes would see no change in the same values.
            with suppress(GoneError):
                for element in elements:
                    await element.call("announce")

        changes = await perform(task, frame, Intent("Fill in the form", "type"), enter_all, again=announce_all)
        self.notes += changes.notes
        used = {memory_id for entry in planned if entry.field.id in self.filled for memory_id in entry.memory_ids}
        await task.use(memory for memory in self.memories if memory.id in used)

    @staticmethod
    async def _type(element: Element, entry: Entry) -> bool:
        held = await type_entry(element, entry)
        if is_same_value(held, entry.text):
            return True
        await call(element.frame, "empty", [element.id])  # Half a value is worse than none.
        return False

    async def _choose(self, element: Element, entry: plan.Entry) -> bool:
        field = entry.field
        if field.type == "radio" and entry.option and entry.option.id:
            element = replace(element, id=entry.option.id)
        note_choice(self.task, self.tab, element, field.label, entry.value, self.instructions.source_of(entry))
        if field.type in ("radio", "checkbox"):
            await element.tick(on := field.type == "radio" or entry.value == "yes")
            return bool(await element.call("ticked") == on)
        if field.type == "select":
            return is_same_value(await element.select([entry.value]), entry.value)

        async def watch_search(text: str) -> None:
            searched = new_entry(self.tab, element, field.label, text, self.instructions.source_of(entry))
            await watch(self.task, self.tab, element, [replace(searched, typed=False)])

        return bool(await choose(element, entry.value, before_typing=watch_search))

    def _is_lookup(self, stop: Stopped) -> bool:
        """A request whose answer the page reads, and which carries nothing of this form but the address."""
        carried = {entry for entry in stop.carried if entry.unsent}
        return stop.request.kind == "data" and bool(carried) and carried <= self._address_parts.keys()

    async def _allow_lookup(self, frame: Frame) -> bool:
        """If the form cannot go on without a request that was dropped, ask once, and set it off again."""
        gate = self.task.browser.gate
        needed = [stop for stop in gate.dropped if self._is_lookup(stop)]
        if self._asked_about_lookup or not needed or not await call(frame, "awaitsLookup"):
            return False
        self._asked_about_lookup = True
        intent = Intent("Let the form look up the address", "type")
        try:
            permit = await seek_permit(self.task, self.tab, frame, intent, needed)
        except DeclinedError:
            self.notes.append("The form's address look-up was not allowed.")
            return False
        for stop in needed:
            gate.dropped.remove(stop)

        async def again() -> None:
            for entry, element in self._address_parts.items():
                if entry in permit.entries:
                    await element.type("")
                    await element.call("blur")  # Or the page would see no change.
                    await type_entry(element, entry)
                    await element.call("blur")

        await perform(self.task, frame, intent, again, permit=permit)
        for entry in permit.entries:
            entry.sent = False  # The form itself has yet to go, and its review must list them.
        return True
