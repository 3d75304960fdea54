"""The options that several commands share, and how commands print."""

import difflib
import json
import os
import sys
from typing import Annotated, Any

import typer

from assistant.paths import Profile
from assistant.text import printable


def profile_names() -> list[str]:
    return [profile.name for profile in Profile.all()]


def _query_a_slip(context: typer.Context, name: str | None) -> str | None:
    """A profile is made on first use, so a mistyped name would look like a memory that had been lost."""
    if name and not context.resilient_parsing:
        known = profile_names()
        if name.lower() not in known and (close := difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.75)):
            say(f"No profile is named {name!r} yet. Did you mean {close[0]!r}?", aside=True)
    return name


ProfileOption = Annotated[
    str | None,
    typer.Option(
        "--profile",
        callback=_query_a_slip,
        autocompletion=profile_names,
        help="The profile to use.",
        show_default=False,
    ),
]
ModelOption = Annotated[str | None, typer.Option("--model", help='An Ollama model, or "none".', show_default=False)]
HeadlessOption = Annotated[
    bool | None, typer.Option("--headless/--window", help="Hide or show the browser.", show_default=False)
]
PrivateOption = Annotated[bool, typer.Option("--private", help="Add nothing to the memory or the history.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _go_offline(asked: bool) -> None:
    """Through the variable, so that it also holds for a profile that is switched to, and for every task's own."""
    if asked:
        os.environ["ASSISTANT_OFFLINE"] = "true"


OfflineOption = Annotated[
    bool, typer.Option("--offline", callback=_go_offline, help="Refuse remote models, and fetch no model or browser.")
]


def say(text: str, *, aside: bool = False) -> None:
    """Print text as text. An aside goes to standard error, so that standard output can be piped."""
    encoding = (sys.stderr if aside else sys.stdout).encoding or "utf-8"
    # A pipe on Windows has a small code page. Click writes UTF-8 where the locale says ASCII.
    text = printable(text) if encoding == "ascii" else printable(text).encode(encoding, "replace").decode(encoding)
    typer.echo(text, err=aside)


def say_json(data: Any) -> None:
    typer.echo(json.dumps(data, indent=2, default=str))
