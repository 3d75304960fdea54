"""The key to Chrome's cookies: in the system's key store wherever there is one, else Chrome's publicly known key."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from playwright.async_api import BrowserContext, CDPSession, Playwright

from assistant.browser.chrome import Chrome
from assistant.browser.preferences import quieten
from assistant.disk import write_whole
from assistant.errors import BrowserError
from assistant.secrets.entries import unlocked_keyring

PUBLIC_KEY = ("--password-store=basic", "--use-mock-keychain")

_MARK = "key-in-keyring"
_COOKIE_FILES = ("Default/Network/Cookies", "Default/Cookies")


def best_key() -> tuple[str, ...]:
    """Chrome's flags for it. This may wait while the user unlocks the keyring."""
    if sys.platform == "win32":  # Chrome always has Windows protect its key, whatever the flags say.
        return ()
    keyring = unlocked_keyring()
    backend = type(keyring).__module__ if keyring else ""
    if not backend.startswith("keyring.backends."):  # Chrome knows nothing of a plug-in's store.
        return PUBLIC_KEY
    if backend.endswith(("SecretService", "libsecret")):
        # Chrome would guess from the desktop's name, which differs between a terminal, a service and a timer.
        return ("--password-store=gnome-libsecret",)
    return ()


def needs_keyring(folder: Path) -> bool:
    """Started without the keyring, Chrome would delete the cookies here that it cannot read."""
    return (folder / _MARK).exists()


async def move_to_key(chrome: Chrome, playwright: Playwright) -> None:
    """Put the cookies that a folder has under the public key under the system's. Does nothing the second time."""
    if chrome.key == PUBLIC_KEY or sys.platform == "win32" or needs_keyring(chrome.folder):
        return
    for name in _COOKIE_FILES:
        if _count(chrome.folder / name):
            await _encrypt_again(chrome, playwright, name)
    write_whole(chrome.folder / _MARK, "The key to this browser's cookies is in the system's keyring.\n")


async def _encrypt_again(chrome: Chrome, playwright: Playwright, name: str) -> None:
    """Chrome does the work, and on copies, so that an interruption loses nothing."""
    workshop = chrome.folder / "changing-key"
    shutil.rmtree(workshop, ignore_errors=True)
    try:
        old = replace(_on_a_copy(chrome, name, workshop / "old"), key=PUBLIC_KEY)
        async with old.unseen(playwright) as context:
            cookies = (await (await _session(context)).send("Storage.getCookies"))["cookies"]
        if not cookies:
            return
        new = _on_a_copy(chrome, name, workshop / "new")
        async with new.unseen(playwright) as context:
            session = await _session(context)
            cookies += (await session.send("Storage.getCookies"))["cookies"]
            await session.send("Storage.clearCookies")
            # One by one, since a cookie that today's Chrome refuses would take all others with it.
            settings = (session.send("Storage.setCookies", {"cookies": [cookie]}) for cookie in cookies)
            await asyncio.gather(*settings, return_exceptions=True)
            taken = len((await session.send("Storage.getCookies"))["cookies"])
        if not taken or _count(new.folder / name) < taken:
            raise BrowserError(
                "The browser's logins could not be put under the system's key, and are as they were.",
                "Ask again, and allow the browser to use the keyring if the system asks.",
            )
        with closing(sqlite3.connect(new.folder / name)) as database:
            database.execute("VACUUM")  # Its free pages may hold the cookies as they were.
        (chrome.folder / f"{name}-journal").unlink(missing_ok=True)
        (new.folder / name).replace(chrome.folder / name)
    finally:
        shutil.rmtree(workshop, ignore_errors=True)


def _on_a_copy(chrome: Chrome, name: str, folder: Path) -> Chrome:
    (folder / name).parent.mkdir(parents=True)
    shutil.copy(chrome.folder / name, folder / name)
    quieten(folder)
    return replace(chrome, folder=folder, restores_session=True)


async def _session(context: BrowserContext) -> CDPSession:
    """Playwright's own calls for cookies leave some of their attributes out."""
    assert context.browser
    return await context.browser.new_browser_cdp_session()


def _count(cookies: Path) -> int:
    if not cookies.exists():
        return 0
    try:
        with closing(sqlite3.connect(cookies)) as database:
            return int(database.execute("SELECT count(*) FROM cookies").fetchone()[0])
    except sqlite3.DatabaseError:  # Chrome, too, starts afresh from a damaged file.
        return 0
