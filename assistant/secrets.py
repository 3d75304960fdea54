"""Logins, cards and other secrets: in the system's keyring, or else in memory for this run. Never in a file."""

import json
import re
import time
import uuid
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

from filelock import FileLock

from assistant.disk import write_whole
from assistant.errors import InputError, StoreError, disk_trouble
from assistant.paths import Profile

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend
    from pyotp import TOTP

SecretKind = Literal["login", "card", "other"]

_FORMAT = 1
_SCOPE = re.compile(r"private-web-assistant/[\w-]+/[\da-f]{12}")
_NAMES = "names"  # A keyring cannot list its entries, so one entry lists the others.


@dataclass(frozen=True)
class Secret:
    """A login has username, password and perhaps totp; a card has number, expiry, cvc and holder; others, a value.

    A login's `scheme` is "http" if it may go over plain http. It is `unconfirmed` until its site has accepted it.
    """

    name: str
    kind: SecretKind
    site: str | None
    fields: Mapping[str, str] = field(repr=False, hash=False)


class _NoKeyringError(StoreError):
    """The keyring is missing, cannot start, is locked, or does not keep what it is given."""


class Secrets:
    """One profile's secrets. Names are compared without case."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._scope_file = profile.folder / "keyring-scope"
        self._lock = FileLock(profile.folder / "keyring.lock")
        self._for_this_run: dict[str, Secret] = {}

    def save(self, secret: Secret) -> bool:
        """Keep a secret, replacing one of that name. False means that it is kept for this run only."""
        if not secret.name.strip():
            raise InputError("A secret needs a name.", "Name it after its site, for example.")
        entry = _entry(secret.name)
        stored = {"name": secret.name, "kind": secret.kind, "site": secret.site, "fields": dict(secret.fields)}
        try:
            with self._lock:
                # Listed first: an interruption then leaves a name without a secret, not a secret that nothing lists.
                self._write(_NAMES, {"entries": sorted({*self._entries(), entry})})
                self._write(entry, stored)
        except _NoKeyringError:
            self._for_this_run[entry] = secret
            return False
        self._for_this_run.pop(entry, None)
        return True

    def lasts(self, secret: Secret) -> bool:
        """Is this saved secret in the keyring, and not only in memory?"""
        return _entry(secret.name) not in self._for_this_run

    def get(self, name: str) -> Secret | None:
        return self._find(_entry(name))

    def all(self) -> list[Secret]:
        entries = set(self._for_this_run)
        with suppress(_NoKeyringError):
            entries.update(self._entries())
        return [secret for entry in sorted(entries) if (secret := self._find(entry))]

    def logins(self, site: str) -> list[Secret]:
        return [secret for secret in self.all() if secret.kind == "login" and secret.site == site]

    def delete(self, name: str) -> None:
        entry = _entry(name)
        was_for_this_run = self._for_this_run.pop(entry, None) is not None
        try:
            with self._lock:
                if self._read(entry):
                    with _keyring() as keyring:
                        keyring.delete_password(self._service(), entry)
                    self._write(_NAMES, {"entries": [other for other in self._entries() if other != entry]})
                    return
        except _NoKeyringError:
            if not was_for_this_run:
                raise
        if not was_for_this_run:
            raise InputError(f"There is no secret named {name!r}.", "See them with `assistant secret list`.")

    def delete_all(self) -> None:
        """Leave nothing of this profile in the keyring. `StoreError` if the keyring does not work."""
        if not self._scope_file.exists():
            return  # Nothing was ever saved, so do not make the user unlock the keyring.
        with self._lock:
            self._write(_NAMES, {"entries": self._entries()})
            for secret in self.all():
                self.delete(secret.name)
            with _keyring() as keyring:
                keyring.delete_password(self._service(), _NAMES)

    def problem(self) -> str | None:
        """Why the keyring does not work, and what to do. None if it works."""
        try:
            self.check()
        except StoreError as error:
            return str(error)
        return None

    def check(self) -> None:
        """`StoreError` unless a secret could be saved, under a name that is this profile's alone."""
        try:
            with self._lock:
                self._check_scope()
                self._write(_NAMES, {"entries": self._entries()})
        except OSError as error:
            raise disk_trouble(error) from error

    def _check_scope(self) -> None:
        file = self._scope_file
        if file.exists() and not _SCOPE.fullmatch(file.read_text(encoding="utf-8", errors="replace").strip()):
            raise StoreError(
                f"{file} is empty or damaged, so this profile's entries in the keyring cannot be told from others.",
                f"Write their service name into it, which starts private-web-assistant/{self._profile.name}/ in your "
                "keyring's own app. Or delete the file, and add the secrets again.",
            )

    def _find(self, entry: str) -> Secret | None:
        if entry in self._for_this_run:
            return self._for_this_run[entry]
        with suppress(_NoKeyringError):
            if stored := self._read(entry):
                return Secret(stored["name"], stored["kind"], stored["site"], stored["fields"])
        return None

    def _entries(self) -> list[str]:
        return list(self._read(_NAMES).get("entries", []))

    def _service(self) -> str:
        """Profiles of one name in two homes stay apart, and a profile that is moved keeps its secrets."""
        if not self._scope_file.exists():  # Reading needs no lock, which a read-only disk could not give.
            with self._lock:
                if not self._scope_file.exists():
                    # An empty file would give this profile the same scope as any other that has one.
                    write_whole(self._scope_file, f"private-web-assistant/{self._profile.name}/{uuid.uuid4().hex[:12]}")
        return self._scope_file.read_text(encoding="utf-8").strip()

    def _read(self, entry: str) -> dict[str, Any]:
        if not self._scope_file.exists():
            return {}  # Nothing was ever saved, so do not make the user unlock the keyring.
        with _keyring() as keyring:
            text = keyring.get_password(self._service(), entry)
        stored: dict[str, Any] = json.loads(text) if text else {}
        if stored and stored["format"] != _FORMAT:
            raise StoreError("This profile's secrets were saved by a newer version.", "Upgrade the assistant.")
        return stored

    def _write(self, entry: str, stored: Mapping[str, object]) -> None:
        text = json.dumps({"format": _FORMAT, **stored})
        with _keyring() as keyring:
            keyring.set_password(self._service(), entry, text)
            kept = keyring.get_password(self._service(), entry)
        if kept != text:
            raise _NoKeyringError("The keyring discards what it is given.", "Check it with `keyring diagnose`.")


