"""The policy on the wire: which requests may leave the browser. It decides at once and never waits for a person."""

import re
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from assistant.approval.intent import Intent, stakes_of
from assistant.approval.marks import Contents
from assistant.approval.sites import site_of
from assistant.approval.sources import Source
from assistant.approval.wording import mentions

_PERMIT_LIFE_S = 10
_LINGER_S = 30
_MOST_LEFT_ENTRIES = 200
_MOST_PAST_ENTRIES = 1000
# The browser writes these itself, and they hold words such as "Google" that could be somebody's employer.
_BROWSER_HEADERS = ("user-agent", "accept", "sec-", "origin", "host", "upgrade-", "content-type", "referer")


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


@dataclass(frozen=True)
class Outgoing:
    """A request or socket message that is about to leave."""

    url: str
    method: str
    kind: Literal["page", "data", "passive"]
    """A navigation; a fetch or socket message; or an image, beacon or the like."""
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    unreadable: bool = False
    """Part of the body is a stream or a file that cannot be looked into."""
    tab: str | None = None
    """Known only for a tab's main frame."""
    redirected_from: str | None = None

    @property
    def site(self) -> str:
        return site_of(self.url)

    @property
    def endpoint(self) -> str:
        parts = urlsplit(self.url)
        return f"{self.method} {parts.hostname}{parts.path}"

    def contents(self) -> Contents:
        headers = [value for name, value in self.headers.items() if not name.startswith(_BROWSER_HEADERS)]
        headers += urlsplit(self.headers.get("referer", ""))[2:4]
        return Contents("\n".join([self.url.replace(self.site, "", 1), *headers]), self.body)


@dataclass(frozen=True)
class Stopped:
    request: Outgoing
    carried: tuple[Entry, ...]


@dataclass
class Permit:
    """One yes: these values may go to these sites, and one form may be submitted."""

    sites: frozenset[str]
    entries: frozenset[Entry]
    shortcuts: Mapping[str, str] = field(default_factory=dict)
    """Redirects to answer from here, so that repeating an action does not reach their first address twice."""
    lookups: frozenset[str] = frozenset()
    """The endpoints, if the yes was to a look-up: then no form may go, and the values are still to be sent."""
    expires: float = float("inf")
    sent: set[tuple[object, ...]] = field(default_factory=set)
    reached: set[str] = field(default_factory=set)
    submitted_from: str | None = None

    @property
    def used(self) -> bool:
        return bool(self.sent)

    @property
    def only_looks_up(self) -> bool:
        return bool(self.lookups)


@dataclass
class Attempt:
    """An action in flight, and what was stopped while it ran."""

    intent: Intent
    stopped: list[Stopped] = field(default_factory=list)


