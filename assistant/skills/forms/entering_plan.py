"""Carrying out a fill plan: enter, read back, and look again, since one answer may bring new fields."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Protocol

from playwright.async_api import Frame

from assistant.approval.gate import Entry
from assistant.approval.intent import Intent
from assistant.approval.marks import identifies, marks_of
from assistant.approval.sites import site_of
from assistant.browser.element import Element, GoneError, is_same_value
from assistant.browser.fields import Field, read_fields
from assistant.browser.lists import choose
from assistant.browser.script import call
from assistant.browser.suggestions import pick, suggestions_for
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.forms import kinds
from assistant.forms.planning import plan
from assistant.forms.planning.groups import Group
from assistant.forms.planning.instructions import Instructions
from assistant.forms.planning.suggestions import fitting, rest_of_address
from assistant.guard.attempts import SetAsideNote, notes_on
from assistant.guard.entering import new_entry, note_choice, type_entry, watch
from assistant.guard.perform import perform
from assistant.guard.personal_questions import without_guesses
from assistant.guard.sensitive_facts import ask_before_entering
from assistant.memory import Memory
from assistant.skills.forms.lookups import LookUps, Search
from assistant.task.task import Task
from assistant.text import clipped, counted, listed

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

    @property
    def groups(self) -> Mapping[str, Group]: ...


async def plan_as_told(
    task: Task, told: Instructions, fields: Sequence[Field], memories: Sequence[Memory]
) -> plan.FillPlan:
    embed = task.parts.embedder.embed if task.parts.embedder.available else None
    planned = await asyncio.to_thread(
        plan.plan_fill,
        fields,
        memories,
        given=told.values,
        label=told.label,
        person=told.person,
        party=told.party,
        embed=embed,
    )
    return without_guesses(planned, told)


@dataclass
class Filling:
    task: Task
    tab: Tab
    memories: Sequence[Memory]
    instructions: Instructions = field(default_factory=Instructions)
    plans: dict[Frame, plan.FillPlan] = field(default_factory=dict)
    """For each frame, what is left to do."""
    filled: dict[str, plan.Entry] = field(default_factory=dict)
    secrets: list[str] = field(default_factory=list)
    """The labels of the passwords and card fields that were filled, which no plan holds."""
    refused: dict[str, str] = field(default_factory=dict)
    unpicked: dict[str, plan.Entry] = field(default_factory=dict)
    """Typed into a field that wants one of its options, of which none was picked."""
    notes: list[str] = field(default_factory=list)
    _tries: Counter[tuple[str, str]] = field(default_factory=Counter)
    _searched: dict[str, plan.Entry] = field(default_factory=dict)
    _offers: dict[str, str] = field(default_factory=dict)
    _answered: dict[Frame, list[Field]] = field(default_factory=dict)
    _shown_beside: set[str] = field(default_factory=set)
    """The fields that empty their box once an option is picked, and show it next to that."""

    @cached_property
    def _lookups(self) -> LookUps:
        return LookUps(self.task, self.tab)

    @property
    def missing(self) -> list[Field]:
        return [field for left in self.plans.values() for field in left.missing]

    @property
    def unfilled(self) -> list[Field]:
        return [field for left in self.plans.values() for field in left.unfilled]

    @property
    def groups(self) -> Mapping[str, Group]:
        return {id: group for left in self.plans.values() for id, group in left.groups.items()}

    @property
    def failed(self) -> dict[str, str]:
        """The labels, by id, of the fields that had a value to take and are not filled."""
        return self.refused | {id: entry.field.label for id, entry in self.unpicked.items()}

    async def fill(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            for _ in range(_MOST_PASSES):
                fields = await read_fields(frame)
                self._answered.setdefault(frame, plan.already_filled(fields))
                self.plans[frame] = await self.plan_for(fields)
                due = [entry for entry in self.plans[frame].entries if self._is_due(entry)]
                if due:
                    await self.enter(frame, due)
                elif not (await self._lookups.stopped_for_address(frame) and await self._allow_lookups(frame)):
                    break
            for entry in self.plans[frame].entries:  # The page has emptied these as often as they were entered.
                if self._is_wiped(entry.field):
                    del self.filled[entry.field.id]
                    self.refused[entry.field.id] = entry.field.label
                elif entry.field.id in self.unpicked and not entry.field.has_value:
                    self.task.browser.gate.supersede(entry.field.id)

    def __str__(self) -> str:
        labels = [entry.field.label for entry in self.filled.values()] + self.secrets
        said = [f"Filled {counted(len(labels), 'field')}: {listed(labels)}." if labels else "Filled nothing."]
        answered = [] if labels else [field.label for fields in self._answered.values() for field in fields]
        for heading, names in (
            ("Already filled in", answered),
            ("Not filled, as no option was picked", [entry.field.label for entry in self.unpicked.values()]),
            ("Would not take their values", list(self.refused.values())),
            ("Required and still empty", [empty.label for empty in self.missing]),
            ("No field was changed for", self.instructions.unplaced([*self.filled.values(), *self.unpicked.values()])),
            ("Left empty", [empty.label for empty in self.unfilled]),
        ):
            if names:
                said.append(f"{heading}: {listed(names)}.")
        if (self.missing or self.unfilled) and not (labels or self.memories):
            said.append("I know nothing about you yet. Tell me with “remember that …”.")
        said += [self._offers[id] for id in self.unpicked if id in self._offers]
        return " ".join([*said, *dict.fromkeys(self.notes)])

    async def plan_for(self, fields: Sequence[Field]) -> plan.FillPlan:
        return await plan_as_told(self.task, self.instructions, fields, self.memories)

    def _is_due(self, entry: plan.Entry) -> bool:
        """A value is entered again only if the page has wiped it, as choosing a country often does to the state."""
        tries = self._tries[entry.field.id, entry.value]
        return not tries or (self._is_wiped(entry.field) and tries < _MOST_TRIES)

    def _is_wiped(self, field: Field) -> bool:
        return field.id in self.filled and not field.has_value and field.id not in self._shown_beside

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
                    self._lookups.address_parts[typed[element]] = element
                if element in typed and entry.kind in kinds.ADDRESS:
                    self._lookups.places.add(typed[element])
                await self._put(element, entry, typed.get(element))
            if focused := await call(frame, "focused"):
                await call(frame, "blur", focused)

        async def announce_all() -> None:
            # A form that submits itself when a field changes would see no change in the same values.
            with suppress(GoneError):
                for element in elements:
                    await element.call("announce")

        changes = await perform(task, frame, Intent("Fill in the form", "type"), enter_all, again=announce_all)
        self.notes += changes.notes
        if not changes.new_document and self._lookups.stopped_searches():
            await self._allow_lookups(frame)
        self._lookups.searches.clear()
        used = {memory_id for entry in planned if entry.field.id in self.filled for memory_id in entry.memory_ids}
        await task.use(memory for memory in self.memories if memory.id in used)

    async def _put(self, element: Element, entry: plan.Entry, typed: Entry | None) -> None:
        try:
            if not typed:
                took = await self._choose(element, entry)
            elif entry.field.suggests and typed.text:
                took = await self._type_ahead(element, entry, typed)
            else:
                took = await self._type(element, typed)
        except StepError:
            took = False
        self.filled.pop(element.id, None)
        self.refused.pop(element.id, None)
        if not took:
            self.unpicked.pop(element.id, None)
            self.refused[element.id] = entry.field.label
            self.task.browser.gate.supersede(element.id)
        elif element.id not in self.unpicked:
            self.filled[element.id] = entry

    async def _type_ahead(self, element: Element, entry: plan.Entry, typed: Entry) -> bool:
        """Type, and pick the option that is this value. A field that offers none may well take any text."""
        if typed.text != entry.value:  # It was edited in the look-up's review.
            entry = replace(entry, value=typed.text, memory_ids=())
        took = False

        async def type_it() -> None:
            nonlocal took
            took = await self._type(element, typed)

        offered = await suggestions_for(element, type_it)
        planned = [other for left in self.plans.values() for other in left.entries]
        address = rest_of_address(entry, planned, self.memories)
        found = [offered[place] for place in fitting(entry, [one.label for one in offered], address)]
        if took and len(found) == 1:
            await pick(element, found[0])
            self.unpicked.pop(element.id, None)
            if not await element.held(or_else=found[0].label):
                self._shown_beside.add(element.id)
                typed.typed = False
        elif took:
            is_fixed = any(not one.id for one in offered)
            self._await_lookup(entry, Search(element, typed, partial(self._put, element, entry), is_fixed))
            if choices := found or [one for one in offered if one.declared]:
                self.unpicked[element.id] = entry
                labels = listed((f"“{one.label}”" for one in choices), "or")
                self._offers[element.id] = f"{element.name} offers {clipped(labels, 300)}."
        return took

    def _await_lookup(self, entry: plan.Entry, search: Search) -> None:
        self._searched[entry.field.id], self._lookups.searches[entry.field.id] = entry, search

    @staticmethod
    async def _type(element: Element, entry: Entry) -> bool:
        return is_same_value(await type_entry(element, entry), entry.text)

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

        earlier = self._lookups.searches.get(element.id)

        async def watch_search(text: str) -> None:
            searched = new_entry(self.tab, element, field.label, text, self.instructions.source_of(entry))
            searched.typed, searched.released_to = False, set(earlier.entry.released_to if earlier else ())
            await watch(self.task, self.tab, element, [searched])
            if text == entry.value:
                self._await_lookup(entry, Search(element, searched, lambda _: self._put(element, entry, None)))

        shown = await choose(element, entry.value, before_typing=watch_search)
        self._lookups.searches.pop(element.id, None)
        self.unpicked.pop(element.id, None)
        return bool(shown)

    async def _allow_lookups(self, frame: Frame) -> bool:
        """The form cannot go on without requests that were dropped. True if they have now gone."""
        waiting = self._lookups.stopped_searches()
        for id in waiting:
            self.unpicked[id] = self._searched[id]
            self.filled.pop(id, None)
            self.refused.pop(id, None)
            self._offers.pop(id, None)
        if allowed := await self._lookups.allow(frame):
            self.notes = [note for note in self.notes if not isinstance(note, SetAsideNote)]
            self.notes += notes_on(self.task.browser.gate.dropped)
        else:
            self.notes.append(f"The form's {'' if waiting else 'address '}look-up was not allowed.")
        return allowed
