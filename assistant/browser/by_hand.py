"""Lending the profile's browser to the user. The assistant does nothing there, so there is no gate."""

import asyncio
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from tempfile import TemporaryFile

from playwright.async_api import Error as PlaywrightError

from assistant.browser.failures import first_line
from assistant.browser.launch import Tell, explain_start, launch, prepare_chrome, require_screen
from assistant.errors import BrowserError
from assistant.paths import Profile
from assistant.settings import Settings

_CLOSE_PATIENCE_S = 15


async def lend_window(
    settings: Settings, profile: Profile, address: str, *, on_open: Callable[[], None], tell: Tell
) -> None:
    """Show an address until the user has closed the browser, or this is cancelled."""
    require_screen()
    if settings.engine != "chromium":
        return await _lend_driven(settings, profile, address, on_open)
    async with AsyncExitStack() as closing:
        chrome, _ = await prepare_chrome(settings, profile, closing, tell)
        output = closing.enter_context(TemporaryFile())  # noqa: SIM115
        try:
            # Not through Playwright: some sites refuse to sign in a browser that is being driven.
            process = await asyncio.create_subprocess_exec(
                chrome.executable,
                *chrome.arguments(driven=False),
                address,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,  # Ctrl+C would also end the process that writes the cookies.
            )
        except OSError as error:
            raise explain_start("", str(error.strerror), settings, chrome.folder) from error
        closing.push_async_callback(_close, process)
        on_open()
        if status := await process.wait():
            output.seek(0)
            said = output.read().decode(errors="replace")
            raise explain_start(said, f"it ended with status {status}", settings, chrome.folder)
    return None


async def _close(process: asyncio.subprocess.Process) -> None:
    """As the user would, so that it writes its cookies."""
    if process.returncode is not None:
        return
    if sys.platform == "win32":  # Without /F, this asks its windows to close.
        await asyncio.to_thread(subprocess.run, ["taskkill", "/PID", str(process.pid)], capture_output=True)
    else:
        process.send_signal(signal.SIGINT)
    try:
        async with asyncio.timeout(_CLOSE_PATIENCE_S):
            await process.wait()
    except TimeoutError:
        process.kill()
        await process.wait()


async def _lend_driven(settings: Settings, profile: Profile, address: str, on_open: Callable[[], None]) -> None:
    async with AsyncExitStack() as closing:
        context = await launch(settings, profile, closing)
        page = context.pages[0] if context.pages else await context.new_page()
        try:
            await page.goto(address, wait_until="commit")
        except PlaywrightError as error:
            raise BrowserError(
                f"{address} did not open: {first_line(error)}.", "Check the address and your connection."
            ) from error
        on_open()
        while context.pages:
            with suppress(PlaywrightError):
                await context.pages[0].wait_for_event("close", timeout=0)
