"""What the planner needs of a language model."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from assistant.errors import ModelError

PROBE_SECONDS = 5
# Loading a model and reading a full prompt on a slow processor can take minutes before the first token.
SILENCE_SECONDS = 600
LIKELY_TOKENS = 10

Listener = Callable[[str], None]


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str
    images: tuple[bytes, ...] = ()
    """PNG files."""


@dataclass(frozen=True)
class Reply:
    text: str
    ran_out: bool
    """It reached its limit of tokens, so the text is unfinished."""
    prompt_tokens: int | None
    """The server's own count, where it gives one."""
    reply_tokens: int | None = None
    logprobs: Mapping[str, float] = field(default_factory=dict)
    """Of the tokens that a one-token reply could have been. Empty where the server does not say."""


class ChatModel(Protocol):
    name: str
    remote: str
    """Where it runs, if that is not this machine."""
    sees: bool
    """Its server says that it takes images."""
    is_small: bool
    """Its server says that it has too few parameters for more than narrow questions."""

    async def reply(
        self, messages: Sequence[Message], schema: dict[str, Any] | None = None, hear: Listener | None = None
    ) -> Reply:
        """`hear` gets each piece as it arrives. Some servers ignore `schema`, so the caller must validate."""

    async def first_token(self, messages: Sequence[Message]) -> Reply:
        """A reply that ends after one token."""

    async def warm(self, instructions: str) -> None:
        """Load the model, and have it read the text that prompts will start with."""

    async def close(self) -> None:
        """Release the connection, and end any server that was started for it."""


class BusyError(ModelError):
    """The same request may work later: after `wait` seconds, if the server says."""

    def __init__(self, server: str, wait: float | None = None) -> None:
        super().__init__(f"{server} is busy, or is limiting your requests.", "Try again later, or check your quota.")
        self.wait = wait


class LongPromptError(ModelError):
    def __init__(self) -> None:
        super().__init__(
            "The prompt is longer than the model's context.", "Raise the setting context_tokens, or lower view_budget."
        )


def is_whole_object(text: str) -> bool:
    """A small model pads its JSON with white space until something stops it."""
    if not text.rstrip().endswith("}"):
        return False
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def tokens_in(text: str) -> int:
    """On the high side for prose. Scripts that take more bytes a letter take more tokens too."""
    return len(text.encode(errors="ignore")) // 3
