"""Sites read an uploaded CV and write what they make of it into the form, over what was there and often wrongly."""

from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from playwright.async_api import Frame

from assistant.approval import gate
from assistant.approval.sources import Origin, Source
from assistant.browser.element import is_same_value
from assistant.browser.fields import Field, read_fields
from assistant.browser.tab import Tab
from assistant.forms import kinds
from assistant.forms.answers.fitting import matching_option
from assistant.forms.planning.plan import Entry
from assistant.skills.forms.entering_plan import Filling
from assistant.task.task import Task
from assistant.text import clipped, listed


@asynccontextmanager
async def undoing_overwrites(filling: Filling, frame: Frame) -> AsyncIterator[None]:
    """Upload inside this. Afterwards each field holds what it did before, or else what is remembered."""
    before = {field.id: field for field in await read_fields(frame)}
    yield
    if frame.is_detached():
        return
    fields = await read_fields(frame)
    if before and before.keys().isdisjoint(field.id for field in fields):
        # The form was drawn again, so only its labels tell which field is which.
        labels = {field.label: field for field in reversed(before.values())}
        before = {field.id: labels.pop(field.label) for field in fields if field.label in labels}
    held = {id: field.value for id, field in before.items() if field.has_value and not field.preset}
    changed = [field.id for field in fields if field.value != (before[field.id].value if field.id in before else "")]
    await _correct(filling, frame, fields, changed, held)


async def doubt_prefilled(filling: Filling, fields: Mapping[Frame, Sequence[Field]]) -> None:
    """After an upload, what a later page comes filled with is the site's reading too."""
    if _has_uploaded(filling.task, filling.tab):
        for frame, own in fields.items():
            await _correct(filling, frame, own, [field.id for field in own if field.value and not field.preset], {})


async def undo_late_overwrites(task: Task, tab: Tab) -> str:
    """Reading a CV can take the site a while. Once the user has touched the page, a change may be theirs."""
    if not (_has_uploaded(task, tab) and task.browser.gate.is_driving(tab.family)):
        return ""
    typed = {e.element: e.text for e in task.browser.gate.unsent(tab.family) if e.element and e.typed and not e.secret}
    filling = Filling(task, tab, [])
    for frame in tab.page.frames:
        fields = await read_fields(frame)
        await _correct(filling, frame, fields, [field.id for field in fields if field.id in typed], typed)
    return " ".join(filling.notes)


def _has_uploaded(task: Task, tab: Tab) -> bool:
    entries = task.browser.gate.entries
    return any(e.source.origin is Origin.FILE and e.tab == tab.family and tab.site in e.known_to for e in entries)


async def _correct(
    filling: Filling, frame: Frame, fields: Sequence[Field], changed: Collection[str], held: Mapping[str, str]
) -> None:
    if not changed:
        return
    blanked = [
        replace(one, value=held.get(one.id, ""), has_value=one.id in held) if one.id in changed else one
        for one in fields
    ]
    wanted = {entry.field.id: entry for entry in (await filling.plan_for(blanked)).entries}
    entered = {entry.element: entry for entry in filling.task.browser.gate.unsent(filling.tab.family)}
    wrong, unknown = dict[Field, Entry](), list[Field]()
    for field in (field for field in fields if field.id in changed):
        if field.id in held:
            text, was = held[field.id], entered.get(field.id)
            named, source = (replace(field, label=was.label), was.source) if was else (field, Source(Origin.PREFILLED))
            wanted[field.id] = Entry(named, kinds.OTHER, text, matching_option(field.options, [text]), source, ())
        if field.id not in wanted:
            unknown.append(field)
        elif not is_same_value(field.value, wanted[field.id].value):
            wrong[field] = wanted[field.id]
    if wrong:
        await filling.enter(frame, list(wrong.values()))
    for field in unknown:  # The review then says where it came from, and lets it be edited.
        read = gate.Entry(
            field.label,
            field.value,
            Source(Origin.SITES_GUESS),
            filling.tab.family,
            frame.url,
            field.id,
            typed=not field.is_choice,
        )
        filling.task.browser.gate.enter(read)
    for heading, some in (
        ("The site overwrote these from your file, and I corrected them", [f for f in wrong if f.id in filling.filled]),
        (
            "Check these, which the site filled from your file",
            [*unknown, *(f for f in wrong if f.id in filling.failed)],
        ),
    ):
        if said := [f"{field.label} (“{clipped(field.value, 40)}”)" for field in some]:
            filling.notes.append(f"{heading}: {listed(said)}.")
