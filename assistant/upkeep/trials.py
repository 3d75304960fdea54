"""Putting each part to work once, which shows the faults that its being there does not."""

import os
import shlex
import stat
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path

from assistant.browser.launch import launch
from assistant.errors import StoreError
from assistant.library import shelves
from assistant.memory.index import Index
from assistant.memory.ledger import Ledger
from assistant.models.embeddings import Embedder
from assistant.models.reranker import Reranker
from assistant.paths import Profile
from assistant.settings import Settings
from assistant.store import schema
from assistant.store.database import Database, Migrations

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
    return _read_through(profile.database, schema.MIGRATIONS)


def try_library(profile: Profile) -> str:
    return _read_through(profile.folder / shelves.FILE, shelves.MIGRATIONS)


def try_memory_models(settings: Settings) -> None:
    Embedder(settings.embedding_model).embed([_SAMPLE])
    Reranker(settings.reranker_model).score(_SAMPLE, [_SAMPLE])


def try_index(settings: Settings, profile: Profile) -> str:
    """Like any search, this rebuilds an index that is damaged or behind."""
    with closing(Database.open(profile.database)) as ledger, closing(Index(profile.index, Ledger(ledger))) as index:
        index.around(_SAMPLE, 1, (), Embedder(settings.embedding_model), lambda done, total: None)
    return "matches the ledger"


async def try_browser(settings: Settings, profile: Profile) -> str:
    """Its version. It gets a folder of its own, since an open chat holds the profile's."""
    async with AsyncExitStack() as ending:
        folder = ending.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        apart = settings.model_copy(update={"browser_folder": Path(folder), "headless": True})
        context = await launch(apart, profile, ending)
        return context.browser.version if context.browser else "unknown"


def _read_through(path: Path, migrations: Migrations) -> str:
    if not path.exists():
        return "nothing stored yet"
    with closing(Database.open(path, migrations)) as database:
        if database.rows("PRAGMA quick_check(1)")[0][0] != "ok":
            raise StoreError(f"{path} is damaged.", "Restore it from a backup, or move it away to start afresh.")
    return "intact"
