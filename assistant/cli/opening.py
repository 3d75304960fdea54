"""Opening the assistant for a command that serves other programs."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from assistant.cli.options import say
from assistant.core import Assistant, Internals
from assistant.upkeep.variables import slips_in_variables


@asynccontextmanager
async def open_to_serve(**options: Any) -> AsyncIterator[Assistant]:
    """`Assistant.open`, then what was cut short. A server's standard error is often a log that nobody reads."""
    for slip in slips_in_variables():
        say(slip, aside=True)
    async with Assistant.open(**options) as me:
        await Internals(me).tell_of_tasks_cut_short(lambda news: say(news, aside=True), is_seen=sys.stderr.isatty())
        yield me
