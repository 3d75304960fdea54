"""Where a profile keeps its files."""

import os
import re
import shutil
import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from assistant.disk import MARK, fit_for_windows, write_whole
from assistant.errors import InputError, StoreError

_PACKAGE = Path(__file__).parent
# A wheel carries the starting profiles inside the package; a checkout has them beside it.
_STARTING_PROFILES = _PACKAGE / "profiles" if (_PACKAGE / "profiles").is_dir() else _PACKAGE.parent / "profiles"
_PARTS_OF_HOME = ("profiles", "bench")


def expanded(path: Path | str) -> Path:
    """With `~` as the user's folder. A name such as "~notes.txt", which is no user's, stays as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111  (Path's own raises for it.)


def home_folder(chosen: Path | str | None = None) -> Path:
    """The folder that holds every profile."""
    folder = chosen or os.environ.get("ASSISTANT_HOME") or user_data_path("private-web-assistant", appauthor=False)
    return expanded(folder).resolve()


def folder_named(name: str, parent: Path) -> Path:
    """Where it is. A new one is named so that Windows can hold it too, since a profile may be taken there."""
    is_there = os.path.isdir(parent / name)  # noqa: PTH112  (Path's own raises in a folder that cannot be entered.)
    return parent / (name if is_there else fit_for_windows(name))


def make_private(part: Path) -> None:
    """Make a folder directly in the home, with both closed to other users, whatever the umask and their modes were."""
    home = part.parent
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    _keep_to_the_user(part)
    with suppress(OSError):
        # ASSISTANT_HOME may name a folder that has other uses, and those are not ours to shut.
        is_shared = home.stat().st_mode & stat.S_ISVTX  # As /tmp is, even while it is empty.
        if not is_shared and all(one.name in _PARTS_OF_HOME or one.name.startswith(".") for one in home.iterdir()):
            _close_to_others(home)


def _keep_to_the_user(folder: Path) -> None:
    folder.mkdir(mode=0o700, exist_ok=True)
    _close_to_others(folder)


def _close_to_others(path: Path) -> None:
    with suppress(OSError):  # A read-only disk, or one without modes, can still be used.
        if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
            path.chmod(mode & ~0o077)


@dataclass(frozen=True)
class Profile:
    """One person's settings, memory, history and browser data."""

    name: str
    folder: Path

    @classmethod
    def named(cls, name: str | None, home: Path | str | None = None) -> "Profile":
        """Where the profile is, or would be."""
        name = (name or os.environ.get("ASSISTANT_PROFILE") or "default").lower()
        if not re.fullmatch(r"\w[\w-]{0,63}", name):
            raise InputError(f"{name!r} cannot name a profile.", "Use up to 64 letters, digits, - and _.")
        return cls(name, folder_named(name, home_folder(home) / "profiles"))

    @classmethod
    def all(cls) -> list["Profile"]:
        folders = sorted(home_folder().glob("profiles/*"))
        return [cls(folder.name.removesuffix(MARK), folder) for folder in folders if folder.is_dir()]

    @classmethod
    def open(cls, name: str | None = None, home: Path | str | None = None) -> "Profile":
        """Find the profile, creating it from a starting profile on first use."""
        profile = cls.named(name, home)
        try:
            make_private(profile.folder.parent)
            _keep_to_the_user(profile.folder)
            if not profile.config.exists():
                write_whole(profile.config, (profile.starting_files / "config.toml").read_bytes())
        except OSError as error:
            raise StoreError(
                f"The profile folder {profile.folder} cannot be written: {error.strerror}.",
                "Fix its permissions, or set ASSISTANT_HOME to another folder.",
            ) from error
        return profile

    def delete(self) -> None:
        """Remove the folder. Secrets are not in it."""
        try:
            shutil.rmtree(self.folder)
        except OSError as error:
            raise StoreError(
                f"{self.folder} cannot be deleted: {error.strerror or 'it is a link'}.",
                "Close whatever uses it, or delete it yourself.",
            ) from error

    @property
    def starting_files(self) -> Path:
        """The shipped `config.toml` and `preferences.txt` that this profile starts from."""
        named = _STARTING_PROFILES / self.name
        return named if named.is_dir() else _STARTING_PROFILES / "default"

    @property
    def config(self) -> Path:
        return self.folder / "config.toml"

    @property
    def database(self) -> Path:
        return self.folder / "ledger.sqlite3"

    @property
    def job_lock(self) -> Path:
        """Held by the process that is running a standing job."""
        return self.folder / "jobs.lock"

    @property
    def index(self) -> Path:
        return self.folder / "index"

    @property
    def browser(self) -> Path:
        return self.folder / "browser"

    @property
    def routines(self) -> Path:
        return self.folder / "routines"

    @property
    def phrasings(self) -> Path:
        return self.folder / "phrasings.json"

    @property
    def documents(self) -> Path:
        return self.folder / "documents"

    @property
    def downloads(self) -> Path:
        return self.folder / "downloads"
