"""Whether a page that has just opened is still fetching what it is made of."""

import time

from playwright.async_api import Page, Request

_YOUTH_S = 15
"""What a page fetches later than this is its polling."""
_DRAWING_S = 1.5


class Traffic:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._open: set[Request] = set()
        self._began_at = self._ended_at = 0.0
        page.on("request", self._on_request)
        page.on("requestfinished", self._on_ended)
        page.on("requestfailed", self._on_ended)

    @property
    def is_starting(self) -> bool:
        return self._is_young and (bool(self._open) or time.monotonic() < self._ended_at + _DRAWING_S)

    @property
    def _is_young(self) -> bool:
        return time.monotonic() < self._began_at + _YOUTH_S

    def _on_request(self, request: Request) -> None:
        if request.is_navigation_request() and request.frame is self._page.main_frame:
            self._open.clear()
            self._began_at, self._ended_at = time.monotonic(), 0.0
        elif self._is_young and request.resource_type in ("script", "xhr", "fetch"):
            self._open.add(request)

    def _on_ended(self, request: Request) -> None:
        if request in self._open:
            self._open.remove(request)
            self._ended_at = time.monotonic()
