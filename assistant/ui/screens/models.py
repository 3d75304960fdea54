"""The models screen: choose the chat model, or pull one into Ollama."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import ClassVar, NamedTuple

from rich.filesize import decimal
from textual.binding import Binding, BindingType
from textual.content import Content

from assistant.errors import InputError, ModelError
from assistant.models.choice import recommended
from assistant.models.ollama_server import OllamaServer
from assistant.settings import OLLAMA
from assistant.ui.bar import bar
from assistant.ui.plain import explained
from assistant.ui.screens.listing import ListScreen, Row, action, card
from assistant.upkeep.config import save_setting
from assistant.upkeep.fetching import pull, require_online


class Choice(NamedTuple):
    name: str
    about: str


ALWAYS_THERE = (
    Choice("auto", "The best local model that is installed"),
    Choice("none", "No model: plain steps, forms and routines only"),
)


class ModelsScreen(ListScreen[Choice]):
    HEADING = "Models"
    EMPTY = "There are no models."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "use", "Use", id="models.use"),
        Binding("p", "pull", "Pull", id="models.pull"),
    ]

    _pulling = False

    async def rows(self) -> list[Row[Choice]]:
        try:
            async with self._ollama() as server:
                with server.explaining():
                    installed = [
                        Choice(one.model or "", decimal(one.size or 0)) for one in (await server.list()).models
                    ]
        except ModelError as error:
            installed = []
            self.say(explained(error), failed=True)
        current = self.parts.connection.settings.model
        return [
            Row(one, f"{'●' if one.name in (current, f'{current}:latest') else '○'} {one.name}", one.about)
            for one in (*ALWAYS_THERE, *installed)
        ]

    async def describe(self, thing: Choice) -> Content:
        return card(thing.name, text=f"{thing.about}. For this computer, {recommended()} is recommended.")

    def on_option_list_option_selected(self) -> None:
        self.action_use()

    @action
    async def action_use(self) -> None:
        if not (choice := self.chosen):
            return
        if self.chat.busy or self._pulling:
            raise InputError("A task or a pull is still running.", "Wait for it to end.")
        connection, before = self.parts.connection, self.parts.connection.settings.model
        connection.switch_to(choice.name)
        try:
            await connection.model()
            save_setting(self.parts.profile, "model", choice.name)
        except BaseException:
            connection.switch_to(before)
            raise
        overruled = " At the next start, ASSISTANT_MODEL will overrule it." if os.environ.get("ASSISTANT_MODEL") else ""
        self.say(f"Now using {choice.name}, and saved in config.toml.{overruled}")
        self.chat.show_model()
        self.reload()

    @action
    async def action_pull(self) -> None:
        require_online(self.parts.settings, "a model")
        question = "Which model? It can be several gigabytes. Leaving this screen pauses the pull."
        if self._pulling or not (name := await self.ask("Pull a model", question, recommended(), "Pull")):
            return
        self._pulling = True
        self.say(f"Pulling {name}…")
        try:
            async with self._ollama() as server:
                async for done, total in pull(server, name):
                    self.say(f"Pulling {name} {bar(done, total)} {decimal(done)} of {decimal(total)}")
        finally:
            self._pulling = False
        self.say(f"Pulled {name}.")
        self.chat.show_model()
        self.reload()

    @asynccontextmanager
    async def _ollama(self) -> AsyncIterator[OllamaServer]:
        settings = self.parts.settings
        if settings.endpoint != OLLAMA:
            raise ModelError(f"This profile uses {settings.endpoint}, not Ollama.", "Name its model in config.toml.")
        # Whoever starts Ollama also stops it, so the chat's own connection goes first.
        await self.parts.connection.is_ready()
        async with OllamaServer(settings.ollama_host, allow_remote=settings.allow_remote_models) as server:
            await server.ensure_running()
            yield server
