"""One thing said or done in a conversation."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "request", "remark", "plan", "step", "reviewed", "remembered", "notice", "error", "quote",
    "reply", "finding", "answer", "closing", "suggestion",
]  # fmt: skip
ANSWERS: tuple[Kind, ...] = ("reply", "finding", "answer")
"""A model's own Markdown; its account of pages, which may have a table; plain text."""


@dataclass(eq=False)
class Message:
    kind: Kind
    text: str
    detail: str = ""
    """A step's outcome, or the memories that a closing line names, one to a line."""
    reason: str = ""
    """What a step serves."""
    state: str = ""
    """A step's "ok" or "failed", how many steps of a plan are done, or a closing line's status."""
    id: int | None = None


def exchanges(messages: list[Message]) -> list[tuple[str, str]]:
    """Each request that was answered, with its answer."""
    found, request = [], ""
    for message in messages:
        if message.kind == "request":
            request = message.text
        elif message.kind in ANSWERS:
            found.append((request, message.text))
    return found
