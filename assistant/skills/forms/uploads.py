"""Skills that upload and download."""

import base64
import mimetypes
import re
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Annotated

from playwright.async_api import ElementHandle, Frame
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from assistant.approval.gate import Entry
from assistant.approval.marks import identifies, marks_of
from assistant.approval.sources import Origin, Source
from assistant.browser.changes import Changes
from assistant.browser.element import Element
from assistant.browser.script import call
from assistant.browser.snapshot import Control
from assistant.browser.tab import Tab
from assistant.errors import DeclinedError, StepError
from assistant.events import Blank
from assistant.forms.recognition.file_fields import FileSlot, slot_for, slots_in
from assistant.forms.recognition.page_phrases import PHRASES
from assistant.guard.after_sending import note_later
from assistant.guard.delegated import require_document_named
from assistant.guard.perform import inspect, perform
from assistant.memory.documents import Document
from assistant.memory.submissions import Errand
from assistant.skills.controls.lists import opening
from assistant.skills.forms.entering_plan import Filling
from assistant.skills.forms.site_autofill import undoing_overwrites
from assistant.skills.memory.documents import described, document_named, documents_of, dropped_file
from assistant.task.choosing import NotFoundError
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, Roles, skill
from assistant.task.task import Task
from assistant.text import listed

FileField = Annotated[Control, Roles("file field", frozenset({"file", "button", "clickable", "link"}))]
_CHOOSER_PATIENCE_MS = 3000
_SAMPLE_BYTES = 3000


@skill(risk=Risk.ACTS, cues="upload attach file", who=Who.ANY_AGENT)
async def upload(task: Task, file: str, field: FileField | None = None) -> Outcome:
    """Attach a file that the user named, by its path or as one of their documents: "my CV"."""
    document = _document_meant(task, file)
    path, tab = document.path if document else dropped_file(task, file), await task.tab()
    if not field:
        slots = await slots_in(tab.page.frames)
        slot = (document and slot_for(document.name, slots)) or (slots[0] if len(slots) == 1 else None)
        field = slot.control if slot else await _only_file_field((await tab.snapshot()).usable_controls)
    filling = Filling(task, tab, await task.parts.memory.all())
    outcome = await attach(filling, field, path)
    if filling.notes and outcome.changes:
        outcome.changes.states = []  # The notes say what the fields hold now.
        outcome.changes.notes += filling.notes
    return outcome


async def attach(filling: Filling, field: Control, path: Path) -> Outcome:
    """Give the page a file, and put right what it then writes into the form."""
    unsent = filling.task.browser.gate.unsent(filling.tab.family)
    async with undoing_overwrites(filling, field.frame):
        entry, changes = await _attach(filling.task, filling.tab, field, path)
        if not changes.new_document:
            for each in (*unsent, entry):
                each.sent = False  # The form itself has yet to go, and its review must list them.
    if changes.sent:
        changes.outcome = f"Uploaded {entry.text}"
        task = filling.task
        note_later(task, Errand(task.parts.masker.mask(changes.outcome), filling.tab.site, is_interim=True))
        return Outcome("", changes)
    return Outcome(f"Attached {entry.text} to {field}. It has not been sent.", changes)


def _document_meant(task: Task, file: str) -> Document | None:
    if re.search(r"[/\\.]", file) or not (file.lower().startswith("my ") or documents_of(task).named(file)):
        return None
    document = document_named(task, file)
    require_document_named(task, document)
    return document


