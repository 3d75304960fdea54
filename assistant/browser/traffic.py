"""Whether a page that has just opened is still fetching what it is made of, or any page what an action asked for."""

import time

from playwright.async_api import Page, Request

from assistant.approval.effects import SAFE_METHODS

_YOUTH_S = 15
"""What a page fetches later than this is its polling."""
_DRAWING_S = 1.5
_REACTING_S = 2
_ANSWERED_S = 0.5
_SCRIPT_S = 2
"""The end of a shared worker's script is never reported."""


def can_write(request: Request) -> bool:
    return request.method not in SAFE_METHODS and request.resource_type != "ping"


class Traffic:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._open: dict[Request, float] = {}
        """With the time until which each counts."""
        self._began_at = self._ended_at = 0.0
        self.wrote_at = 0.0
        """When it last made a request that can change something."""
        self._asked: set[Request] = set()
        self._acted_at = self._answered_at = 0.0
        page.on("request", self._on_request)
        page.on("requestfinished", self._on_ended)
        page.on("requestfailed", self._on_ended)

    @property
    def is_starting(self) -> bool:
        return self._is_young and time.monotonic() < max([self._ended_at + _DRAWING_S, *self._open.values()])

    @property
    def is_answering(self) -> bool:
        now = time.monotonic()
        return now < self._acted_at + _YOUTH_S and (bool(self._asked) or now < self._answered_at + _ANSWERED_S)

    def note_action(self) -> None:
        self._acted_at = time.monotonic()

    @property
    def _is_young(self) -> bool:
        return time.monotonic() < self._began_at + _YOUTH_S

    def _on_request(self, request: Request) -> None:
        if can_write(request):
            self.wrote_at = time.monotonic()
        if request.is_navigation_request() and request.frame is self._page.main_frame:
            self._open.clear()
            self._asked.clear()
            self._began_at, self._ended_at = time.monotonic(), 0.0
        elif self._is_young and request.resource_type in ("script", "xhr", "fetch"):
            self._open[request] = time.monotonic() + (_SCRIPT_S if request.resource_type == "script" else _YOUTH_S)
        if request.resource_type in ("xhr", "fetch") and time.monotonic() < self._acted_at + _REACTING_S:
            self._asked.add(request)

    def _on_ended(self, request: Request) -> None:
        if request in self._asked:
            self._asked.remove(request)
            self._answered_at = time.monotonic()
        if request in self._open:
            del self._open[request]
            self._ended_at = time.monotonic()
