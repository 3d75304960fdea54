"""Planning a PDF form's values, and writing the filled copy once the user has seen them."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from assistant.browser.fields import Field
from assistant.errors import StepError
from assistant.events import ReviewedValue
from assistant.forms.pdf.reading import PdfForm
from assistant.forms.pdf.writing import Copy, filled_copy
from assistant.forms.planning.groups import Group
from assistant.forms.planning.instructions import Instructions
from assistant.forms.planning.plan import Entry, FillPlan, already_filled
from assistant.guard.credit import credit, reviewed
from assistant.guard.filled_copies import approve_copy
from assistant.memory import Memory
from assistant.skills.forms.entering_plan import plan_as_told
from assistant.task.task import Task
from assistant.text import clipped, counted, listed, printable


@dataclass
class PdfFilling:
    task: Task
    form: PdfForm
    memories: Sequence[Memory]
    instructions: Instructions
    plan: FillPlan = field(default_factory=lambda: FillPlan([], [], [], []))
    notes: list[str] = field(default_factory=list)

    @property
    def missing(self) -> list[Field]:
        return self.plan.missing

    @property
    def unfilled(self) -> list[Field]:
        return self.plan.unfilled

    @property
    def groups(self) -> Mapping[str, Group]:
        return self.plan.groups

    async def fill(self) -> None:
        self.plan = await plan_as_told(self.task, self.instructions, self.form.fields, self.memories)

    async def approved_copy(self) -> bytes:
        copy = await self._copy()
        missing = [field.label for field in self.missing]
        edits = await approve_copy(self.task, self.form.name, self._values(), missing, self._warnings(copy))
        if edits:
            self._edit(edits)
            copy = await self._copy()
        self.notes += self._warnings(copy)
        return copy.data

    def __str__(self) -> str:
        groups = {
            f"Filled {counted(len(self.plan.entries), 'field')}": [entry.field for entry in self.plan.entries],
            "Already filled in": [] if self.plan.entries else already_filled(self.form.fields),
            "Required and still empty": self.missing,
            "Left empty": self.unfilled + [secret for secret, _ in self.plan.secrets],
        }
        said = [f"{name}: {clipped(listed(f.label for f in own), 600)}." for name, own in groups.items() if own]
        return " ".join([*([] if self.plan.entries else ["Filled nothing."]), *said, *self.notes])

    async def _copy(self) -> Copy:
        for entry in self.plan.entries:
            if self.task.parts.placeholders.holds_one(entry.value):
                raise StepError(
                    f"“{entry.field.label}” would hold a secret, and I write none to a file.", "Leave it out."
                )
        return await asyncio.to_thread(filled_copy, self.form, self.plan.entries)

    def _values(self) -> Iterator[ReviewedValue]:
        for entry in self.plan.entries:
            source = credit(self.task, self.instructions.source_of(entry), entry.value)
            yield reviewed(entry.field.label, printable(entry.value), source, editable=_is_text(entry))

    def _warnings(self, copy: Copy) -> list[str]:
        undrawn = f"No font here can draw the letters for {listed(copy.undrawn)}: stored, but a viewer may not show it."
        return [*self.form.notes, *([undrawn] if copy.undrawn else [])]

    def _edit(self, edits: Mapping[int, str]) -> None:
        entries = self.plan.entries
        for position, text in edits.items():
            if not (0 <= position < len(entries) and _is_text(entries[position])):
                raise StepError("That value cannot be edited in the review.", "Give it in your request.")
            box = entries[position].field
            if box.max_length and len(text) > box.max_length:
                raise StepError(f"“{box.label}” takes {box.max_length} characters at most, so no file was written.")
            entries[position] = replace(entries[position], value=text)


def _is_text(entry: Entry) -> bool:
    return entry.field.type in {"text", "textarea"}
