"""Playwright's driver, the process through which the browser is started and steered."""

import asyncio
from contextlib import AsyncExitStack

from playwright.async_api import Playwright, async_playwright

from assistant.browser.apart import keep_drivers_apart
from assistant.errors import BrowserError


async def start_driver(closing: AsyncExitStack) -> Playwright:
    """`closing` ends it, also if the task is stopped meanwhile."""
    keep_drivers_apart()
    starting = asyncio.create_task(closing.enter_async_context(async_playwright()))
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
