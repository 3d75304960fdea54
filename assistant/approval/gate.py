"""The policy on the wire: which requests may leave the browser. It decides at once and never waits for a person."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf
from typing import Protocol
from urllib.parse import urlsplit

from assistant.approval.driving import Driving
from assistant.approval.effects import can_change, is_counter, is_read, names_a_cart, stakes_of_request, tokens_in
from assistant.approval.intent import Intent, stakes_of
from assistant.approval.marks import Contents, words_of
from assistant.approval.outgoing import MESSAGE, Outgoing
from assistant.approval.promise import Promise
from assistant.approval.sites import site_of
from assistant.approval.sources import Source
from assistant.approval.stakes import stakes_for
from assistant.approval.wording import mentions
from assistant.events import Stakes

_PERMIT_LIFE_S = 10
_LINGER_S = 30
_MOST_LEFT_ENTRIES = 200
_MOST_PAST_ENTRIES = 1000
_MOST_SET_ASIDE = 100


@dataclass(eq=False)
class Entry:
    """A value that the assistant put into a page or an address."""

    label: str
    text: str
    source: Source
    tab: str
    address: str
    element: str | None = None
    marks: frozenset[str] = frozenset()
    """What gives it away on the wire. Empty for a value that is not watched."""
    secret: bool = False
    typed: bool = False
    known_to: set[str] = field(default_factory=set)
    """The sites that had it already, or have been sent it."""
    released_to: set[str] = field(default_factory=set)
    sent: bool = False
    replaced: bool = False
    left_at: float | None = None
    """When its page was left behind."""

    @property
    def unsent(self) -> bool:
        return not self.sent and not self.replaced and self.left_at is None


class Waiting(Protocol):
    """A request that has not been made, and can be once the user has decided."""

    async def go(self) -> bool:
        """False if its page has gone."""

    def refuse(self) -> None:
        """The page hears of it as of a lost connection."""


class Fate(Enum):
    """What becomes of a request that was stopped in the background."""

    DROPPED = auto()
    DRAFT = auto()
    """It waits until the page cannot go on without it, or until its values are approved anyway."""
    DUE = auto()
    """It waits, and the user is asked at the first chance."""


@dataclass(eq=False)
class Stopped:
    request: Outgoing
    carried: tuple[Entry, ...]
    changes: bool = False
    """It can change something, whatever it carries."""
    page: Driving | None = None
    waiting: Waiting | None = None
    """None for one that was aborted, and that only repeating the action would make again."""
    fate: Fate = Fate.DROPPED

    @property
    def is_own(self) -> bool:
        return bool(self.page and self.request.site in self.page.sites)

    def refuse(self) -> None:
        if self.waiting:
            self.waiting.refuse()
        self.waiting, self.fate = None, Fate.DROPPED


@dataclass
class Permit:
    """One yes: these values may go to these sites, and the action may make its change there."""

    sites: frozenset[str]
    entries: frozenset[Entry]
    stakes: Stakes = "send"
    lookups: frozenset[str] = frozenset()
    """The endpoints, if the yes was to a look-up or a draft: then nothing else may go, and the values stay unsent."""
    is_edited: bool = False
    """The user changed a value in the review, so what the page had ready to send is out of date."""
    expires: float = inf
    requests: list[Outgoing] = field(default_factory=list)
    """What has gone under it."""
    submitted_from: str | None = None
    promise: Promise | None = None
    """Where the yes was to many rows: the values that this one's request must carry."""

    @property
    def used(self) -> bool:
        return bool(self.requests)

    @property
    def reached(self) -> set[str]:
        return {request.site for request in self.requests}

    @property
    def only_looks_up(self) -> bool:
        return bool(self.lookups)


@dataclass
class Attempt:
    """An action in flight, and what was stopped while it ran."""

    intent: Intent
    background: set[str]
    """The shapes of what had been stopped before it began."""
    stopped: list[Stopped] = field(default_factory=list)
    has_sending_timer: bool = False

    def has_caused(self, stop: Stopped) -> bool:
        return stop.request.shape not in self.background or (stop.request.prompted and stop.is_own)


