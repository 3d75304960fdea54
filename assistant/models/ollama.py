"""A chat model that Ollama runs. Importing this loads the `ollama` package, so do it on first need."""

import base64
import json
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from assistant.errors import ModelError
from assistant.models.chat import LIKELY_TOKENS, Listener, Message, Reply, is_whole_object, tokens_in
from assistant.models.choice import choose
from assistant.models.ollama_server import ModelFacts, OllamaServer
from assistant.models.pictures import fitted
from assistant.models.remote import CLOUD, remote_place
from assistant.settings import Settings

# A model may bring penalties of its own, as qwen3.5 does. They work against digits and exact quotations.
_NO_PENALTIES = {"presence_penalty": 0, "frequency_penalty": 0}
_FEWEST_TO_CHOOSE_ACTIONS = 3.5e9


class OllamaModel:
    def __init__(self, server: OllamaServer, name: str, facts: ModelFacts, settings: Settings) -> None:
        self.name = name
        self.remote = CLOUD if facts.remote_host else remote_place(server.url.host, name)
        self.sees = "vision" in (facts.capabilities or ())
        self.is_small = facts.parameter_count < _FEWEST_TO_CHOOSE_ACTIONS
        self.server = server
        # The context never varies, because a change reloads the model and loses its cached prefix.
        self._options = {
            "num_ctx": settings.context_tokens,
            "num_predict": settings.reply_tokens,
            "temperature": settings.temperature,
            **_NO_PENALTIES,
        }
        self._room = settings.context_tokens - settings.reply_tokens
        self._may_ignore_schemas = facts.may_ignore_schemas
        self._request: dict[str, Any] = {"model": name}
        if "thinking" in (facts.capabilities or ()):
            # Thinking would spend the reply's tokens. gpt-oss cannot stop, but can be brief.
            self._request["think"] = "low" if facts.details and facts.details.family == "gptoss" else False

    async def reply(
        self, messages: Sequence[Message], schema: dict[str, Any] | None = None, hear: Listener | None = None
    ) -> Reply:
        if schema and self._may_ignore_schemas:
            messages = _asking_for(schema, messages, self._room)
        return await self._chat(messages, hear, options=self._options, format=schema)

    async def first_token(self, messages: Sequence[Message]) -> Reply:
        options = self._options | {"num_predict": 1}
        return await self._chat(messages, None, options=options, logprobs=True, top_logprobs=LIKELY_TOKENS)

    async def _chat(self, messages: Sequence[Message], hear: Listener | None, **request: Any) -> Reply:
        # Another assistant may have started the server, and ended it since.
        await self.server.ensure_running()
        encoded = [_encoded(message) for message in fitted(messages, self._room)]
        text, last, logprobs = "", None, dict[str, float]()
        with self.server.explaining():
            async with aclosing(await self.server.chat_uncut(**self._request, **request, messages=encoded)) as chunks:
                async for last in chunks:
                    piece = last.message.content or ""
                    if request.get("format") and piece.isspace() and is_whole_object(text):
                        return Reply(text, ran_out=False, prompt_tokens=None)
                    text += piece
                    if hear and piece:
                        hear(piece)
                    if last.logprobs and not logprobs:
                        logprobs = {each.token: each.logprob for each in last.logprobs[0].top_logprobs or ()}
        if not (last and last.done):
            raise ModelError(
                f"Ollama stopped before {self.name} had finished its reply.",
                "Try again. If memory is short, choose a smaller model with --model.",
            )
        return Reply(text, last.done_reason == "length", last.prompt_eval_count, last.eval_count, logprobs)

    async def warm(self, instructions: str) -> None:
        with self.server.explaining():
            await self.server.generate_uncut(
                **self._request, options=self._options | {"num_predict": 1}, system=instructions, prompt="Hello"
            )

    async def close(self) -> None:
        await self.server.close()


async def connect(settings: Settings) -> OllamaModel:
    """The model that the settings ask for, starting Ollama if need be. `ModelError` says how to get what is missing."""
    server = OllamaServer(settings.ollama_host, allow_remote=settings.allow_remote_models)
    try:
        await server.ensure_running()
        name, facts = await choose(server, settings.model)
    except BaseException:
        await server.close()
        raise
    return OllamaModel(server, name, facts, settings)


def _asking_for(schema: dict[str, Any], messages: Sequence[Message], room: int) -> list[Message]:
    """Say in words what the server will not enforce."""
    left = room - sum(tokens_in(message.content) for message in messages)
    request = "Reply with one JSON object and nothing else."
    in_full = f"{request} It must fit this schema: {json.dumps(schema, ensure_ascii=False, separators=(',', ':'))}"
    if tokens_in(in_full) <= left:
        request = in_full
    return [*messages[:-1], replace(messages[-1], content=f"{messages[-1].content}\n\n{request}")]


def _encoded(message: Message) -> dict[str, Any]:
    images = [base64.b64encode(image).decode() for image in message.images]
    return {"role": message.role, "content": message.content, "images": images}