class Gate:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.dropped: deque[Stopped] = deque(maxlen=100)
        self.attempt: Attempt | None = None
        self.permit: Permit | None = None
        self._driven: str | None = None
        """The tab in which the assistant, not the user, was the last to act."""

    @property
    def is_watching(self) -> bool:
        return any(entry.marks and not _expired(entry) for entry in self.entries)

    @property
    def has_stopped(self) -> bool:
        return bool(self.attempt and self.attempt.stopped)

    def expects_sending(self, tab: str) -> bool:
        """Might the action in flight still send entered values, having neither sent nor been stopped yet?"""
        if not self.attempt or self.attempt.stopped or self.attempt.intent.gesture not in ("click", "enter"):
            return False
        return not self.permit.used if self.permit else any(entry.marks for entry in self.unsent(tab))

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
        self.dropped = deque((d for d in self.dropped if any(e.left_at is None for e in d.carried)), maxlen=100)

    def come_back(self, tab: str) -> None:
        """Going back can put old values into their fields again."""
        for entry in self.entries:
            if entry.tab == tab and entry.element:
                entry.left_at = None

    def end_task(self) -> None:
        for entry in self.entries:
            entry.released_to.clear()
        self.entries = [entry for entry in self.entries if entry.element or entry.sent]
        # A tab that stays on one site never leaves anything behind. Secrets and unsent values are kept regardless.
        past = [entry for entry in self.entries if not (entry.unsent or entry.secret)]
        oldest = set(past[:-_MOST_PAST_ENTRIES])
        self.entries = [entry for entry in self.entries if entry not in oldest]

    @contextmanager
    def acting(self, tab: str, intent: Intent, permit: Permit | None = None) -> Iterator[Attempt]:
        self.attempt, self.permit, self._driven = Attempt(intent), permit, tab
        if permit:
            for entry in permit.entries:
                entry.released_to |= permit.sites
        try:
            yield self.attempt
        finally:
            self.attempt = None
            if permit:  # A page may still be validating; what it then sends was approved.
                permit.expires = time.monotonic() + _PERMIT_LIFE_S

    def user_acted(self, tab: str, *, submits: bool, button: str, sites: Iterable[str]) -> None:
        """Real input. While an action is in flight it could be Playwright's, and counts for nothing."""
        if self.attempt:
            return
        if tab == self._driven:
            self._driven = None
        if submits or stakes_of(button) or mentions(button, "closing", "onward", "searching"):
            entries = frozenset(entry for entry in self.entries if entry.tab == tab and entry.left_at is None)
            self.permit = Permit(frozenset(sites), entries, expires=time.monotonic() + _PERMIT_LIFE_S)

    def is_driving(self, tab: str) -> bool:
        return self._driven == tab

    def objection(self, request: Outgoing) -> Stopped | None:
        """None if the request may go, in which case it is counted as sent."""
        permit = self.permit if self.permit and time.monotonic() < self.permit.expires else None
        permitted = permit if permit and request.site in permit.sites else None
        carried = self._carried(request)
        if not _may_have(request.site, carried, permitted):
            return Stopped(request, carried)
        submission = self._is_submission(request)
        if submission and not self._may_submit(request, permit):
            return Stopped(request, carried)
        if permitted and _outruns_lookup(request, carried, permitted):
            return Stopped(request, carried)
        looks_up = permitted is not None and permitted.only_looks_up
        if permitted and (carried or submission or (request.method != "GET" and request.kind == "data")):
            fingerprint = _fingerprint(request)
            if fingerprint in permitted.sent and request.method != "GET" and (carried or submission) and not looks_up:
                return Stopped(request, carried)
            permitted.sent.add(fingerprint)
            permitted.reached.add(request.site)
            if submission:
                permitted.submitted_from = request.headers.get("referer", "")
            for entry in permitted.entries:
                entry.sent |= (submission or not entry.marks) and not looks_up
        for entry in carried:
            entry.known_to.add(request.site)
            entry.sent |= permitted is not None and not looks_up
        return None

    def stop(self, stopped: Stopped) -> None:
        (self.attempt.stopped if self.attempt else self.dropped).append(stopped)

    def _carried(self, request: Outgoing) -> tuple[Entry, ...]:
        watched = [entry for entry in self.entries if entry.marks and _applies(entry, request)]
        if not watched:
            return ()
        contents = request.contents()
        return tuple(e for e in watched if (request.unreadable and e.unsent) or contents.hold(e.marks))

    def _is_submission(self, request: Outgoing) -> bool:
        if request.kind != "page" or self._driven is None or request.tab not in (None, self._driven):
            return False
        intent = self.attempt.intent if self.attempt else None
        if intent and intent.browses:
            return False
        target = intent.target if intent else None
        by_get = target and not target.href and target.form and target.form.real and target.form.sent_as(request.url)
        return request.method != "GET" or bool(by_get and not request.redirected_from)

    @staticmethod
    def _may_submit(request: Outgoing, permit: Permit | None) -> bool:
        if not permit or permit.only_looks_up:
            return False
        if permit.submitted_from is None or request.redirected_from:
            return request.site in permit.sites or (permit.used and not request.redirected_from)
        # The page that answers a submission may hand on to another, as single sign-on and card checks do.
        return request.headers.get("referer", "") != permit.submitted_from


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
    return request.kind == "page" or not reads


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


def _fingerprint(request: Outgoing) -> tuple[object, ...]:
    """Equal for a request that is sent twice, but not for one that is retried with a fresh token."""
    body = re.sub(rb"-{2,}\w*Boundary\w+", b"", request.body)
    return request.method, request.url, hash(body), request.headers.get("authorization")
