"""A model that says whether an answer means the same as the reference."""

import json
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from assistant.errors import ModelError
from assistant.models.chat import ChatModel, Message
from assistant.text import clipped

_LONGEST_ANSWER = 3000


class _Mark(BaseModel, extra="forbid"):
    right: bool


@dataclass(frozen=True)
class Judge:
    model: ChatModel

    async def agrees(self, intent: str, reference: str, answer: str) -> bool:
        """Raises `ModelError` if it gives no mark."""
        instructions = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").strip()
        case = {"request": intent, "reference": reference, "answer": clipped(answer, _LONGEST_ANSWER)}
        messages = [Message("system", instructions), Message("user", json.dumps(case, ensure_ascii=False))]
        reply = await self.model.reply(messages, _Mark.model_json_schema())
        try:
            return _Mark.model_validate_json(reply.text).right
        except ValidationError:
            raise ModelError(f"The judge gave no mark, but “{clipped(reply.text, 80)}”.") from None
