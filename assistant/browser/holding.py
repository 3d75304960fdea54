"""The requests that wait while the user decides: inside their page, by `js/holding.js`, or as a navigation to redo."""

import asyncio
import base64
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame, Page

from assistant.approval.outgoing import Outgoing
from assistant.approval.sites import site_of
from assistant.browser.script import call

BINDING = f"_{secrets.token_hex(6)}"
_FRAME_PATIENCE_S = 2
_unawaited: set[asyncio.Task[Any]] = set()


def in_background(work: Coroutine[Any, Any, Any]) -> None:
    task = asyncio.create_task(work)
    _unawaited.add(task)
    task.add_done_callback(_unawaited.discard)


async def refusals_told() -> None:
    await asyncio.gather(*_unawaited)


async def hold_requests(page: Page, acted_in: Frame) -> None:
    await asyncio.gather(*(_tell(frame, "hold", BINDING, True) for frame in _own_frames(page, acted_in)))


async def watch_and_hold(acted_in: Frame, patience: int, *, holds_own: bool) -> None:
    """Begin an action. Other sites' frames are left to the wire."""
    others = [frame for frame in _own_frames(acted_in.page, acted_in) if frame is not acted_in]
    await asyncio.gather(
        call(acted_in, "watchAndHold", patience, BINDING, holds_own),
        *(_tell(frame, "hold", BINDING, holds_own) for frame in others),
    )


def _own_frames(page: Page, acted_in: Frame) -> list[Frame]:
    own = {site_of(page.url), site_of(acted_in.url), ""}
    return [frame for frame in page.frames if frame.url and site_of(frame.url) in own]


async def stop_holding(page: Page) -> None:
    await asyncio.gather(*(_tell(frame, "hold", None, False) for frame in page.frames))


def request_in(told: dict[str, Any], frame: Frame, tab: str) -> Outgoing:
    """A request as a page describes it, with the headers that the browser would add."""
    here, there = urlsplit(frame.url), urlsplit(told["url"])
    referer = frame.url.partition("#")[0] if here[:2] == there[:2] else f"{here.scheme}://{here.netloc}/"
    body = base64.b64decode(told["bytes"]) if "bytes" in told else told.get("text", "").encode(errors="replace")
    return Outgoing(
        url=told["url"].partition("#")[0],
        method=told["method"],
        kind="passive" if told["passive"] else "data",
        headers={"content-type": told.get("type") or "", **told["headers"], "referer": referer},
        body=body,
        unreadable=told.get("unreadable", False),
        tab=tab or None,
        prompted=told["prompted"],
    )


@dataclass(frozen=True)
class HeldInPage:
    frame: Frame
    number: int

    async def go(self) -> bool:
        return await _tell(self.frame, "decide", self.number, True)

    def refuse(self) -> None:
        in_background(_tell(self.frame, "decide", self.number, False))


@dataclass(frozen=True)
class HeldMessage:
    """A socket's message, which waits in this process."""

    send: Callable[[], bool]

    async def go(self) -> bool:
        return self.send()

    def refuse(self) -> None:
        """A socket tells its page nothing of a message that is lost."""


@dataclass(frozen=True)
class AbortedNavigation:
    """To hold one on the wire would freeze its page, and it would escape if the browser detached."""

    request: Outgoing
    page: Page

    async def go(self) -> bool:
        request = self.request
        if request.method != "GET" or not request.redirected_from:
            for frame in self.page.frames:
                if await _tell(frame, "submitAgain", request.redirected_from or request.url, request.url):
                    return True
        if request.method != "GET" or not request.tab:
            return False
        await _tell(self.page.main_frame, "goTo", request.url)
        return True

    def refuse(self) -> None:
        """The page has stayed as it was."""


async def _tell(frame: Frame, name: str, *args: object) -> bool:
    """False where the frame has gone, or does not answer."""
    with suppress(PlaywrightError, TimeoutError):
        async with asyncio.timeout(_FRAME_PATIENCE_S):
            return bool(await call(frame, name, *args))
    return False
