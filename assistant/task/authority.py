"""On whose word a step is taken, and who is there to be asked."""

from dataclasses import dataclass, field
from enum import Enum, auto

from assistant.errors import StepError
from assistant.events import Approve, Ask


class Chooser(Enum):
    """Who chose a step and its arguments."""

    USER = auto()
    MODEL = auto()
    ROUTINE = auto()
    AGENT = auto()


@dataclass(frozen=True)
class Caller:
    """Another agent, whose requests are second-hand: never the user's own words."""

    places: set[str] = field(default_factory=set)
    """The local sites and files that the user has opened to it."""


@dataclass(frozen=True)
class Authority:
    """It never changes. A rung that chooses steps for the user works on `Task.chosen_by`, which has another."""

    chooser: Chooser
    approve: Approve | None = None
    """Without it, only a standing permission lets anything be sent."""
    ask: Ask | None = None
    caller: Caller | None = None
    """Set where the request is second-hand, whoever then chooses its steps."""

    @property
    def is_delegated(self) -> bool:
        """Someone else is choosing the steps, so their arguments are not the user's words."""
        return self.chooser is not Chooser.USER

    def require_user(self, action: str, remedy: str = "") -> None:
        if self.is_delegated:
            raise StepError(f"Only the user can {action}.", remedy)
