"""Playwright's driver, the process through which the browser is started and steered."""

import asyncio
import logging
from contextlib import AsyncExitStack
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from playwright.async_api import Playwright, async_playwright

from assistant.errors import BrowserError

_NODE_OPTIONS = (
    "--max-semi-space-size=4",  # In MB. Left alone, Node's room for short-lived objects creeps up by some 70 MB.
    *(f"--require={Path(__file__).with_name(script)}" for script in ("keeper.cjs", "old_requests.cjs")),
)
_is_ours = ContextVar("is_ours", default=False)
"""A program that uses the assistant may start drivers of its own in the same loop."""


async def start_driver(closing: AsyncExitStack) -> Playwright:
    """`closing` ends it, also if the task is stopped meanwhile."""

    async def start() -> Playwright:
        _is_ours.set(True)
        return await closing.enter_async_context(async_playwright())

    _adjust_drivers()
    logging.getLogger("asyncio").addFilter(_is_news)
    starting = asyncio.create_task(start())
    try:
        return await asyncio.shield(starting)
    except asyncio.CancelledError:
        # Cancelled half way, Playwright leaves its process running with nothing to end it by.
        await asyncio.gather(starting, return_exceptions=True)
        raise
    except Exception as error:  # Playwright raises no narrower class here.
        raise BrowserError(
            f"Playwright could not start: {error}.", "Ask again. If it keeps failing, run `assistant doctor`."
        ) from error


def _is_news(record: logging.LogRecord) -> bool:
    """Playwright also leaves a driver's death in a future that nothing reads. By then the task has reported it."""
    return "Connection closed while reading from the driver" not in record.getMessage()


def _adjust_drivers() -> None:
    """Playwright has no options for its driver, so they are added where the running loop starts the process."""
    loop = asyncio.get_running_loop()
    start = loop.subprocess_exec
    if getattr(start, "__module__", None) == __name__:
        return

    async def start_adjusted(protocol: Any, program: Any, *arguments: Any, **options: Any) -> Any:
        if _is_ours.get() and "run-driver" in arguments:
            arguments = (*_NODE_OPTIONS, *arguments)
            # A shell, a terminal or a supervisor signals the assistant's whole group. The driver must outlive that, to
            # close Chrome in good order.
            options["start_new_session"] = True
        return await start(protocol, program, *arguments, **options)

    loop.subprocess_exec = start_adjusted  # type: ignore[method-assign, assignment]