async def _attach(task: Task, tab: Tab, field: Control, path: Path) -> tuple[Entry, Changes]:
    element = Element.of(field)
    target = await inspect(element)
    if target.form:  # The rest of the form is not due yet, so the review of an upload must not miss it.
        target = replace(
            target, form=replace(target.form, fields=[replace(f, lacking=False) for f in target.form.fields])
        )
    if field.role == "file":  # Before anything is touched, so that a file which is there already stays.
        await _check_kind(field, await element.handle(), path)
    entry = Entry(
        field.name or "File", described(path), Source(Origin.FILE), tab.family, field.frame.url, field.id, _marks(path)
    )
    task.browser.gate.enter(entry)

    async def choose_file() -> None:
        if field.role != "file":
            await _check_kind(field, handle := await _chooser_behind(element), path)
        else:
            handle = await element.handle()
            await element.call("dropFiles")  # Choosing the same file again would be no change to the page.
        await handle.set_input_files(path)

    try:
        changes = await perform(task, field.frame, opening(f"Upload {path.name} to {field}", target), choose_file)
        await _check_taken(field, path, changes)
    except StepError:
        entry.replaced = True
        if field.role == "file" and not field.frame.is_detached():
            await call(field.frame, "dropFiles", field.id)
        raise
    changes.omit_value(field)
    return entry, changes


async def _only_file_field(controls: list[Control]) -> Control:
    fields = [control for control in controls if control.role == "file"] or [
        control
        for control in controls
        if control.role in ("button", "clickable") and PHRASES.mentions(control.name, "choose_file")
    ]
    if not fields:
        raise NotFoundError("This page has no file field.", "Name the button that asks for the file.")
    # Buttons in a toolbar and beside a form are often two ways to one hidden field.
    is_one_frame = all(field.frame is fields[0].frame for field in fields)
    if len(fields) > 1 and not (is_one_frame and await fields[0].frame.locator("input[type=file]").count() == 1):
        raise NotFoundError("Several fields take a file.", f"Say “upload it to” {listed(map(str, fields), 'or')}.")
    return fields[0]


async def _chooser_behind(button: Element) -> ElementHandle:
    try:
        async with button.frame.page.expect_file_chooser(timeout=_CHOOSER_PATIENCE_MS) as chooser:
            await button.click()
    except PlaywrightTimeoutError:
        raise NotFoundError(f"{button.name} did not ask for a file.", "Name the page's file field.") from None
    return (await chooser.value).element


async def _check_kind(field: Control, handle: ElementHandle, path: Path) -> None:
    """A person's file dialog enforces `accept`, and Playwright does not."""
    accept = await handle.get_attribute("accept") or ""
    kinds = [kind.strip() for kind in accept.lower().split(",") if kind.strip()]
    media_type = mimetypes.guess_type(path)[0] or ""
    if kinds and not any(path.name.lower().endswith(kind) or fnmatch(media_type, kind) for kind in kinds):
        raise StepError(
            f"{field} takes only {listed(kinds, 'or')}, so {path.name} was not attached.", "Name such a file."
        )


async def _check_taken(field: Control, path: Path, changes: Changes) -> None:
    is_there = field.role == "file" and not changes.new_document and not field.frame.is_detached()
    state = (await call(field.frame, "fileField", field.id)).get("result", {}) if is_there else {}
    said = [text.replace(path.name, "") for text in (*changes.appeared, *changes.dialogs)]
    complains = changes.errors or state.get("complaint") or any(PHRASES.mentions(text, "file_refused") for text in said)
    named = any(path.name in text for text in changes.appeared)
    dropped = state and not (state["held"] or named or changes.sent)
    if complains or dropped:
        raise StepError(
            " ".join(filter(None, [f"The page did not accept {path.name}.", state.get("complaint"), str(changes)])),
            "Check which kinds and sizes of file it takes.",
        )


def _marks(path: Path) -> frozenset[str]:
    """A page may send the name, the bytes, or the bytes as a data: address."""
    try:
        with path.open("rb") as file:
            sample = file.read(_SAMPLE_BYTES)
    except OSError as error:
        raise StepError(f"{path} cannot be read: {error.strerror}.", "Check its permissions.") from None
    contents = (sample.decode(errors="replace").replace("\0", ""), base64.b64encode(sample).decode())
    return marks_of(path.name).union(*(marks_of(text) for text in contents if identifies(text)))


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
