"""The memory screen: see, search, edit and forget what the assistant knows."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from assistant.errors import InputError
from assistant.memory import Memory
from assistant.text import counted, printable
from assistant.ui.screens.listing import ListScreen, Row, action, card, when

if TYPE_CHECKING:
    from assistant.ui.conversation import Conversation

_MOST_RELATED = 5
_TYPING_PAUSE_SECONDS = 0.3


class MemoryScreen(ListScreen[Memory]):
    """Erasing cannot be taken back, so what is forgotten here is erased only as the screen closes."""

    HEADING = "Memory"
    EMPTY = "Nothing is remembered yet. Press a to add something, or i to import a file."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "add", "Add", id="memory.add"),
        Binding("i", "import", "Import", id="memory.import"),
        Binding("e", "edit", "Edit", id="memory.edit"),
        Binding("f,delete", "forget", "Forget", key_display="f", id="memory.forget"),
        Binding("u", "undo", "Undo", id="memory.undo"),
    ]

    def __init__(self, chat: "Conversation", query: str = "") -> None:
        super().__init__(chat, query)
        self._memory = self.means.memory
        self._forgotten: list[str] = []

    async def rows(self) -> list[Row[Memory]]:
        return [
            Row(memory, memory.text, "forgotten", struck=True)
            if memory.id in self._forgotten
            else Row(memory, memory.text)
            for memory in reversed(await self._memory.all())
        ]

    async def related(self, query: str) -> list[Memory]:
        await asyncio.sleep(_TYPING_PAUSE_SECONDS)
        return await self._memory.relevant(query, _MOST_RELATED)

    async def describe(self, thing: Memory) -> Content:
        earlier = [("Before", f"{old.text} ({when(old.updated)})") for old in await self._memory.history(thing.id)]
        dates = ("Changed", when(thing.updated)), ("Last used", when(thing.last_used))
        return card(thing.text, ("Source", thing.source), *dates, *earlier)

    def on_option_list_option_selected(self) -> None:
        self.action_edit()

    async def on_unmount(self) -> None:
        """Quitting comes here too."""
        await self._erase()

    @action
    async def action_back(self) -> None:  # type: ignore[override]
        if not self._search.has_focus:
            await self._erase()  # Here a failure can still be shown.
        super().action_back()

    @action
    async def action_add(self) -> None:
        if text := await self.ask("Add", "What should be remembered?"):
            self._keep(await self._memory.remember(text))

    @action
    async def action_import(self) -> None:
        if name := await self.ask("Import", "Which file? Text, JSON, CSV and vCard are read.", verb="Import"):
            await self._erase()  # Or the file's own copy of a forgotten memory would be erased with it.
            self.say(str(await self._memory.import_file(name.strip("'\""))))
            self.reload()

    @action
    async def action_edit(self) -> None:
        if memory := self.chosen:
            text = await self.ask("Edit", "What should this memory say?", memory.text)
            if text and text != printable(memory.text):
                self._keep(await self._memory.edit(memory.id, text))

    def action_forget(self) -> None:
        if (memory := self.chosen) and memory.id not in self._forgotten:
            self._forgotten.append(memory.id)
            self._show_changes()

    def action_undo(self) -> None:
        if self._forgotten:
            self._forgotten.pop()
            self._show_changes()
        else:
            self.say("Nothing has been forgotten on this screen.")

    def _keep(self, memory: Memory) -> None:
        """Saying a thing again takes back forgetting it."""
        self._forgotten = [id for id in self._forgotten if id != memory.id]
        self._show_changes()

    def _show_changes(self) -> None:
        waiting = f"{counted(len(self._forgotten), 'item')} will be erased for good when you leave. u undoes."
        self.say(waiting if self._forgotten else "")
        self.reload()

    async def _erase(self) -> None:
        while self._forgotten:
            with suppress(InputError):  # It has gone already.
                await self._memory.forget(self._forgotten.pop())
