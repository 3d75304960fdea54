"""Putting each part to work once, which shows the faults that its being there does not."""

import os
import shlex
import stat
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path

from assistant.browser.folder import browser_folder
from assistant.browser.launch import has_screen, launch
from assistant.errors import AssistantError, BrowserError, StoreError
from assistant.language.requests.roles import read, tagger_for
from assistant.library import shelves
from assistant.memory.index import Index
from assistant.memory.ledger import Ledger
from assistant.memory.opening import MIGRATIONS, open_ledger
from assistant.models.embeddings import Embedder
from assistant.models.reranker import Reranker
from assistant.paths import Profile
from assistant.planner.routines.folder import RoutineFolder
from assistant.settings import Settings
from assistant.store.database import Database, Migrations
from assistant.text import counted, listed
from assistant.upkeep.moving_secrets import described, strays_of

_SAMPLE = "a window seat"


def try_folder(profile: Profile) -> str:
    try:
        with tempfile.TemporaryFile(dir=profile.folder, buffering=0) as file:
            file.write(_SAMPLE.encode())
    except OSError as error:
        raise StoreError(
            f"{profile.folder} cannot be written: {error.strerror}.",
            "Free some disk space or fix its permissions, or set ASSISTANT_HOME to another folder.",
        ) from error
    # On Windows the mode says nothing about other users.
    if os.name == "posix" and profile.folder.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        raise StoreError(
            f"Other users can open {profile.folder}.", f"Run: chmod 700 {shlex.quote(str(profile.folder))}"
        )
    return str(profile.folder)


def try_ledger(profile: Profile) -> str:
    return _read_through(profile.database, MIGRATIONS)


def try_secrets(profile: Profile) -> str:
    if strays := strays_of(profile):
        raise StoreError(described(strays), "Move them to the keyring with `assistant secret move`.")
    return "none found in the memory"


def try_library(profile: Profile) -> str:
    return _read_through(profile.folder / shelves.FILE, shelves.MIGRATIONS)


def try_routines(profile: Profile) -> str:
    routines = dict(RoutineFolder(profile.routines).all())
    if faults := {name: fault for name, fault in routines.items() if isinstance(fault, AssistantError)}:
        (_, first), *others = faults.items()
        more = f" Nor can {listed(name for name, _ in others)} be used." if others else ""
        raise StoreError(first.problem + more, first.remedy)
    return f"{counted(len(routines), 'routine')}, readable" if routines else "nothing stored yet"


def try_display(settings: Settings) -> str:
    if settings.attach:
        return "that of the attached Chrome"
    if settings.headless is False and not has_screen():
        raise BrowserError(
            "The setting headless is false, and there is no screen to show the browser on.",
            "Remove that setting, or use a desktop session.",
        )
    if settings.headless:
        return "not used, as the setting headless is true"
    return "the browser gets a window" if has_screen() else "there is none, so the browser runs hidden"


def try_memory_models(settings: Settings) -> None:
    Embedder(settings.embedding_model).embed([_SAMPLE])
    if (tagger := tagger_for(settings.embedding_model)).available:
        read(_SAMPLE, tagger)
    Reranker(settings.reranker_model).score(_SAMPLE, [_SAMPLE])


def try_index(settings: Settings, profile: Profile) -> str:
    """Like any search, this rebuilds an index that is damaged or behind."""
    with closing(open_ledger(profile.database)) as ledger, closing(Index(profile.index, Ledger(ledger))) as index:
        index.around(_SAMPLE, 1, (), Embedder(settings.embedding_model), lambda done, total: None)
    return "matches the ledger"


async def try_browser(settings: Settings, profile: Profile) -> str:
    """Its version. It gets a folder of its own, since an open chat holds the profile's."""
    if not settings.attach:
        browser_folder(settings, profile)
    async with AsyncExitStack() as ending:
        folder = ending.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        apart = settings.model_copy(update={"browser_folder": Path(folder), "headless": True})
        context = await launch(apart, profile, ending)
        return context.browser.version if context.browser else "unknown"


def _read_through(path: Path, migrations: Migrations) -> str:
    if not path.exists():
        return "nothing stored yet"
    with closing(Database(path, migrations)) as database:
        if database.rows("PRAGMA quick_check(1)")[0][0] != "ok":
            raise StoreError(f"{path} is damaged.", "Restore it from a backup, or move it away to start afresh.")
    return "intact"
