"""Giving each file field of a form the document that it asks for."""

from playwright.async_api import Frame

from assistant.approval.sources import Origin
from assistant.errors import DeclinedError, StepError
from assistant.events import Blank
from assistant.skills.documents import documents_of, dropped_file
from assistant.skills.file_fields import FileSlot, slot_for, slots_in
from assistant.skills.files import attach
from assistant.skills.filling import Filling


async def attach_documents(filling: Filling, frames: list[Frame]) -> None:
    """This comes before any typing, so that an upload which is sent at once can carry nothing else."""
    task, told = filling.task, filling.instructions
    slots = await slots_in(frames)
    if not slots:
        return
    # A page that has taken a file often empties its field, and shows the name instead.
    unsent = task.browser.gate.unsent(filling.tab.family)
    given = {entry.element for entry in unsent if entry.source.origin is Origin.FILE}
    shown = (await filling.tab.snapshot()).text
    documents = [] if told.person or told.copy_from else documents_of(task).all()
    matched = {slot: one.path for one in documents if (slot := slot_for(one.name, slots))}
    empty = [slot for slot in slots if not slot.held and slot.id not in given]
    due = {slot: path for slot, path in matched.items() if slot in empty and path.name not in shown}
    lacking = [slot for slot in empty if slot.required and slot not in matched]
    answers = await _ask_for_files(filling, lacking)
    for slot in [*due, *lacking]:
        try:
            if slot in due or slot.label in answers:
                path = due.get(slot) or dropped_file(task, answers[slot.label])
                filling.notes.insert(0, (await attach(filling, slot.control, path)).summary)
            else:
                filling.notes.append(f"“{slot.label}” still needs a file.")
        except DeclinedError:
            filling.notes.append(f"“{slot.label}” sends its file at once, which was not approved, so it is empty.")
        except StepError as error:
            filling.notes.append(str(error))


async def _ask_for_files(filling: Filling, slots: list[FileSlot]) -> dict[str, str]:
    blanks = [Blank(name=slot.label) for slot in slots]
    question = "The form needs a file. Type its path, or drop it here."
    return dict(await filling.task.ask(question, *blanks)) if blanks else {}
