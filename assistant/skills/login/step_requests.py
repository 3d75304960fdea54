"""What a step asked of the network, which tells whether it may be done again after a login got in its way."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import urlsplit

from playwright.async_api import Page, Request, Response

from assistant.approval.effects import SAFE_METHODS
from assistant.approval.sites import site_of


def place_of(address: str) -> tuple[str, str]:
    """The host and path: a login page's query differs from one visit to the next."""
    parts = urlsplit(address)
    return parts.netloc, parts.path


@dataclass
class Traffic:
    page: Page | None
    pages: list[Request] = field(default_factory=list)
    """The tab's navigations, each redirect as one more."""
    writes: list[Request] = field(default_factory=list)
    _unauthorised: list[Request] = field(default_factory=list)

    @contextmanager
    def listening(self) -> Iterator[None]:
        if not self.page:
            yield
            return
        self.page.on("request", self._on_request)
        self.page.on("response", self._on_response)
        try:
            yield
        finally:
            self.page.remove_listener("request", self._on_request)
            self.page.remove_listener("response", self._on_response)

    @property
    def wanted(self) -> str:
        """The address that the step set out to open, if that is what it did."""
        return self.pages[0].url if self.pages and self.pages[0].method == "GET" else ""

    def reached(self, address: str) -> bool:
        return any(request.url == address.partition("#")[0] for request in self.pages)

    def turned_away(self, login_page: str) -> bool:
        """Was every write answered with the demand to log in itself? Otherwise the site may have taken one."""
        return all(
            write in self._unauthorised
            or (write.redirected_to and place_of(write.redirected_to.url) == place_of(login_page))
            for write in self.writes
        )

    def _on_request(self, request: Request) -> None:
        assert self.page
        navigates = request.is_navigation_request()
        if navigates and request.frame is self.page.main_frame:
            self.pages.append(request)
        is_own = request.resource_type in ("xhr", "fetch") and site_of(request.url) == site_of(self.page.url)
        if request.method not in SAFE_METHODS and (navigates or is_own):
            self.writes.append(request)

    def _on_response(self, response: Response) -> None:
        if response.status == HTTPStatus.UNAUTHORIZED:
            self._unauthorised.append(response.request)
