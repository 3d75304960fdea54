"""A whole profile as one ZIP file, without its secrets and its browser's data."""

import os
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath

from pydantic import BaseModel

from assistant.browser.throwaway import LOCK
from assistant.errors import InputError, StoreError
from assistant.paths import Profile, expanded
from assistant.secrets import Secrets
from assistant.store.database import copy_into
from assistant.upkeep.portable import without_keys

FORMAT = 1
MANIFEST = "backup.json"
INSIDE = "profile/"
SCOPE = "keyring-scope"
"""It names a profile's keyring entries: a copy that had it could read them, and delete them."""
_STAYS = ("browser", "firefox", "webkit", "index", SCOPE)
_WHILE_IN_USE = (".lock", ".sqlite3-wal", ".sqlite3-shm", ".sqlite3-journal")


class SecretName(BaseModel):
    """Enough to say what must be added again, and no more."""

    name: str
    kind: str
    site: str | None


class Manifest(BaseModel):
    format: int
    profile: str
    made: datetime
    files: list[str]
    secrets: list[SecretName]
    left_out: list[str] = []
    """Links to folders elsewhere, and whatever else is no plain file."""


def stays_behind(name: PurePath) -> bool:
    first = name.parts[0].lower()
    return first in _STAYS or (len(name.parts) == 1 and first.endswith(_WHILE_IN_USE))


def is_database(name: PurePath) -> bool:
    return len(name.parts) == 1 and name.suffix == ".sqlite3"


def back_up(profile: Profile, place: Path | None) -> tuple[Path, Manifest]:
    """Write a new file at `place`, or in it if it is a folder. The assistant may be running."""
    if not profile.folder.is_dir():
        raise InputError(f"There is no profile named {profile.name!r}.", "See them with `assistant profile list`.")
    secrets = [SecretName(name=one.name, kind=one.kind, site=one.site) for one in Secrets(profile).labels()]
    manifest = Manifest(format=FORMAT, profile=profile.name, made=datetime.now(UTC), files=[], secrets=secrets)
    try:
        target = _new_file(profile, expanded(place or "").absolute())
        try:
            _write(target, profile, manifest)
        except BaseException:
            target.unlink()
            raise
    except OSError as error:
        raise StoreError(
            f"No backup was made. {error.filename or place or Path.cwd()}: {error.strerror}.",
            "Check the path, its permissions and the free disk space.",
        ) from error
    return target, manifest


def _new_file(profile: Profile, place: Path) -> Path:
    if place.resolve().is_relative_to(profile.folder.resolve()):
        raise InputError("A backup inside the profile would be lost with it.", "Name a file somewhere else.")
    stem = f"assistant-{profile.name}-{datetime.now():%Y-%m-%d}"
    numbered = (place / f"{stem}{f'-{number}' * (number > 1)}.zip" for number in range(1, 1000))
    for target in numbered if place.is_dir() else [place]:
        with suppress(FileExistsError):
            target.touch(mode=0o600, exist_ok=False)
            return target
    raise InputError(f"{target} exists already, and was left as it is.", "Name a new file.")


def _write(target: Path, profile: Profile, manifest: Manifest) -> None:
    with target.open("r+b") as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for path in _contents(profile.folder, profile.folder):
                name = path.relative_to(profile.folder)
                if path.is_file() and is_portable(name.as_posix()):
                    _add(archive, path, name)
                    manifest.files.append(name.as_posix())
                else:
                    manifest.left_out.append(ascii(name.as_posix())[1:-1])
            archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        file.flush()
        os.fsync(file.fileno())


def is_portable(name: str) -> bool:
    """Would it stay inside the profile's folder, on any system?"""
    has_drive = name[1:2] == ":"
    is_text = not any(character in "\0\\" or "\ud800" <= character <= "\udfff" for character in name)
    return is_text and not has_drive and all(part.strip(". ") for part in name.split("/"))


def _contents(folder: Path, root: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if stays_behind(path.relative_to(root)):
            continue
        if not path.is_dir() or path.is_symlink():
            yield path
        elif not (path / LOCK).exists():  # The browser_folder setting can put a browser's data anywhere.
            yield from _contents(path, root)


def _add(archive: zipfile.ZipFile, path: Path, name: PurePath) -> None:
    member = INSIDE + name.as_posix()
    if name == PurePath("config.toml"):
        archive.writestr(member, without_keys(path))
    elif is_database(name):
        with tempfile.TemporaryDirectory() as scratch:
            archive.write(_snapshot(path, Path(scratch, name)), member)
    else:
        archive.write(path, member)


def _snapshot(database: Path, copy: Path) -> Path:
    """The file alone lacks what is still in its write-ahead log, and may change while it is read."""
    try:
        with closing(sqlite3.connect(copy)) as still:
            copy_into(still, database)
    except sqlite3.Error as error:
        raise StoreError(f"No backup was made. {database}: {error}.", "Check it with `assistant doctor`.") from error
    return copy
