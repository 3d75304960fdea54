"""Skills that list and empty the library. Only the user can use them: never a model, and so never a page."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import urldefrag

from assistant.guard.erasing import ask_to_empty_library
from assistant.guard.storable_urls import keepable_address
from assistant.guard.user_paths import named_path
from assistant.library.finding import quotations_from, saved_on
from assistant.library.naming import called
from assistant.library.shelves import FILE, Item, Shelves
from assistant.store.history import erase_from_history
from assistant.task.choosing import NotFoundError, pick
from assistant.task.policy import OnlyUser, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import counted

HOW_TO_SAVE = "Say “save this page”, or “add ~/lease.pdf to my library”."
_Result = TypeVar("_Result")


@skill(risk=Risk.READS, cues="", who=OnlyUser("list their library"))
async def list_library(task: Task) -> Outcome:
    """List the saved pages and files."""
    items = enumerate(await saved_items(task), start=1)
    lines = (f"{number}. {item.title} ({item.source}), {saved_on(item)}" for number, item in items)
    return Outcome("\n".join(lines) or f"Your library is empty. {HOW_TO_SAVE}")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("remove things from their library"))
async def remove_from_library(task: Task, name: str = "") -> Outcome:
    """Erase a saved page or file, by its number, path or words of its title. With no name, erase them all."""
    if not (items := await saved_items(task)):
        raise NotFoundError("Your library is empty, so nothing was removed.")
    chosen = await _chosen(task, name, items) if name else items
    if len(chosen) > 1:
        await ask_to_empty_library(task, len(chosen))
    await asyncio.to_thread(_erase_quotations, task, chosen)
    await on_shelves(task, lambda shelves: shelves.erase(chosen))
    task.notes.off_record = True
    what = f"“{chosen[0].title}”" if len(chosen) == 1 else counted(len(chosen), "item")
    has_original = any(not item.source.startswith("http") for item in chosen)
    return Outcome(f"Erased {what} from your library.{' No file of yours was touched.' * has_original}")


async def saved_items(task: Task) -> list[Item]:
    task.authority.require_user("read their library", "Ask about it directly.")
    return await on_shelves(task, Shelves.items) if (task.parts.profile.folder / FILE).exists() else []


async def on_shelves(task: Task, work: Callable[[Shelves], _Result]) -> _Result:
    """The file is opened on the worker's thread, so that stopping a task cannot close it under the work."""

    def opened() -> _Result:
        with Shelves.open(task.parts.profile.folder) as shelves:
            return work(shelves)

    return await asyncio.to_thread(opened)


async def _chosen(task: Task, name: str, items: list[Item]) -> list[Item]:
    if name.lower() == "this page":
        name = urldefrag(await keepable_address(task, await task.tab())).url
    place = named_path(task, name) if re.search(r"[/\\]", name) else None
    if at := [item for item in items if item.source == name or (place and Path(item.source).is_relative_to(place))]:
        return at
    if not name.isdecimal() and len(named := called(name, items)) == 1:
        return named
    # The folders on a file's path are no part of its name.
    return [items[pick(name, [(item.title, Path(item.source).name) for item in items], "saved item")]]


def _erase_quotations(task: Task, items: list[Item]) -> None:
    """Earlier answers are in the history and in past conversations."""
    database = task.parts.database
    rows = database.rows("SELECT answer FROM tasks UNION SELECT text FROM messages UNION SELECT detail FROM messages")
    if quoted := {found for item in items for (said,) in rows for found in quotations_from(item, said)}:
        with database.erasing() as connection:
            erase_from_history(connection, quoted, from_saved=quoted)
