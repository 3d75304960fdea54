"""Planning a PDF form's values, and writing the filled copy once the user has seen them."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from assistant.browser.fields import Field
from assistant.errors import DeclinedError, StepError
from assistant.events import THIS_COMPUTER, Review, ReviewedValue
from assistant.forms.pdf.reading import PdfForm
from assistant.forms.pdf.writing import Copy, filled_copy
from assistant.forms.planning.groups import Group
from assistant.forms.planning.instructions import Instructions
from assistant.forms.planning.plan import Entry, FillPlan, already_filled
from assistant.guard.decisions import credit, decide
from assistant.memory import Memory
from assistant.skills.forms.entering_plan import plan_as_told
from assistant.store.permissions import Scope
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
        review = self._review(copy)
        decision = await decide(self.task, review, [Scope(f"filling in {self.form.name}")])
        if not decision:
            nobody = "" if self.task.authority.approve else f"\nNobody was there to approve this:\n{review}"
            raise DeclinedError(f"Not approved. No file was written.{nobody}", reason=decision.reason)
        if decision.edits:
            self._edit(decision.edits)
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

    def _review(self, copy: Copy) -> Review:
        return Review(
            site=THIS_COMPUTER,
            action=printable(f"Save a filled copy of {self.form.name}"),
            destinations=(THIS_COMPUTER,),
            values=tuple(
                ReviewedValue(
                    field=e.field.label,
                    value=printable(e.value),
                    source=credit(self.task, self.instructions.source_of(e), e.value),
                    editable=_is_text(e),
                )
                for e in self.plan.entries
            ),
            empty_required=tuple(field.label for field in self.missing),
            notes=tuple(self._warnings(copy)),
        )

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
