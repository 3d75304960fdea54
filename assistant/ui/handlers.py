"""What the chat's own commands do."""

from pathlib import Path
from typing import TYPE_CHECKING, get_args

from assistant.browser.view import View
from assistant.errors import InputError
from assistant.planner.catalogue import as_text, catalogue
from assistant.text import listed
from assistant.ui.commands import COMMANDS, KEYS, PRIVATE

if TYPE_CHECKING:
    from assistant.ui.conversation import Conversation

VIEWS: dict[str, View] = {view: view for view in get_args(View)}


async def undo(chat: "Conversation", _: str) -> None:
    chat.queue("Undo")


async def switch_privacy(chat: "Conversation", _: str) -> None:
    memory = chat.me.memory
    if chat.busy and memory.private:
        raise InputError("A private task is still running.", "Wait for it, or stop it with Esc.")
    memory.private = not memory.private
    chat.transcript.notice(PRIVATE if memory.private else "This conversation is no longer private.")


async def import_file(chat: "Conversation", name: str) -> None:
    if not name:
        raise InputError("/import needs a file.", "For example: /import ~/preferences.txt")
    path = Path(name.strip("'\""))  # Terminals quote the path of a file that is dropped on them.
    chat.transcript.notice(str(await chat.me.memory.import_file(path.expanduser())))


async def show_page(chat: "Conversation", name: str) -> None:
    view = name.lower() or "all"
    if view not in VIEWS:
        raise InputError(f"There is no view {name!r}.", f"Choose {listed(VIEWS, 'or')}.")
    chat.transcript.quote(await chat.me.read_page(VIEWS[view]))


async def show_skills(chat: "Conversation", _: str) -> None:
    chat.transcript.quote(as_text(catalogue()))


async def show_help(chat: "Conversation", _: str) -> None:
    rows = [
        (f"/{each.name} {each.argument}", f"{each.summary} ({each.key.title()})" if each.key else each.summary)
        for each in COMMANDS
    ]
    chat.transcript.quote("\n".join(f"{left:<17}{right}".rstrip() for left, right in [*rows, ("", ""), *KEYS]))


async def leave(chat: "Conversation", _: str) -> None:
    chat.app.exit()
