"""Playwright's errors, in words that can go into a message."""

from playwright.async_api import Error as PlaywrightError

from assistant.text import clipped


def first_line(error: PlaywrightError) -> str:
    """Playwright's message without the name of the call or its log."""
    line = error.message.strip().partition("\n")[0]
    return clipped(line.partition(": ")[2] or line, 160).rstrip(".")


def is_an_error_page(address: str) -> bool:
    """The browser's own, which it shows in place of one that did not load."""
    return address.startswith("chrome-error:")
