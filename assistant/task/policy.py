"""What a skill declares about itself in `@skill(...)`. The guard, routines and re-login read nothing else of it."""

from dataclasses import dataclass
from enum import Enum, auto


class Risk(Enum):
    READS = "reads"
    """Changes nothing."""
    MOVES = "moves"
    """Changes what the browser shows."""
    ACTS = "acts"
    """Changes a page, and may lead to a review."""
    KEEPS = "keeps"
    """Changes what the assistant stores."""


class Who(Enum):
    """Who may choose a skill."""

    ASSISTANT = auto()
    """The user, or a model or routine that works for them. Another agent needs the user's yes each time."""
    ANY_AGENT = auto()
    """Another agent too. For skills that stay under the gate, and keep nothing on the strength of their arguments."""


@dataclass(frozen=True)
class OnlyUser:
    """No model or routine may choose it. Another agent needs the user's yes each time."""

    action: str
    """It completes "Only the user can …"."""
    remedy: str = ""


class Page(Enum):
    """What a skill has to do with the open page. Another agent needs a yes for a local one that it would see."""

    NEEDS = auto()
    """It works on the page's content, so a login that has expired is made again first."""
    LOGS_IN = auto()
    """It works on the page, and deals with a login form itself."""
    SEES = auto()
    """It may tell of the page, whatever that shows."""
    LEAVES = auto()
    """Only the page that it ends on is seen."""
    IGNORES = auto()
