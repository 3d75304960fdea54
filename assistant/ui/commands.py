"""The slash commands. Dispatch, keys and help all come from `COMMANDS`."""

import difflib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from assistant.browser.view import View
from assistant.errors import InputError
from assistant.planner.catalogue import as_text, catalogue
from assistant.text import listed
from assistant.ui.memories import MemoryScreen

if TYPE_CHECKING:
    from assistant.ui.conversation import Conversation

VIEWS: dict[str, View] = {view: view for view in get_args(View)}
PRIVATE = "This conversation is private: nothing goes into memory or the history. /private ends that."
KEYS = (
    ("Enter", "Send. A request sent during a task waits its turn"),
    ("Ctrl+J", "Add a line"),
    ("Esc", "Stop the task, and drop what is queued"),
    ("PgUp, PgDn", "Scroll the conversation"),
)


@dataclass(frozen=True)
class Command:
    name: str
    run: Callable[["Conversation", str], Awaitable[None]]
    summary: str
    argument: str = ""
    key: str = ""


async def run(chat: "Conversation", line: str) -> None:
    """Run a line that starts with a slash. It is never passed on to a model."""
    name, *argument = line.split(maxsplit=1)
    known = {f"/{command.name}": command for command in COMMANDS}
    if command := known.get(name.lower()):
        return await command.run(chat, "".join(argument))
    close = difflib.get_close_matches(name.lower(), known, n=1)
    raise InputError(f"There is no command {name}.", f"Did you mean {close[0]}?" if close else "/help lists them.")


def is_a_request(line: str) -> bool:
    """It waits its turn as a task, and is shown when that comes."""
    return line.split()[0].lower() == "/undo"


async def show_memory(chat: "Conversation", query: str) -> None:
    await chat.app.push_screen(MemoryScreen(chat.me, query))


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


COMMANDS = (
    Command("memory", show_memory, "List, search, edit and forget memories", "[words]", key="f2"),
    Command("undo", undo, "Take back the last thing remembered"),
    Command("private", switch_privacy, "Stop or start keeping this conversation"),
    Command("import", import_file, "Remember what a preferences file says", "FILE"),
    Command("page", show_page, f"Show what a model sees: {listed(VIEWS, 'or')}", "[view]"),
    Command("skills", show_skills, "List what the assistant can do, and how to ask"),
    Command("help", show_help, "Show this list", key="f1"),
    Command("quit", leave, "Leave", key="ctrl+q"),
)
