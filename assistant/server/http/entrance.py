"""Who may come in. It is decided from the headers alone, before any of the body is read."""

import re
from hmac import compare_digest
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant.server.http.refusals import RefusedError

LARGEST_BODY = 256 * 1024  # The longest command fits, however its characters are escaped.
_THIS_MACHINE = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::[0-9]{1,5})?", re.IGNORECASE)
# A browser cannot send a token with an address. These are the same for everyone, and do nothing.
_MANUAL = re.compile(r"/docs|/docs/static/[\w.-]+|/openapi\.json")
_ON_EVERY_REPLY = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Entrance:
    """ASGI middleware that lets in a program on this machine that has the token and a body of modest size."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_ON_EVERY_REPLY)
            await send(message)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        request = Request(scope, receive)
        is_manual = request.method in ("GET", "HEAD") and _MANUAL.fullmatch(scope["path"])
        try:
            _require_local(request.headers)
            if not is_manual:
                self._require_token(request.headers)
            unread: list[Message] = [{"type": "http.request", "body": await _body_of(request)}]
        except RefusedError as refusal:
            await refusal.response(scope, receive, send_with_headers)
        except ClientDisconnect:
            return
        else:
            await self._app(scope, receive_again, send_with_headers)

    def _require_token(self, headers: Headers) -> None:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if not (scheme.lower() == "bearer" and compare_digest(given.strip().encode(), self._token)):
            raise RefusedError(
                HTTPStatus.UNAUTHORIZED,
                "The token is missing or wrong.",
                "Send the header Authorization: Bearer, with ASSISTANT_TOKEN or the token that was printed at start.",
                {"WWW-Authenticate": "Bearer"},
            )


def _require_local(headers: Headers) -> None:
    """A web page can reach loopback too: openly, with its Origin, or by pointing its own name here, with its Host."""
    host = ",".join(headers.getlist("host"))
    if not _THIS_MACHINE.fullmatch(host):
        raise RefusedError(
            HTTPStatus.FORBIDDEN, "The Host header does not name this machine.", "Use 127.0.0.1 or localhost."
        )
    if any(origin.lower() != f"http://{host.lower()}" for origin in headers.getlist("origin")):
        raise RefusedError(
            HTTPStatus.FORBIDDEN,
            "The Origin header names another site, and web pages may not use the assistant.",
            "Call it from a program, or from its own /docs page.",
        )


async def _body_of(request: Request) -> bytes:
    _require_modest(int(request.headers.get("content-length", 0)))
    body = bytearray()
    async for chunk in request.stream():  # A chunked body announces no length.
        body += chunk
        _require_modest(len(body))
    return bytes(body)


def _require_modest(size: int) -> None:
    if size > LARGEST_BODY:
        raise RefusedError(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            f"The body is over the limit of {LARGEST_BODY // 1024} KiB.",
            "Send less at a time.",
        )
