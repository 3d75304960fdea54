"""The one table of commands. Dispatch, completion, keys, the palette and help all come from `COMMANDS`."""

import asyncio
import difflib
import pkgutil
from dataclasses import dataclass
from typing import TYPE_CHECKING

from assistant.errors import InputError

if TYPE_CHECKING:
    from assistant.ui.conversation import Conversation


@dataclass(frozen=True)
class Command:
    name: str
    handler: str
    """ "module:function" under `assistant.ui`, an `async def (chat: Conversation, argument: str)`.

    It is imported on first use, so that no command delays the first frame. `chat.me` is open by then.
    """
    summary: str
    argument: str = ""
    """ "[optional]" or "REQUIRED"."""
    key: str = ""


COMMANDS = (
    Command("memory", "screens.memories:MemoryScreen.open", "Search, edit and forget memories", "[words]", key="f2"),
    Command("secrets", "screens.secrets:SecretsScreen.open", "List and delete logins and cards"),
    Command("routines", "screens.routines:RoutinesScreen.open", "Show, run and delete routines"),
    Command("permissions", "screens.approvals:PermissionsScreen.open", "Revoke what is always allowed"),
    Command("sent", "screens.approvals:SentScreen.open", "Show what was sent where", "[words]"),
    Command("models", "screens.models:ModelsScreen.open", "Choose or pull a model"),
    Command("profiles", "screens.profiles:ProfilesScreen.open", "Switch, add and delete profiles"),
    Command("setup", "screens.welcome:show", "Check what is ready, and fix the rest"),
    Command("pane", "pane:toggle", "Hide or show the picture of the page", key="f3"),
    Command("undo", "handlers:undo", "Take back the last thing remembered"),
    Command("private", "handlers:switch_privacy", "Stop or start keeping this conversation"),
    Command("import", "handlers:import_file", "Remember what a preferences file says", "FILE"),
    Command("page", "handlers:show_page", "Show what a model sees: all, text, fields or links", "[view]"),
    Command("voice", "voice:dictate", "Speak a request into the input", key="f4"),
    Command("skills", "handlers:show_skills", "List what the assistant can do, and how to ask"),
    Command("help", "handlers:show_help", "List commands and keys", key="f1"),
    Command("quit", "handlers:leave", "Leave", key="ctrl+q"),
)
KEYS = (
    ("Enter", "Send. A request sent during a task waits its turn"),
    ("Ctrl+J", "Add a line"),
    ("Esc", "Stop the task, and drop what is queued"),
    ("PgUp, PgDn", "Scroll the conversation"),
)
PRIVATE = "This conversation is private: nothing goes into memory or the history. /private ends that."


async def run(chat: "Conversation", line: str) -> None:
    """Run a line that starts with a slash. It is never passed on to a model."""
    name, *argument = line.split(maxsplit=1)
    known = {f"/{command.name}": command for command in COMMANDS}
    if not (command := known.get(name.lower())):
        close = difflib.get_close_matches(name.lower(), known, n=1)
        raise InputError(f"There is no command {name}.", f"Did you mean {close[0]}?" if close else "/help lists them.")
    handler = await asyncio.to_thread(pkgutil.resolve_name, f"assistant.ui.{command.handler}")
    await handler(chat, "".join(argument))


def is_a_request(line: str) -> bool:
    """It waits its turn as a task, and is shown when that comes."""
    return line.split()[0].lower() == "/undo"
