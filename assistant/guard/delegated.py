"""What a step may do only on the user's own word. A page can talk a model into anything, and a file can be edited.

Each check passes at once where the user chose the step. Hosts, paths and personal questions have modules of their own.
"""

from collections.abc import Iterable

from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.guard.entering import remembered_in
from assistant.guard.unnamed import UnnamedError
from assistant.memory.documents import Document
from assistant.task.choosing import NotFoundError
from assistant.task.task import Task
from assistant.text import folded


def require_bookmarks_mentioned(task: Task) -> None:
    if task.authority.is_delegated and not any("bookmark" in folded(said) for said in task.own_words):
        raise StepError("You did not ask for a change to your bookmarks.", "Say “bookmark this page”.")


def require_bookmark_named(task: Task, name: str) -> None:
    require_bookmarks_mentioned(task)
    if task.authority.is_delegated and not task.user_said(name):
        raise StepError(f"You did not name the bookmark “{name}”.", "Say “delete bookmark” and its name.")


def require_document_named(task: Task, document: Document) -> None:
    if task.authority.is_delegated and not any(map(document.is_named_in, task.own_words)):
        raise UnnamedError(
            f"You did not ask for your {document.title} to be attached.",
            "Name it in your request.",
            name=f"my {document.title}",
            wish=f"attach your {document.title}",
        )


def require_own_words_to_remember(task: Task, text: str) -> None:
    if not task.authority.is_delegated:
        return
    if not task.user_said(text):
        raise StepError("Only the user's own words can be remembered.", "Quote the request exactly.")
    if not task.parts.learns and "remember" not in folded(task.request):
        raise StepError("Learning is off, and the user did not ask for this to be remembered.")


def refuse_invented_secrets(task: Task, *secrets: str) -> None:
    """Those that the user gave are placeholders by now."""
    if any(text and not task.parts.placeholders.holds_one(text) for text in secrets):
        task.authority.require_user("give a password or a code", "Log in without one, and they will be asked.")


def refuse_unwatched_text(task: Task) -> None:
    """For a key that writes or pastes."""
    if task.authority.is_delegated:
        raise StepError(
            "Text that arrives key by key or by pasting cannot be reviewed.", "Type it into the field instead."
        )


def refuse_closing_users_tab(task: Task, tab: Tab) -> None:
    if task.authority.is_delegated and not tab.guarded:
        raise StepError("That tab was open before the assistant attached.", "Say “close tab” and its number.")


async def refuse_remembered_places(task: Task, places: Iterable[str]) -> None:
    """A trip's places are typed unwatched, so an improvised one must hold nothing that is remembered."""
    if not task.is_improvised:
        return
    for place in places:
        if not task.user_said(place) and await remembered_in(task, await task.tab(), place, "Place"):
            raise NotFoundError(f"“{place}” is among the user's details.", "Type it into its field instead.")
