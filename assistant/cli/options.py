"""The options that several commands share, and how commands print."""

import json
from typing import Annotated, Any

import typer

from assistant.text import printable

ProfileOption = Annotated[str | None, typer.Option("--profile", help="The profile to use.", show_default=False)]
ModelOption = Annotated[str | None, typer.Option("--model", help='An Ollama model, or "none".', show_default=False)]
HeadlessOption = Annotated[
    bool | None, typer.Option("--headless/--window", help="Hide or show the browser.", show_default=False)
]
PrivateOption = Annotated[bool, typer.Option("--private", help="Add nothing to the memory or the history.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def say(text: str, *, aside: bool = False) -> None:
    """Print text as text. An aside goes to standard error, so that standard output can be piped."""
    typer.echo(printable(text), err=aside)


def say_json(data: Any) -> None:
    typer.echo(json.dumps(data, indent=2, default=str))
