"""What the assistant knows about its user: a SQLite ledger, and a Chroma index built from it."""

from typing import TYPE_CHECKING, Any

from assistant.memory.changes import Change
from assistant.memory.record import Memory

if TYPE_CHECKING:
    from assistant.memory.files.importing import Imported
    from assistant.memory.memories import Memories

__all__ = ["Change", "Imported", "Memories", "Memory"]


def __getattr__(name: str) -> Any:
    # Deferred, so that `assistant memory list` pays for none of the vocabulary and patterns.
    if name in __all__:
        from assistant.memory import memories

        return getattr(memories, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
