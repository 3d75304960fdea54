"""Skills that save a page, a file or a folder in the library."""

import asyncio
import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urldefrag

from assistant.errors import InputError, ModelError, StepError
from assistant.events import Notice
from assistant.guard.storable_urls import keepable_address, keepable_title
from assistant.guard.user_paths import named_path
from assistant.library.cutting import excerpts_of, masked
from assistant.library.pages import reading_of
from assistant.reading.files import READERS, read
from assistant.reading.lines import Reading
from assistant.skills.browsing.navigation import go_to
from assistant.skills.library.listing import HOW_TO_SAVE, on_shelves
from assistant.task.choosing import NotFoundError
from assistant.task.policy import OnlyUser, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import clipped, counted, printable

_MOST_FILES = 500
_MOST_NAMED = 5
_BATCH = 128
_WORTH_A_NOTICE = 200
_FILES_PER_NOTICE = 25


@skill(risk=Risk.KEEPS, cues="", unattended=True, who=OnlyUser("add to their library", HOW_TO_SAVE))
async def save_page(task: Task, name: str = "", address: str = "") -> Outcome:
    """Save the text of this page, or of the one at an address, in the library, to search it later with no network."""
    _require_saving(task)
    if address:
        await go_to(task, address)
    tab = await task.tab()
    if tab.page.url.startswith("file:"):
        return await save_file(task, tab.page.url, name)
    if not (address := await keepable_address(task, tab)):
        raise StepError("This is not a web page that can be saved.", "Open another page first.")
    reading = await asyncio.to_thread(reading_of, await tab.snapshot(), await tab.page.content())
    if not any(line.text for line in reading.lines):
        raise StepError("This page has no text to save.", "If it is a PDF, download it and add that to your library.")
    title = _as_title(task, name) or await keepable_title(task, tab)
    # A place on a page is the same page. Pages whose addresses differ only in a private part are not.
    source = address if re.search("#[/!]", address) else urldefrag(address).url
    is_whole = urldefrag(address).url == urldefrag(tab.page.url).url.rstrip("?")
    replaced = await _put(task, source if is_whole else f"{source} {title}", title, source, reading)
    await _index(task)
    return Outcome(_saved(title, replaced))


@skill(risk=Risk.KEEPS, cues="", unattended=True, who=OnlyUser("add to their library", HOW_TO_SAVE))
async def save_file(task: Task, file: str, name: str = "") -> Outcome:
    """Save the text of a file in the library, or that of each file in a folder: text, Markdown, HTML, PDF or Word."""
    _require_saving(task)
    path = named_path(task, file)
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises for a name that is too long.
        raise NotFoundError(f"There is no file or folder at {path}.", "Check the path.")
    summary = await _save_folder(task, path) if path.is_dir() else await _save_one(task, path, name)
    await _index(task)
    return Outcome(summary)


def _require_saving(task: Task) -> None:
    if task.parts.memory.private:
        raise StepError("This conversation is private, so nothing is saved.", "Save it in an ordinary one.")


async def _save_one(task: Task, path: Path, name: str = "") -> str:
    reading = await asyncio.to_thread(read, path)
    title, source = _as_title(task, name or reading.title or path.stem), " ".join(printable(str(path)).split("\n"))
    said = _saved(title, await _put(task, source, title, source, reading))
    unread = f" {counted(reading.blank_pages, 'page')} with no text (scanned or blank) cannot be searched."
    return said + unread * bool(reading.blank_pages)


async def _save_folder(task: Task, folder: Path) -> str:
    files, others = await asyncio.to_thread(_files_in, folder)
    problems = []
    for done, path in enumerate(files):
        if done and not done % _FILES_PER_NOTICE:
            task.emit(Notice(message=f"Read {done} of {len(files)} files. If you stop, those stay in the library."))
        try:
            await _save_one(task, path)
        except InputError as error:
            problems.append(error.problem)
    left_out = [*problems[:_MOST_NAMED], *[f"…and {len(problems) - _MOST_NAMED} more."] * (len(problems) > _MOST_NAMED)]
    left_out += [f"{counted(others, 'file')} of other kinds."] * bool(others)
    account = "".join(["\nLeft out:" * bool(left_out), *(f"\n- {line}" for line in left_out)])
    if len(problems) == len(files):
        raise StepError(f"{folder} has no text, Markdown, HTML, PDF or Word file that I can read.{account}")
    return f"Saved {counted(len(files) - len(problems), 'file')} from {folder} to your library.{account}"


def _files_in(folder: Path) -> tuple[list[Path], int]:
    """The files that can be read, and how many others there are."""
    files: list[Path] = []
    others = 0
    for path in _visible_files(folder):
        if path.suffix.lower() not in READERS:
            others += 1
        elif len(files) == _MOST_FILES:
            raise StepError(f"{folder} has over {_MOST_FILES} documents.", "Add a smaller folder at a time.")
        else:
            files.append(path)
    return sorted(files), others


def _visible_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in names if not name.startswith((".", "~$")))  # ~$ is Word's lock.


async def _put(task: Task, identity: str, title: str, source: str, reading: Reading) -> bool:
    scrub = task.parts.placeholders.scrub
    return await on_shelves(task, lambda shelves: shelves.put(identity, title, source, excerpts_of(reading, scrub)))


async def _index(task: Task) -> None:
    """Make the missing vectors, a batch at a time so that it can be stopped."""
    embedder = task.parts.embedder
    missing = await on_shelves(task, lambda shelves: shelves.unembedded(embedder.model_name))
    if len(missing) > _WORTH_A_NOTICE and embedder.available:
        task.emit(
            Notice(message=f"The text is saved. Indexing {len(missing):,} passages by meaning; you may stop that.")
        )
    try:
        while missing:
            await on_shelves(task, lambda shelves: shelves.embed(missing[:_BATCH], embedder))
            del missing[:_BATCH]
    except ModelError as error:
        task.emit(Notice(message=f"The library is searched by keyword only. {error}"))


def _as_title(task: Task, text: str) -> str:
    return clipped(masked(task.parts.placeholders.scrub(printable(text))), 120)


def _saved(title: str, replaced: bool) -> str:
    return f"Saved “{title}” to your library{', in place of the earlier copy' * replaced}."
