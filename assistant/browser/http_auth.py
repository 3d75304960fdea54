"""HTTP authentication: a server that asks for a user name and password in place of sending its page."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page, Response

from assistant.approval.sites import site_of

_SCHEMES = ("basic", "digest")


@dataclass(frozen=True)
class Challenge:
    address: str

    @property
    def site(self) -> str:
        return site_of(self.address)

    def is_from(self, origin: str) -> bool:
        return urlsplit(origin)[:2] == urlsplit(self.address)[:2]


def challenge_in(response: Response) -> Challenge | None:
    """Only for a page that was merely opened, since answering means sending the request again."""
    if response.status != HTTPStatus.UNAUTHORIZED or response.request.method != "GET":
        return None
    schemes = re.findall(r"(?:^|[,\n])\s*(\w+)(?!\w*=)", response.headers.get("www-authenticate", "").lower())
    return Challenge(response.url) if set(schemes) & set(_SCHEMES) else None


@asynccontextmanager
async def answering(page: Page, challenge: Challenge, user: str, password: str) -> AsyncIterator[None]:
    """Answer the challenge once while this is open. No other server, port or proxy gets the login.

    Chrome then keeps a login that worked in its memory, for that origin, until it closes.
    """
    session = await page.context.new_cdp_session(page)
    answers = [{"response": "ProvideCredentials", "username": user, "password": password}]

    async def go_on(event: dict[str, Any]) -> None:
        with suppress(PlaywrightError):
            await session.send("Fetch.continueRequest", {"requestId": event["requestId"]})

    async def answer(event: dict[str, Any]) -> None:
        asker = event["authChallenge"]
        is_meant = asker["source"] == "Server" and asker["scheme"] in _SCHEMES and challenge.is_from(asker["origin"])
        reply = answers.pop() if is_meant and answers else {"response": "CancelAuth"}
        with suppress(PlaywrightError):
            await session.send(
                "Fetch.continueWithAuth", {"requestId": event["requestId"], "authChallengeResponse": reply}
            )

    session.on("Fetch.requestPaused", go_on)
    session.on("Fetch.authRequired", answer)
    try:
        pages = {"urlPattern": "*", "resourceType": "Document"}
        await session.send("Fetch.enable", {"handleAuthRequests": True, "patterns": [pages]})
        yield
    finally:
        with suppress(PlaywrightError):
            await session.detach()
