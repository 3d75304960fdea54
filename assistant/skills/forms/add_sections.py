"""Pressing "Add another" until an application has a section for every job and course that is remembered."""

from playwright.async_api import Frame

from assistant.browser.fields import read_fields
from assistant.browser.snapshot import Control
from assistant.forms.planning.career import assigned
from assistant.forms.recognition.career_sections import Section, kind_added_by, kind_named, sections_in
from assistant.forms.recognition.page_phrases import PHRASES
from assistant.memory.career.entries import CareerEntry, Kind, entries_among
from assistant.skills.controls.basic import click
from assistant.skills.forms.ask_user import ask_for
from assistant.skills.forms.entering_plan import Filling
from assistant.text import holds, listed


async def fill_with_sections(filling: Filling, frames: list[Frame]) -> None:
    """Fill, add a section, and fill again: many forms add one only once the last is complete."""
    await filling.fill(frames)
    entries = [] if filling.instructions.person else entries_among(filling.memories)
    for frame in frames if entries else ():
        for kind in dict.fromkeys(entry.kind for entry in entries):
            await _add_sections(filling, frame, kind, [entry for entry in entries if entry.kind == kind])


async def has_adder(filling: Filling) -> bool:
    """Some pages begin with no section, and so with no field."""
    frame = filling.tab.page.main_frame
    return any([await _adder(filling, frame, entry.kind, []) for entry in entries_among(filling.memories)])


async def _add_sections(filling: Filling, frame: Frame, kind: Kind, entries: list[CareerEntry]) -> None:
    sections = await _sections(frame, kind)
    if not sections and not await _unlisted(filling, entries):
        return
    while len(sections) < len(entries) and (adder := await _adder(filling, frame, kind, sections)):
        await click(filling.task, adder)
        before, sections = len(sections), await _sections(frame, kind)
        if len(sections) <= before:
            break
        if not adder.in_cover and await _is_in_dialog(filling, sections):
            await _add_in_dialogs(filling, frame, kind, entries)
            return
        await filling.fill([frame])
    placed = assigned(await _sections(frame, kind), entries)
    if sections and (left := [f"“{entry.role or entry.place}”" for entry in entries if entry not in placed]):
        filling.notes.append(f"I found no room for {listed(left)}.")


async def _add_in_dialogs(filling: Filling, frame: Frame, kind: Kind, entries: list[CareerEntry]) -> None:
    """The first dialog is open. Each takes one record, and has to be saved before the page offers the next."""
    left = await _unlisted(filling, entries)
    while left and await _fill_dialog(filling, frame, left[0], entries):
        left.pop(0)
        if not (left and (adder := await _adder(filling, frame, kind, []))):
            break
        await click(filling.task, adder)
    if left:
        filling.notes.append(f"Not added yet: {listed(f'“{entry.role or entry.place}”' for entry in left)}.")


async def _fill_dialog(filling: Filling, frame: Frame, entry: CareerEntry, entries: list[CareerEntry]) -> bool:
    """False if it is left open, for the user to finish."""
    others = {other.memory_id for other in entries if other is not entry}
    memories = [memory for memory in filling.memories if memory.id not in others]
    dialog = Filling(filling.task, filling.tab, memories, filling.instructions)
    await dialog.fill([frame])
    in_dialog = [control for control in (await filling.tab.snapshot()).controls if control.in_cover]
    own = {control.id for control in in_dialog}
    if lacking := [field for field in dialog.missing if field.id in own]:
        await ask_for(dialog, lacking, f"“{entry.role or entry.place}” needs a few things that I don't know.")
        await dialog.fill([frame])
    savers = [control for control in in_dialog if control.role == "button" and _saves(control, entry.kind)]
    if savers and not own & {*(field.id for field in dialog.missing), *dialog.failed}:
        saved = (await click(filling.task, savers[-1])).changes
        if not await _is_in_dialog(filling, await _sections(frame, entry.kind)):
            filling.notes.append(f"Added “{entry.role or entry.place}”.")
            return True
        filling.notes.append(f"The dialog did not close. {saved}".strip())
    filling.filled |= dialog.filled
    filling.refused |= dialog.refused
    filling.plans |= dialog.plans
    return False


def _saves(button: Control, kind: Kind) -> bool:
    return PHRASES.is_exactly(button.name, "save_section") or (
        PHRASES.mentions(button.name, "save_section") and kind_named(button.name) == kind
    )


async def _is_in_dialog(filling: Filling, sections: list[Section]) -> bool:
    in_dialog = {control.id for control in (await filling.tab.snapshot()).controls if control.in_cover}
    return len(sections) == 1 and any(field.id in in_dialog for _, field in sections[0].parts)


async def _unlisted(filling: Filling, entries: list[CareerEntry]) -> list[CareerEntry]:
    """Those that the page does not show as added already."""
    text = (await filling.tab.snapshot()).text
    return [entry for entry in entries if not (holds(text, entry.place) and holds(text, entry.role or entry.place))]


async def _sections(frame: Frame, kind: Kind) -> list[Section]:
    return [section for section in sections_in(await read_fields(frame)) if section.kind == kind]


async def _adder(filling: Filling, frame: Frame, kind: Kind, sections: list[Section]) -> Control | None:
    snapshot = await filling.tab.snapshot()
    own, usable = {field.id for section in sections for _, field in section.parts}, set(snapshot.usable_controls)
    below: Kind | None = None
    for line in snapshot.lines:
        if line.kind == "#":
            below = kind_named(line.text)
        for control in line.controls:
            below = kind if control.id in own else below
            stays_here = control.role in ("button", "clickable") or (control.role == "link" and (sections or below))
            is_ready = control.frame is frame and control in usable and "disabled" not in control.states
            if stays_here and is_ready and kind_added_by(control.name, below) == kind and (sections or below == kind):
                return control
    return None
