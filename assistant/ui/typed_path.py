"""A file's path as it arrives in the chat."""

from pathlib import Path

from assistant.paths import expanded


def typed_path(text: str) -> Path:
    """Terminals quote the path of a file that is dropped on them."""
    return expanded(text.strip("'\""))
