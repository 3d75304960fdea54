"""The requests that a form cannot be filled without. They are stopped like any other, then asked about once."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace

from playwright.async_api import Frame

from assistant.approval.gate import Entry, Stopped
from assistant.approval.intent import Intent
from assistant.approval.marks import Contents
from assistant.approval.outgoing import Outgoing
from assistant.approval.sites import site_of
from assistant.browser.element import Element
from assistant.browser.script import call
from assistant.browser.settling import settling
from assistant.browser.tab import Tab
from assistant.errors import DeclinedError
from assistant.guard.entering import type_entry
from assistant.guard.perform import perform
from assistant.guard.permits import seek_lookup_permit
from assistant.task.task import Task
from assistant.text import listed

_JSONP = re.compile(r"[?&](?:\w*callback|jsonp)=", re.IGNORECASE)


@dataclass(frozen=True)
class Search:
    """A value that was typed to find its option, and found none."""

    element: Element
    entry: Entry
    again: Callable[[Entry], Awaitable[None]]
    """Search anew, for this value or for what the review has made of it."""
    has_own_options: bool = False
    """The page came with options, so it may well fetch none."""


@dataclass
class LookUps:
    task: Task
    tab: Tab
    searches: dict[str, Search] = field(default_factory=dict)
    """By their fields' ids."""
    address_parts: dict[Entry, Element] = field(default_factory=dict)
    """What a page may work out the rest of an address from."""
    places: set[Entry] = field(default_factory=set)
    """All the parts of addresses, which a search may send along to narrow itself down."""
    _asked: set[str] = field(default_factory=set)
    """The endpoints that the user has been asked about for the address. One look-up may lead to a second."""
    _declined: bool = False

    def stopped_searches(self) -> dict[str, list[Stopped]]:
        """The look-ups that were stopped, by their fields' ids."""
        return {id: stops for id, search in self.searches.items() if (stops := self._stopped_for(search))}

    async def stopped_for_address(self, frame: Frame) -> list[Stopped]:
        """Requests that carry nothing of this form but the address, if a field is waiting for their answer."""
        needed = [
            stop
            for stop in self.task.browser.gate.dropped
            if stop.request.kind == "data" and (carried := _unsent(stop)) and carried <= self.address_parts.keys()
        ]
        is_new = any(stop.request.endpoint not in self._asked for stop in needed)
        return needed if is_new and await call(frame, "awaitsLookup") else []

    async def allow(self, frame: Frame) -> bool:
        """Ask about the look-ups that were stopped, and set them off again. A no holds for the rest of the form."""
        by_field, for_address = self.stopped_searches(), await self.stopped_for_address(frame)
        searches = [self.searches[id] for id in by_field]
        needed = [*for_address, *(stop for stops in by_field.values() for stop in stops)]
        self._asked.update(stop.request.endpoint for stop in for_address)
        if self._declined:
            return False
        what = listed(search.element.name for search in searches) or "the address"
        gate = self.task.browser.gate
        gate.take_up(needed)
        try:
            permit = await seek_lookup_permit(self.task, self.tab, frame, f"Let the form look up {what}", needed)
        except DeclinedError:
            self._declined = True
            for stop in needed:
                stop.refuse()
            gate.dropped += needed
            return False
        gate.dropped += [stop for stop in needed if stop.waiting]  # The permit lets these go first.
        permit = replace(permit, lookups=permit.lookups | self._asked)
        edited = {entry.element: entry for entry in permit.entries if entry.unsent}

        async def again() -> None:
            for entry, element in self.address_parts.items():
                if for_address and entry in permit.entries and element.id not in by_field:
                    await _clear(element)
                    await type_entry(element, edited.get(element.id, entry))
                    await element.call("blur")
            for search in searches:
                if search.entry.typed:
                    await _clear(search.element)
                await search.again(edited.get(search.element.id, search.entry))
                await call(frame, "blur", search.element.id)

        await perform(self.task, frame, Intent(f"Fill in {what}", "type"), again, permit=permit)
        return True

    def _stopped_for(self, search: Search) -> list[Stopped]:
        """A request whose answer the page reads, and which carries no more of the form than a search needs."""
        typed = Contents(search.entry.text)
        stops = [
            stop
            for stop in self.task.browser.gate.dropped
            if search.entry in stop.carried
            and _is_read(stop.request)
            and all(entry in self.places or typed.hold(entry.marks) for entry in _unsent(stop))
        ]
        # Beside the site's own look-up, whatever else went out is a tracker's, and a yes must not cover it.
        own = _asked_of(site_of(search.entry.address), stops)
        return own if own or search.has_own_options else stops


def _unsent(stop: Stopped) -> set[Entry]:
    return {entry for entry in stop.carried if entry.unsent}


def _is_read(request: Outgoing) -> bool:
    return request.kind == "data" or (request.kind == "passive" and bool(_JSONP.search(request.url)))


def _asked_of(site: str, stops: Sequence[Stopped]) -> list[Stopped]:
    return [stop for stop in stops if (stop.request.method, stop.request.site) == ("GET", site)]


async def _clear(element: Element) -> None:
    """Or the page would see no change in the same text."""
    async with settling(element.frame):
        await element.type("")
        await element.call("announce")  # The page may have emptied it without telling its own search.
    await element.call("blur")  # Only now, as leaving may call off what the page does after a pause in the typing.
