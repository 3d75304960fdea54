"""Seeing a task through the loss of its tab or browser: it ends at once, says why, and goes on in no other tab."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from playwright.async_api import Error as PlaywrightError

from assistant.browser.browser import Browser
from assistant.errors import BrowserError, StepError
from assistant.events import Event, Notice

_ROUND_S = 0.5


@asynccontextmanager
async def looking_out(browser: Browser, emit: Callable[[Event], None]) -> AsyncIterator[None]:
    """Run a whole task inside this. Between tasks, what a page does with its own time is the user's affair."""
    await browser.is_running()
    if browser.loss and browser.loss.is_news:
        emit(Notice(message=browser.loss.problem))
    browser.loss = None
    browser.tell = lambda message: emit(Notice(message=message))
    rounds = asyncio.create_task(_make_rounds(browser))
    try:
        async with naming_loss(browser):
            yield
    finally:
        rounds.cancel()


@asynccontextmanager
async def naming_loss(browser: Browser) -> AsyncIterator[None]:
    """Run a step inside this. Once the page is lost, that is the cause of whatever else goes wrong."""
    if not browser.loss:
        try:
            yield
            return
        except (PlaywrightError, StepError, BrowserError):
            await browser.is_running()
            if not browser.loss:
                raise
    await browser.is_running()  # Its tabs are the first to go.
    assert browser.loss
    browser.loss.is_news = False
    raise BrowserError(browser.loss.problem, browser.loss.remedy)


async def _make_rounds(browser: Browser) -> None:
    while True:
        await asyncio.sleep(_ROUND_S)
        if await browser.is_running() and browser.current:
            await browser.current.keep_responsive()
