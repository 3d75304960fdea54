"""Writing the review: what a yes would send, and to whom."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from assistant.approval.gate import Entry, Stopped
from assistant.approval.intent import FormField, Intent
from assistant.approval.prices import AMOUNT, find_total
from assistant.approval.sites import site_of
from assistant.approval.sources import Origin, Source
from assistant.approval.wording import mentions
from assistant.browser.tab import Tab
from assistant.events import Review, ReviewedValue, Stakes
from assistant.forms.recognition.address_blocks import time_in
from assistant.guard.decisions import credit
from assistant.memory.sent_details import details_of, pointers_to
from assistant.memory.superseding import STREET
from assistant.secret_patterns import MASK
from assistant.task.task import Task
from assistant.text import clipped, listed, printable

_MOST_POSTED_VALUES = 12


async def write_review(
    task: Task, tab: Tab, intent: Intent, stopped: Sequence[Stopped], entries: list[Entry], on_page: set[Entry]
) -> Review:
    form = intent.target.form if intent.target and not intent.target.href else None
    fields = {field.id: field for field in form.fields} if form else {}
    values = [_entered_value(task, entry, fields.get(entry.element or ""), entry in on_page) for entry in entries]
    entered = {entry.element for entry in entries}
    if form and (form.real or entered & fields.keys()):
        values += [_page_value(f) for f in fields.values() if f.value and f.shown and f.id not in entered]
    values = values or [value for stop in stopped[:1] for value in _posted_values(stop)]

    for value in values:
        task.means.masker.note_value(value.field, value.value)

    lines = [] if intent.gesture == "move" else await lines_of(tab)
    total = total_for(intent, lines)
    charges = offers_to_charge(lines) and any(map(AMOUNT.search, lines))
    takes_card = any("cc-" in field.hints for field in fields.values()) or any(
        e.source.is_card for e in entries if e.secret
    )
    stakes: Stakes = "payment" if intent.stakes == "send" and (total or takes_card or charges) else intent.stakes
    dropped = [s.request.endpoint for s in task.browser.gate.dropped if not set(s.carried).isdisjoint(entries)]
    notes = [*_extras(fields.values()), *await old_address_notes(task, values), *_notes(stopped)]
    scrub = task.means.placeholders.scrub
    return Review(
        site=tab.site or site_of(stopped[0].request.url if stopped else "") or "this page",
        action=printable(scrub(intent.action)),
        destinations=_destinations(tab, intent, stopped, entries),
        values=tuple(replace(v, field=printable(v.field), value=printable(scrub(v.value))) for v in values),
        stakes=stakes,
        empty_required=tuple(dict.fromkeys(printable(f.label) for f in fields.values() if f.lacking and f.shown)),
        total=total,
        dropped=tuple(dict.fromkeys(scrub(clipped(endpoint, 80)) for endpoint in dropped)),
        notes=tuple(scrub(note) for note in notes),
    )


def _destinations(tab: Tab, intent: Intent, stopped: Sequence[Stopped], entries: list[Entry]) -> tuple[str, ...]:
    if stopped:
        addresses = [address for stop in stopped for address in (stop.request.redirected_from or "", stop.request.url)]
    else:
        target = intent.target
        addresses = [target.href or (target.form.action if target.form else ""), target.origin] if target else []
        # A payment frame sends what was typed into it to its own site.
        framed = {frame.url for frame in tab.page.frames}
        addresses += [entry.address for entry in entries if entry.address in framed]
    sites = (site for address in addresses if address != "null" and (site := site_of(address)))
    return tuple(dict.fromkeys(sites)) or (tab.site,)


def _entered_value(task: Task, entry: Entry, field: FormField | None, on_page: bool) -> ReviewedValue:
    if entry.secret:
        return ReviewedValue(field=entry.label, value=MASK, source=credit(task, entry.source, MASK), secret=True)
    # The page, or the user, may have changed it since.
    changed = field is not None and entry.typed and field.value and field.value.split() != entry.text.split()
    value = field.value if field and changed else entry.text
    source = credit(task, entry.source, value) + (", changed on the page" if changed else "")
    return ReviewedValue(field=entry.label, value=value, source=source, editable=entry.typed and on_page)


def _page_value(field: FormField) -> ReviewedValue:
    secret = field.type == "password" or "cc-number" in field.hints or "cc-csc" in field.hints
    return ReviewedValue(
        field=field.label, value=MASK if secret else field.value, source=str(Source(Origin.PREFILLED)), secret=secret
    )


def _posted_values(stop: Stopped) -> list[ReviewedValue]:
    """For a form of hidden fields, all that can be shown is what it posts."""
    request = stop.request
    encoded = "urlencoded" in request.headers.get("content-type", "")
    pairs = parse_qsl(request.body.decode(errors="replace") if encoded else urlsplit(request.url).query)
    return [
        ReviewedValue(
            field=clipped(name, 40),
            value=MASK if "pass" in name.lower() else clipped(value, 60),
            source=str(Source(Origin.POSTED)),
        )
        for name, value in pairs[:_MOST_POSTED_VALUES]
    ]


def _extras(fields: Iterable[FormField]) -> list[str]:
    """Sites tick these beforehand, and one row among twenty is easy to miss."""
    paid = [printable(f.label) for f in fields if f.type == "checkbox" and f.value and AMOUNT.search(f.label)]
    return [f"A paid extra is ticked: {label}" for label in paid]


def _notes(stopped: Sequence[Stopped]) -> list[str]:
    if not stopped:
        return []
    notes = [
        f"The page tried to send this, and was stopped: {listed({clipped(s.request.endpoint, 80) for s in stopped})}."
    ]
    if any(stop.request.unreadable for stop in stopped):
        notes.append("Part of it is a file or stream that cannot be shown.")
    return notes


async def lines_of(tab: Tab) -> list[str]:
    return [line.text for line in (await tab.snapshot()).lines]


def total_for(intent: Intent, lines: list[str]) -> str:
    """A button that names its price, as "Pay €412.60" does, has the last word."""
    priced = AMOUNT.findall(intent.button) if intent.stakes == "payment" else []
    return priced[-1] if priced else find_total(lines)


def offers_to_charge(lines: list[str]) -> bool:
    return any(mentions(line, "charging") for line in lines)


async def old_address_notes(task: Task, values: Sequence[ReviewedValue]) -> list[str]:
    """A warning for a review that would send an address which the user has left."""
    texts = [one.value for one in values if not one.secret and time_in(one.field) != "previous"]
    addresses = [one for one in details_of(await task.means.memory.versions()) if one.kind == STREET]
    pointers = pointers_to(texts, addresses)
    times = {one.time for one in addresses if one.pointer in pointers}
    return (
        ["This has your old address. To correct it, decline and say “update my address”."] if times == {"old"} else []
    )
