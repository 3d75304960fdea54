"""Every command, and the rule that tells a command from a task."""

import pkgutil
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from assistant.cli.options import say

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
    "profile": "assistant.cli.profile:app",
    "guide": "assistant.cli.guide:app",
    "history": "assistant.cli.history:app",
}


class ChatByDefault(TyperGroup):
    """Opens the chat unless the first argument is a lone word, which is a command, perhaps mistyped."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args or not (args[0].isidentifier() or args[0] in ("--help", "-h", "--version")):
            args = ["chat", *args]
        # The help describes every command, and a mistyped one is compared with them all.
        for name in [args[0]] if args[0] in COMMANDS else COMMANDS:
            self._load(name)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def _load(self, name: str) -> None:
        command, holder = pkgutil.resolve_name(COMMANDS[name]), typer.Typer(rich_markup_mode=None)
        if isinstance(command, typer.Typer):
            holder.add_typer(command, name=name)
        else:
            holder.command(name)(command)
        self.add_command(typer.main.get_group(holder).commands[name])


app = typer.Typer(
    cls=ChatByDefault,
    add_completion=False,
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
