"""The plain data that passes between a task and the door that shows it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

Status = Literal["done", "declined", "needs_input", "failed", "stopped"]
Stakes = Literal["send", "payment", "deletion", "script"]
DetailKind = Literal[
    "question", "record", "recipient", "payee", "amount", "item", "charge", "delivery", "means", "page", "other"
]
Writer = Literal["assistant", "page", "caller"]
THIS_COMPUTER = "this computer"
"""What a review names as its site and destination when nothing is sent, as for a PDF."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """How a task ended."""

    status: Status
    answer: str
    model_calls: int = 0
    prompt_tokens: int = 0
    """Over all calls: the server's count, or an estimate where it gives none."""
    memories_used: tuple[str, ...] = ()
    """The texts of the memories that it drew on."""
    reply_tokens: int = 0


@dataclass(frozen=True, kw_only=True)
class Plan:
    steps: tuple[str, ...]
    done: int = 0
    """How many of them are finished."""


@dataclass(frozen=True, kw_only=True)
class ReviewedValue:
    """One value that would be sent. A secret's `value` is a mask, never the secret."""

    field: str
    value: str
    source: str
    secret: bool = False
    editable: bool = False
    replaces: str = ""
    """The text that the field held before, if that is changed."""
    diff: tuple[str, ...] = ()
    """From that text to this: lines that start with "- ", "+ " or, if they stay, two spaces."""
    written_by: Writer = "assistant"
    """ "page" if it was there already, and "caller" if all of it is another agent's words. `source` is for reading."""

    def __str__(self) -> str:
        """Further lines are indented, or a value could pass for more of the review."""
        if self.diff:
            return "\n    ".join([f"{self.field}, changed:  ({self.source})", *self.diff])
        return f"{self.field}: " + "\n    | ".join(self.value.splitlines()) + f"  ({self.source})"


@dataclass(frozen=True, kw_only=True)
class Detail:
    """One thing that will happen, in the page's words: an item, a recipient, or the question that a yes answers."""

    kind: DetailKind
    name: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Review:
    """Everything that the user needs to decide whether something is sent."""

    site: str
    """The site of the page."""
    action: str
    """What would be done, such as 'Click “Place order”'."""
    destinations: tuple[str, ...]
    """The sites that a yes releases the values to."""
    values: tuple[ReviewedValue, ...] = ()
    stakes: Stakes = "send"
    empty_required: tuple[str, ...] = ()
    total: str = ""
    dropped: tuple[str, ...] = ()
    """Background requests that carried these values and were dropped."""
    notes: tuple[str, ...] = ()
    details: tuple[Detail, ...] = ()
    """What the page says that the action is about, beyond the values."""
    technical: tuple[ReviewedValue, ...] = ()
    """What goes along for the site's own use, such as ids. Tokens are masked."""
    requests: tuple[str, ...] = ()
    """The methods and addresses of what the page wants to send, where it has tried already."""

    def __str__(self) -> str:
        lines = [f"{self.action} on {self.site}", f"Sends to: {', '.join(self.destinations)}"]
        lines += [f"  {detail.name}: {detail.text}" for detail in self.details]
        lines += [f"  {value}" for value in self.values]
        if self.technical:
            lines.append(f"  Technical fields, not shown: {len(self.technical)}")
        if self.total:
            lines.append(f"Total: {self.total}")
        if self.empty_required:
            lines.append(f"Required but empty: {', '.join(self.empty_required)}")
        if self.requests:
            lines.append(f"Request: {', '.join(self.requests)}")
        if self.dropped:
            lines.append(f"Dropped in the background: {', '.join(self.dropped)}")
        return "\n".join([*lines, *self.notes])


@dataclass(frozen=True, kw_only=True)
class Decision:
    """An answer to a review that says more than yes or no."""

    approved: bool
    edits: Mapping[int, str] = field(default_factory=dict)
    """New text for editable values, by their position in `Review.values`."""
    reason: str = ""
    """Why it was declined. The planner hears it."""
    always: bool = False
    """Allow this action on this site from now on. Only reviews whose stakes are "send" can be."""

    def __bool__(self) -> bool:
        return self.approved


@dataclass(frozen=True, kw_only=True)
class Blank:
    """One thing that a question asks for."""

    name: str
    choices: tuple[str, ...] = ()
    draft: str = ""
    """Text to start from, which may have several lines."""
    secret: bool = False
    multiline: bool = False
    """It takes several lines, even with no draft."""


@dataclass(frozen=True, kw_only=True)
class Question:
    """One small form. The answer maps each blank's name to its text; what is left out is unanswered."""

    text: str
    blanks: tuple[Blank, ...]


Approve = Callable[[Review], Awaitable[bool | Decision]]
Ask = Callable[[Question], Awaitable[Mapping[str, str] | None]]


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened in a task. Showing `message` is always enough."""

    type: ClassVar[str]
    message: str


@dataclass(frozen=True, kw_only=True)
class Notice(Event):
    type = "notice"


@dataclass(frozen=True, kw_only=True)
class Planned(Event):
    type = "planned"
    plan: Plan


@dataclass(frozen=True, kw_only=True)
class Progressed(Event):
    """The plan that was last announced has moved on."""

    type = "progressed"
    plan: Plan


@dataclass(frozen=True, kw_only=True)
class Deciding(Event):
    """What the model is being asked. It holds until the next event."""

    type = "deciding"


@dataclass(frozen=True, kw_only=True)
class Said(Event):
    """The next piece of a reply that is still being written. The result's answer has all of it."""

    type = "said"


@dataclass(frozen=True, kw_only=True)
class StepStarted(Event):
    type = "step_started"


@dataclass(frozen=True, kw_only=True)
class StepFinished(Event):
    """The end of the step that started last. `message` says what changed, or why it failed."""

    type = "step_finished"
    ok: bool


@dataclass(frozen=True, kw_only=True)
class Remembered(Event):
    type = "remembered"
    memory_id: str


@dataclass(frozen=True, kw_only=True)
class Reviewed(Event):
    type = "reviewed"
    review: Review
    approved: bool


@dataclass(frozen=True, kw_only=True)
class Finished(Event):
    """Always the last event of a task. `message` is the answer."""

    type = "finished"
    result: Result
