"""The user's own ways of saying things, each learned from a yes to "Did you mean …?"."""

import re
import sqlite3
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from assistant.disk import write_whole
from assistant.errors import StoreError
from assistant.paths import Profile

_MOST = 500


class _File(BaseModel):
    format: Literal[1]
    phrasings: dict[str, str]
    """Each with the name of its intent, oldest first."""


def read_phrasings(file: Path) -> dict[str, str]:
    try:
        return _File.model_validate_json(file.read_bytes()).phrasings
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise StoreError(f"{file} cannot be read: {error.strerror}.", "Fix its permissions, or delete it.") from error
    except ValidationError as error:
        raise StoreError(
            f"{file} is damaged, or a newer version wrote it.", "Upgrade, or delete it to start learning afresh."
        ) from error


def learn_phrasing(file: Path, phrasing: str, intent: str) -> None:
    known = read_phrasings(file) | {phrasing: intent}
    _write(file, dict(list(known.items())[-_MOST:]))


def erase_from_phrasings(connection: sqlite3.Connection, phrases: re.Pattern[str]) -> None:
    """Drop those that hold a forgotten phrase, in the profile that this ledger belongs to."""
    folder = Path(connection.execute("PRAGMA database_list").fetchone()["file"]).parent
    file = Profile(folder.name, folder).phrasings
    known = read_phrasings(file)
    kept = {phrasing: intent for phrasing, intent in known.items() if not phrases.search(phrasing)}
    if kept != known:
        _write(file, kept)


def _write(file: Path, phrasings: dict[str, str]) -> None:
    try:
        write_whole(file, _File(format=1, phrasings=phrasings).model_dump_json(indent=2))
    except OSError as error:
        raise StoreError(f"{file} cannot be written: {error.strerror}.", "Check the disk and the folder.") from error
