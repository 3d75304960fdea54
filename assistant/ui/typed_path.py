"""A file's path as it arrives in the chat."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from textual.app import App

from assistant.paths import expanded
from assistant.text import unescaped
from assistant.ui.dialog import ConfirmDialog, TextDialog


def typed_path(text: str) -> Path:
    """Terminals quote or escape the path of a file that is dropped on them."""
    return expanded(unescaped(text.strip("'\"")))


def asking_to_replace(app: App[Any]) -> Callable[[str], Awaitable[bool]]:
    async def confirm(replacements: str) -> bool:
        return bool(await app.push_screen_wait(ConfirmDialog("Replace what is known?", replacements, "Replace")))

    return confirm


async def file_to_import(app: App[Any]) -> Path | None:
    dialog = TextDialog("Import", "Which file? Text, JSON, CSV and vCard are read.", verb="Import")
    name = (await app.push_screen_wait(dialog) or "").strip()
    return typed_path(name) if name else None
