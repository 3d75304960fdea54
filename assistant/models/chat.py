"""What the planner needs of a language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str
    images: tuple[bytes, ...] = ()


class ChatModel(Protocol):
    name: str

    async def reply(self, messages: Sequence[Message], schema: dict[str, Any] | None = None) -> str:
        """The whole reply, or `ModelError`. Some servers ignore `schema`, so the caller must validate."""

    async def close(self) -> None:
        """Release the connection, and end any server that was started for it."""
