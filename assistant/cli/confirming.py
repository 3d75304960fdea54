"""Asking before something is erased for good."""

import sys
from typing import Annotated

import typer

from assistant.errors import InputError

YesOption = Annotated[bool, typer.Option("--yes", help="Do not ask.")]


def require_yes(question: str) -> None:
    """Ends the command unless a person agrees. Whatever a pipe happens to hold is no answer."""
    if not sys.stdin.isatty():
        raise InputError("There is no terminal on which to confirm.", "Add --yes.")
    typer.confirm(question, abort=True, err=True)
