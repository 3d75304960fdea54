"""Skills that fill a form from memory, and submit it."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from playwright.async_api import Frame

from assistant.approval.intent import Intent, stakes_of
from assistant.approval.wording import mentions
from assistant.browser.element import Element, is_same_value
from assistant.browser.fields import Field, read_fields
from assistant.browser.script import call
from assistant.browser.snapshot import FIELD_ROLES, Control
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.events import Blank
from assistant.skills.act import click, press
from assistant.skills.entering import new_entry, note_choice, type_entry, watch
from assistant.skills.guard import inspect, perform
from assistant.skills.registry import Outcome, Risk, skill
from assistant.skills.task import Task
from assistant.text import counted, listed

if TYPE_CHECKING:
    from assistant.forms import plan as planning

_MOST_PASSES = 4


@dataclass
class _Filling:
    task: Task
    tab: Tab
    filled: dict[str, str] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    missing: list[Field] = field(default_factory=list)
    unfilled: list[Field] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seen: int = 0

    async def fill(self, frames: Sequence[Frame], given: Mapping[str, str]) -> None:
        from assistant.forms.plan import plan_fill  # It brings the data of every country.

        means = self.task.means
        memories = await means.memory.all()
        embed = means.embedder.embed if means.embedder.available else None
        self.missing, self.unfilled = [], []
        for frame in frames:
            for _ in range(_MOST_PASSES):  # One answer may bring new fields, or new options.
                fields = await read_fields(frame)
                self.seen += len(fields)
                plan = await asyncio.to_thread(plan_fill, fields, memories, given=given, embed=embed)
                entries = [entry for entry in plan.entries if entry.field.id not in self.filled | self.refused]
                if not entries:
                    break
                await self._enter_all(frame, entries)
            self.missing += plan.missing
            self.unfilled += plan.unfilled

    async def _enter_all(self, frame: Frame, planned: Sequence["planning.Entry"]) -> None:
        task, tab = self.task, self.tab
        elements = {entry.field.id: Element(frame, entry.field.id, f"“{entry.field.label}”") for entry in planned}
        typed = {
            entry.field.id: new_entry(tab, elements[entry.field.id], entry.field.label, entry.value, entry.source)
            for entry in planned
            if not entry.field.is_choice and entry.field.type != "checkbox"
        }
        await watch(task, tab, next(iter(elements.values())), list(typed.values()))

        async def enter() -> None:
            for entry in planned:
                element, label = elements[entry.field.id], entry.field.label
                try:
                    if element.id in typed:
                        took = is_same_value(await type_entry(element, typed[element.id]), entry.value)
                    else:
                        ticked = entry.option.id if entry.option and entry.field.type == "radio" else None
                        note_choice(
                            task, tab, replace(element, id=ticked or element.id), label, entry.value, entry.source
                        )
                        took = await _choose(element, entry)
                except StepError:
                    took = False
                (self.filled if took else self.refused)[element.id] = label
            if focused := await call(frame, "focused"):
                await call(frame, "blur", focused)

        changes = await perform(task, frame, Intent("Fill in the form", "type"), enter)
        self.notes += changes.notes
        await task.means.memory.used(memory_id for entry in planned for memory_id in entry.memory_ids)


async def _choose(element: Element, entry: "planning.Entry") -> bool:
    if entry.field.type == "checkbox":
        await element.tick(entry.value == "yes")
    elif entry.field.type == "radio" and entry.option and entry.option.id:
        await Element(element.frame, entry.option.id, element.name).tick(True)
    else:
        return is_same_value(await element.select([entry.value]), entry.value)
    return True


@skill(risk=Risk.ACTS)
async def fill_form(task: Task) -> Outcome:
    """Fill in the page's form with the user's details. It is not submitted."""
    tab = await task.tab()
    frames = list(dict.fromkeys([tab.page.main_frame, *(control.frame for control in (await tab.snapshot()).controls)]))
    filling = _Filling(task, tab)
    await filling.fill(frames, {})
    if not filling.seen:
        raise StepError("There is no form on this page.", "Open the page that has it.")
    if filling.missing:
        blanks = (Blank(name=f.label, choices=tuple(o.label for o in f.options if o.value)) for f in filling.missing)
        if answers := await task.ask("The form needs a few things that I don't know.", *blanks):
            await filling.fill(frames, answers)
    said = [
        f"Filled {counted(len(filling.filled), 'field')}: {listed(filling.filled.values())}."
        if filling.filled
        else "Filled nothing."
    ]
    for heading, labels in (
        ("Would not take their values", list(filling.refused.values())),
        ("Required and still empty", [f.label for f in filling.missing]),
        ("Left empty", [f.label for f in filling.unfilled]),
    ):
        if labels:
            said.append(f"{heading}: {listed(labels)}.")
    return Outcome(" ".join([*said, *dict.fromkeys(filling.notes)]))


@skill(risk=Risk.ACTS)
async def submit_form(task: Task) -> Outcome:
    """Send the form that was filled in. The user reviews it first."""
    tab = await task.tab()
    controls = (await tab.snapshot()).usable_controls
    anchor = await _field_to_submit(task, tab, controls)
    senders = [sender for sender in await call(anchor.frame, "senders", anchor.id) if _rank(sender) > 0]
    if senders:
        best = max(senders, key=_rank)
        return await click(task, Control(anchor.frame, best["id"], "button", best["name"]))
    named = [
        c
        for c in controls
        if c.role in ("button", "clickable", "link") and _rank({"name": c.name}) > (c.role == "link") * 2
    ]
    if len(named) == 1:
        return await click(task, named[0])
    await Element.of(anchor).call("focus")
    outcome = await press(task, "Enter")
    if not str(outcome.changes):
        raise StepError("This form has no button that sends it, and Enter did nothing.", "Name the control to click.")
    return outcome


def _rank(sender: Mapping[str, object]) -> int:
    """How surely a button sends its form. Zero for one that never does."""
    name = str(sender["name"])
    if mentions(name, "backward", "abandoning") or stakes_of(name) == "deletion":
        return 0
    by_name = 3 if stakes_of(name) else 2 if mentions(name, "closing", "onward") else 0
    return by_name + 2 * bool(sender.get("submits"))


async def _field_to_submit(task: Task, tab: Tab, controls: Sequence[Control]) -> Control:
    """A field of the form that is meant: the one last filled, else the one in focus, else the page's main form."""
    fields = {control.id: control for control in controls if control.role in FIELD_ROLES}
    entered = [fields[entry.element] for entry in task.browser.gate.unsent(tab.family) if entry.element in fields]
    focused = [control for control in fields.values() if "focused" in control.states and control.value]
    if focused or entered:
        return (focused or entered)[0]
    for control in list(fields.values())[:20]:
        if not (await inspect(Element.of(control))).in_search:
            return control
    if not fields:
        raise StepError("There is no form on this page.", "Name the control to click.")
    return next(iter(fields.values()))
