"""The folder that a browser runs on, which one process at a time may use."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryFile

import psutil
from filelock import FileLock, Timeout
from platformdirs import user_config_path, user_data_path

from assistant.browser.throwaway import LOCK
from assistant.errors import BrowserBusyError, BrowserError
from assistant.paths import Profile, expanded
from assistant.settings import Settings

_EVERYDAY_FOLDERS = (
    *(user_config_path() / name for name in ("google-chrome", "chromium", "microsoft-edge")),
    *(user_data_path() / name for name in ("Google/Chrome", "Chromium", "Microsoft Edge", "Microsoft/Edge")),
)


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
        raise unwritable(folder, error) from error
    return folder


def lock_folder(settings: Settings, profile: Profile, closing: AsyncExitStack) -> Path:
    folder = browser_folder(settings, profile)
    try:
        closing.enter_context(FileLock(folder / LOCK, timeout=0, thread_local=False))
    except Timeout:
        raise in_use(folder) from None
    except OSError as error:
        raise unwritable(folder, error) from error
    if chrome_on(folder):  # One that the user started knows nothing of that lock.
        raise in_use(folder)
    return folder


async def wait_for_job(profile: Profile, tell: Callable[[str], None]) -> None:
    """Another process may have the browser only for a scheduled run, which is soon over."""
    with suppress(OSError):  # Starting the browser says what is wrong with the folder.
        if await asyncio.to_thread(_is_held, profile.job_lock):
            tell("Waiting for a scheduled run that has the browser.")
            while await asyncio.to_thread(_is_held, profile.job_lock):
                await asyncio.sleep(0.3)


def _is_held(lock: Path) -> bool:
    try:
        with FileLock(lock, timeout=0.2) if lock.exists() else nullcontext():
            return False
    except Timeout:
        return True


def chrome_on(folder: Path) -> psutil.Process | None:
    """The Chrome that is running on a folder. Except on Windows, its lock is a link to "host-pid"."""
    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(int((folder / "SingletonLock").readlink().name.rpartition("-")[2]))
        if "--user-data-dir" in " ".join(process.cmdline()):  # After a crash, the number may be another's.
            return process
    return None


def unwritable(folder: Path, error: OSError) -> BrowserError:
    return BrowserError(
        f"The browser folder {folder} cannot be written: {error.strerror}.",
        "Close any browser that uses it, check its permissions and the free disk space, "
        "or name another in the setting browser_folder.",
    )


def in_use(folder: Path) -> BrowserError:
    return BrowserBusyError(
        f"The browser profile {folder} is in use by another assistant or browser.",
        "Close that one, or choose another profile with --profile.",
    )
