"""Keeping what is typed and shown out of Chrome's files. Logins and the rest of a site's own storage stay.

Erasing afterwards would not happen after a kill, so Chrome is kept from writing in the first place: by a preference
where it has one, and else by a file where it wants a folder, or the reverse. It then works from memory.
"""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path, user_config_path

from assistant.browser.preferences import preference, set_preferences
from assistant.browser.throwaway import LOCK
from assistant.disk import write_whole
from assistant.errors import StoreError
from assistant.paths import Profile

WITHOUT_KEYRING = "without-keyring"
"""A second browser folder inside the first, for runs that cannot have the key to its cookies."""

_RECORDING_OFF: dict[str, object] = {
    "autofill.credit_card_enabled": False,
    "autofill.profile_enabled": False,  # Also the list of everything that was ever typed into a field.
    "credentials_enable_service": False,  # The offer to save a password.
    "history.saving_disabled": True,
}
_CACHE = "Default/Cache"
_BLOCKED_FOLDERS = (
    _CACHE,
    "Default/Sessions",  # Every tab's fields and posted forms.
    "Default/Sessions_Encrypted",
)
# Chrome would try for six seconds to make this folder, while the first page that stores anything hangs. With a folder
# in place of the file that names its database, which it cannot remove since it is not empty, it gives up at once.
_JAMMED = "Default/Session Storage"
_BLOCKED_FILES = ("Default/Favicons", "Default/SessionStorage")
# Chrome or a site does not work without these, or they fill only while it keeps a history.
_ERASED = (
    "Default/Code Cache",
    "Default/History",
    "Default/Network Action Predictor",
    "Default/Service Worker",
    "Default/shared_proto_db",  # The addresses of downloads. Blocked, it delays the first one by ten seconds.
    "Default/Shortcuts",
    "Default/Top Sites",
    "segmentation_platform",  # Its guesses about the user draw on a list of addresses.
)
_RECORDS = tuple(
    name + ending
    for name in (*_BLOCKED_FOLDERS, *_BLOCKED_FILES, _JAMMED, *_ERASED)
    for ending in ("", "-journal", "-wal", "-shm")
)
_SET_ASIDE = "set-aside"
_EARLIER_PREFERENCES = "preferences.json"


def cache_flag(folder: Path) -> str:
    """Left to itself, Chrome may keep its cache outside its folder, where nothing blocks it."""
    return f"--disk-cache-dir={folder / _CACHE}"


@contextmanager
def leaving_no_traces(folder: Path) -> Iterator[None]:
    """Run Chrome inside this, on a folder of the assistant's own. What earlier runs recorded there is erased."""
    _erase(folder)
    set_preferences(folder, _RECORDING_OFF)
    try:
        yield
    finally:
        with suppress(OSError):  # The next start tries again.
            _erase(folder)


@contextmanager
def borrowing(folder: Path) -> Iterator[None]:
    """The same for a folder that the user chose. Its records are not ours to erase, so they wait beside it."""
    aside = folder / _SET_ASIDE
    # Under this name they are on their way, and whatever is in Chrome's places is the user's too.
    moving = aside.with_suffix(".part")
    if not aside.exists():  # Else a kill has left them there.
        (moving / "Default").mkdir(parents=True, exist_ok=True)
        _move_records(folder, moving)
        earlier = {name: preference(folder, name) for name in _RECORDING_OFF}
        write_whole(moving / _EARLIER_PREFERENCES, json.dumps(earlier))
        moving.rename(aside)
    _block(folder)
    set_preferences(folder, _RECORDING_OFF)
    try:
        yield
    finally:
        with suppress(OSError, StoreError):  # The next run tries again.
            for name in _RECORDS:
                _remove(folder / name)
            set_preferences(folder, json.loads((aside / _EARLIER_PREFERENCES).read_bytes()))
            aside.rename(moving)
            _move_records(moving, folder)
            shutil.rmtree(moving)


def erase_traces(profile: Profile) -> None:
    """Erase what the profile's Chrome has recorded. One that is running did so as it started, and will as it ends."""
    folders = [
        folder for folder in (profile.browser, profile.browser / WITHOUT_KEYRING) if (folder / "Default").is_dir()
    ]
    if not folders:
        return
    try:
        with suppress(Timeout), FileLock(profile.browser / LOCK, timeout=0):
            for folder in folders:
                _erase(folder)
    except OSError as error:
        raise StoreError(
            f"The browser's history in {profile.browser} cannot be erased: {error.strerror}.",
            "Check that folder's permissions, or delete it, which also signs you out.",
        ) from error


def _erase(folder: Path) -> None:
    _block(folder)
    _empty_form_history(folder / "Default" / "Web Data")
    if folder.is_relative_to(user_config_path()):  # Chrome mirrors such a folder among the system's caches.
        for name in (_CACHE, "Default/Code Cache"):
            mirrored = user_cache_path() / folder.relative_to(user_config_path()) / name
            shutil.rmtree(mirrored, ignore_errors=True)


def _block(folder: Path) -> None:
    (folder / "Default").mkdir(mode=0o700, exist_ok=True)
    for name in _RECORDS:
        path = folder / name
        if name in _BLOCKED_FOLDERS:
            if not path.is_file():
                _remove(path)
                path.touch()
        elif name in _BLOCKED_FILES:
            if not path.is_dir():
                _remove(path)
                path.mkdir()
        else:
            _remove(path)
    (folder / _JAMMED / "CURRENT" / "jam").mkdir(parents=True)


def _empty_form_history(path: Path) -> None:
    """The file also holds the addresses and cards that the user has told Chrome to save, so it stays."""
    if not path.exists():
        return
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path, isolation_level=None, timeout=0)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE name IN ('autofill', 'autocomplete')")
        for (table,) in tables.fetchall():
            if database.execute(f"SELECT 1 FROM {table}").fetchone():
                database.executescript(f"DELETE FROM {table}; VACUUM")


def _move_records(source: Path, destination: Path) -> None:
    for name in _RECORDS:
        if (source / name).exists():
            _remove(destination / name)
            (source / name).rename(destination / name)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
