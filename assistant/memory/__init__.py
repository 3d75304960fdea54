"""What the assistant knows about its user: a SQLite ledger, and a Chroma index built from it."""

from assistant.memory.changes import Change
from assistant.memory.files.importing import Imported
from assistant.memory.ledger import Memory
from assistant.memory.memories import Memories

__all__ = ["Change", "Imported", "Memories", "Memory"]
