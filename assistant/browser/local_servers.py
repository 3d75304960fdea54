"""Which sites turned out to be on this machine or a private network, whatever their names look like."""

import asyncio
import ipaddress
from urllib.parse import urlsplit

from playwright.async_api import Response

_Place = tuple[str, int]


class LocalServers:
    """It goes by the connection that brought each page. Looking a name up again could give another answer."""

    def __init__(self) -> None:
        self._found: set[_Place] = set()
        self._checks: set[asyncio.Task[None]] = set()

    def note(self, response: Response) -> None:
        if response.request.is_navigation_request() and (place := _place_of(response.url)):
            check = asyncio.create_task(self._check(response, place))
            self._checks.add(check)
            check.add_done_callback(self._end)

    async def include(self, address: str) -> bool:
        if self._checks:
            await asyncio.wait(self._checks)
        return _place_of(address) in self._found

    async def _check(self, response: Response, place: _Place) -> None:
        server = await response.server_addr()
        # On another port, what answered is a proxy, whose address says nothing about the site.
        if server and server["port"] == place[1] and is_private_ip(server["ipAddress"].strip("[]")):
            self._found.add(place)

    def _end(self, check: asyncio.Task[None]) -> None:
        self._checks.discard(check)
        if not check.cancelled():
            check.exception()  # It fails only when the tab or the browser has gone, and then there is no page to see.


def is_private_ip(text: str) -> bool:
    try:
        number = ipaddress.ip_address(text)
    except ValueError:
        return False
    return not (getattr(number, "ipv4_mapped", None) or number).is_global


def _place_of(address: str) -> _Place | None:
    try:
        parts = urlsplit(address)
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return None
    return (parts.hostname, port) if parts.hostname and port else None
