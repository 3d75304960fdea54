"""A chat model behind an OpenAI-compatible endpoint."""

import base64
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Any

import httpx

from assistant.errors import ModelError
from assistant.models.chat import LIKELY_TOKENS, Listener, LongPromptError, Message, Reply, is_whole_object, tokens_in
from assistant.models.dialect import NO_THINKING, Dialect
from assistant.models.endpoint import Endpoint, RejectedError
from assistant.models.pictures import fitted
from assistant.models.remote import remote_place, require_consent
from assistant.settings import Settings
from assistant.text import clipped


class CompatibleModel:
    sees = is_small = False  # The protocol has no way to tell.

    def __init__(self, endpoint: Endpoint, name: str, remote: str, settings: Settings) -> None:
        self.name, self.remote = name, remote
        self._endpoint, self._settings = endpoint, settings
        self._dialect = Dialect()

    async def reply(
        self, messages: Sequence[Message], schema: dict[str, Any] | None = None, hear: Listener | None = None
    ) -> Reply:
        return await self._whole_prompt(messages, {"max_tokens": self._settings.reply_tokens}, schema, hear)

    async def first_token(self, messages: Sequence[Message]) -> Reply:
        asked = {"max_tokens": 1, "logprobs": True, "top_logprobs": LIKELY_TOKENS}
        return await self._whole_prompt(messages, asked, None, None)

    async def _whole_prompt(
        self, messages: Sequence[Message], asked: dict[str, Any], schema: dict[str, Any] | None, hear: Listener | None
    ) -> Reply:
        # The protocol cannot forbid a server to cut a prompt, so its length is checked before and after.
        prompt = "\n".join(message.content for message in messages)
        if tokens_in(prompt) > self._settings.context_tokens:
            raise LongPromptError
        messages = fitted(messages, self._settings.context_tokens - self._settings.reply_tokens)
        reply = await self._negotiate(messages, asked, schema, hear)
        if reply.prompt_tokens and reply.prompt_tokens < len(prompt.split()):  # A word is at least one token.
            raise ModelError(
                f"{self._endpoint} read only part of the prompt.",
                "Give the model a longer context on that server, or lower the setting context_tokens to match it.",
            )
        return reply

    async def warm(self, instructions: str) -> None:
        messages = [Message("system", instructions), Message("user", "Hello")]
        await self._negotiate(messages, {"max_tokens": 1}, None, None)

    async def close(self) -> None:
        await self._endpoint.close()

    async def _negotiate(
        self, messages: Sequence[Message], asked: dict[str, Any], schema: dict[str, Any] | None, hear: Listener | None
    ) -> Reply:
        request = {
            "model": self.name,
            "messages": [*map(_encoded, messages)],
            "temperature": self._settings.temperature,
            "presence_penalty": 0,
            "stream": True,
            "stream_options": {"include_usage": True},
            **NO_THINKING,
            **asked,
        }
        dialect = self._dialect
        while True:
            try:
                reply = await self._read(dialect.worded(request, schema), hear)
            except RejectedError as error:
                if not (plainer := dialect.plainer(error.problem, schema, asks_odds="logprobs" in asked)):
                    raise
                dialect = plainer
            else:
                self._dialect = dialect
                return replace(reply, text=dialect.unwrapped(reply.text, schema))

    async def _read(self, request: dict[str, Any], hear: Listener | None) -> Reply:
        text, thoughts, ending = "", "", None
        usage, logprobs = dict[str, Any](), dict[str, float]()
        with self._endpoint.explaining():
            async with aclosing(self._endpoint.complete(request)) as chunks:
                async for chunk in chunks:
                    usage = chunk.get("usage") or usage
                    for choice in chunk.get("choices") or ():
                        said = choice.get("delta") or choice.get("message") or {}
                        piece = said.get("content") or ""
                        if "response_format" in request and piece.isspace() and is_whole_object(text):
                            return Reply(text, ran_out=False, prompt_tokens=None)
                        text += piece
                        thoughts += str(said.get("reasoning_content") or said.get("reasoning") or "")
                        ending = choice.get("finish_reason") or ending
                        logprobs = logprobs or _logprobs_in(choice)
                        if hear and piece:
                            hear(piece)
            read, written = (int(usage.get(name) or 0) or None for name in ("prompt_tokens", "completion_tokens"))
        if not ending:
            raise ModelError(f"{self._endpoint} stopped before {self.name} had finished its reply.", "Try again.")
        if ending == "content_filter":
            raise ModelError(f"{self._endpoint} withheld the reply under its content rules.", "Reword the request.")
        if "response_format" in request and not text.strip() and thoughts.lstrip().startswith("{"):
            text = thoughts  # LM Studio applies the schema to a model's thoughts, and ends the reply with them.
        return Reply(text, ending == "length", read, written, logprobs)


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


def _logprobs_in(choice: dict[str, Any]) -> dict[str, float]:
    tokens = (choice.get("logprobs") or {}).get("content") or [{}]
    return {each["token"]: float(each["logprob"]) for each in tokens[0].get("top_logprobs") or ()}


def _encoded(message: Message) -> dict[str, Any]:
    pictures = [
        {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{base64.b64encode(image).decode()}"}}
        for image in message.images
    ]
    content = [*pictures, {"type": "text", "text": message.content}] if pictures else message.content
    return {"role": message.role, "content": content}
