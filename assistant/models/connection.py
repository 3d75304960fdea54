"""The profile's chat models, each reached on first need, and the instructions that they are given."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from assistant.errors import InputError, ModelError
from assistant.models.chat import ChatModel
from assistant.models.remote import RemoteModelError
from assistant.paths import Profile
from assistant.secrets import Secrets
from assistant.settings import GO_ONLINE, OLLAMA, ROLES, Role, Settings
from assistant.user_files import read_text

_SHIPPED_PROMPTS = Path(__file__).parent.parent / "prompts"


class Connection:
    def __init__(self, settings: Settings, profile: Profile) -> None:
        self._settings, self._profile = settings, profile
        self._models: dict[Settings, ChatModel] = {}
        self._connecting = asyncio.Lock()
        self._warming: asyncio.Task[None] | None = None

    async def model(self, role: Role = "planner") -> ChatModel | None:
        """None where the setting is "none". `ModelError` says how to get a model that is missing."""
        settings = self._settings.of(role)
        if settings.model.lower() == "none":
            return None
        async with self._connecting:
            if settings not in self._models:
                try:
                    self._models[settings] = await self._connect(settings)
                except RemoteModelError as refusal:
                    if settings.offline:
                        refusal = RemoteModelError(refusal.problem, f"Choose a local one, or {GO_ONLINE}.")
                    raise refusal from None
            return self._models[settings]

    def switch_to(self, model: str) -> None:
        """Make this the main model. Those reached so far stay open, since one may have started Ollama."""
        self._settings = self._settings.model_copy(update={"model": model})
        if self._warming and self._warming.done():
            self._warming = None

    @property
    def settings(self) -> Settings:
        """The profile's settings, with the model that was last switched to."""
        return self._settings

    async def is_ready(self) -> bool:
        try:
            return await self.model() is not None
        except ModelError:
            return False

    async def sees(self) -> bool:
        """Is there a model that can look at a screenshot? Only Ollama can tell: elsewhere, the settings must."""
        try:
            model = await self.model("vision")
        except ModelError:
            return False
        is_named = self._settings.vision.model or self._settings.vision.endpoint
        return bool(model and (model.sees or (is_named and self._settings.of("vision").endpoint != OLLAMA)))

    async def in_use(self) -> list[ChatModel]:
        """Remote ones come first, so that a narrow line still shows them."""
        if not (planner := await self.model()):
            return []
        models = [planner, await self.model("navigator"), await self.model("vision") if await self.sees() else None]
        return sorted(filter(None, models), key=lambda model: not model.remote)

    async def label(self) -> str | None:
        names = (f"remote {one.name} at {one.remote}" if one.remote else one.name for one in await self.in_use())
        return ", ".join(dict.fromkeys(names)) or None

    def instructions(self, brief: str) -> str:
        """The text of `prompts/<brief>.txt`: the profile's own, or else the shipped one."""
        own = self._profile.folder / "prompts" / f"{brief}.txt"
        return read_text(own if own.exists() else _SHIPPED_PROMPTS / own.name).strip()

    def warm(self) -> asyncio.Task[None]:
        """Start loading a local planner, and caching the text that its prompts start with."""
        self._warming = self._warming or asyncio.create_task(self._warm())
        return self._warming

    async def close(self) -> None:
        if self._warming:
            self._warming.cancel()
            await asyncio.wait([self._warming])
        for model in reversed(self._models.values()):
            await model.close()

    async def _warm(self) -> None:
        with suppress(ModelError, InputError):  # The first task meets the same fault, and reports it.
            if (model := await self.model()) and not model.remote:
                await model.warm(self.instructions("decide"))

    async def _connect(self, settings: Settings) -> ChatModel:
        if settings.endpoint == OLLAMA:
            from assistant.models import ollama

            return await ollama.connect(settings)
        from assistant.models import compatible

        return await compatible.connect(settings, await asyncio.to_thread(self._key, settings.endpoint))

    def _key(self, endpoint: str) -> str | None:
        """Each key belongs to one endpoint, and is never sent to another."""
        variables = [f"ASSISTANT_{r.upper()}_API_KEY" for r in ROLES if self._settings.of(r).endpoint == endpoint]
        if endpoint == self._settings.endpoint:
            variables.append("ASSISTANT_API_KEY")
        key = next(filter(None, map(os.environ.get, variables)), None)
        if not key and (secret := Secrets(self._profile).get(urlsplit(endpoint).netloc)):
            key = secret.fields.get("value")
        if key and not ((key := key.strip()).isascii() and key.isprintable()):
            raise ModelError(f"The API key for {endpoint} has characters that no key has.", "Copy it again.")
        return key
