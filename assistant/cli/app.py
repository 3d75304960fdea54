"""Every command, and the rule that tells a command from a task."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from assistant.cli import chat, doctor, guide, history, login, memory, profile, routine, run, secret, setup, skills
from assistant.cli.options import say


class ChatByDefault(TyperGroup):
    """Opens the chat unless the first argument is a lone word, which is a command, perhaps mistyped."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args or not (args[0].isidentifier() or args[0] in ("--help", "-h", "--version")):
            args = ["chat", *args]
        return super().parse_args(ctx, args)


app = typer.Typer(
    cls=ChatByDefault,
    add_completion=False,
    # Typer's own crash report can show local variables, and those may be passwords.
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command()(chat.chat)
app.command()(chat.demo)
app.command()(run.run)
app.command()(setup.setup)
app.command()(doctor.doctor)
app.command()(login.login)
app.command()(skills.skills)
app.add_typer(memory.app, name="memory")
app.add_typer(secret.app, name="secret")
app.add_typer(routine.app, name="routine")
app.add_typer(profile.app, name="profile")
app.add_typer(guide.app, name="guide")
app.add_typer(history.app, name="history")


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
