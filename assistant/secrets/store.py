"""Saving, finding and deleting one profile's secrets."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from assistant.errors import InputError, StoreError, disk_trouble
from assistant.paths import Profile
from assistant.secrets.entries import Entries, KeyringError, entry_of, fits
from assistant.secrets.index import Index
from assistant.secrets.values import Label, Secret, SecretKind

_FORMAT = 1
_LISTED_AT_ONCE = 20


class Secrets:
    """One profile's secrets. Names are compared without case."""

    def __init__(self, profile: Profile) -> None:
        self._entries = Entries(profile)
        self._index = Index(self._entries)
        self._for_this_run: dict[str, Secret] = {}

    def save(self, secret: Secret) -> bool:
        """Keep a secret, replacing one of that name. False means that it is kept for this run only."""
        if not secret.name.strip():
            raise InputError("A secret needs a name.", "Name it after its site, for example.")
        try:
            self.save_all([secret])
        except KeyringError:
            self._for_this_run[entry_of(secret.name)] = secret
            return False
        return True

    def save_all(self, secrets: Sequence[Secret], on_saved: Callable[[], object] = lambda: None) -> None:
        """Keep each in the keyring. At a `StoreError`, those before it stay."""
        for start in range(0, len(secrets), _LISTED_AT_ONCE):
            batch = secrets[start : start + _LISTED_AT_ONCE]
            with self._entries.lock:
                # Listed first: a kill then leaves a name without a secret, not a secret that nothing lists.
                self._index.change(add=[secret.label for secret in batch])
                try:
                    for secret in batch:
                        self._entries.write(entry_of(secret.name), _stored(secret))
                        self._for_this_run.pop(entry_of(secret.name), None)
                        on_saved()
                except BaseException:
                    self._list_as_stored(batch)
                    raise

    def lasts(self, secret: Secret) -> bool:
        """Is this saved secret in the keyring, and not only in memory?"""
        return entry_of(secret.name) not in self._for_this_run

    def get(self, name: str) -> Secret | None:
        if for_this_run := self._for_this_run.get(entry_of(name)):
            return for_this_run
        with suppress(KeyringError):
            return self._read(name)
        return None

    def labels(self) -> list[Label]:
        """What there is, by name. Unlike `all`, this reads no secret, and so stays quick among thousands."""
        listed: list[Label] = []
        with suppress(KeyringError):
            listed = self._index.labels()
        listed += [secret.label for secret in self._for_this_run.values()]
        by_entry = {entry_of(label.name): label for label in listed}
        return [by_entry[entry] for entry in sorted(by_entry)]

    def all(self, kind: SecretKind | None = None) -> list[Secret]:
        return self._having(lambda label: kind in (None, label.kind))

    def logins(self, site: str) -> list[Secret]:
        return self._having(lambda label: label.kind == "login" and label.site == site)

    def delete(self, name: str) -> None:
        existed = self._for_this_run.pop(entry_of(name), None) is not None
        try:
            with self._entries.lock:
                is_listed = any(entry_of(label.name) == entry_of(name) for label in self._index.labels())
                if self._entries.delete(entry_of(name)) or is_listed:
                    self._index.change(remove=[name])
                    existed = True
        except KeyringError:
            if not existed:
                raise
        if not existed:
            raise InputError(f"There is no secret named {name!r}.", "See them with `assistant secret list`.")

    def delete_all(self) -> None:
        """Leave nothing of this profile in the keyring. `StoreError` if the keyring does not work."""
        if not self._entries.were_ever_written:
            return
        with self._entries.lock:
            self._index.change()
            for label in self._index.labels():
                self._entries.delete(entry_of(label.name))
            self._index.erase()
        self._for_this_run.clear()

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
            with self._entries.lock:
                self._entries.check_scope()
                self._index.change()
        except OSError as error:
            raise disk_trouble(error) from error

    def _having(self, is_wanted: Callable[[Label], bool]) -> list[Secret]:
        found = (self.get(label.name) for label in self.labels() if is_wanted(label))
        # The secret's own entry decides, should a kill have come between listing it and writing it.
        return [secret for secret in found if secret and is_wanted(secret.label)]

    def _read(self, name: str) -> Secret | None:
        stored = self._entries.read(entry_of(name))
        return Secret(stored["name"], stored["kind"], stored["site"], stored["fields"]) if stored else None

    def _list_as_stored(self, secrets: Sequence[Secret]) -> None:
        """After a save that broke off, the list must not promise what was never written."""
        with suppress(KeyringError):
            found = {secret.name: self._read(secret.name) for secret in secrets}
            missing = [name for name, secret in found.items() if not secret]
            self._index.change(add=[secret.label for secret in found.values() if secret], remove=missing)


def fits_any_keyring(secret: Secret) -> bool:
    return fits(_stored(secret))


def _stored(secret: Secret) -> dict[str, object]:
    return {"format": _FORMAT, **secret.label._asdict(), "fields": dict(secret.fields)}
