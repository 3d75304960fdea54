"""Making a profile from a backup. It is unpacked and checked beside the profiles, then moved among them in one step."""

import json
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from assistant.disk import fit_for_windows
from assistant.errors import AssistantError, InputError, StoreError
from assistant.library import shelves
from assistant.memory.opening import MIGRATIONS, open_ledger
from assistant.paths import Profile, expanded, home_folder, make_private
from assistant.settings import Settings
from assistant.store.database import Database
from assistant.store.jobs import Jobs, pause_restored_jobs
from assistant.store.running import doubt_running_tasks
from assistant.text import clipped
from assistant.upkeep.backup import FORMAT, INSIDE, MANIFEST, SCOPE, Manifest, is_portable, stays_behind
from assistant.upkeep.portable import fit_to_this_machine
from assistant.user_files import MB, require_ordinary

MOST_GROWTH = 100
ANY_GROWTH_BELOW = 500 * MB
_MOST_MANIFEST_BYTES = 50 * MB
_ON_WINDOWS = sys.platform == "win32"
_NOTHING_DONE = "Nothing was restored."


@dataclass(frozen=True)
class Restored:
    profile: Profile
    manifest: Manifest
    settings_left_out: list[str]
    paused_jobs: int


def restore(file: Path, name: str | None) -> Restored:
    """Without a name, the profile has the one that it had."""
    require_ordinary(file := expanded(file))
    with _explained(file), zipfile.ZipFile(file) as archive:
        _require_modest_when_unpacked(archive, file)
        manifest = _manifest(archive, file)
        profile = Profile.named(name or manifest.profile)
        _require_free(profile)
        make_private(profile.folder.parent)
        with tempfile.TemporaryDirectory(prefix="restoring-", dir=home_folder()) as scratch:
            staged = Profile(profile.name, Path(scratch, "profile"))
            _unpack(archive, manifest, staged.folder)
            left_out = _made_ready(staged, file)
            paused = _count_jobs(staged)
            _require_free(profile)
            _put_in_place(staged.folder, profile.folder)
    return Restored(profile, manifest, left_out, paused)


def _count_jobs(staged: Profile) -> int:
    if not staged.database.exists():
        return 0
    with closing(open_ledger(staged.database)) as database:
        return len(Jobs(database).all())


def _require_modest_when_unpacked(archive: zipfile.ZipFile, file: Path) -> None:
    """A backup may be of any size, but a small file must not be able to fill the disk."""
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise InputError(f"{file} is not packed as a backup is.", f"Use the file as it was made. {_NOTHING_DONE}")
    size = sum(member.file_size for member in archive.infolist())
    if size > max(ANY_GROWTH_BELOW, MOST_GROWTH * file.stat().st_size):
        raise InputError(f"{file} unpacks to over {MOST_GROWTH} times its size, which no backup does.", _NOTHING_DONE)


def _manifest(archive: zipfile.ZipFile, file: Path) -> Manifest:
    if MANIFEST not in archive.namelist() or archive.getinfo(MANIFEST).file_size > _MOST_MANIFEST_BYTES:
        raise InputError(f"{file} is not a backup of a profile.", "Make one with `assistant profile backup`.")
    written = json.loads(archive.read(MANIFEST))
    if (version := written["format"]) > FORMAT:
        raise InputError(
            f"{file} has format {version}, and this version reads up to format {FORMAT}.",
            f"Upgrade the assistant. {_NOTHING_DONE}",
        )
    manifest = Manifest.model_validate(written)
    for name in (*manifest.files, *(member.removesuffix("/") for member in archive.namelist())):
        if not is_portable(name):
            raise InputError(f"{file} names a file outside the profile: {clipped(name, 100)}.", _NOTHING_DONE)
    return manifest


def _require_free(profile: Profile) -> None:
    """A profile that holds only its starting settings, as after `assistant setup`, has nothing to lose."""
    held = {path for path in profile.folder.glob("*") if path.name != SCOPE and path.suffix != ".lock"}
    starting = (profile.starting_files / "config.toml").read_bytes()
    if held and not (held == {profile.config} and profile.config.read_bytes() == starting):
        raise InputError(
            f"There is already a profile named {profile.name!r}, and it was left as it is.",
            f"Restore under another name with --profile NAME, or first run `assistant profile delete {profile.name}`.",
        )


def _put_in_place(staged: Path, folder: Path) -> None:
    unused = staged.with_suffix(".unused")
    if (folder / SCOPE).exists():
        shutil.copy(folder / SCOPE, staged)  # The logins that were added here beforehand stay.
    if folder.exists():
        folder.rename(unused)
    try:
        staged.rename(folder)
    except BaseException:
        if unused.exists():
            unused.rename(folder)
        raise


def _unpack(archive: zipfile.ZipFile, manifest: Manifest, folder: Path) -> None:
    """Every member is written as a plain, private file, whatever the archive says that it is."""
    members = {name: archive.getinfo(INSIDE + name) for name in manifest.files if not stays_behind(PurePosixPath(name))}
    if (size := sum(member.file_size for member in members.values())) > shutil.disk_usage(folder.parent).free:
        raise StoreError(f"The profile needs {size / MB:,.0f} MB, which is more than is free.", _NOTHING_DONE)
    folder.mkdir(mode=0o700)
    for name, member in members.items():
        path = folder.joinpath(*map(fit_for_windows, name.split("/"))) if _ON_WINDOWS else folder / name
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        with archive.open(member) as packed, path.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)


def _made_ready(staged: Profile, file: Path) -> list[str]:
    """Open what the assistant will open, so that a fault shows now. Returns the settings that were left out."""
    databases = {staged.database: MIGRATIONS, staged.folder / shelves.FILE: shelves.MIGRATIONS}
    try:
        for path, migrations in databases.items():
            if path.exists():
                with closing(Database(path, migrations)) as database:
                    if database.rows("PRAGMA quick_check")[0][0] != "ok":
                        raise StoreError(f"{path} is damaged.")
                    if path == staged.database:
                        doubt_running_tasks(database)
                        pause_restored_jobs(database)
        if not staged.config.exists():
            return []
        left_out = fit_to_this_machine(staged.config)
        Settings.load(staged)
    except AssistantError as error:
        problem = error.problem.replace(str(staged.folder / "_")[:-1], "its ")
        raise InputError(
            f"{file} cannot be used: {problem}", f"If a newer version made it, upgrade the assistant. {_NOTHING_DONE}"
        ) from error
    return left_out


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{file} is damaged, or is not a backup.", f"Copy it again. {_NOTHING_DONE}") from error
    except OSError as error:
        raise StoreError(
            f"{error.filename or file}: {error.strerror}.",
            f"Check the path, its permissions and the free disk space. {_NOTHING_DONE}",
        ) from error
