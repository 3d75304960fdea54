"""Puts everything that the browser sends before the gate."""

import asyncio
import base64
import json
import secrets
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal
from urllib.parse import unquote

from playwright.async_api import (
    BrowserContext,
    CDPSession,
    ConsoleMessage,
    JSHandle,
    Page,
    Route,
    WebSocketRoute,
    Worker,
)
from playwright.async_api import Error as PlaywrightError

from assistant.approval.gate import Fate, Gate, Waiting
from assistant.approval.outgoing import MESSAGE, Outgoing
from assistant.approval.sites import site_of
from assistant.browser.holding import (
    BINDING,
    AbortedNavigation,
    HeldInPage,
    HeldMessage,
    in_background,
    request_in,
    stop_holding,
)
from assistant.browser.script import function_in

_DATA_TYPES = frozenset({"xhr", "fetch", "eventsource", "other"})
_USER_INPUT_LAG_S = 0.05


class Wire:
    """Must be laid before a page loads: Chrome leaves the pages that it already has unguarded."""

    def __init__(
        self,
        gate: Gate,
        tab_of: Callable[[Page | str], str],
        page_at: Callable[[str], Page | None],
        on_input: Callable[[], None],
    ) -> None:
        """`tab_of` takes a page, or Chrome's id for its main frame, and is empty for any other."""
        self._gate = gate
        self._tab_of = tab_of
        self._page_at = page_at
        self._on_input = on_input
        self._token = secrets.token_hex(16)
        self._checkpoint = f"/.gate-{secrets.token_hex(8)}?socket="
        self._session: CDPSession | None = None
        self._unguarded: set[Worker] = set()
        self._scripted: deque[tuple[str, str]] = deque(maxlen=100)
        """What a program has a page send through `Assistant.page`, which counts as the user's own doing."""
        self._addresses: OrderedDict[str, str] = OrderedDict()

    async def lay(self, context: BrowserContext, *, chromium: bool) -> None:
        await context.add_init_script(f"{function_in('user_input.js')}({json.dumps(self._token)})")
        await context.expose_binding(BINDING, self._on_asked)
        context.on("console", self._on_console)
        context.on("serviceworker", self._guard_worker)
        await context.route_web_socket(lambda _: True, self._on_socket)
        if chromium and context.browser:
            # Playwright's own routing misses beacons on leaving a page, shared workers and redirects.
            self._session = await context.browser.new_browser_cdp_session()
            self._session.on("Fetch.requestPaused", self._on_paused)
            await self._session.send("Fetch.enable", {"patterns": [{"urlPattern": "*"}]})
        else:
            await context.route("**/*", self._on_route)

    def follow(self, page: Page) -> None:
        page.on("worker", self._guard_worker)

    async def _lets_pass(self, request: Outgoing, waiting: Waiting | None = None) -> bool:
        """`waiting` is how the request can still be made, if it is stopped and then approved."""
        if self._checkpoint in request.url:
            request = _socket_message(unquote(request.url.partition(self._checkpoint)[2]), request.body)
        gate, is_users = self._gate, self._is_users(request)
        stopped = gate.let_out(request, is_users=is_users)
        if stopped and not gate.attempt:
            # Word of the user's own click travels apart from the request that it caused.
            await asyncio.sleep(_USER_INPUT_LAG_S)
            if not gate.attempt:
                stopped = gate.let_out(request, is_users=is_users)
            if stopped:
                stopped.waiting = waiting
                gate.set_aside([stopped], is_late=True)
        elif stopped:
            stopped.waiting = waiting
            gate.stop(stopped)
        return stopped is None

    def _is_users(self, request: Outgoing) -> bool:
        """No page tells of the address bar or a bookmark, but what they open has no referrer."""
        if (key := (request.method, request.url)) in self._scripted:
            self._scripted.remove(key)
            return True
        is_opened = request.kind == "page" and request.method == "GET" and "referer" not in request.headers
        return is_opened and not self._gate.attempt

    def _on_asked(self, source: dict[str, Any], told: dict[str, Any]) -> str:
        """A page asks before it makes a request. The answer is "go", "wait" or "no"."""
        gate = self._gate
        if "timer" in told:
            if gate.attempt:
                gate.attempt.has_sending_timer = True
            return "go"
        request = request_in(told, source["frame"], self._tab_of(source["page"]))
        is_users = told["scripted"] and not gate.attempt
        stopped = gate.objection(request, is_users=is_users)
        if not stopped:
            if is_users:
                self._scripted.append((request.method, request.url))
            return "go"
        stopped.waiting = HeldInPage(source["frame"], told["id"])
        gate.stop(stopped)
        return "wait" if stopped.waiting else "no"

    def _redoing(self, request: Outgoing, target: str) -> Waiting | None:
        page = self._page_at(target)
        can_be_redone = request.kind == "page" and (request.method != "GET" or request.tab)
        return AbortedNavigation(request, page) if page and can_be_redone else None

    async def _on_paused(self, event: dict[str, Any]) -> None:
        assert self._session
        # Whatever goes wrong here, the request is not left paused and does not go.
        command, details = "Fetch.failRequest", dict[str, Any](errorReason="Aborted")
        try:
            request = self._read_paused(event)
            if await self._lets_pass(request, self._redoing(request, event.get("frameId", ""))):
                command, details = "Fetch.continueRequest", {}
                if self._checkpoint in request.url:
                    command, details = "Fetch.fulfillRequest", {"responseCode": 204}
        finally:
            with suppress(PlaywrightError):
                await self._session.send(command, {"requestId": event["requestId"], **details})
        if command == "Fetch.failRequest" and event["resourceType"] == "Document":
            await self._close_if_empty(event.get("frameId", ""))

    async def _close_if_empty(self, target: str) -> None:
        """Playwright never tells of a tab whose first page was stopped. It would stay in front of the one in use."""
        assert self._session
        with suppress(PlaywrightError):  # Most frames are no target.
            tab = (await self._session.send("Target.getTargetInfo", {"targetId": target}))["targetInfo"]
            if tab["type"] == "page" and tab.get("openerId") and not tab["url"]:
                await self._session.send("Target.closeTarget", {"targetId": target})

    def _read_paused(self, event: dict[str, Any]) -> Outgoing:
        raw = event["request"]
        self._addresses[event["requestId"]] = raw["url"]
        if len(self._addresses) > 2000:
            self._addresses.popitem(last=False)
        pieces = raw.get("postDataEntries", [])
        return Outgoing(
            url=raw["url"],
            method=raw["method"],
            kind=_kind(event["resourceType"]),
            headers={name.lower(): value for name, value in raw["headers"].items()},
            body=b"".join(base64.b64decode(piece.get("bytes", "")) for piece in pieces),
            unreadable=bool(raw.get("hasPostData")) and not (pieces and all("bytes" in piece for piece in pieces)),
            tab=self._tab_of(event.get("frameId", "")) or None,
            redirected_from=self._addresses.get(event.get("redirectedRequestId", "")),
        )

    async def _on_route(self, route: Route) -> None:
        raw = route.request
        request = Outgoing(raw.url, raw.method, _kind(raw.resource_type), raw.headers, raw.post_data_buffer or b"")
        with suppress(PlaywrightError):  # A worker's request has no frame.
            request = replace(request, tab=None if raw.frame.parent_frame else self._tab_of(raw.frame.page))
        with suppress(PlaywrightError):
            if not await self._lets_pass(request, self._redoing(request, "")):
                await route.abort("aborted")
            else:
                await (route.fulfill(status=204) if self._checkpoint in raw.url else route.continue_())

    async def _on_socket(self, socket: WebSocketRoute) -> None:
        if not await self._lets_pass(Outgoing(socket.url, "GET", "data", body=" ".join(socket.protocols).encode())):
            return await socket.close()
        server, in_order = socket.connect_to_server(), asyncio.Lock()

        async def forward(message: str | bytes) -> None:
            data = message.encode(errors="replace") if isinstance(message, str) else message
            request = _socket_message(socket.url, data)

            def send_approved() -> bool:
                if self._gate.let_out(request):
                    return False
                server.send(message)
                return True

            async with in_order:
                if await self._lets_pass(request, HeldMessage(send_approved)):
                    server.send(message)

        socket.on_message(forward)
        return None

    async def guard_workers(self) -> None:
        """Call this once a value is watched. Guarding costs a worker a round trip a message, so it waits till then."""
        waiting, self._unguarded = self._unguarded, set()
        await asyncio.gather(*map(self._guard_worker, waiting))

    async def _guard_worker(self, worker: Worker) -> None:
        if not self._gate.is_watching:
            self._unguarded.add(worker)
            worker.on("close", lambda _: self._unguarded.discard(worker))
            return
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(2):
                await worker.evaluate(function_in("worker_sockets.js"), self._checkpoint)

    def _on_console(self, message: ConsoleMessage) -> None:
        if message.page and message.text.startswith(self._token):
            self._on_input()
            if not self._gate.attempt:  # Otherwise the input could be Playwright's.
                self._hand_over(message.page, message.text)
            for argument in message.args:  # Playwright would keep it for as long as the tab lives.
                in_background(_dispose(argument))

    def _hand_over(self, page: Page, report: str) -> None:
        """The user has taken the page. Its drafts go if they have sent its form, and nothing else goes on waiting."""
        gate, tab = self._gate, self._tab_of(page)
        if gate.is_driving(tab):
            in_background(stop_holding(page))
        _, submits, button, *places = map(unquote, report.split(" "))
        sites = filter(None, map(site_of, places))
        for stop in gate.user_acted(tab, submits=submits == "1", button=button, sites=sites):
            if stop.waiting and stop.fate is Fate.DRAFT and stop.carried and not gate.objection(stop.request):
                in_background(stop.waiting.go())
                gate.dropped.remove(stop)
            else:
                stop.refuse()


async def _dispose(handle: JSHandle) -> None:
    with suppress(PlaywrightError):
        await handle.dispose()


def _kind(resource_type: str) -> Literal["page", "data", "passive"]:
    resource_type = resource_type.lower()
    if resource_type == "document":
        return "page"
    return "data" if resource_type in _DATA_TYPES else "passive"


def _socket_message(url: str, data: bytes) -> Outgoing:
    return Outgoing(url, MESSAGE, "data", body=data)
