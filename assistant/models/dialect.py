"""Servers accept different parts of OpenAI's protocol. Each rejection teaches a plainer way to ask."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

# From the strictest to none. "wrapped" is for servers that want an object at the top of a schema, not a choice.
_FORMATS = ("schema", "wrapped", "object", "none")
_WRAPPER = "reply"
# Thinking would spend the reply's tokens. LM Studio and Ollama heed the first of these, llama.cpp and vLLM the second.
NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
_DISPENSABLE = ("max_tokens", "temperature", "presence_penalty", "stream_options", *NO_THINKING)
_ODDS = frozenset({"logprobs", "top_logprobs"})


@dataclass(frozen=True)
class Dialect:
    format: str = _FORMATS[0]
    unknown: frozenset[str] = frozenset()

    def worded(self, request: dict[str, Any], schema: dict[str, Any] | None) -> dict[str, Any]:
        worded = {name: value for name, value in request.items() if name not in self.unknown}
        if "max_tokens" in self.unknown:
            worded["max_completion_tokens"] = request["max_tokens"]
        if not schema or self.format == "none":
            return worded
        if self.format == "object":
            return worded | {"response_format": {"type": "json_object"}}
        if self._wraps(schema):
            schema = {
                "type": "object",
                "properties": {_WRAPPER: schema},
                "required": [_WRAPPER],
                "additionalProperties": False,
            }
        return worded | {"response_format": {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}}

    def unwrapped(self, text: str, schema: dict[str, Any] | None) -> str:
        if schema and self._wraps(schema):
            with suppress(ValueError, LookupError, TypeError):  # The model may have ignored the wrapper.
                return json.dumps(json.loads(text)[_WRAPPER], ensure_ascii=False)
        return text

    def plainer(self, complaint: str, schema: dict[str, Any] | None, *, asks_odds: bool) -> "Dialect | None":
        """What to try after this complaint. None when nothing is left to give up."""
        named = {name for name in _DISPENSABLE if name in complaint}
        if "logprob" in complaint:
            named |= _ODDS
        if not named and any(word in complaint.lower() for word in ("think", "reasoning")):
            named = set(NO_THINKING)
        if named - self.unknown:
            return replace(self, unknown=self.unknown | named)
        if not schema:
            may_be_the_odds = asks_odds and not self.unknown >= _ODDS
            return replace(self, unknown=self.unknown | _ODDS) if may_be_the_odds else None
        later = _FORMATS[_FORMATS.index(self.format) + 1 :]
        return next((replace(self, format=name) for name in later if name != "wrapped" or "anyOf" in schema), None)

    def _wraps(self, schema: dict[str, Any]) -> bool:
        return self.format == "wrapped" and "anyOf" in schema
