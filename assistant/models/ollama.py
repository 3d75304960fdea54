"""A chat model that Ollama runs. Importing this loads the `ollama` package, so do it on first need."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from assistant.errors import ModelError
from assistant.models.chat import ChatModel, Message
from assistant.models.choice import choose
from assistant.models.ollama_server import ModelFacts, OllamaServer
from assistant.settings import Settings

# Under a schema, a small model can repeat itself without end.
REPLY_TOKENS = 768


class OllamaModel:
    def __init__(self, server: OllamaServer, name: str, facts: ModelFacts, context_tokens: int) -> None:
        self.name = name
        self._server = server
        # The options never vary, because a change reloads the model and loses its cached prefix.
        self._request: dict[str, Any] = {
            "model": name,
            "options": {"num_ctx": context_tokens, "num_predict": REPLY_TOKENS, "temperature": 0},
        }
        if "thinking" in (facts.capabilities or ()):
            # Thinking would spend the reply's tokens. gpt-oss cannot stop, but can be brief.
            self._request["think"] = "low" if facts.details and facts.details.family == "gptoss" else False

    async def reply(self, messages: Sequence[Message], schema: dict[str, Any] | None = None) -> str:
        # Another assistant may have started the server, and ended it since.
        await self._server.ensure_running()
        with self._server.explaining():
            stream = await self._server.chat_uncut(
                **self._request, messages=[asdict(message) for message in messages], format=schema
            )
            parts = [part async for part in stream]
        if not parts or not parts[-1].done:
            raise ModelError(
                f"Ollama stopped before {self.name} had finished its reply.",
                "Try again. If memory is short, choose a smaller model with --model.",
            )
        if parts[-1].done_reason == "length":
            raise ModelError(
                f"{self.name} ran out of room before it finished its reply.",
                "Ask for less at once, raise the setting context_tokens, or choose a stronger model with --model.",
            )
        return "".join(part.message.content or "" for part in parts)

    async def close(self) -> None:
        await self._server.close()


async def connect(settings: Settings) -> ChatModel:
    """The model that the settings ask for, starting Ollama if need be. `ModelError` says how to get what is missing."""
    if settings.model == "none":
        raise ModelError('The model is set to "none".', "Start again with --model auto to use one.")
    server = OllamaServer(settings.ollama_host)
    try:
        await server.ensure_running()
        name, facts = await choose(server, settings.model)
    except BaseException:
        await server.close()
        raise
    return OllamaModel(server, name, facts, settings.context_tokens)
