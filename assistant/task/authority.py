"""On whose word a step is taken, and who is there to be asked."""

from dataclasses import dataclass, field
from enum import Enum, auto

from assistant.errors import StepError
from assistant.events import Approve, Ask, Review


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


@dataclass
class Unattended:
    """What a run that nobody watches would have put to the user."""

    review: Review | None = None
    """The run stops at the first."""
    has_a_question: bool = False


@dataclass(frozen=True)
class Authority:
    """It never changes. A rung that chooses steps for the user works on `Task.chosen_by`, which has another."""

    chooser: Chooser
    approve: Approve | None = None
    """Without it, only a standing permission lets anything be sent."""
    ask: Ask | None = None
    caller: Caller | None = None
    """Set where the request is second-hand, whoever then chooses its steps."""
    unattended: Unattended | None = None
    is_reopened: bool = False
    """An unattended run left the request waiting, and may have done its first part."""
    only_looks: bool = False
    """The step is a guess at where something is. A link that would change something is refused, and nobody is asked."""

    @property
    def is_stored(self) -> bool:
        """The user said it some time ago, so what it states of them may no longer hold."""
        return bool(self.unattended or self.is_reopened)

    @property
    def has_permissions(self) -> bool:
        """Do the user's standing permissions apply?"""
        return not (self.caller or self.is_reopened or (self.unattended and self.unattended.review))

    @property
    def is_delegated(self) -> bool:
        """Someone else is choosing the steps, so their arguments are not the user's words."""
        return self.chooser is not Chooser.USER

    def require_user(self, action: str, remedy: str = "") -> None:
        if self.is_delegated:
            raise StepError(f"Only the user can {action}.", remedy)
