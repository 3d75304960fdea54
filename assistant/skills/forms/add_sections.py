"""Pressing "Add another" until an application has a section for every job and course that is remembered."""

from playwright.async_api import Frame

from assistant.browser.fields import read_fields
from assistant.browser.snapshot import Control
from assistant.forms.planning.career import assigned
from assistant.forms.recognition.career_sections import Section, kind_added_by, kind_named, sections_in
from assistant.memory.career.entries import CareerEntry, Kind, entries_among
from assistant.skills.controls.basic import click
from assistant.skills.forms.entering_plan import Filling
from assistant.text import listed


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
    while len(sections) < len(entries) and (adder := await _adder(filling, frame, kind, sections)):
        await click(filling.task, adder)
        before, sections = len(sections), await _sections(frame, kind)
        if len(sections) <= before:
            break
        await filling.fill([frame])
    placed = assigned(await _sections(frame, kind), entries)
    if sections and (left := [f"“{entry.role or entry.place}”" for entry in entries if entry not in placed]):
        filling.notes.append(f"I found no room for {listed(left)}.")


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
