"""A private web assistant that does errands in your own browser and sends nothing until you say yes.

The public interface is `Assistant`, with the plain data in `assistant.events` and `assistant.errors`.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from assistant.core import Assistant

__all__ = ["Assistant"]


def __getattr__(name: str) -> Any:
    # Deferred, so that commands which never open a browser start quickly.
    if name == "Assistant":
        from assistant.core import Assistant

        return Assistant
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
