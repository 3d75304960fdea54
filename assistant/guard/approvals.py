"""What the user has approved in a task, from their yes until it has gone and been noted. See `Task.state`."""

from dataclasses import dataclass, field

from assistant.approval.sources import Source
from assistant.events import Decision, Review, ReviewedValue
from assistant.memory.submissions import Errand


@dataclass
class Approvals:
    given: list[tuple[Review, Decision]] = field(default_factory=list)
    """The reviews of what is about to be sent. Each answer makes a new list."""
    decision_ids: list[int] = field(default_factory=list)
    """Their rows in the history, where they hold remembered details."""
    edited: dict[ReviewedValue, Source] = field(default_factory=dict)
    """Where the values had come from that the user changed in those reviews."""
    unnoted: Errand | None = None
    """What was sent last, while it is not yet remembered as an errand."""
    reason: str = ""
    """What that was for."""
