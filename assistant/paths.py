"""Where a profile keeps its files."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from assistant.errors import InputError, StoreError

_PACKAGE = Path(__file__).parent
# A wheel carries the starting profiles inside the package; a checkout has them beside it.
_STARTING_PROFILES = _PACKAGE / "profiles" if (_PACKAGE / "profiles").is_dir() else _PACKAGE.parent / "profiles"


def home_folder(chosen: Path | str | None = None) -> Path:
    """The folder that holds every profile."""
    folder = chosen or os.environ.get("ASSISTANT_HOME") or user_data_path("private-web-assistant", appauthor=False)
    return Path(folder).expanduser().resolve()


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
        return cls(name, home_folder(home) / "profiles" / name)

    @classmethod
    def all(cls) -> list["Profile"]:
        return [cls(folder.name, folder) for folder in sorted(home_folder().glob("profiles/*")) if folder.is_dir()]

    @classmethod
    def open(cls, name: str | None = None, home: Path | str | None = None) -> "Profile":
        """Find the profile, creating it from a starting profile on first use."""
        profile = cls.named(name, home)
        try:
            profile.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not profile.config.exists():
                shutil.copyfile(profile.starting_files / "config.toml", profile.config)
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
    def index(self) -> Path:
        return self.folder / "index"

    @property
    def browser(self) -> Path:
        return self.folder / "browser"

    @property
    def routines(self) -> Path:
        return self.folder / "routines"

    @property
    def documents(self) -> Path:
        return self.folder / "documents"

    @property
    def downloads(self) -> Path:
        return self.folder / "downloads"
