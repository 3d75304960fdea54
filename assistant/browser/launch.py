"""Starting a browser on the profile's own folder, or attaching to one that is running."""

import asyncio
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock, Timeout
from platformdirs import user_config_path, user_data_path
from playwright.async_api import BrowserContext, Playwright
from playwright.async_api import Error as PlaywrightError

from assistant.browser.driver import start_driver
from assistant.browser.executable import find_browser
from assistant.browser.failures import first_line
from assistant.browser.quiet import QUIET_FLAGS, QUIET_PREFERENCES, set_preferences
from assistant.browser.throwaway import LOCK
from assistant.errors import BrowserError
from assistant.paths import Profile, expanded
from assistant.settings import Settings

_EXIT_PATIENCE_S = 5
_EVERYDAY_FOLDERS = (
    *(user_config_path() / name for name in ("google-chrome", "chromium", "microsoft-edge")),
    *(user_data_path() / name for name in ("Google/Chrome", "Chromium", "Microsoft Edge", "Microsoft/Edge")),
)


def has_screen() -> bool:
    return sys.platform in ("darwin", "win32") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


async def launch(settings: Settings, profile: Profile, closing: AsyncExitStack) -> BrowserContext:
    """Whatever is started here is ended by `closing`. An attached browser is left running."""
    playwright = await start_driver(closing)
    if settings.attach:
        return await _attach(playwright, settings.attach)
    folder = _lock_folder(settings, profile, closing)
    headless = not has_screen() if settings.headless is None else settings.headless
    if not headless and not has_screen():
        raise BrowserError(
            "There is no screen to show the browser on.", "Use a desktop session. Tasks can also run with --headless."
        )
    chromium = settings.engine == "chromium"
    executable = find_browser(settings) if chromium or settings.browser_executable else None
    if settings.browser_executable and not executable:
        raise BrowserError(
            f"There is no browser at {settings.browser_executable}.",
            "Correct the setting browser_executable, or remove it and run `assistant setup`.",
        )
    if chromium and not executable:
        raise BrowserError("No Chrome, Chromium or Edge was found.", "Install one, or run `assistant setup`.")
    if chromium:
        set_preferences(folder, QUIET_PREFERENCES)
    try:
        context = await playwright[settings.engine].launch_persistent_context(
            folder,
            executable_path=executable,
            headless=headless,
            no_viewport=not headless,
            args=[*QUIET_FLAGS, "--hide-crash-restore-bubble", *_keep_logins(settings, folder)] if chromium else [],
            # Chrome will not start sandboxed as root.
            chromium_sandbox=chromium and not (hasattr(os, "geteuid") and os.geteuid() == 0),
            handle_sigint=False,
        )
    except PlaywrightError as error:
        raise _explain(error, settings, folder) from error

    process = _chrome_process(folder)

    async def close() -> None:
        if process and not headless and not context.pages:
            await _let_finish(process)
        with suppress(PlaywrightError):
            await context.close()

    closing.push_async_callback(close)
    return context


async def lend_window(settings: Settings, profile: Profile, address: str, on_open: Callable[[], None]) -> None:
    """Show an address until the user has closed every tab. The assistant does nothing there, so there is no gate."""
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


def _chrome_process(folder: Path) -> int | None:
    """Except on Windows, Chrome's lock is a link to "host-pid"."""
    with suppress(OSError, ValueError):
        return int((folder / "SingletonLock").readlink().name.rpartition("-")[2])
    return None


async def _let_finish(process: int) -> None:
    """When its last window closes Chrome exits by itself, writing its cookies last. Playwright would cut that short."""
    with suppress(OSError, TimeoutError):
        async with asyncio.timeout(_EXIT_PATIENCE_S):
            while True:
                os.kill(process, 0)  # Sends nothing, and fails once the process has gone.
                await asyncio.sleep(0.05)


def _keep_logins(settings: Settings, folder: Path) -> list[str]:
    """Chrome keeps session cookies only when it restores a session, whose tabs would load before the gate is laid.

    So the record of those tabs goes first. In a folder that the user chose, it is not ours to delete.
    """
    if settings.browser_folder:
        return []
    for record in folder.glob("Default/Sessions*"):
        shutil.rmtree(record, ignore_errors=True)
    # The flag is enough for a shutdown. When the user closes the window, Chrome goes by this preference.
    set_preferences(folder, {"session.restore_on_startup": 1})
    return ["--restore-last-session"]


async def _attach(playwright: Playwright, address: str) -> BrowserContext:
    endpoint = address if "://" in address else f"http://{'127.0.0.1:' if address.isdigit() else ''}{address}"
    try:
        return (await playwright.chromium.connect_over_cdp(endpoint, timeout=10_000)).contexts[0]
    except PlaywrightError as error:
        raise BrowserError(
            f"No Chrome answers at {endpoint}.",
            "Start Chrome with --remote-debugging-port and its own --user-data-dir, or remove the attach setting.",
        ) from error


def browser_folder(settings: Settings, profile: Profile) -> Path:
    """The folder that the browser would run on, made if need be. Refuses one that it could not use."""
    own = profile.browser if settings.engine == "chromium" else profile.folder / settings.engine
    folder = expanded(settings.browser_folder or own).resolve()
    if any(folder.is_relative_to(everyday.resolve()) for everyday in _EVERYDAY_FOLDERS):
        raise BrowserError(
            f"{folder} is your everyday browser's folder. Chrome refuses automation there, to protect its cookies.",
            "Remove the browser_folder setting, then sign in once with `assistant login SITE`.",
        )
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unwritable(folder, error) from error
    return folder


def _lock_folder(settings: Settings, profile: Profile, closing: AsyncExitStack) -> Path:
    folder = browser_folder(settings, profile)
    try:
        closing.enter_context(FileLock(folder / LOCK, timeout=0, thread_local=False))
    except Timeout:
        raise _in_use(folder) from None
    except OSError as error:
        raise _unwritable(folder, error) from error
    return folder


def _unwritable(folder: Path, error: OSError) -> BrowserError:
    return BrowserError(
        f"The browser folder {folder} cannot be written: {error.strerror}.",
        "Check its permissions and the free disk space, or name another in the setting browser_folder.",
    )


def _in_use(folder: Path) -> BrowserError:
    return BrowserError(
        f"The browser profile {folder} is in use by another assistant or browser.",
        "Close that one, or choose another profile with --profile.",
    )


def _explain(error: PlaywrightError, settings: Settings, folder: Path) -> BrowserError:
    if any(sign in error.message for sign in ("ProcessSingleton", "existing browser session", "already in use")):
        return _in_use(folder)
    if "Executable doesn't exist" in error.message:
        return BrowserError(f"{settings.engine} is not installed.", f"Run `playwright install {settings.engine}`.")
    if "sandbox" in error.message.partition("Call log")[0].lower().replace("--no-sandbox", ""):
        return BrowserError(
            "The browser could not start its sandbox.", "Install Chrome or Chromium from your system's packages."
        )
    return BrowserError(
        f"The browser did not start: {first_line(error)}.",
        "Reinstall it, or name another in the setting browser_executable. `assistant doctor` tries it.",
    )
