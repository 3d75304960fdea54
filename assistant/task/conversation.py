"""What one task leaves for the next, which may refer to it."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from assistant.memory.discussed import Discussed

_MOST_EXCHANGES = 2


@dataclass
class Conversation:
    exchanges: deque[tuple[str, str]] = field(default_factory=lambda: deque(maxlen=_MOST_EXCHANGES))
    """The last requests and their answers."""
    discussed: Discussed = field(default_factory=Discussed)
    party: list[str] = field(default_factory=list)
    """Who travels, as the last request to name them said."""
    last_task: object | None = None
    """What the planner saw of the last task, if that succeeded and may be saved as a routine."""

    def reset(self, exchanges: Iterable[tuple[str, str]] = ()) -> None:
        """Start afresh, or take up a stored conversation. Any part may quote what is private or has been erased."""
        self.exchanges.clear()
        self.exchanges.extend(exchanges)
        self.discussed = Discussed()
        self.party = []
        self.last_task = None

    def copy(self) -> "Conversation":
        return Conversation(self.exchanges.copy(), replace(self.discussed), self.party.copy(), self.last_task)
