"""Making a profile, and erasing one."""

from collections.abc import Callable
from contextlib import ExitStack

from assistant.browser.throwaway import LOCK
from assistant.errors import BrowserError, InputError, StoreError
from assistant.paths import Profile
from assistant.secrets import Secrets
from assistant.upkeep import system_scheduler

HOLDINGS = "memories, history, secrets, downloads and browser data"


def create(name: str) -> Profile:
    if _named(name).folder.exists():
        raise InputError(f"There is already a profile named {name!r}.", f"Use it with --profile {name}.")
    return Profile.open(name)


def erase(name: str, confirm: Callable[[Profile], None] = lambda _: None) -> Profile:
    """`confirm` is called once the profile is known to exist and to be free. It refuses by raising."""
    profile = _named(name)
    if not profile.folder.is_dir():
        raise InputError(f"There is no profile named {name!r}.", "See them with `assistant profile list`.")
    with ExitStack() as held:
        _hold_browsers(profile, held)
        confirm(profile)
        _delete_secrets(profile)
        system_scheduler.uninstall(profile)
    profile.delete()
    return profile


def _named(name: str) -> Profile:
    if not name:  # An unset variable in a script must not mean the default profile.
        raise InputError("The profile's name is empty.", "See the names with `assistant profile list`.")
    return Profile.named(name)


def _hold_browsers(profile: Profile, held: ExitStack) -> None:
    """Take the lock that a browser takes on its folder."""
    from filelock import FileLock, Timeout

    for lock in [*profile.folder.glob(f"*/{LOCK}"), *profile.browser.glob(f"*/{LOCK}")]:
        try:
            held.enter_context(FileLock(lock, timeout=0))
        except Timeout:
            raise BrowserError(f"The browser of {profile.name} is in use.", "Close that assistant first.") from None


def _delete_secrets(profile: Profile) -> None:
    try:
        Secrets(profile).delete_all()
    except StoreError as error:
        raise StoreError(
            f"{profile.name} was kept, because any secrets that it has cannot be removed. {error}",
            f"To leave the keyring as it is, delete {profile.folder} yourself.",
        ) from error
