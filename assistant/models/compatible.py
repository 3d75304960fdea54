"""A chat model behind an OpenAI-compatible endpoint."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import httpx

from assistant.errors import ModelError
from assistant.models.chat import Listener, LongPromptError, Message, Reply, tokens_in
from assistant.models.dialect import NO_THINKING, Dialect
from assistant.models.endpoint import Endpoint, RejectedError
from assistant.models.pictures import fitted
from assistant.models.remote import remote_place, require_consent
from assistant.settings import Settings
from assistant.text import clipped


class CompatibleModel:
    sees = False  # The protocol has no way to tell.

    def __init__(self, endpoint: Endpoint, name: str, remote: str, settings: Settings) -> None:
        self.name, self.remote = name, remote
        self._endpoint, self._settings = endpoint, settings
        self._dialect = Dialect()

    async def reply(
        self, messages: Sequence[Message], schema: dict[str, Any] | None = None, hear: Listener | None = None
    ) -> Reply:
        # The protocol cannot forbid a server to cut a prompt, so its length is checked before and after.
        prompt = "\n".join(message.content for message in messages)
        if tokens_in(prompt) > self._settings.context_tokens:
            raise LongPromptError
        messages = fitted(messages, self._settings.context_tokens - self._settings.reply_tokens)
        reply = await self._negotiate(messages, self._settings.reply_tokens, schema, hear)
        if reply.prompt_tokens and reply.prompt_tokens < len(prompt.split()):  # A word is at least one token.
            raise ModelError(
                f"{self._endpoint} read only part of the prompt.",
                "Give the model a longer context on that server, or lower the setting context_tokens to match it.",
            )
        return reply

    async def warm(self, instructions: str) -> None:
        await self._negotiate([Message("system", instructions), Message("user", "Hello")], 1, None, None)

    async def close(self) -> None:
        await self._endpoint.close()

    async def _negotiate(
        self, messages: Sequence[Message], most_tokens: int, schema: dict[str, Any] | None, hear: Listener | None
    ) -> Reply:
        request = {
            "model": self.name,
            "messages": [*map(_encoded, messages)],
            "temperature": self._settings.temperature,
            "presence_penalty": 0,
            "max_tokens": most_tokens,
            "stream": True,
            "stream_options": {"include_usage": True},
            **NO_THINKING,
        }
        dialect = self._dialect
        while True:
            try:
                reply = await self._read(dialect.worded(request, schema), hear)
            except RejectedError as error:
                if not (plainer := dialect.plainer(error.problem, schema)):
                    raise
                dialect = plainer
            else:
                self._dialect = dialect
                return replace(reply, text=dialect.unwrapped(reply.text, schema))

    async def _read(self, request: dict[str, Any], hear: Listener | None) -> Reply:
        text, thoughts, ending, counted = "", "", None, None
        with self._endpoint.explaining():
            async for chunk in self._endpoint.complete(request):
                counted = int((chunk.get("usage") or {}).get("prompt_tokens") or 0) or counted
                for choice in chunk.get("choices") or ():
                    said = choice.get("delta") or choice.get("message") or {}
                    text += (piece := said.get("content") or "")
                    thoughts += str(said.get("reasoning_content") or said.get("reasoning") or "")
                    ending = choice.get("finish_reason") or ending
                    if hear and piece:
                        hear(piece)
        if not ending:
            raise ModelError(f"{self._endpoint} stopped before {self.name} had finished its reply.", "Try again.")
        if ending == "content_filter":
            raise ModelError(f"{self._endpoint} withheld the reply under its content rules.", "Reword the request.")
        if "response_format" in request and not text.strip() and thoughts.lstrip().startswith("{"):
            text = thoughts  # LM Studio applies the schema to a model's thoughts, and ends the reply with them.
        return Reply(text, ran_out=ending == "length", prompt_tokens=counted)


async def connect(settings: Settings, key: str | None) -> CompatibleModel:
    url = httpx.URL(settings.endpoint)
    require_consent(remote_place(url.host, settings.model), given=settings.allow_remote_models)
    endpoint = Endpoint(url, key, settings.api_version)
    try:
        name = await _only_model(endpoint) if settings.model == "auto" else settings.model
        require_consent(remote := remote_place(url.host, name), given=settings.allow_remote_models)
    except BaseException:
        await endpoint.close()
        raise
    return CompatibleModel(endpoint, name, remote, settings)


async def _only_model(endpoint: Endpoint) -> str:
    if len(names := await endpoint.models()) != 1:
        raise ModelError(f"{endpoint} offers: {clipped(', '.join(names), 300) or 'nothing'}.", "Name one with --model.")
    return names[0]


def _encoded(message: Message) -> dict[str, Any]:
    pictures = [
        {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{base64.b64encode(image).decode()}"}}
        for image in message.images
    ]
    content = [*pictures, {"type": "text", "text": message.content}] if pictures else message.content
    return {"role": message.role, "content": content}
