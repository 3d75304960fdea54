"""Writing a result to a file. No file is ever replaced."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from assistant.disk import fit_for_windows, write_new
from assistant.errors import StepError
from assistant.guard.unnamed import UnnamedError
from assistant.paths import expanded
from assistant.task.task import Task
from assistant.text import clipped, unescaped, words


def named_path(task: Task, name: str) -> Path:
    """A local path, which only the user can name: never a model, and so never a page."""
    spelled_out = re.compile(rf"(?<![^\s\"“'(]){re.escape(name)}(?=[\"”').,;]*(\s|$))")
    try:
        written = url2pathname(urlsplit(name).path) if name.startswith("file:") else unescaped(name)
        path = expanded(written).resolve()
    except (RuntimeError, ValueError, OSError):
        raise StepError(f"{clipped(name, 100)} is not a path on this machine.", "Check it.") from None
    if task.authority.is_delegated and not any(map(spelled_out.search, task.own_words)):
        raise UnnamedError(
            f"You did not name the file {clipped(name, 100)}.",
            "Give its path in your request.",
            name=name,
            wish=f"use the file {path}",
            address=path.as_uri(),
        )
    return path


def save(task: Task, data: bytes, file: str, *, title: str, suffix: str) -> Path:
    """Write to the file that the user named. In a folder, or else in the downloads, the name comes from `title`."""
    place = named_path(task, file) if file else task.browser.downloads
    try:
        if not file:
            place.mkdir(mode=0o700, exist_ok=True)
        if not place.is_dir():
            return _create(place, data)
        stem = "-".join(words(task.parts.placeholders.scrub(title)))[:50] or "page"
        for number in count(1):
            name = f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}"
            with suppress(FileExistsError):
                return _create(place / fit_for_windows(name), data)
    except FileExistsError:
        raise StepError(f"{place} exists already, and was left as it is.", "Name a new file.") from None
    except OSError as error:
        raise StepError(f"{place} cannot be written: {error.strerror}.", "Name another file.") from error
    raise AssertionError("there is always a next number")


def _create(path: Path, data: bytes) -> Path:
    write_new(path, data)
    return path


def named_file(task: Task, name: str) -> Path:
    """A file that the user named, and that exists."""
    path = named_path(task, name)
    if not path.is_file():
        raise StepError(f"There is no file at {path}.", "Check the path.")
    return path