class Gate:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.dropped: list[Stopped] = []
        """What was stopped in the background. Some of it is still waiting."""
        self.attempt: Attempt | None = None
        self.permit: Permit | None = None
        self.is_allowed: Callable[[Stopped], bool] = lambda _: False
        """Whether an earlier answer of the user's covers a request."""
        self.has_acted = False
        """In this task."""
        self._pages: dict[str, Driving] = {}
        self._last_tab = ""

    @property
    def is_watching(self) -> bool:
        return any(entry.marks and not _expired(entry) for entry in self.entries)

    @property
    def has_stopped(self) -> bool:
        return bool(self.attempt and self.attempt.stopped)

    @property
    def awaits_timer(self) -> bool:
        """Has the action in flight only set a timer so far, which looks as if it will send something?"""
        attempt = self.attempt
        if not (attempt and attempt.has_sending_timer and attempt.intent.sends) or attempt.stopped:
            return False
        return not (self.permit and self.permit.used)

    def expects_sending(self, tab: str) -> bool:
        """Might the action in flight still send entered values, having neither sent nor been stopped yet?"""
        if not self.attempt or self.attempt.stopped or self.attempt.intent.gesture not in ("click", "enter"):
            return False
        return not self.permit.used if self.permit else any(entry.marks for entry in self.unsent(tab))

    def may_confirm(self, question: str) -> bool:
        """A yes answers the page's own question too, unless that tells of more than the review did."""
        if not (self.attempt and self.permit) or self.permit.only_looks_up:
            return False
        return self.permit.stakes != "send" or stakes_for(Intent("", "click", question=question)) == "send"

    def unsent(self, tab: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.tab == tab and entry.unsent]

    def enter(self, entry: Entry) -> None:
        """Start watching a value. Call this before the page sees it."""
        if entry.element:
            self.supersede(entry.element)
        self.entries.append(entry)

    def supersede(self, element: str) -> None:
        """A field gets a new value. The old one stays watched, since the page has seen it."""
        for entry in self.entries:
            entry.replaced |= entry.element == element

    def leave(self, tab: str, *, kept: str = "", except_site: str | None = None) -> None:
        """The tab has moved on. Values stay watched only if the new page can still read them, in `kept`."""
        storage = Contents(kept)
        for entry in self.entries:
            stays = site_of(entry.address) == except_site or storage.hold(entry.marks)
            if entry.tab == tab and entry.left_at is None and not stays:
                entry.left_at = time.monotonic()
        for entry in [entry for entry in self.entries if _expired(entry)][:-_MOST_LEFT_ENTRIES]:
            self.entries.remove(entry)
        self.dropped = [d for d in self.dropped if d.waiting or any(e.left_at is None for e in d.carried)]

    def come_back(self, tab: str) -> None:
        """Going back can put old values into their fields again."""
        for entry in self.entries:
            if entry.tab == tab and entry.element:
                entry.left_at = None

    def end_task(self) -> None:
        self.has_acted = False
        for entry in self.entries:
            entry.released_to.clear()
        self.entries = [entry for entry in self.entries if entry.element or entry.sent]
        # A tab that stays on one site never leaves anything behind. Secrets and unsent values are kept regardless.
        past = [entry for entry in self.entries if not (entry.unsent or entry.secret)]
        oldest = set(past[:-_MOST_PAST_ENTRIES])
        self.entries = [entry for entry in self.entries if entry not in oldest]

    def page(self, tab: str) -> Driving:
        return self._pages.setdefault(tab, Driving())

    def is_driving(self, tab: str) -> bool:
        return tab in self._pages and self._pages[tab].is_driven

    def arrived(self, tab: str, site: str) -> None:
        """The tab shows a new document."""
        old = self.page(tab)
        self._pages[tab] = Driving(site, is_driven=old.is_driven)
        for stop in self.waiting_in(old):
            stop.refuse()

    def closed(self, tab: str) -> None:
        self.arrived(tab, "")
        del self._pages[tab]
        self.leave(tab)

    def waiting_in(self, page: Driving, fate: Fate | None = None) -> list[Stopped]:
        return [stop for stop in self.dropped if stop.page is page and stop.waiting and fate in (None, stop.fate)]

    def take_up(self, stops: Collection[Stopped]) -> None:
        """These are no longer in the background: someone is about to decide them."""
        self.dropped = [stop for stop in self.dropped if stop not in stops]

    def entries_in(self, request: Outgoing, tab: str) -> list[Entry]:
        """The unsent values that it holds, also those too short to be watched."""
        return [entry for entry in self.unsent(tab) if request.contents.hold(entry.marks or words_of(entry.text))]

    @contextmanager
    def acting(
        self, tab: str, intent: Intent, permit: Permit | None = None, *, inside: str | None = None
    ) -> Iterator[Attempt]:
        """`inside` is the site of the frame that is acted in. Without it, the action leaves the page or only waits."""
        page = self.page(tab)
        page.is_driven = self.has_acted = True
        if inside is None:
            page.opening = intent
        else:
            page.intent, page.is_untouched, page.acted_until = intent, False, inf
            page.acted_in.add(inside)
        self.attempt = Attempt(intent, self._background())
        self.permit, self._last_tab = permit, tab
        if permit:
            for entry in permit.entries:
                entry.released_to |= permit.sites
        try:
            yield self.attempt
        finally:
            self.attempt = page.opening = None
            page.acted_until = min(page.acted_until, time.monotonic())
            if permit:  # A page may still be validating; what it then sends was approved.
                permit.expires = time.monotonic() + _PERMIT_LIFE_S

    def _background(self) -> set[str]:
        """What a page that has gone once sent says nothing of what an action causes now."""
        present = [None, *self._pages.values()]
        return {stop.request.shape for stop in self.dropped if any(stop.page is page for page in present)}

    def user_acted(self, tab: str, *, submits: bool, button: str, sites: Iterable[str]) -> list[Stopped]:
        """Real input, which takes the page over. Returns what was waiting in it, and can wait no longer."""
        page = self.page(tab)
        page.is_driven = page.is_untouched = False
        if submits or stakes_of(button) or mentions(button, "closing", "onward", "searching"):
            entries = frozenset(entry for entry in self.entries if entry.tab == tab and entry.left_at is None)
            self.permit = Permit(frozenset(sites), entries, expires=time.monotonic() + _PERMIT_LIFE_S)
        return self.waiting_in(page)

    def objection(self, request: Outgoing, *, is_users: bool = False) -> Stopped | None:
        """None if the request may go. One that `is_users` is judged only by what it carries."""
        stop = self._examine(request, is_users)
        if self._is_permitted(stop) or self.is_allowed(stop):
            return None
        return stop

    def let_out(self, request: Outgoing, *, is_users: bool = False) -> Stopped | None:
        """As `objection`, and a request that may go is counted as sent."""
        stop = self._examine(request, is_users)
        if not self._is_permitted(stop):
            if not self.is_allowed(stop):
                return stop
        elif permit := self._permit_for(request):
            _count(stop, permit)
        for entry in stop.carried:
            entry.known_to.add(request.site)
        page = self._pages.get(request.tab or self._last_tab)
        if page and (page.is_untouched or request.kind == "passive"):
            page.usual_sites.add(request.site)
        if page and page.is_untouched and request.kind != "page":
            page.note_habit(request)
            page.usual_tokens |= tokens_in(request)
        return None

    def stop(self, stop: Stopped) -> None:
        if self.attempt and (not stop.page or stop.page.is_driven):
            self.attempt.stopped.append(stop)
        else:
            self.set_aside([stop], is_late=True)

    def set_aside(self, stops: Iterable[Stopped], *, is_late: bool = False) -> None:
        """These are not asked about now. The page's own go on waiting, and the rest are refused."""
        for stop in stops:
            stop.fate = self._fate(stop, is_late)
            if stop.fate is Fate.DROPPED:
                stop.refuse()
            self.dropped.append(stop)
        while len(self.dropped) > _MOST_SET_ASIDE:
            self.dropped.pop(0).refuse()

    def _fate(self, stop: Stopped, is_late: bool) -> Fate:
        page, request = stop.page, stop.request
        if not (stop.waiting and page and page.is_driven and page.intent) or request.kind == "passive":
            return Fate.DROPPED
        if request.fingerprint in page.refused or (self.permit and _is_repeat(stop, self.permit)):
            return Fate.DROPPED
        is_known_draft = any(d.fate is Fate.DRAFT and d.request.shape == request.shape for d in self.dropped)
        if is_late and stop.changes and not page.is_typed_into and not is_known_draft:
            return Fate.DUE
        if not stop.is_own or (request.kind == "page" and (request.tab or request.method == "GET")):
            return Fate.DROPPED
        if stop.changes and not stop.carried and stakes_of_request(request) != "send":
            return Fate.DUE  # As a draft it would go with the next yes.
        saves = stop.changes and not is_read(request) and self.entries_in(request, request.tab or self._last_tab)
        return Fate.DUE if saves and page.intent.types_with_no_way_to_send else Fate.DRAFT

    def _examine(self, request: Outgoing, is_users: bool) -> Stopped:
        page = self._page_of(request)
        changes = bool(page and page.is_driven and not is_users and can_change(request, page))
        return Stopped(request, self._carried(request), changes, page)

    def _page_of(self, request: Outgoing) -> Driving | None:
        """What a frame or a worker sends may come from any tab. It is the last one's, if anything suggests so."""
        if request.tab:
            return self._pages.get(request.tab)
        page = self._pages.get(self._last_tab)
        is_related = page and not page.sites.isdisjoint({request.source, request.site})
        return page if is_related or self.attempt or request.kind == "page" else None

    def _permit_for(self, request: Outgoing) -> Permit | None:
        permit = self._live_permit()
        return permit if permit and request.site in permit.sites else None

    def _live_permit(self) -> Permit | None:
        return self.permit if self.permit and time.monotonic() < self.permit.expires else None

    def _is_permitted(self, stop: Stopped) -> bool:
        request, permit, permitted = stop.request, self._live_permit(), self._permit_for(stop.request)
        if not _may_have(request.site, stop.carried, permitted):
            return False
        if not permitted and self._hides_something(request):
            return False
        if permitted and (_outruns_lookup(request, stop.carried, permitted) or _is_repeat(stop, permitted)):
            return False
        if stop.changes:
            return permit is not None and _may_change(request, permit)
        return bool(permit) or not self._overtakes_a_change(request)

    def _carried(self, request: Outgoing) -> tuple[Entry, ...]:
        watched = [entry for entry in self.entries if entry.marks and _applies(entry, request)]
        return tuple(e for e in watched if (request.unreadable and e.unsent) or request.contents.hold(e.marks))

    def _hides_something(self, request: Outgoing) -> bool:
        """Is this a body that cannot be read, on its way from a page with unsent values to another site?"""
        if not request.body or request.source == request.site:
            return False
        holders = {site_of(e.address) for e in self.entries if e.marks and e.unsent and _applies(e, request)}
        if not holders or request.site in holders or (request.source and request.source not in holders):
            return False
        return request.contents.is_opaque

    def _overtakes_a_change(self, request: Outgoing) -> bool:
        """A page that sends a change and leaves at once would take the waiting change with it."""
        attempt = self.attempt
        if not (attempt and attempt.intent.sends and request.kind == "page" and request.tab == self._last_tab):
            return False
        changes = (stop for stop in attempt.stopped if stop.changes and stop.waiting and stop.request.kind == "data")
        return any(map(attempt.has_caused, changes))


