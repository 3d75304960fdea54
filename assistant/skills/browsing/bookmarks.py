"""Skills for pages worth coming back to: bookmarks, and the pages that tasks have visited."""

import asyncio

from assistant.browser.relevance import by_words
from assistant.errors import StepError, StoreError
from assistant.events import Notice
from assistant.guard.delegated import require_bookmark_named, require_bookmarks_mentioned
from assistant.guard.storable_urls import keepable_address, keepable_title
from assistant.secret_patterns import without_secrets
from assistant.skills.browsing.navigation import go_to
from assistant.store.pages import KnownPage, Pages
from assistant.store.sites import SiteMemory
from assistant.task.choosing import NotFoundError, pick
from assistant.task.policy import OnlyUser, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import clipped, printable

_MOST_VISITS_SHOWN = 10


@skill(risk=Risk.KEEPS, cues="bookmark", unattended=True)
async def add_bookmark(task: Task, name: str = "") -> Outcome:
    """Bookmark this page."""
    require_bookmarks_mentioned(task)
    tab = await task.tab()
    if not (address := await keepable_address(task, tab)):
        raise StepError("This is not a web page whose address can be kept.", "Open another page first.")
    title = clipped(without_secrets(printable(name)), 200) or await keepable_title(task, tab)
    await asyncio.to_thread(Pages(task.parts.database).add_bookmark, address, title)
    trimmed = "" if address == tab.page.url.rstrip("?#") else " Private parts of the address were left out."
    return Outcome(f"Bookmarked “{title}” ({address}).{trimmed}")


@skill(risk=Risk.READS, cues="bookmark")
async def list_bookmarks(task: Task) -> Outcome:
    """List the bookmarks."""
    pages = Pages(task.parts.database).bookmarks()
    lines = (f"{number}. {page.title} ({page.address})" for number, page in enumerate(pages, start=1))
    return Outcome("\n".join(lines) or "There are no bookmarks. Say “bookmark this page” to add one.")


@skill(risk=Risk.MOVES, cues="bookmark")
async def open_bookmark(task: Task, name: str) -> Outcome:
    """Open a bookmark, by its number or words of its name."""
    return await go_to(task, _bookmark(task, name).address)


@skill(risk=Risk.KEEPS, cues="bookmark")
async def delete_bookmark(task: Task, name: str) -> Outcome:
    """Delete a bookmark, by its number or words of its name."""
    require_bookmark_named(task, name)
    page = _bookmark(task, name)
    await asyncio.to_thread(Pages(task.parts.database).delete_bookmark, page.address)
    return Outcome(f"Deleted the bookmark “{page.title}” ({page.address}).")


@skill(risk=Risk.READS, cues="history visited earlier yesterday")
async def search_visited(task: Task, query: str = "") -> Outcome:
    """Find pages that earlier tasks visited, by words of their title or address."""
    pages = Pages(task.parts.database).visits()
    if query:
        pages = [pages[index] for index in by_words(query, [f"{page.title} {page.address}" for page in pages])]
        if not pages:
            raise NotFoundError(f"No visited page matches “{query}”.", "Try other words, or “search the web for …”.")
    lines = (f"{page.at.astimezone():%Y-%m-%d} {page.title} ({page.address})" for page in pages[:_MOST_VISITS_SHOWN])
    return Outcome("\n".join(lines) or "No page has been visited yet.")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("erase the visited pages", "Say “clear my visited pages”."))
async def clear_visited(task: Task) -> Outcome:
    """Erase the list of visited pages, and what errands learned on them."""
    await asyncio.to_thread(Pages(task.parts.database).clear_visits)
    await asyncio.to_thread(SiteMemory(task.parts.database).erase)
    return Outcome("Erased the list of visited pages.")


async def note_visit(task: Task, outcome: Outcome) -> None:
    """Record the page that a step led to. The user's own browsing is never recorded."""
    if task.parts.memory.private:
        return
    tab, changes = task.browser.current, outcome.changes
    if tab and changes and (changes.arrived or changes.opened) and (address := await keepable_address(task, tab)):
        try:
            await asyncio.to_thread(Pages(task.parts.database).record_visit, address, await keepable_title(task, tab))
        except StoreError as error:
            task.emit(Notice(message=f"This page is missing from the visited pages. {error}"))


def _bookmark(task: Task, name: str) -> KnownPage:
    pages = Pages(task.parts.database).bookmarks()
    return pages[pick(name, [(page.title, page.address) for page in pages], "bookmark")]
