"""`assistant mcp`: the assistant as a set of tools for another agent."""

from typing import Annotated

import typer

from assistant.cli.interrupts import INTERRUPTED, run_until_interrupted
from assistant.cli.options import HeadlessOption, ModelOption, OfflineOption, PrivateOption, ProfileOption


def mcp(
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HOST[:PORT]", help="A local site that the agent may use unasked. Repeatable.", show_default=False
        ),
    ] = None,
    profile: ProfileOption = None,
    model: ModelOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
    private: PrivateOption = False,
) -> None:
    """Serve another agent over MCP, on standard input and output."""
    from assistant.cli.opening import open_to_serve
    from assistant.guard.hosts import place_named
    from assistant.server.mcp.stdio import serve
    from assistant.task.authority import Caller

    caller = Caller(set(map(place_named, allow_host or ())))
    opening = open_to_serve(profile=profile, model=model, headless=headless, private=private)
    run_until_interrupted(serve(opening, caller, interrupted=INTERRUPTED))
