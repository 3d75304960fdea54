"""`assistant serve`: the assistant over HTTP, for programs on this machine."""

import os
import re
import secrets
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.interrupts import run_until_interrupted
from assistant.cli.options import HeadlessOption, ModelOption, OfflineOption, ProfileOption, say
from assistant.errors import InputError

if TYPE_CHECKING:
    from assistant.store.reports import Report


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1. 0 takes any free one.")] = 8000,
    profile: ProfileOption = None,
    model: ModelOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
) -> None:
    """Take tasks over HTTP from programs on this machine.

    Requests need the token in ASSISTANT_TOKEN. Without that variable, one is made and printed.
    """
    # Taken out, so that the browser and Ollama do not inherit it.
    chosen = os.environ.pop("ASSISTANT_TOKEN", "").strip()
    if not re.fullmatch(r"[!-~]*", chosen):
        raise InputError(
            "ASSISTANT_TOKEN cannot be sent in a header: it has a space, or a character that is not ASCII.",
            "Change it, or unset it to have one made.",
        )
    token = chosen or secrets.token_urlsafe(32)

    def announce(address: str) -> None:
        say(f"Listening on {address}")
        say("The token is the one in ASSISTANT_TOKEN." if chosen else f"Token: {token}")
        say(f"The routes are described at {address}/docs. Ctrl+C ends it.")

    def tell(report: "Report") -> None:
        """Standard error is often a log, so what the report says is left for the chat."""
        say(f"Scheduled job {report.job}: {report.state}. See `assistant schedule reports`.", aside=True)

    from assistant.cli.opening import open_to_serve
    from assistant.server.http import serving

    opening = partial(open_to_serve, profile=profile, model=model, headless=headless)
    run_until_interrupted(serving.serve(opening, port, token, announce, tell))
