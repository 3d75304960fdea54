"""Serving one client on standard input and output."""

import asyncio
import os
from contextlib import AbstractAsyncContextManager, AsyncExitStack

from assistant.core import Assistant, Internals
from assistant.server.mcp.door import Door
from assistant.server.mcp.lines import limited_stdio
from assistant.task.authority import Caller


async def serve(opening: AbstractAsyncContextManager[Assistant], caller: Caller, *, interrupted: int) -> None:
    """Until the client hangs up. Meanwhile the SDK diverts whatever else is written to standard output."""
    async with AsyncExitStack() as closing:
        door = Door(Internals(await closing.enter_async_context(opening)), caller)
        closing.push_async_callback(door.close)
        async with limited_stdio() as (reading, writing):
            try:
                await door.server.run(reading, writing, door.server.create_initialization_options())
            except asyncio.CancelledError:
                await closing.aclose()
                os._exit(interrupted)  # A thread is blocked on standard input, and would be waited for.
