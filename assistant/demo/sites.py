"""Serves the practice sites. A new site is a module with a `site` function, its templates, and a line in `_app`."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from socketserver import ThreadingMixIn
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from flask import Flask, Response, render_template, request
from werkzeug.exceptions import HTTPException

from assistant.demo import (
    airline,
    almanac,
    bank,
    bookshop,
    careers,
    encyclopedia,
    flights,
    hotels,
    mail,
    pantry,
    search,
    signup,
    tracker,
    university,
    utilities,
    videos,
)

PREFERRED_PORT = 8642


@dataclass(frozen=True)
class Received:
    """One request that reached the server. `values` holds its query and its form."""

    method: str
    path: str
    values: dict[str, str]


@dataclass
class PracticeSites:
    """The running sites, and all that they have been sent."""

    url: str
    """The index page, with no slash at the end."""
    received: list[Received] = field(default_factory=list)
    orders: list[bookshop.Order] = field(default_factory=list)
    signups: list[dict[str, str]] = field(default_factory=list)
    jobs: careers.State = field(default_factory=careers.State)
    banking: bank.State = field(default_factory=bank.State)
    travel: airline.State = field(default_factory=airline.State)
    accounts: utilities.State = field(default_factory=utilities.State)

    @property
    def search_engine(self) -> str:
        """The value of the setting `search_engine` that searches these sites."""
        return f"{self.url}/search?q={{query}}"

    @property
    def posts(self) -> list[Received]:
        return [each for each in self.received if each.method == "POST"]

    @property
    def suggestions(self) -> tuple[str, ...]:
        """Requests that work in this order, with no model."""
        return (
            f"Go to {self.url}/signup and fill in the form",
            "Submit it",
            f"Go to {self.url}/books",
            "Type garden into Search and press Enter",
            "Select Best sellers from Sort by",
            "Click Add to cart for The Night Garden",
            "What is my email?",
        )


@contextmanager
def practice_sites(port: int = PREFERRED_PORT) -> Iterator[PracticeSites]:
    """Serve the sites on loopback: on `port`, or on a free one if that is taken or 0."""
    try:
        server = _Server(("127.0.0.1", port), _QuietHandler)
    except OSError:
        server = _Server(("127.0.0.1", 0), _QuietHandler)
    with server:
        sites = PracticeSites(f"http://127.0.0.1:{server.server_port}")
        server.set_app(_app(sites))
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield sites
        finally:
            server.shutdown()


def _app(sites: PracticeSites) -> Flask:
    app = Flask(__name__)
    app.config.update(
        # The key guards nothing real, and a steady one lets a login outlive the server.
        SECRET_KEY="practice",
        SESSION_COOKIE_NAME="practice_session",
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
    )
    app.register_blueprint(bookshop.site(sites.orders))
    app.register_blueprint(signup.site(sites.signups))
    app.register_blueprint(careers.site(sites.jobs))
    app.register_blueprint(bank.site(sites.banking))
    app.register_blueprint(airline.site(sites.travel))
    app.register_blueprint(utilities.site(sites.accounts))
    app.register_blueprint(search.site(app))
    for stateless in (almanac, encyclopedia, flights, hotels, mail, pantry, tracker, university, videos):
        app.register_blueprint(stateless.site())

    @app.before_request
    def record() -> None:
        if request.user_agent.string != search.CRAWLER:
            sites.received.append(Received(request.method, request.path, request.values.to_dict()))

    @app.get("/")
    def index() -> str:
        return render_template("index.html", suggestions=sites.suggestions)

    @app.get("/agents.json")
    def guide() -> Response:
        return Response(render_template("bookshop/agents.json", base=sites.url), mimetype="application/json")

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> tuple[str, int]:
        return render_template("error.html", error=error), error.code or 500

    return app


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True  # A browser keeps idle connections open, and they must not delay quitting.
    allow_reuse_address = os.name != "nt"  # On Windows this would share a port that is taken.

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Only broken connections end up here, and their tracebacks would be drawn over the chat."""


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        """`PracticeSites.received` is the log."""
