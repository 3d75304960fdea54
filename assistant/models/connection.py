"""The profile's chat model, reached on first need."""

import asyncio

from assistant.errors import ModelError
from assistant.models.chat import ChatModel
from assistant.settings import Settings


class Connection:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._model: ChatModel | None = None
        self._connecting = asyncio.Lock()

    async def model(self) -> ChatModel | None:
        """None where the setting is "none". `ModelError` says how to get a model that is missing."""
        async with self._connecting:
            if not self._model and self._settings.model.lower() != "none":
                from assistant.models.ollama import connect

                self._model = await connect(self._settings)
            return self._model

    async def is_ready(self) -> bool:
        try:
            return await self.model() is not None
        except ModelError:
            return False

    async def sees(self) -> bool:
        """Is there a model that can look at a screenshot?"""
        return False

    async def close(self) -> None:
        if self._model:
            await self._model.close()
