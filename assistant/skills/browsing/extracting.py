"""Skills that take something away from the page: its data, or its picture."""

from pathlib import Path

from assistant.browser.records import Format, Shape, records_on, with_undrawn_rows
from assistant.browser.screenshot import take_screenshot
from assistant.browser.snapshot import FIELD_ROLES
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.guard.user_paths import save
from assistant.memory.sensitivity import names_sensitive
from assistant.task.choosing import NotFoundError, pick
from assistant.task.model_calls import current_masker
from assistant.task.parts import Parts
from assistant.task.policy import Page, Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import counted, printable

_LONGEST_ANSWER = 20_000


@skill(risk=Risk.READS, cues="extract export csv json", who=Who.ANY_AGENT, page=Page.NEEDS, delivers=True)
async def extract(
    task: Task, what: Shape = "table", which: str = "", form: Format | None = None, file: str = "", keep: bool = False
) -> Outcome:
    """Give a table or the repeated items as JSON or CSV. With keep or a file, save it."""
    tab, noun = await task.tab(), "table" if what == "table" else "list"

    def clean(text: str) -> str:
        return task.parts.placeholders.scrub(printable(text))

    found = await records_on(tab.page, what, clean)
    if not found:
        other = "items" if what == "table" else "table"
        raise NotFoundError(f"This page shows no {noun}.", f"Try “extract the {other}”.")
    if which:
        records = found[
            pick(which, [(each.name or ", ".join(each.columns), " ".join(each.columns)) for each in found], noun)
        ]
    else:
        records = max(found, key=lambda each: each.size)
    source = f" of {noun} {found.index(records) + 1} of {len(found)}" if len(found) > 1 else ""
    records = await with_undrawn_rows(records, clean)
    form = form or ("json" if Path(file).suffix.lower() == ".json" or not (file or keep) else "csv")
    text = records.written(form)
    if not (file or keep) and len(text) <= _LONGEST_ANSWER:
        return Outcome(f"{text}\n{records.shortfall}".rstrip("\n"))
    # Without the mark, Excel reads a CSV file in the system's old encoding.
    data = text.encode("utf-8-sig" if form == "csv" and not text.isascii() else "utf-8")
    path = save(task, data, file, title=records.name or await tab.title(), suffix=f".{form}")
    return Outcome(f"Saved {counted(len(records.rows), 'row')}{source} to {path}. {records.shortfall}".rstrip())


@skill(risk=Risk.READS, cues="screenshot", page=Page.NEEDS, delivers=True)
async def screenshot(task: Task, annotated: bool = False, file: str = "") -> Outcome:
    """Save a picture of the window. An annotated one numbers the controls as the page view does."""
    tab = await task.tab()
    if Path(file).suffix.lower() not in ("", ".png"):
        raise StepError("A screenshot is a PNG file.", "Give a name that ends in .png.")
    png = await picture_of(task.parts, tab, annotated=annotated, masked=False)
    return Outcome(f"Saved a screenshot to {save(task, png, file, title=await tab.title(), suffix='.png')}.")


async def picture_of(parts: Parts, tab: Tab, *, annotated: bool, masked: bool = True) -> bytes:
    """The window as a PNG, with secrets blacked out. So are sensitive facts, unless it is for the user's own file."""
    mask = (await current_masker(parts)).mask if masked else str
    fields = (control for control in (await tab.snapshot()).controls if control.role in FIELD_ROLES) if masked else ()
    sensitive = [
        field.id for field in fields if names_sensitive(field.name) and (field.value or "checked" in field.states)
    ]
    usable = (await tab.snapshot()).usable_controls if annotated else []
    controls = [control for control in usable if control.on_screen and control.role != "pane"]
    async with tab.overlay.aside():
        await tab.overlay.erase_outline()
        return await take_screenshot(
            tab.page,
            {parts.browser.refs.of(control): control for control in controls},
            is_secret=lambda text: mask(parts.placeholders.scrub(text)) != text,
            secret_fields=sensitive + [e.element for e in parts.browser.gate.entries if e.secret and e.element],
        )
