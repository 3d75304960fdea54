"""Putting a submission before the user, and turning their yes into a permit."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from playwright.async_api import Frame

from assistant.approval.gate import Entry, Permit, Stopped
from assistant.approval.intent import FormField, Intent
from assistant.approval.prices import AMOUNT, find_total
from assistant.approval.sites import site_of
from assistant.approval.sources import Origin, Source
from assistant.approval.wording import mentions
from assistant.browser.element import Element, GoneError, is_same_value
from assistant.browser.script import call
from assistant.browser.tab import Tab
from assistant.errors import DeclinedError, StepError
from assistant.events import Review, ReviewedValue, Stakes
from assistant.forms.recognition.address_blocks import time_in
from assistant.guard.decisions import credit, decide
from assistant.guard.entering import new_entry, type_entry, watch
from assistant.memory.sent_details import details_of, pointers_to
from assistant.memory.superseding import STREET
from assistant.secret_patterns import MASK
from assistant.task.task import Task
from assistant.text import clipped, listed, printable

_MOST_POSTED_VALUES = 12


async def seek_permit(
    task: Task, tab: Tab, frame: Frame, intent: Intent, stopped: Sequence[Stopped] = (), earlier: Permit | None = None
) -> Permit:
    """Ask about an action that is about to be done, or whose requests were `stopped`. No raises `DeclinedError`."""
    if earlier and earlier.only_looks_up:
        earlier = None  # Or the site that was asked for options would be given the whole form.
    entries, on_page = await _entries_at_stake(task, tab, frame, intent, stopped)
    review = await _write_review(task, tab, intent, stopped, entries, on_page)
    async with tab.unless_lost():  # A review of a page that has gone is withdrawn.
        decision = await decide(task, review)
    if not decision:
        kept = " The form is still filled in." if on_page else ""
        nobody = "" if task.means.approve else f"\nNobody was there to approve this:\n{review}"
        gone = (
            f"It had reached {listed(sorted(earlier.reached))}, and went no further"
            if earlier and earlier.used
            else "Nothing was sent"
        )
        raise DeclinedError(f"Not approved. {gone}.{kept}{nobody}", reason=decision.reason)
    for position, text in decision.edits.items():
        if not (0 <= position < len(entries) and review.values[position].editable):
            raise StepError("That value cannot be edited in the review, so nothing was sent.", "Change it on the page.")
        task.edited[review.values[position]] = entries[position].source
        entries[position] = await _edit(task, tab, entries[position], text)
    shortcuts = {s.request.redirected_from: s.request.url for s in stopped if s.request.redirected_from}
    approved = {entry.text for entry in entries}  # A text that was entered twice is listed once.
    entries += [entry for stop in stopped for entry in stop.carried if entry.text in approved]
    earlier = earlier or Permit(frozenset(), frozenset())
    return Permit(earlier.sites.union(review.destinations), earlier.entries.union(entries), shortcuts)


async def seek_lookup_permit(task: Task, tab: Tab, frame: Frame, what: str, stopped: Sequence[Stopped]) -> Permit:
    """Ask about requests that only fetch options or an address. A yes covers what they carry, and not the form."""
    # "Always allow" goes by the action's words, so nothing that sends a form may share these.
    permit = await seek_permit(task, tab, frame, Intent(f"Let the form look up {what}", "type"), stopped)
    return replace(permit, lookups=frozenset(stop.request.endpoint for stop in stopped))


async def _entries_at_stake(
    task: Task, tab: Tab, frame: Frame, intent: Intent, stopped: Sequence[Stopped]
) -> tuple[list[Entry], set[Entry]]:
    """The entered values that a yes would release, and which of them are still in a field."""
    carried = dict.fromkeys(entry for stop in stopped for entry in stop.carried)
    unsent = task.browser.gate.unsent(tab.family)
    target = intent.target
    holdings = await call(frame, "holdings", [entry.element or "" for entry in unsent], target and target.id)
    held = dict(zip(unsent, holdings, strict=True))
    on_page = {entry for entry in unsent if held[entry] and held[entry]["value"]}
    sends_a_form = intent.sends and not (target and (target.href or target.in_search))
    if not sends_a_form and not any(stop.request.method == "POST" and stop.request.kind == "page" for stop in stopped):
        # A field's text may have been entered more than once.
        return list({(entry.label, entry.text): entry for entry in carried}.values()), on_page & set(carried)
    own = [entry for entry in unsent if entry.element and not (held[entry] and held[entry]["elsewhere"])]
    places = {field.id: place for place, field in enumerate(target.form.fields)} if target and target.form else {}
    own.sort(key=lambda entry: places.get(entry.element or "", -1))
    # An earlier entry of the same text is carried too, and would only be listed twice.
    texts = {entry.text for entry in own}
    return [*own, *(entry for entry in carried if entry.text not in texts)], on_page


async def _write_review(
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


async def _edit(task: Task, tab: Tab, entry: Entry, text: str) -> Entry:
    assert entry.element
    element = Element(await tab.frame_of(entry.element) or tab.page.main_frame, entry.element, f"“{entry.label}”")
    edited = new_entry(tab, element, entry.label, text, Source(Origin.EDIT))
    await watch(task, tab, element, [edited])
    await _retype(task, tab, element, edited)
    if not is_same_value(held := await element.call("held"), text):
        raise StepError(f"{element.name} holds “{held}” instead of your edit, so nothing was sent.", "Check the form.")
    return edited


async def refill(task: Task, tab: Tab, frame: Frame) -> None:
    """Many pages clear their form the moment that they send it, even if the request is then stopped."""
    typed = [entry for entry in task.browser.gate.unsent(tab.family) if entry.element and entry.text]
    holdings = await call(frame, "holdings", [entry.element for entry in typed], None)
    for entry, holding in zip(typed, holdings, strict=True):
        if entry.element and holding and not holding["value"] and entry.typed:
            with suppress(GoneError):
                await _retype(task, tab, Element(frame, entry.element, f"“{entry.label}”"), entry)


async def _retype(task: Task, tab: Tab, element: Element, entry: Entry) -> None:
    gate = task.browser.gate
    with gate.acting(tab.family, Intent(f"Type into {element.name}", "type")) as attempt:
        await type_entry(element, entry)
        await element.call("blur")
    gate.dropped.extend(attempt.stopped)


async def would_pay(tab: Tab, intent: Intent) -> bool:
    """Does this go on from a page that has both a total and the means to pay it?"""
    if not intent.target or intent.target.href or intent.browses or not mentions(intent.button, "onward", "closing"):
        return False
    lines = await lines_of(tab)
    return bool(total_for(intent, lines)) and offers_to_charge(lines)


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
