"""Finding a browser that is already on this machine."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_cache_path

from assistant.paths import expanded
from assistant.settings import Settings

_COMMANDS = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
)
_MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_FILES = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_DOWNLOADED = ("chrome-linux*/chrome", "chrome-win*/chrome.exe", "chrome-mac*/*.app/Contents/MacOS/*")


def find_browser(settings: Settings) -> Path | None:
    """The browser that the settings name, else Chrome, Chromium or Edge, else Playwright's own Chromium."""
    if settings.browser_executable:
        found = shutil.which(str(expanded(settings.browser_executable)))  # Windows needs a str before 3.12.
        return Path(found) if found else None
    return next((path for path in _usual_places() if path.is_file()), None)


def _usual_places() -> Iterator[Path]:
    yield from (Path(found) for command in _COMMANDS if (found := shutil.which(command)))
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        yield from (folder / f"{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS)
    roots = [root for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA") if (root := os.environ.get(name))]
    yield from (Path(root, file) for file in _WINDOWS_FILES for root in roots)
    downloads = os.environ.get("PLAYWRIGHT_BROWSERS_PATH") or user_cache_path("ms-playwright", False, opinion=False)
    for pattern in _DOWNLOADED:
        yield from sorted(Path(downloads).glob(f"chromium-*/{pattern}"), reverse=True)