def _may_change(request: Outgoing, permit: Permit) -> bool:
    if permit.only_looks_up:
        return request.endpoint in permit.lookups and not (request.kind == "page" and request.tab)
    if permit.promise and permit.promise.missing_from(request):
        return False
    if request.method == "DELETE" and not names_a_cart(request) and permit.stakes == "send" and not permit.used:
        return False  # The review did not say that it deletes.
    if not _submits(request) or permit.submitted_from is None or request.redirected_from:
        return request.site in permit.sites or (permit.used and not request.redirected_from)
    # The page that answers a submission may hand on to another, as single sign-on and card checks do.
    return request.headers.get("referer", "") != permit.submitted_from


def _submits(request: Outgoing) -> bool:
    return request.kind == "page" and request.method != "GET"


def _is_repeat(stop: Stopped, permit: Permit) -> bool:
    request = stop.request
    if permit.only_looks_up or request.method == "GET" or not (stop.carried or _submits(request)):
        return False
    return any(earlier.fingerprint == request.fingerprint for earlier in permit.requests)


def _count(stop: Stopped, permit: Permit) -> None:
    """Note that a request has gone under the permit, if it is part of what was approved."""
    request, page = stop.request, stop.page
    is_form = request.kind == "page" and stop.changes
    if not (stop.carried or is_form):
        if request.method == "GET":
            # Where there are values to send, a GET without them has not sent them.
            counts = stop.changes and not any(entry.marks for entry in permit.entries)
        else:
            is_upkeep = page is not None and (page.has_habit(request) or is_counter(request, page))
            counts = stop.changes or not (is_upkeep or request.kind == "passive" or request.method == MESSAGE)
        if not counts:
            return
    permit.requests.append(request)
    if permit.promise and stop.changes and not permit.only_looks_up:
        permit.promise.note_sent(request)
    if _submits(request):
        permit.submitted_from = request.headers.get("referer", "")
    if not permit.only_looks_up:
        for entry in (*permit.entries, *stop.carried):
            entry.sent |= is_form or not entry.marks or entry in stop.carried


