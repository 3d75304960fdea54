"""Following one action's requests, dialogs, windows and downloads until the page has settled."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import Download, Frame, Page, Request, Response
from playwright.async_api import Error as PlaywrightError

from assistant.approval.outgoing import Outgoing
from assistant.approval.posted import without_tokens
from assistant.approval.refusals import refusal_in
from assistant.approval.sites import site_of
from assistant.browser.changes import Changes, Popup
from assistant.browser.exchanges import Exchange
from assistant.browser.network import NO_NETWORK, is_for_lack_of_network
from assistant.browser.script import call

_DOM_CEILING_S = 2.0
_READ_CEILING_S = 5.0
_SEND_CEILING_S = 30.0
_START_CEILING_S = 1.0
_MOST_ROUNDS = 4
_LONGEST_ANSWER = 1_000_000
MOST_HOPS = 20
"""How often a page may send the browser on to another. Chrome allows a server as many redirects."""
_AWAITED_TYPES = frozenset({"document", "xhr", "fetch", "script"})


def endpoint_of(request: Request) -> str:
    return f"{request.method} {request.url.partition('?')[0]}"


@dataclass
class Activity:
    page: Page
    polled: frozenset[str]
    """Endpoints that the page calls by itself. They are not this action's doing."""
    moves: bool = False
    """The action replaces the page, so the old page's own requests are none of its business."""
    approved: bool = False
    confirms: bool = False
    """A confirm() dialog is told yes."""
    prompt_reply: str | None = None
    changes: Changes = field(default_factory=Changes)
    changed: bool = False
    navigated: bool = False
    pending: dict[Request, float] = field(default_factory=dict)
    downloads: list[Download] = field(default_factory=list)
    endless: set[str] = field(default_factory=set)
    """The scripts whose end was never reported, as a shared worker's is not."""
    _exchanges: dict[Request, Exchange] = field(default_factory=dict)
    _responses: dict[Request, Response] = field(default_factory=dict)
    _readings: list[asyncio.Task[None]] = field(default_factory=list)
    _navigations: int = 0
    _documents: int = 0
    _loading: Request | None = None
    _news: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def is_loading(self) -> bool:
        """The tab's own document was asked for, and has not come to its end."""
        return self._loading is not None

    def started(self, request: Request) -> None:
        navigates = request.is_navigation_request()
        unrelated = endpoint_of(request) in self.polled or (self.moves and not self.navigated)
        if request.resource_type not in _AWAITED_TYPES or (unrelated and not navigates):
            return
        own = site_of(request.url) == site_of(self.page.url)
        sends = (own and request.method != "GET") or (navigates and request.frame is self.page.main_frame)
        if sends:
            ceiling = _SEND_CEILING_S
        elif own:
            ceiling = _READ_CEILING_S
        else:
            ceiling = _DOM_CEILING_S
        self.pending[request] = time.monotonic() + ceiling
        self._navigations += navigates
        if navigates and request.frame is self.page.main_frame:
            self._loading = request
        if self._may_matter(request):
            own = own or site_of(request.url) == site_of(request.frame.url)
            body = request.post_data_buffer or b""
            outgoing = Outgoing(request.url, request.method, "page" if navigates else "data", request.headers, body)
            exchange = Exchange(outgoing, own)
            self._exchanges[request] = exchange
            self.changes.exchanges.append(exchange)
        self._news.set()

    def answered(self, response: Response) -> None:
        request = response.request
        if request not in self.pending:
            return
        self.changes.requests += 1
        if not (exchange := self._exchanges.get(request)):
            return
        exchange.status = response.status
        if response.status >= 400:
            status = f"{response.status} {response.status_text}".strip()
            self._note_problem(request, f"The server answered {status} to {_named(request)}.")
        if exchange.writes and not exchange.navigates:
            self._responses[request] = response

    def ended(self, request: Request) -> None:
        if request is self._loading:
            self._loading = None
        failed = request.failure and "ABORTED" not in request.failure.upper()
        if self.pending.pop(request, None) and failed:
            cause = f". {NO_NETWORK}" if is_for_lack_of_network(request.failure or "") else f": {request.failure}."
            self._note_problem(request, f"The request {_named(request)} failed{cause}")
        elif response := self._responses.pop(request, None):
            self._readings.append(asyncio.create_task(_read_refusal(response, self._exchanges[request])))
        elif request.failure and (exchange := self._exchanges.get(request)) and not exchange.status:
            self.changes.exchanges.remove(self._exchanges.pop(request))  # It was stopped, and never went.
        self._news.set()

    def committed(self, frame: Frame) -> None:
        """A document that is replaced never reports the end of its own requests."""
        self.changed = True
        if any(request.is_navigation_request() and request.frame is frame for request in self.pending):
            self.navigated |= frame is self.page.main_frame
            self._documents += frame is self.page.main_frame
            self.pending = {r: t for r, t in self.pending.items() if r.frame is not frame or r.is_navigation_request()}
        self._news.set()

    def popped_up(self, tab: Popup) -> None:
        self.changes.opened = tab
        self._news.set()

    def wake(self) -> None:
        self._news.set()

    async def settle(self, frame: Frame, stopped: Callable[[], bool]) -> None:
        """Wait for the network, then the DOM, until neither has anything left or a ceiling is reached."""
        deadline = time.monotonic() + _DOM_CEILING_S
        for rounds in range(_MOST_ROUNDS + MOST_HOPS):
            if rounds >= _MOST_ROUNDS + max(self._documents - 1, 0):  # A page that hands on is followed to the end.
                break
            waited_from = time.monotonic()
            await self._requests_ended()
            if self.page.is_closed():
                return
            deadline += time.monotonic() - waited_from
            navigations, requests = self._navigations, self.changes.requests
            frame = self.page.main_frame if frame.is_detached() or self.navigated else frame
            try:
                async with asyncio.timeout(_READ_CEILING_S):
                    await frame.wait_for_load_state("domcontentloaded")
                    report = await call(frame, "settle", 1000 * (deadline - time.monotonic()))
            except PlaywrightError:  # The document was replaced while it was being asked.
                self.changed = True
                continue
            except TimeoutError:
                break
            self.changed |= report["changed"]
            if report["opensWindow"]:
                await self._until(lambda: bool(self.changes.opened or self.downloads) or stopped(), _READ_CEILING_S)
            if report["leaving"] and not navigations:
                await self._until(lambda: self._navigations > 0 or self.changed, _START_CEILING_S)
            if not (self.pending or report["leaving"] or self.changes.requests > requests):
                break
        await self._requests_ended(only_navigations=True)
        await asyncio.gather(*self._readings)

    async def outwait(self, expecting: Callable[[], bool]) -> bool:
        """Give a page that may yet send something a moment to do so. True if it did."""
        if self.navigated or self.changes.unconfirmed is not None or not expecting():
            return False
        # A page that has changed has probably done all that it will, unless it has a worker to do the rest.
        seems_finished = self.changed and not (self.approved or self.page.workers)
        deadline = time.monotonic() + _START_CEILING_S / (4 if seems_finished else 1)
        while expecting() and time.monotonic() < deadline:
            await asyncio.sleep(0.01)
        return not expecting()

    async def save_downloads(self, folder: Path) -> None:
        for download in self.downloads:
            name = Path(Path(download.suggested_filename).name or "download")
            candidates = (folder / (f"{name.stem} ({n}){name.suffix}" if n else name) for n in range(10_000))
            path = next(path for path in candidates if not path.exists())
            try:
                await download.save_as(path)
                self.changes.downloads.append(path)
            except (PlaywrightError, OSError) as error:
                with suppress(OSError):
                    path.unlink()
                cause = await download.failure() or _why_not_saved(error, folder)
                self.changes.failures.append(f"The download of {name} failed: {cause}.")

    async def _requests_ended(self, *, only_navigations: bool = False) -> None:
        # Only those pending now: on a page that polls there is always one more.
        for request, ceiling in list(self.pending.items()):
            if only_navigations and not request.is_navigation_request():
                continue
            await self._until(lambda request=request: request not in self.pending, ceiling - time.monotonic())  # type: ignore[misc]
            if request in self.pending and request.resource_type == "script":
                self.endless.add(endpoint_of(request))
            missed = request.method != "GET" or (request.is_navigation_request() and not self.navigated)
            if self.pending.pop(request, None) and missed:
                self._note_problem(request, f"The server has not answered {_named(request)} yet.")

    async def _until(self, condition: Callable[[], bool], seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition() and not self.page.is_closed():
                    self._news.clear()
                    await self._news.wait()

    def _may_matter(self, request: Request) -> bool:
        """An advert's frame, a script, and what the next page fetches for itself say nothing of the action."""
        if request.is_navigation_request():
            return request.frame is self.page.main_frame or request.method != "GET"
        return request.resource_type != "script" and not self.navigated

    def _note_problem(self, request: Request, problem: str) -> None:
        """Few problems fail the action at once. The rest are weighed when the page has settled."""
        if not (exchange := self._exchanges.get(request)):
            return
        exchange.problem = problem
        is_in_doubt = exchange.is_own and exchange.writes and exchange.broke
        if exchange.navigates or (is_in_doubt and not self.navigated):
            self.changes.failures.append(problem)


async def _read_refusal(response: Response, exchange: Exchange) -> None:
    length = response.headers.get("content-length", "")
    if length.isdigit() and int(length) > _LONGEST_ANSWER:
        return
    with suppress(PlaywrightError, TimeoutError):  # The body goes with its page.
        async with asyncio.timeout(_DOM_CEILING_S):
            exchange.refusal = refusal_in(await response.body(), (text for _, text in exchange.request.fields))


def _why_not_saved(error: Exception, folder: Path) -> str:
    full = "ENOSPC" in str(error) or "No space" in str(error)
    return f"the disk that holds {folder} is full" if full else f"it cannot be written to {folder}"


def _named(request: Request) -> str:
    """Without the query, which may hold entered values."""
    return f"{request.method} {urlsplit(without_tokens(request.url)).path}"
