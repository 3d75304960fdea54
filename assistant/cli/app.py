"""Every command, and the rule that tells a command from a task."""

import io
import pkgutil
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from assistant.cli.options import say
from assistant.cli.slips import advising_quotes, misplaced_command, unknown_command

# Each is a function or a Typer app, imported only when it is wanted, so that no command waits for the others.
COMMANDS = {
    "chat": "assistant.cli.chat:chat",
    "demo": "assistant.cli.chat:demo",
    "run": "assistant.cli.run:run",
    "serve": "assistant.cli.serve:serve",
    "mcp": "assistant.cli.mcp:mcp",
    "bench": "assistant.cli.bench:bench",
    "setup": "assistant.cli.setup:setup",
    "doctor": "assistant.cli.doctor:doctor",
    "login": "assistant.cli.login:login",
    "skills": "assistant.cli.skills:skills",
    "memory": "assistant.cli.memory:app",
    "secret": "assistant.cli.secret:app",
    "routine": "assistant.cli.routine:app",
    "schedule": "assistant.cli.schedule:app",
    "profile": "assistant.cli.profile:app",
    "guide": "assistant.cli.guide:app",
    "history": "assistant.cli.history:app",
}
_OWN_FLAGS = ("--help", "-h", "--version", "--install-completion", "--show-completion")


class ChatByDefault(TyperGroup):
    """Opens the chat unless the first argument is a lone word, which is a command, perhaps mistyped."""

    def main(self, *args: Any, **options: Any) -> Any:
        # On Windows, Typer would expand the * and the $NAME in a request as if it named files.
        options["windows_expand_args"] = False
        return super().main(*args, **options)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if ctx.resilient_parsing and not args:  # The shell is completing the first word.
            return super().parse_args(ctx, args)
        if args[:1] == ["help"] and (len(args) == 1 or args[1] in COMMANDS):
            args = [*args[1:], "--help"]
        if not args or not (args[0].isidentifier() or args[0] in _OWN_FLAGS):
            advice = misplaced_command(args, COMMANDS)
            args = ["chat", *args]
        elif args[0] not in (*COMMANDS, *_OWN_FLAGS):
            # Typer, too, compares a mistyped command only with those that are loaded.
            advice = unknown_command(args, {name: getattr(self._load(name), "commands", ()) for name in COMMANDS})
        else:
            advice = None
        if advice and not ctx.resilient_parsing:
            ctx.fail(advice)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with advising_quotes():
            return super().invoke(ctx)

    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        offers = super().shell_complete(ctx, incomplete) + self._load("chat").shell_complete(ctx, incomplete)
        return list({offer.value: offer for offer in offers}.values())

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        return self._load(cmd_name) if cmd_name in COMMANDS else None

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def _load(self, name: str) -> Any:
        if name in self.commands:
            return self.commands[name]
        command, holder = pkgutil.resolve_name(COMMANDS[name]), typer.Typer(add_completion=False, rich_markup_mode=None)
        if isinstance(command, typer.Typer):
            holder.add_typer(command, name=name)
        else:
            holder.command(name)(command)
        self.add_command(typer.main.get_group(holder).commands[name])
        _summarise(self.commands[name])
        return self.commands[name]


def _summarise(command: Any) -> None:
    """Lists of commands then wrap each first sentence, which they would otherwise cut off with dots."""
    command.short_help = command.get_short_help_str(limit=sys.maxsize)
    for inner in getattr(command, "commands", {}).values():
        _summarise(inner)


app = typer.Typer(
    cls=ChatByDefault,
    # Typer's own crash report can show local variables, and those may be passwords.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"assistant {version('private-web-assistant')}")
        raise typer.Exit


@app.callback()
def assistant(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Does errands in your own browser, and sends nothing until you say yes.

    With no command, or with a "task in quotes", it opens the chat.
    """
    for stream in (sys.stdout, sys.stderr):
        # Windows gives pipes and files a code page, in which most of the world's names cannot be written.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
