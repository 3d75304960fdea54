"""One profile's entries in the system's keyring. Each is a JSON object that states its format."""

import json
import re
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from assistant.disk import write_whole
from assistant.errors import StoreError
from assistant.paths import Profile

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

_NEWEST_FORMAT = 2
_MOST_CHARACTERS = 1280  # Windows holds 2,560 bytes in an entry, as UTF-16.
_SCOPE = re.compile(r"private-web-assistant/[\w-]+/[\da-f]{12}")


class KeyringError(StoreError):
    """The keyring is missing, cannot start, is locked, or does not keep what it is given."""


class Entries:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._scope_file = profile.folder / "keyring-scope"
        self.lock = FileLock(profile.folder / "keyring.lock")
        """To be held while changing entries."""

    @property
    def were_ever_written(self) -> bool:
        """Where they were not, the user need not be made to unlock the keyring."""
        return self._scope_file.exists()

    def read(self, entry: str) -> dict[str, Any]:
        """Empty if there is no such entry."""
        if not self.were_ever_written:
            return {}
        with _keyring() as keyring:
            text = keyring.get_password(self._service(), entry)
        stored: dict[str, Any] = json.loads(text) if text else {}
        if stored and stored["format"] > _NEWEST_FORMAT:
            raise StoreError("This profile's secrets were saved by a newer version.", "Upgrade the assistant.")
        return stored

    def write(self, entry: str, stored: Mapping[str, object]) -> None:
        text = json.dumps(stored)
        with _keyring() as keyring:
            keyring.set_password(self._service(), entry, text)
            kept = keyring.get_password(self._service(), entry)
        if kept != text:
            raise KeyringError("The keyring discards what it is given.", "Check it with `keyring diagnose`.")

    def delete(self, entry: str) -> bool:
        """False if there was no such entry."""
        if not self.read(entry):
            return False
        with _keyring() as keyring:
            keyring.delete_password(self._service(), entry)
        return True

    def check_scope(self) -> None:
        file = self._scope_file
        if file.exists() and not _SCOPE.fullmatch(file.read_text(encoding="utf-8", errors="replace").strip()):
            raise StoreError(
                f"{file} is empty or damaged, so this profile's entries in the keyring cannot be told from others.",
                f"Write their service name into it, which starts private-web-assistant/{self._profile.name}/ in your "
                "keyring's own app. Or delete the file, and add the secrets again.",
            )

    def _service(self) -> str:
        """Profiles of one name in two homes stay apart, and a profile that is moved keeps its secrets."""
        if not self._scope_file.exists():  # Reading needs no lock, which a read-only disk could not give.
            with self.lock:
                if not self._scope_file.exists():
                    # An empty file would give this profile the same scope as any other that has one.
                    write_whole(self._scope_file, f"private-web-assistant/{self._profile.name}/{uuid.uuid4().hex[:12]}")
        return self._scope_file.read_text(encoding="utf-8").strip()


def fits(stored: Mapping[str, object]) -> bool:
    """Is there room for this in one entry, on every system?"""
    return len(json.dumps(stored)) <= _MOST_CHARACTERS


def entry_of(name: str) -> str:
    """The entry that holds the secret of this name."""
    return f"secret:{name.strip().casefold()}"


def unlocked_keyring() -> "KeyringBackend | None":
    """The secure keyring, if there is one and it can be read. This may wait while the user unlocks it."""
    try:
        with _keyring() as keyring:
            keyring.get_password("private-web-assistant", "is-unlocked")
    except KeyringError:
        return None
    return _chosen_backend()


def _chosen_backend() -> "KeyringBackend":
    import keyring

    backend = keyring.get_keyring()
    return next(iter(getattr(backend, "backends", ())), backend)  # A chain writes to its first member.


@contextmanager
def _keyring() -> Iterator["KeyringBackend"]:
    from keyring.backends import SecretService
    from keyring.errors import KeyringLocked, NoKeyringError

    try:
        backend = _chosen_backend()
        if backend.priority < 1:  # These are the backends that fail, discard, or use plain files.
            raise NoKeyringError
        if type(backend) is SecretService.Keyring:
            from assistant.secrets.secret_service import CarefulKeyring

            backend = CarefulKeyring()  # type: ignore[no-untyped-call]
        yield backend
    except NoKeyringError:
        raise KeyringError(
            "No secure keyring is in use.",
            "Install and start GNOME Keyring or KWallet, and check that PYTHON_KEYRING_BACKEND does not turn it off.",
        ) from None
    except KeyringLocked:
        raise KeyringError("The keyring is locked.", "Unlock it and try again.") from None
    except Exception as error:  # Backends also let through the errors of D-Bus and of the system.
        raise KeyringError(
            f"The keyring cannot be opened: {str(error).rstrip('.')}.", "Check it with `keyring diagnose`."
        ) from error
