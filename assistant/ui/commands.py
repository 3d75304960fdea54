"""The one table of commands. Dispatch, completion, keys, the palette and help all come from `COMMANDS`."""

import difflib
import os
import re
from dataclasses import dataclass

from assistant.errors import InputError


@dataclass(frozen=True)
class Command:
    name: str
    handler: str
    """ "module:function" under `assistant.ui`, an `async def (chat: ChatScreen, argument: str)`.

    It is imported on first use, so that no command delays the first frame. `chat.me` is open by then.
    """
    summary: str
    argument: str = ""
    """ "[optional]" or "REQUIRED"."""
    key: str = ""

    @property
    def needs_the_assistant(self) -> bool:
        return not self.handler.startswith(("window:", "help:"))

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.argument}".strip()

    @property
    def description(self) -> str:
        return f"{self.summary} ({self.key.title()})" if self.key else self.summary


COMMANDS = (
    Command("conversations", "past:browse", "Search, resume or delete conversations", "[words]", key="ctrl+r"),
    Command("new", "past:start_anew", "Start a new conversation", key="ctrl+n"),
    Command("export", "past:export_this", "Save this conversation as Markdown", "[file]"),
    Command("copy", "handlers:copy_answer", "Copy the last answer, or the Nth last", "[N]", key="ctrl+y"),
    Command("pause", "pace:pause", "Pause the task, or let it go on", key="f5"),
    Command("step", "pace:step_by_step", "Wait before each step, or stop doing so"),
    Command("slow", "pace:slowly", "Go slowly, or stop doing so"),
    Command("takeover", "pace:take_over", "Take over the browser, or hand it back", key="ctrl+t"),
    Command("queue", "pace:queue", "Do this after the task, without steering it", "REQUEST"),
    Command("memory", "screens.memories:MemoryScreen.open", "Search, edit and forget memories", "[words]", key="f2"),
    Command("reveal", "screens.memories:SensitiveScreen.open", "Show the sensitive facts, unmasked", "[words]"),
    Command("secrets", "screens.secrets:SecretsScreen.open", "List and delete logins and cards"),
    Command("routines", "screens.routines:RoutinesScreen.open", "Show, run and delete routines"),
    Command("schedules", "screens.schedules:SchedulesScreen.open", "Pause and delete schedules and watches"),
    Command("waiting", "screens.schedules:WaitingScreen.open", "Open what waits for you, and see what was done"),
    Command("permissions", "screens.approvals:PermissionsScreen.open", "Revoke what is always allowed"),
    Command("sent", "screens.approvals:SentScreen.open", "Show what was sent where", "[words]"),
    Command("models", "screens.models:ModelsScreen.open", "Choose or pull a model"),
    Command("profiles", "screens.profiles:ProfilesScreen.open", "Switch, add and delete profiles"),
    Command("setup", "screens.welcome:show", "Check what is ready, and fix the rest"),
    Command("pane", "handlers:toggle_pane", "Hide or show the picture of the page", key="f3"),
    Command("panel", "handlers:switch_panel", "Switch the browser's chat off or on, or open it", "[open]"),
    Command("undo", "handlers:undo", "Take back the last thing remembered"),
    Command("private", "handlers:switch_privacy", "Stop or start keeping this conversation"),
    Command("import", "handlers:import_file", "Remember what a preferences file says", "FILE"),
    Command("page", "handlers:show_page", "Show what a model sees: all, text, fields or links", "[view]"),
    Command("voice", "voice:dictate", "Speak a request into the input", key="f4"),
    Command(
        "skills", "screens.skills:SkillsScreen.open", "Search what the assistant can do, and how to ask", "[words]"
    ),
    Command("theme", "window:switch_theme", "Switch between dark and light"),
    Command("help", "help:show", "List commands and keys", key="f1"),
    Command("quit", "window:leave", "Leave", key="ctrl+q"),
)
KEYS = (
    ("Enter", "Send. During a task, steer it or wait for it"),
    ("Ctrl+J", "Add a line"),
    ("Up, Down", "Recall earlier requests"),
    ("Tab", "Complete a command, or take the suggestion"),
    ("Esc", "Stop the task, and drop what is queued"),
    ("Ctrl+C", "The same, or copy what is selected. Twice quits"),
    ("Ctrl+O", "Go to the steps, where Enter opens one, and back"),
    ("Ctrl+P", "Search the commands"),
    ("PgUp, PgDn", "Scroll the conversation"),
)
PRIVATE = "This conversation is private: nothing is kept, and its browser has none of your logins. /private ends that."


def read(line: str) -> tuple[Command, str]:
    """The command of a line that starts with a slash, and its argument. Such a line is never passed on to a model."""
    name, *argument = line.split(maxsplit=1)
    known = {f"/{command.name}": command for command in COMMANDS}
    if name.lower() not in known:
        close = difflib.get_close_matches(name.lower(), known, n=1)
        raise InputError(f"There is no command {name}.", f"Did you mean {close[0]}?" if close else "/help lists them.")
    return known[name.lower()], "".join(argument)


def matching(typed: str) -> list[Command]:
    """The commands that a half-typed name may become, the shortest first."""
    found = [command for command in COMMANDS if typed.startswith("/") and command.name.startswith(typed[1:].lower())]
    return found if typed == "/" else sorted(found, key=lambda command: len(command.name))


def is_a_command(line: str) -> bool:
    """A file that is dropped on the terminal can start a request with a slash too."""
    folder = re.match(r"/[^/\s\0]+/", line)
    return line.startswith("/") and not (folder and os.path.isdir(folder[0]))  # noqa: PTH112  It never raises.


def is_echoed(line: str) -> bool:
    """A command that opens a screen leaves no line behind, and one that waits its turn is shown when that comes."""
    name = line.split()[0].lower()
    handler = next((command.handler for command in COMMANDS if f"/{command.name}" == name), "")
    return name not in ("/undo", "/queue") and not handler.startswith(("screens.", "help:", "past:browse"))
