"""Waiting in the middle of an action, as between opening a list and choosing from it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Frame

from assistant.browser.activity import Activity


@asynccontextmanager
async def settling(frame: Frame) -> AsyncIterator[None]:
    """On leaving, the requests, timers and transitions that were started inside have ended."""
    page, activity = frame.page, Activity(frame.page, frozenset())
    started, answered, ended = activity.started, activity.answered, activity.ended
    page.on("request", started)
    page.on("response", answered)
    page.on("requestfinished", ended)
    page.on("requestfailed", ended)
    try:
        yield
        await activity.settle(frame, stopped=lambda: False)
    finally:
        page.remove_listener("request", started)
        page.remove_listener("response", answered)
        page.remove_listener("requestfinished", ended)
        page.remove_listener("requestfailed", ended)
