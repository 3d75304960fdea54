"""Writing the review: what a yes would send, and to whom."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from assistant.approval.diff import diff_of
from assistant.approval.gate import Entry, Stopped
from assistant.approval.intent import FormField, Intent
from assistant.approval.outgoing import Outgoing
from assistant.approval.posted import Pair, fields_of, without_tokens
from assistant.approval.prices import AMOUNT, find_total
from assistant.approval.sites import site_of
from assistant.approval.sources import Origin, Source
from assistant.approval.stakes import stakes_for
from assistant.browser.surroundings import Surroundings, read_surroundings
from assistant.browser.tab import Tab
from assistant.events import Review, ReviewedValue
from assistant.forms.recognition.address_blocks import time_in
from assistant.guard.credit import credit, reviewed
from assistant.guard.details import describe
from assistant.guard.sent_values import sort_unshown
from assistant.memory.sent_details import details_of, pointers_to
from assistant.memory.superseding import STREET
from assistant.secret_patterns import MASK
from assistant.task.task import Task
from assistant.text import clipped, printable, words


async def write_review(
    task: Task, tab: Tab, intent: Intent, stopped: Sequence[Stopped], entries: list[Entry], on_page: set[Entry]
) -> Review:
    """The first of its values are the `entries`, in their order."""
    form = None
    if intent.target and not intent.target.href:
        form = intent.target.form
    fields = {field.id: field for field in form.fields} if form else {}
    entered = {entry.element for entry in entries}
    around = await _surroundings(tab, intent, [*fields, *filter(None, entered)])
    values = []
    for entry in entries:
        value = _entered_value(task, entry, fields.get(entry.element or ""), entry in on_page)
        if entry.typed:
            value = _with_diff(value, around.originals.get(entry.element or "", ""))
        values.append(value)
    lacking = []
    if form and (form.real or entered & fields.keys()):
        lacking = [printable(field.label) for field in fields.values() if field.lacking and field.shown]
        others = [field for field in fields.values() if field.shown and field.id not in entered]
        prefilled = [_with_diff(_page_value(field), around.originals.get(field.id, "")) for field in others]
        values += [value for value in prefilled if value.value or value.diff]
    is_form = bool(form and form.real) or not intent.sends
    page = "\n".join(line.text for line in around.lines)
    unshown = sort_unshown(_pairs(intent, stopped, around), values, page, is_form=is_form)
    shown, values = values, [*values, *unshown.plain]

    for value in (*values, *unshown.technical):
        task.parts.masker.note_value(value.field, value.value)
        task.parts.masker.note_value(value.field, value.replaces)

    lines = [] if intent.gesture == "move" else await lines_of(tab)
    total = total_for(intent, lines)
    asks_for_card = any("cc-" in field.hints for field in fields.values())
    takes_card = asks_for_card or any(entry.source.is_card for entry in entries if entry.secret)
    stakes = stakes_for(intent, [stop.request for stop in stopped], takes_card=takes_card)
    carrying = [stop for stop in task.browser.gate.dropped if not set(stop.carried).isdisjoint(entries)]
    dropped = [stop.request for stop in carrying if not stop.waiting]
    notes = [*_extras(fields.values()), *await old_address_notes(task, values), *_notes(stopped)]
    details = describe(around, shown, unshown.parties, pays=stakes == "payment")

    def clean(text: str) -> str:
        return printable(task.parts.placeholders.scrub(text))

    drafts = _endpoints([stop.request for stop in carrying if stop.waiting and stop not in stopped], clean)
    site = tab.site
    if stopped and not site:
        site = site_of(stopped[0].request.url)
    return Review(
        site=site or "this page",
        action=clean(intent.action),
        destinations=_destinations(tab, intent, stopped, entries),
        values=tuple(_cleaned(value, clean) for value in values),
        stakes=stakes,
        empty_required=tuple(dict.fromkeys(lacking)),
        total=total,
        dropped=_endpoints(dropped, clean),
        notes=tuple(map(clean, notes)),
        details=tuple(replace(detail, name=clean(detail.name), text=clean(detail.text)) for detail in details),
        technical=tuple(_cleaned(value, clean) for value in unshown.technical),
        requests=(*_endpoints([stop.request for stop in stopped], clean), *(f"{one} (a draft)" for one in drafts)),
    )


async def _surroundings(tab: Tab, intent: Intent, fields: list[str]) -> Surroundings:
    """Only for a gesture that sends: a look-up or a draft is about its values alone."""
    if not intent.sends:
        return Surroundings()
    control = intent.target.id if intent.target else None
    frame = await tab.frame_of(control) if control else None
    around = await read_surroundings(frame or tab.page.main_frame, control, fields)
    return replace(around, dialog=[intent.question]) if intent.question else around


def _pairs(intent: Intent, stopped: Sequence[Stopped], around: Surroundings) -> list[Pair]:
    """What would be sent: by the requests where the page has made them, else by the form or the link."""
    if stopped:
        return [pair for stop in stopped for pair in stop.request.fields]
    if intent.target and intent.target.href:
        return fields_of(intent.target.href, "", b"")
    return around.unseen


def _endpoints(requests: Iterable[Outgoing], clean: Callable[[str], str]) -> tuple[str, ...]:
    named = []
    for request in requests:
        address = urlsplit(without_tokens(request.url))
        endpoint = " ".join([request.method, f"{address.hostname}{address.path}", *dict.fromkeys(request.operations)])
        named.append(clipped(clean(endpoint), 100))
    return tuple(dict.fromkeys(named))


def _cleaned(value: ReviewedValue, clean: Callable[[str], str]) -> ReviewedValue:
    return replace(
        value,
        field=printable(value.field),
        value=clean(value.value),
        replaces=clean(value.replaces),
        diff=tuple(map(clean, value.diff)),
    )


def _destinations(tab: Tab, intent: Intent, stopped: Sequence[Stopped], entries: list[Entry]) -> tuple[str, ...]:
    if stopped:
        addresses = [address for stop in stopped for address in (stop.request.redirected_from or "", stop.request.url)]
    else:
        addresses, target = [], intent.target
        if target:
            form_action = target.form.action if target.form else ""
            addresses = [target.href or form_action, target.origin]
        # A payment frame sends what was typed into it to its own site.
        framed = {frame.url for frame in tab.page.frames}
        addresses += [entry.address for entry in entries if entry.address in framed]
    sites = [site_of(address) for address in addresses if address != "null"]
    return tuple(dict.fromkeys(filter(None, sites))) or (tab.site,)


def _entered_value(task: Task, entry: Entry, field: FormField | None, on_page: bool) -> ReviewedValue:
    if entry.secret:
        return reviewed(entry.label, MASK, credit(task, entry.source, MASK), secret=True)
    # The page, or the user, may have changed it since.
    changed = field is not None and entry.typed and field.value and field.value.split() != entry.text.split()
    value = field.value if field and changed else entry.text
    shown = reviewed(entry.label, value, credit(task, entry.source, value), editable=entry.typed and on_page)
    if changed:
        return replace(shown, source=f"{shown.source}, changed on the page", written_by="assistant")
    return shown


def _with_diff(value: ReviewedValue, before: str) -> ReviewedValue:
    """A mask such as "__/__" is no text."""
    if value.secret or not words(before):
        return value
    diff = diff_of(before, value.value)
    return replace(value, replaces=before, diff=diff) if diff else value


def _page_value(field: FormField) -> ReviewedValue:
    secret = field.type == "password" or "cc-number" in field.hints or "cc-csc" in field.hints
    return reviewed(field.label, MASK if secret else field.value, Source(Origin.PREFILLED), secret=secret)


def _extras(fields: Iterable[FormField]) -> list[str]:
    """Sites tick these beforehand, and one row among twenty is easy to miss."""
    paid = [printable(f.label) for f in fields if f.type == "checkbox" and f.value and AMOUNT.search(f.label)]
    return [f"A paid extra is ticked: {label}" for label in paid]


def _notes(stopped: Sequence[Stopped]) -> list[str]:
    if any(stop.request.unreadable for stop in stopped):
        return ["Part of it is a file or stream that cannot be shown."]
    return []


async def lines_of(tab: Tab) -> list[str]:
    return [line.text for line in (await tab.snapshot()).lines]


def total_for(intent: Intent, lines: list[str]) -> str:
    """A button that names its price, as "Pay €412.60" does, has the last word."""
    priced = AMOUNT.findall(intent.button)
    return priced[-1] if priced else find_total(lines)


async def old_address_notes(task: Task, values: Sequence[ReviewedValue]) -> list[str]:
    """A warning for a review that would send an address which the user has left."""
    texts = [one.value for one in values if not one.secret and time_in(one.field) != "previous"]
    addresses = [one for one in details_of(await task.parts.memory.versions()) if one.kind == STREET]
    pointers = pointers_to(texts, addresses)
    times = {one.time for one in addresses if one.pointer in pointers}
    if times == {"old"}:
        return ["This has your old address. To correct it, decline and say “update my address”."]
    return []