def _may_have(site: str, carried: tuple[Entry, ...], permit: Permit | None) -> bool:
    """One text may have been entered more than once. What counts is the state of its latest entry."""
    allowed = ""
    for entry in reversed(carried):
        if site in entry.known_to | entry.released_to or (permit and entry in permit.entries):
            allowed += f"\n{entry.text}"
        elif not Contents(allowed).hold(entry.marks):
            return False
    return True


def _outruns_lookup(request: Outgoing, carried: tuple[Entry, ...], permit: Permit) -> bool:
    """A page may fetch more about a value that it looks up. To post it elsewhere may be to place an order."""
    if not permit.only_looks_up or permit.entries.isdisjoint(carried):
        return False
    reads = request.method in ("GET", "OPTIONS") or request.redirected_from or request.endpoint in permit.lookups
    return not reads or (request.kind == "page" and (request.method == "GET" or bool(request.tab)))


def _expired(entry: Entry) -> bool:
    return entry.left_at is not None and time.monotonic() - entry.left_at > _LINGER_S


def _applies(entry: Entry, request: Outgoing) -> bool:
    # Another tab cannot have read the value, unless it shares the storage of the site that it was given to.
    referer = request.headers.get("referer", "")
    if request.tab not in (None, entry.tab) and site_of(entry.address) not in (request.site, site_of(referer)):
        return False
    if entry.left_at is None:
        return True
    # For a while a page that was left can still send its last beacons, and its workers live on.
    old = urlsplit(entry.address)
    from_new_page = request.tab and referer not in (
        "",
        entry.address.partition("#")[0],
        f"{old.scheme}://{old.netloc}/",
    )
    return not _expired(entry) and not (from_new_page and request.kind != "passive")
