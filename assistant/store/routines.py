"""Routine files as text: writing one, and erasing from all of them what the user has forgotten."""

import re
import sqlite3
import tomllib
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from assistant.disk import write_whole
from assistant.errors import InputError, StoreError
from assistant.paths import Profile
from assistant.user_files import read_text

FORGOTTEN = "[forgotten]"
ROUTINE_FILES = "*.[tT][oO][mM][lL]"
# Only strings and comments hold the user's words. Going by these tokens also reaches a file that no longer parses.
_WORDS = re.compile(
    r'(?P<own>\b(?:do|role|judged) = "\w*")|(?P<comment>#.*)'
    r'''|"""(?:\\[\s\S]|[^\\])*?"""|'{3}[\s\S]*?'{3}|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?'''
)


def erase_from_routines(connection: sqlite3.Connection, phrases: re.Pattern[str]) -> None:
    """Blank the phrases in the routines of the profile that this ledger belongs to."""
    folder = Path(connection.execute("PRAGMA database_list").fetchone()["file"]).parent
    for path in list(Profile(folder.name, folder).routines.glob(ROUTINE_FILES)):
        try:
            text = _text_of(path)
            if (erased := _WORDS.sub(partial(_erased, phrases), text)) != text:
                write_whole(path, erased)
            if phrases.search(path.stem.replace("-", " ")):
                path.rename(next(new for n in count(1) if not (new := path.with_stem(f"routine-{n}")).exists()))
        except OSError as error:
            raise StoreError(f"{path} cannot be checked: {error.strerror}.", "Delete it, and forget again.") from error


def routines_mentioning(folder: Path, phrases: re.Pattern[str]) -> list[str]:
    """The names of the routines that `erase_from_routines` would change."""
    names = []
    for path in sorted(folder.glob(ROUTINE_FILES)):
        with suppress(OSError):  # Erasing reports it.
            text = _text_of(path)
            if _WORDS.sub(partial(_erased, phrases), text) != text or phrases.search(path.stem.replace("-", " ")):
                names.append(path.stem)
    return names


def routine_sites(folder: Path) -> list[tuple[str, str]]:
    """The name of each routine that can be read, with the address at which it begins."""
    found = []
    for path in sorted(folder.glob(ROUTINE_FILES)):
        with suppress(InputError, ValueError, LookupError, TypeError, RecursionError):  # Running it reports that.
            routine = tomllib.loads(read_text(path))
            address = str(routine.get("start") or routine["steps"][0]["address"]).partition("{")[0]
            if urlsplit(address).hostname:
                found.append((path.stem, address))
    return found


def _text_of(path: Path) -> str:
    """Even a file that cannot be run may hold the words."""
    try:
        return read_text(path)
    except InputError:
        return path.read_bytes().decode(errors="surrogateescape") if path.is_file() else ""


def _erased(phrases: re.Pattern[str], token: re.Match[str]) -> str:
    import tomlkit

    if token["own"]:
        return token[0]
    with suppress(tomllib.TOMLDecodeError):  # A comment, or a string that is cut short.
        text, found = phrases.subn(FORGOTTEN, tomllib.loads(f"text = {token[0]}")["text"])
        return tomlkit.string(text).as_string() if found else token[0]
    return phrases.sub(FORGOTTEN, token[0])
