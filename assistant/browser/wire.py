"""Puts everything that the browser sends before the gate."""

import asyncio
import base64
import json
import secrets
from collections import OrderedDict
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

from assistant.approval.gate import Gate, Outgoing
from assistant.approval.sites import site_of
from assistant.browser.script import function_in

_DATA_TYPES = frozenset({"xhr", "fetch", "eventsource", "other"})
_USER_INPUT_LAG_S = 0.05


class Wire:
    """Must be laid before a page loads: Chrome leaves the pages that it already has unguarded."""

    def __init__(self, gate: Gate, tab_of: Callable[[Page | str], str], on_input: Callable[[], None]) -> None:
        """`tab_of` takes a page, or Chrome's id for its main frame, and is empty for any other."""
        self._gate = gate
        self._tab_of = tab_of
        self._on_input = on_input
        self._token = secrets.token_hex(16)
        self._checkpoint = f"/.gate-{secrets.token_hex(8)}?socket="
        self._session: CDPSession | None = None
        self._unguarded: set[Worker] = set()
        self._disposals: set[asyncio.Task[None]] = set()
        self._addresses: OrderedDict[str, str] = OrderedDict()

    async def lay(self, context: BrowserContext, *, chromium: bool) -> None:
        await context.add_init_script(f"{function_in('user_input.js')}({json.dumps(self._token)})")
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

    async def _lets_pass(self, request: Outgoing) -> bool:
        if self._checkpoint in request.url:
            request = _socket_message(unquote(request.url.partition(self._checkpoint)[2]), request.body)
        stopped = self._gate.objection(request)
        if stopped and not self._gate.attempt:
            # Word of the user's own click travels apart from the request that it caused.
            await asyncio.sleep(_USER_INPUT_LAG_S)
            stopped = stopped if self._gate.attempt else self._gate.objection(request)
            if stopped:
                self._gate.dropped.append(stopped)
        elif stopped:
            self._gate.stop(stopped)
        return stopped is None

    async def _on_paused(self, event: dict[str, Any]) -> None:
        assert self._session
        # Whatever goes wrong here, the request is not left paused and does not go.
        command, details = "Fetch.failRequest", dict[str, Any](errorReason="Aborted")
        try:
            request = self._read_paused(event)
            permit = self._gate.permit if self._gate.attempt else None
            if permit and request.kind != "passive" and (onward := permit.shortcuts.get(request.url)):
                command, details = _answer(307, Location=onward)
            elif await self._lets_pass(request):
                command, details = _answer(204) if self._checkpoint in request.url else ("Fetch.continueRequest", {})
        finally:
            with suppress(PlaywrightError):
                await self._session.send(command, {"requestId": event["requestId"], **details})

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
            if not await self._lets_pass(request):
                await route.abort("aborted")
            else:
                await (route.fulfill(status=204) if self._checkpoint in raw.url else route.continue_())

    async def _on_socket(self, socket: WebSocketRoute) -> None:
        if not await self._lets_pass(Outgoing(socket.url, "GET", "data", body=" ".join(socket.protocols).encode())):
            return await socket.close()
        server, in_order = socket.connect_to_server(), asyncio.Lock()

        async def forward(message: str | bytes) -> None:
            data = message.encode(errors="replace") if isinstance(message, str) else message
            async with in_order:
                if await self._lets_pass(_socket_message(socket.url, data)):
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
            _, submits, button, *places = map(unquote, message.text.split(" "))
            sites = filter(None, map(site_of, places))
            self._gate.user_acted(self._tab_of(message.page), submits=submits == "1", button=button, sites=sites)
            for argument in message.args:  # Playwright would keep it for as long as the tab lives.
                self._disposals.add(disposal := asyncio.create_task(_dispose(argument)))
                disposal.add_done_callback(self._disposals.discard)


async def _dispose(handle: JSHandle) -> None:
    with suppress(PlaywrightError):
        await handle.dispose()


def _kind(resource_type: str) -> Literal["page", "data", "passive"]:
    resource_type = resource_type.lower()
    return "page" if resource_type == "document" else "data" if resource_type in _DATA_TYPES else "passive"


def _socket_message(url: str, data: bytes) -> Outgoing:
    return Outgoing(url, "MESSAGE", "data", body=data)


def _answer(status: int, **headers: str) -> tuple[str, dict[str, Any]]:
    listed = [{"name": name, "value": value} for name, value in headers.items()]
    return "Fetch.fulfillRequest", {"responseCode": status, "responseHeaders": listed}