def one_time_code(seed: str) -> str:
    """The code of this moment, from a Base32 key or an otpauth:// address."""
    return _code_maker(seed).now()


def seconds_left(seed: str, at: float | None = None) -> float:
    """How long the code of this moment lasts, or that of the Unix time `at`."""
    period = _code_maker(seed).interval
    return period - (time.time() if at is None else at) % period


def _code_maker(seed: str) -> "TOTP":
    import pyotp

    # The site chose the key's length, so pyotp's warning about short ones is of no use to anyone here.
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        is_address = seed.lower().startswith("otpauth:")
        maker = pyotp.parse_uri(_tidied(seed)) if is_address else pyotp.TOTP(re.sub(r"[\s-]", "", seed))
        if isinstance(maker, pyotp.TOTP) and maker.interval > 0 and maker.now():
            return maker
    raise InputError("That one-time code key cannot be read.", "Give the Base32 key, or its otpauth://totp address.")


def _tidied(address: str) -> str:
    """pyotp refuses what real sites write: a lower-case algorithm, or an issuer that differs from the label's."""
    parts = urlsplit(address.strip())
    query = [(key, text.upper() if key == "algorithm" else text) for key, text in parse_qsl(parts.query)]
    return parts._replace(netloc=parts.netloc.lower(), path="/key", query=urlencode(query)).geturl()


def expiry_of(text: str) -> tuple[int, int]:
    """The month and four-digit year of a card."""
    found = re.fullmatch(r"(0?[1-9]|1[0-2])\s*[/.-]?\s*(?:20)?(\d\d)", text.strip())
    if not found:
        raise InputError("That expiry date cannot be read.", "Give it as MM/YY.")
    return int(found[1]), 2000 + int(found[2])


def _entry(name: str) -> str:
    return f"secret:{name.strip().casefold()}"


@contextmanager
def _keyring() -> Iterator["KeyringBackend"]:
    import keyring
    from keyring.errors import KeyringLocked, NoKeyringError

    try:
        backend = keyring.get_keyring()
        # A chain writes to its first member. Below priority 1 are the backends that fail, discard, or use plain files.
        backend = next(iter(getattr(backend, "backends", ())), backend)
        if backend.priority < 1:
            raise NoKeyringError
        yield backend
    except NoKeyringError:
        raise _NoKeyringError(
            "No secure keyring is in use.",
            "Install and start GNOME Keyring or KWallet, and check that PYTHON_KEYRING_BACKEND does not turn it off.",
        ) from None
    except KeyringLocked:
        raise _NoKeyringError("The keyring is locked.", "Unlock it and try again.") from None
    except Exception as error:  # Backends also let through the errors of D-Bus and of the system.
        raise _NoKeyringError(
            f"The keyring cannot be opened: {str(error).rstrip('.')}.", "Check it with `keyring diagnose`."
        ) from error
