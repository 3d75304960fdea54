"""Moving the secrets that are found in memory into the keyring."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import count

from assistant.memory.index import Index
from assistant.memory.ledger import Ledger
from assistant.memory.opening import open_ledger
from assistant.memory.stray_secrets import Stray, erase_strays, find_strays
from assistant.paths import Profile
from assistant.secrets import Secret, Secrets
from assistant.secrets.store import fits_any_keyring
from assistant.text import clipped, listed

_MOST_NAMED = 5


def strays_of(profile: Profile) -> list[Stray]:
    if not profile.database.exists():
        return []
    with closing(open_ledger(profile.database)) as db:
        return find_strays(db)


def described(strays: Sequence[Stray]) -> str:
    """Where they are, and nothing of what they say."""
    places = [f"what was imported from {one.origin}" if one.is_export else one.origin for one in strays]
    places = list(dict.fromkeys(places))
    if len(places) > _MOST_NAMED:
        places[_MOST_NAMED:] = [f"{len(places) - _MOST_NAMED} more"]
    return f"Passwords or other secrets seem to be in {listed(places)}."


def move_to_keyring(profile: Profile, strays: Sequence[Stray]) -> list[Secret]:
    """They are kept word for word, since an import lost which value was which. Nothing is erased until all is saved."""
    secrets = Secrets(profile)
    secrets.check()
    taken = {label.name.casefold() for label in secrets.labels()}
    moved = [secret for stray in strays for secret in _as_secrets(stray, taken)]
    secrets.save_all(moved)
    with closing(open_ledger(profile.database)) as db, closing(Index(profile.index, Ledger(db))) as index:
        erase_strays(db, strays)
        index.scrub()
    return moved


def _as_secrets(stray: Stray, taken: set[str]) -> Iterator[Secret]:
    """As few as will hold its texts."""
    title, rest = f"From {clipped(stray.origin, 60)}", "\n".join(stray.texts)
    for number in count(1):
        name = title if number == 1 else f"{title} ({number})"
        if name.casefold() in taken:
            continue
        taken.add(name.casefold())
        end = min(len(rest), 1000)
        while not fits_any_keyring(Secret(name, "other", None, {"value": rest[:end]})):
            end //= 2
        if end < len(rest):
            end = rest.rfind("\n", 0, end) + 1 or end
        yield Secret(name, "other", None, {"value": rest[:end].rstrip("\n")})
        if not (rest := rest[end:]):
            return
