"""What the assistant knows about its user: a SQLite ledger, and a Chroma index built from it."""

from assistant.memory.ledger import Memory
from assistant.memory.memories import Imported, Memories

__all__ = ["Imported", "Memories", "Memory"]
