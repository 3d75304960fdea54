"""What goes over the wire. The docstrings here are the text of the OpenAPI page."""

from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from assistant.events import Plan, Question, Result, Review
from assistant.text import LONGEST_REQUEST

Text = Annotated[str, Field(max_length=LONGEST_REQUEST)]
Words = Annotated[Text, Field(pattern=r"\S")]
Position = Annotated[str, Field(pattern=r"^(0|[1-9][0-9]{0,3})$")]


class _Received(BaseModel):
    # Strict, so that "yes" or 1 is never taken for true, and a misspelt field is never passed over.
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


class _Sent(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class Command(_Received):
    model_config = ConfigDict(json_schema_extra={"examples": [{"command": "What is my email?"}]})

    command: Words
    """What to do, as you would say it in the chat."""
    url: Words | None = None
    """The page to start on. Without it, the page that is open."""
    follows: Text | None = None
    """The id of an earlier task that this one is a follow-up to. Without it, the conversation starts afresh."""
    answer_within: float = Field(300, ge=0, le=3600)
    """The seconds that each review or question waits. With 0, all are shown and none waits."""


class Verdict(_Received):
    model_config = ConfigDict(json_schema_extra={"examples": [{"approved": False, "reason": "Too dear"}]})

    approved: bool
    """Only `true` approves."""
    edits: dict[Position, Text] = Field(default_factory=dict, json_schema_extra={"additionalProperties": False})
    """New text for editable values, by their position in the review's `values`, from 0."""
    reason: Text = ""
    """Why it is declined. The planner hears it."""


class Answers(_Received):
    answers: dict[Text, Text]
    """The text for each blank, by its name. What is left out is unanswered."""


class Wording(_Received):
    text: Words
    """Such as "my email is ada@example.org"."""


class TaskEvent(_Sent):
    """The JSON of one `data:` line. Showing `message` is always enough, and later releases may add types."""

    type: str
    """`accepted` comes first and `finished` last. `review` and `question` wait for an answer. The rest tell of
    progress: `notice`, `planned`, `progressed`, `deciding`, `said`, `step_started`, `step_finished`, `remembered`,
    `reviewed`."""
    message: str
    task: str
    """The task's id."""
    id: str | None = None
    """In `review` and `question`: the id to answer."""
    review: Review | None = None
    """In `review` and `reviewed`."""
    approved: bool | None = None
    """In `reviewed`."""
    question: Question | None = None
    """In `question`."""
    plan: Plan | None = None
    """In `planned` and `progressed`."""
    ok: bool | None = None
    """In `step_finished`."""
    memory_id: str | None = None
    """In `remembered`."""
    result: Result | None = None
    """In `finished`."""


class Memory(_Sent):
    id: str
    text: str
    source: str
    created: datetime
    updated: datetime


class Problem(_Sent):
    """The body of every refusal."""

    problem: str
    """What went wrong, and why."""
    remedy: str
    """What to do next."""
