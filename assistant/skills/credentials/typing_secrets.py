"""Typing a secret into its field: the one way by which a stored value reaches a page."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from playwright.async_api import Frame

from assistant.approval.gate import Entry, Permit
from assistant.approval.intent import Intent
from assistant.approval.sources import Source
from assistant.browser.changes import Changes
from assistant.browser.element import Element, is_same_value
from assistant.browser.fields import Field
from assistant.browser.script import call
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.guard.entering import new_entry, note_choice, refuse_foreign_frame, type_entry, watch
from assistant.guard.perform import inspect, perform
from assistant.secrets import Secret
from assistant.skills.credentials.stored_logins import refuse_exposed
from assistant.task.task import Task

# A code that sends itself may do so a moment after its last digit, and must not be sent by a click as well.
_SELF_SENDING_PAUSES, _PAUSE_S = 12, 0.05


@dataclass(frozen=True)
class Box:
    """A field, and where it is."""

    frame: Frame
    field: Field
    kind: str

    @property
    def element(self) -> Element:
        return Element(self.frame, self.field.id, f"“{self.field.label}”")

    def entry(self, tab: Tab, text: str, source: Source, *, secret: bool = True) -> Entry:
        return new_entry(tab, self.element, self.field.label, text, source, secret=secret)


async def check_place(tab: Tab, box: Box, login: Secret) -> None:
    """A login goes only into a frame of its site, on a page of its site, and not in the clear."""
    target = await inspect(box.element)
    if tab.site != login.site:
        raise StepError(f"The page has moved to {tab.site}, and that login is for {login.site}.", "Log in again.")
    refuse_foreign_frame(tab, target.origin, box.element.name)
    refuse_exposed(login, tab.page.url, target.origin, target.form.action if target.form else "")


async def enter_all(task: Task, tab: Tab, due: Sequence[tuple[Box, Entry]], permit: Permit | None = None) -> Changes:
    """Enter each value in its box, and read it back. All the boxes are in one frame."""
    frame = due[0][0].frame
    await watch(task, tab, due[0][0].element, [entry for box, entry in due if box.field.type != "select"])

    async def enter() -> None:
        for box, entry in due:
            if box.field.type == "select":
                note_choice(task, tab, box.element, entry.label, entry.text, entry.source).secret = entry.secret
                await box.element.select([entry.text])
                continue
            if entry.secret:
                await call(frame, "conceal", box.field.id)
                if box.kind == "one-time-code":
                    await call(frame, "keepOffDisk", box.field.id)
            held = await type_entry(box.element, entry)
            # An empty box is no refusal of a code that it has sent on by itself.
            if not is_same_value(held, entry.text) and not (permit and permit.used):
                await call(frame, "empty", [box.field.id])
                raise StepError(f"{box.element.name} did not take its value.", "Check what the field allows.")
        for _ in range(_SELF_SENDING_PAUSES):
            if permit and not permit.used:
                await asyncio.sleep(_PAUSE_S)

    return await perform(task, frame, Intent("Fill in the secret fields", "type"), enter, permit=permit)
