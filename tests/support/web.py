"""A site that a test writes page by page, and an assistant whose user the test plays."""

import asyncio
import base64
import hashlib
import inspect
import mimetypes
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import unquote_plus, urlsplit

import pytest

from assistant import Assistant

NAME, EMAIL = "Ines Valcourt", "ines.valcourt@example.org"
FIELDS = '<label>Full name <input name="name"></label> <label>Email <input name="email" type="email"></label>'
_page_numbers = count()
_ports_used = set()


@dataclass(frozen=True)
class Arrival:
    method: str
    host: str
    path: str
    text: str
    """The decoded address and body."""


@dataclass
class Reply:
    body: str | bytes = "<title>Received</title><h1>Thank you</h1>"
    status: int = 200
    headers: dict | None = None
    delay: float = 0


class Site(ThreadingHTTPServer):
    """Answers as 127.0.0.1, and as a second site, localhost, which pages write as `{other}`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies = {}
        self.arrivals = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.other = f"http://localhost:{self.server_port}"

    def server_bind(self):
        """A shared browser and profile remember an earlier test's site by its port, so no port is used twice."""
        super().server_bind()
        while self.server_port in _ports_used:
            self.socket.close()
            self.socket, self.server_address = socket.socket(), ("127.0.0.1", 0)
            super().server_bind()
        _ports_used.add(self.server_port)

    def without_port(self, text):
        """For looking for digits, which the port may happen to hold."""
        return text.replace(f":{self.server_port}", "")

    def page(self, html, path=None, **reply):
        """Serve this, and return its address."""
        path = path or f"/page{next(_page_numbers)}"
        if isinstance(html, str):
            html = html.replace("{fields}", FIELDS).replace("{other}", self.other)
        self.replies[path] = Reply(html, **reply)
        return self.url + path

    def received(self, path="/send"):
        return [arrival for arrival in self.arrivals if arrival.path.startswith(path)]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self._note(self.command, self.rfile.read(int(self.headers.get("Content-Length") or 0)))
        if self.headers.get("Upgrade") == "websocket":
            return self._listen()
        path = urlsplit(self.path).path
        reply = self.server.replies.get(path, Reply())
        reply = reply.body(self.headers) if callable(reply.body) else reply
        time.sleep(reply.delay)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = {
            "Content-Type": f"{mimetypes.guess_type(path)[0] or 'text/html'}; charset=utf-8",
            "Content-Length": len(body),
            "Access-Control-Allow-Origin": "*",
        }
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in (headers | (reply.headers or {})).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
        return None

    do_GET = do_PUT = do_DELETE = do_POST

    def _note(self, method, body):
        text = unquote_plus(f"{self.path} {body.decode(errors='replace')}")
        host = self.headers["Host"].partition(":")[0]
        self.server.arrivals.append(Arrival(method, host, urlsplit(self.path).path, text))

    def _listen(self):
        """Just enough of RFC 6455 to record short messages, as arrivals at /send."""
        key = self.headers["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        accept = base64.b64encode(hashlib.sha1(key.encode()).digest()).decode()
        self.wfile.write(
            f"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: {accept}\r\n\r\n".encode()
        )
        self.path = "/send"
        with suppress(ConnectionError):
            while len(head := self.rfile.read(6)) == 6 and head[0] & 0xF != 8:
                masked = self.rfile.read(head[1] & 0x7F)
                self._note("MESSAGE", bytes(byte ^ head[2 + index % 4] for index, byte in enumerate(masked)))

    def log_message(self, *_):
        pass


class User:
    """Gives every review the answer in `decision`, and every question the ones in `answers`."""

    def __init__(self):
        self.reset()

    def reset(self):
        self.decision, self.answers, self.reviews, self.questions = False, {}, [], []

    async def approve(self, review):
        self.reviews.append(review)
        return self.decision(review) if callable(self.decision) else self.decision

    async def ask(self, question):
        self.questions.append(question)
        answers = self.answers(question) if callable(self.answers) else self.answers
        return await answers if inspect.isawaitable(answers) else answers


async def eventually(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


@pytest.fixture
def site():
    with Site() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
async def _shared(tmp_path_factory):
    user = User()
    home = tmp_path_factory.mktemp("shared")
    async with Assistant.open(home, headless=True, model="none", approve=user.approve, ask=user.ask) as me:
        await me.memory.remember(f"My full name is {NAME}")
        await me.memory.remember(f"My email is {EMAIL}")
        yield me, user


@pytest.fixture
def user(_shared):
    _shared[1].reset()
    return _shared[1]


@pytest.fixture
async def me(_shared, user):
    """An assistant with no model that knows NAME and EMAIL. The tests of one file share its browser."""
    assistant = _shared[0]
    yield assistant
    if assistant.address:
        for page in assistant.page.context.pages[1:]:
            await page.close()
        await assistant.page.context.clear_cookies()


@pytest.fixture
async def thinking_me(scripted_model, home):
    """A fresh assistant on the scripted model, and its user."""
    user = User()
    async with Assistant.open(home, headless=True, approve=user.approve, ask=user.ask) as me:
        await me.memory.remember(f"My full name is {NAME}")
        await me.memory.remember(f"My email is {EMAIL}")
        yield me, user
