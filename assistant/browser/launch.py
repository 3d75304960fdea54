"""Starting a browser on the profile's own folder, or attaching to one that is running."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path

import psutil
from playwright.async_api import BrowserContext, Playwright
from playwright.async_api import Error as PlaywrightError

from assistant.browser.chrome import Chrome
from assistant.browser.cookie_key import PUBLIC_KEY, best_key, move_to_key, needs_keyring
from assistant.browser.driver import start_driver
from assistant.browser.executable import find_browser
from assistant.browser.failures import first_line
from assistant.browser.folder import chrome_on, in_use, lock_folder, unwritable
from assistant.browser.preferences import quieten
from assistant.browser.processes import is_alive
from assistant.browser.session_cookies import keep_session_cookies
from assistant.browser.traces import WITHOUT_KEYRING, borrowing, leaving_no_traces
from assistant.errors import BrowserError
from assistant.paths import Profile
from assistant.settings import Settings

_EXIT_PATIENCE_S = 5
_SIGNED_OUT = (
    "The keyring is locked or out of reach, and it holds the key to this browser's logins. They are safe, but are not "
    "used until you start again with the keyring unlocked."
)

Tell = Callable[[str], None]


def has_screen() -> bool:
    return sys.platform in ("darwin", "win32") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


async def launch(
    settings: Settings, profile: Profile, closing: AsyncExitStack, tell: Tell = lambda _: None
) -> BrowserContext:
    """Whatever is started here is ended by `closing`. An attached browser is left running."""
    if settings.attach:
        return await _attach(await start_driver(closing), settings.attach)
    headless = not has_screen() if settings.headless is None else settings.headless
    if not headless:
        require_screen()
    if settings.engine == "chromium":
        chrome, playwright = await prepare_chrome(settings, profile, closing, tell)
        with _explaining(settings, chrome.folder):
            context = await chrome.drive(playwright, headless=headless)
        process = chrome_on(chrome.folder)
    else:
        context, process = await _launch_other(settings, profile, closing, headless=headless), None

    async def close() -> None:
        if process and not headless and not context.pages:
            await _let_finish(process)
        with suppress(PlaywrightError):
            await context.close()

    closing.push_async_callback(close)
    return context


def require_screen() -> None:
    if not has_screen():
        raise BrowserError(
            "There is no screen to show the browser on.", "Use a desktop session. Tasks can also run with --headless."
        )


async def prepare_chrome(
    settings: Settings, profile: Profile, closing: AsyncExitStack, tell: Tell
) -> tuple[Chrome, Playwright]:
    """Take the folder until `closing` ends, and make it ready for a Chrome that is driven or used by hand."""
    finding_key = asyncio.ensure_future(asyncio.to_thread(best_key))
    playwright = await start_driver(closing)
    folder = lock_folder(settings, profile, closing)
    executable = _executable(settings)
    if not executable:
        raise BrowserError("No Chrome, Chromium or Edge was found.", "Install one, or run `assistant setup`.")
    key = await finding_key
    is_own = not settings.browser_folder
    with _explaining(settings, folder):
        if key == PUBLIC_KEY and needs_keyring(folder):
            tell(_SIGNED_OUT)
            folder, is_own = folder / WITHOUT_KEYRING, True
            folder.mkdir(mode=0o700, exist_ok=True)
        chrome = Chrome(executable, folder, key, restores_session=is_own)
        closing.enter_context(leaving_no_traces(folder) if is_own else borrowing(folder))
        quieten(folder)
        await move_to_key(chrome, playwright)
        if is_own:
            await keep_session_cookies(chrome, playwright)
    return chrome, playwright


async def _launch_other(
    settings: Settings, profile: Profile, closing: AsyncExitStack, *, headless: bool
) -> BrowserContext:
    playwright = await start_driver(closing)
    folder = lock_folder(settings, profile, closing)
    executable = _executable(settings) if settings.browser_executable else None
    with _explaining(settings, folder):
        return await playwright[settings.engine].launch_persistent_context(
            folder, executable_path=executable, headless=headless, no_viewport=not headless, handle_sigint=False
        )


def _executable(settings: Settings) -> Path | None:
    executable = find_browser(settings)
    if settings.browser_executable and not executable:
        raise BrowserError(
            f"There is no browser at {settings.browser_executable}.",
            "Correct the setting browser_executable, or remove it and run `assistant setup`.",
        )
    return executable


async def _let_finish(process: psutil.Process) -> None:
    """When its last window closes Chrome exits by itself, writing its cookies last. Playwright would cut that short."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_EXIT_PATIENCE_S):
            while is_alive(process):
                await asyncio.sleep(0.05)


async def _attach(playwright: Playwright, address: str) -> BrowserContext:
    endpoint = f"127.0.0.1:{address}" if address.isdigit() else address
    if "://" not in endpoint:
        endpoint = f"http://{endpoint}"
    try:
        return (await playwright.chromium.connect_over_cdp(endpoint, timeout=10_000)).contexts[0]
    except PlaywrightError as error:
        raise BrowserError(
            f"No Chrome answers at {endpoint}.",
            "Start Chrome with --remote-debugging-port and its own --user-data-dir, or remove the attach setting.",
        ) from error


@contextmanager
def _explaining(settings: Settings, folder: Path) -> Iterator[None]:
    try:
        yield
    except PlaywrightError as error:
        raise explain_start(error.message, first_line(error), settings, folder) from error
    except OSError as error:
        raise unwritable(folder, error) from error


def explain_start(output: str, cause: str, settings: Settings, folder: Path) -> BrowserError:
    """Why a browser did not start, going by what it and Playwright wrote."""
    if any(sign in output for sign in ("ProcessSingleton", "existing browser session", "already in use")):
        return in_use(folder)
    if "Executable doesn't exist" in output:
        return BrowserError(f"{settings.engine} is not installed.", f"Run `playwright install {settings.engine}`.")
    if "sandbox" in output.partition("Call log")[0].lower().replace("--no-sandbox", ""):
        return BrowserError(
            "The browser could not start its sandbox.", "Install Chrome or Chromium from your system's packages."
        )
    return BrowserError(
        f"The browser did not start: {cause}.",
        "Reinstall it, or name another in the setting browser_executable. `assistant doctor` tries it.",
    )
