"""Skills that change a part of a field's text, and leave the rest as it is."""

from collections.abc import Sequence
from typing import Literal

from assistant.approval.intent import Intent
from assistant.browser.changes import Changes
from assistant.browser.element import Element
from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.guard.entering import new_entry, source_of, watch
from assistant.guard.perform import inspect, perform
from assistant.guard.secret_texts import NoSecret, refuse_secret
from assistant.language.values.edits import Edit, at_end, at_start, edited, inserted, places_of, removed
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, TextField, skill
from assistant.task.task import Task
from assistant.text import clipped, counted

_SHOWN = 100


@skill(risk=Risk.ACTS, cues="add append prepend insert edit", who=Who.ANY_AGENT)
async def add_text(
    task: Task,
    field: TextField,
    text: str,
    where: Literal["end", "start", "before", "after"] = "end",
    phrase: str = "",
) -> Outcome:
    """Add to a field's text: at its end or start, or before or after a phrase in it."""
    if not text:
        raise StepError("There is no text to add.", "Put it in quotes.")
    whole = await whole_text(task, field)
    if where in ("end", "start"):
        gap = " " if await Element.of(field).call("editorKind") == "line" else "\n"
        edit = (at_end if where == "end" else at_start)(whole, text, gap)
        place = f"to the {where} of"
    else:
        start, end = _places(field, phrase, whole, every=False)[0]
        edit = inserted(whole, start if where == "before" else end, text)
        place = f"{where} {_quoted(phrase)} in"
    changes = await apply_edits(task, field, whole, [edit], text)
    return Outcome(f"Added {_quoted(text)} {place} {field}.", changes)


@skill(risk=Risk.ACTS, cues="replace edit correct reword delete remove", who=Who.ANY_AGENT)
async def replace_text(task: Task, field: TextField, phrase: str, text: str, every: bool = False) -> Outcome:
    """Replace a phrase in a field's text, or with no text delete it."""
    whole = await whole_text(task, field)
    places = _places(field, phrase, whole, every=every)
    edits: list[Edit] = []
    for start, end in places:
        edit = Edit(start, end, text) if text else removed(whole, start, end)
        # Two neighbours may both claim the space between them.
        edits.append(Edit(max(edit.start, edits[-1].end if edits else 0), edit.end, edit.text))
    changes = await apply_edits(task, field, whole, edits, text)
    times = f", in {counted(len(places), 'place')}" if every else ""
    if not text:
        return Outcome(f"Deleted {_quoted(phrase)} from {field}{times}.", changes)
    return Outcome(f"Replaced {_quoted(phrase)} with {_quoted(text)} in {field}{times}.", changes)


async def whole_text(task: Task, field: Control) -> str:
    """With its line breaks, however long it is."""
    if field.role == "password":
        raise StepError(f"{field} holds a password, which is neither shown nor edited.", "Type all of it anew.")
    element = Element.of(field)
    if await element.call("editorKind") != "code":
        return str(await element.call("held"))
    texts: list[str] = []

    async def copy() -> None:
        texts.append(await element.call("held"))

    # A code editor gives up its text only when it has the cursor, and the page may react to that.
    await perform(task, field.frame, Intent(f"Read {field}", "type", await inspect(element)), copy)
    return texts[-1]


async def apply_edits(task: Task, field: Control, whole: str, edits: Sequence[Edit], added: str) -> Changes:
    """Only the `added` words are watched, since the page had the rest. A review lists all that the field holds."""
    refuse_secret(task, added, NoSecret.OTHER_TEXT)
    tab, element = await task.tab(), Element.of(field)
    intent = Intent(f"Edit {field}", "type", await inspect(element))
    earlier = [entry for entry in task.browser.gate.unsent(tab.family) if entry.element == field.id]
    if any(entry.secret for entry in earlier):
        raise StepError(f"{field} holds a secret, which is not edited.", "Type all of it anew.")
    entry = new_entry(tab, element, field.name, added, await source_of(task, added))
    await watch(task, tab, element, [entry])
    entry.text = wanted = edited(whole, edits)
    for other in earlier:  # Their words are still in the field.
        if other.marks:
            entry.marks |= other.marks
            entry.known_to &= other.known_to

    async def edit() -> None:
        if await element.call("held") == whole:  # Done twice, it would add its words twice.
            await element.edit(edits, wanted)

    changes = await perform(task, field.frame, intent, edit)
    held = await element.held(or_else=wanted)
    if held.split() != wanted.split():
        entry.text = held
        if await element.call("editorKind") != "rich":  # Retyping would cost it its formatting.
            await put_back(task, field, whole)
            entry.text = whole
        raise StepError(
            f"{field} did not take the edit: it came out as “{clipped(held, 200)}”. {changes}".strip(),
            "It may be full or locked. Check it before you save.",
        )
    changes.omit_value(field)
    return changes


async def put_back(task: Task, field: Control, text: str) -> None:
    """Give a field that has not taken a value the text that it had before."""
    element = Element.of(field)
    if await element.held(or_else=text) != text:
        intent = Intent(f"Put {field} back as it was", "type", await inspect(element))
        await perform(task, field.frame, intent, lambda: element.put_back(text))


def _places(field: Control, phrase: str, whole: str, *, every: bool) -> list[tuple[int, int]]:
    places = places_of(phrase, whole)
    if not places:
        raise StepError(f"{field} does not hold {_quoted(phrase)}.", f"Say “read the text of {field.name}” to see it.")
    if len(places) > 1 and not every:
        raise StepError(
            f"{_quoted(phrase)} is in {field} {len(places)} times.",
            "Quote more of the words around it, or say “replace every …”.",
        )
    return places


def _quoted(text: str) -> str:
    return f"“{clipped(text, _SHOWN)}”"
