"""The memory screen: see, search, edit and forget what the assistant knows."""

import asyncio
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from assistant.errors import StoreError, disk_trouble
from assistant.memory import Memory
from assistant.memory.record import UnknownMemoryError
from assistant.memory.sensitivity import sensitive_among
from assistant.text import counted, printable
from assistant.ui.conversation import ChatScreen
from assistant.ui.plain import masked, plain
from assistant.ui.screens.listing import ListScreen, Row, action, card, when
from assistant.ui.typed_path import asking_to_replace, file_to_import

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
        Binding("v", "reveal", "Reveal", id="memory.reveal"),
        Binding("s", "mark", id="memory.sensitive"),
    ]

    def __init__(self, chat: ChatScreen, query: str = "") -> None:
        super().__init__(chat, query)
        self._memory = self.parts.memory
        self._forgotten: list[str] = []
        self._sensitive: set[str] = set()
        self._revealed = False

    async def rows(self) -> list[Row[Memory]]:
        await self.parts.masker.catch_up(self.parts.database)
        memories = await self._memory.all()
        self._sensitive = {memory.id for memory in await asyncio.to_thread(sensitive_among, memories)}
        return [
            Row(memory, memory.text, "forgotten", struck=True)
            if memory.id in self._forgotten
            else Row(memory, memory.text, "sensitive" * (memory.id in self._sensitive))
            for memory in reversed(memories)
        ]

    async def related(self, query: str) -> list[Memory]:
        await asyncio.sleep(_TYPING_PAUSE_SECONDS)
        return await self._memory.relevant(query, _MOST_RELATED)

    async def describe(self, thing: Memory) -> Content:
        earlier = [("Before", f"{old.text} ({when(old.updated)})") for old in await self._memory.history(thing.id)]
        dates = ("Changed", when(thing.updated)), ("Last used", when(thing.last_used))
        told = card(thing.text, ("Source", thing.source), *dates, *earlier)
        if self._revealed and masked(thing.text) != printable(thing.text):
            return Content("\n\n").join(
                [plain(thing.text, "bold", revealed=True), card("", ("Source", thing.source), *dates)]
            )
        return told

    def on_option_list_option_selected(self) -> None:
        self.action_edit()

    async def on_unmount(self) -> None:
        """Quitting comes here too."""
        try:
            await self._erase()
        except StoreError as error:
            self.chat.chat_app.give_up(StoreError(error.problem, f"{error.remedy} Then forget it again in /memory."))

    @action
    async def action_back(self) -> None:  # type: ignore[override]
        if not self._search.has_focus:
            try:
                await self._erase_from_the_screen_too()
            except StoreError as error:
                raise StoreError(error.problem, f"{error.remedy} Esc tries again, and u keeps it.") from error
        super().action_back()

    @action
    async def action_add(self) -> None:
        if text := await self.ask("Add", "What should be remembered?"):
            self._keep(await self._memory.remember(text))

    @action
    async def action_import(self) -> None:
        if file := await file_to_import(self.app):
            # First, or the file's own copy of a forgotten memory would be erased with it.
            await self._erase_from_the_screen_too()
            self.say(str(await self._memory.import_file(file, confirm=asking_to_replace(self.app))))
            self.reload()

    @action
    async def action_edit(self) -> None:
        if memory := self.chosen:
            text = await self.ask("Edit", "What should this memory say?", memory.text)
            if text and text != printable(memory.text):
                self._keep(await self._memory.edit(memory.id, text))

    def action_reveal(self) -> None:
        self._revealed = not self._revealed
        self._show_detail()

    @action
    async def action_mark(self) -> None:
        if (memory := self.chosen) and (memory.sensitive or memory.id not in self._sensitive):
            await self._memory.set_sensitive(memory.id, not memory.sensitive)
            self.reload()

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

    async def _erase_from_the_screen_too(self) -> None:
        if self._forgotten:
            await self._erase()
            await self.chat.show_only_what_is_kept()

    async def _erase(self) -> None:
        """What cannot be erased stays struck out, for another try."""
        while self._forgotten:
            self.chat.internals.conversation.reset()  # It may quote the memory, and would go to a model or a routine.
            id = self._forgotten[-1]
            try:
                await self._erase_one(id)
            except (StoreError, OSError) as error:
                cause = disk_trouble(error) if isinstance(error, OSError) else error
                raise StoreError(
                    f"{counted(len(self._forgotten), 'item')} could not be erased from the memory. {cause.problem}",
                    cause.remedy,
                ) from error
            self._forgotten = [other for other in self._forgotten if other != id]

    async def _erase_one(self, id: str) -> None:
        try:
            await self._memory.forget(id)
        except UnknownMemoryError:  # It has gone already, but a try that failed half way leaves its vector.
            await asyncio.to_thread(self._memory.searching.scrub)
        await self.chat.recall_only_what_is_kept()


class SensitiveScreen(MemoryScreen):
    """The sensitive memories alone. The chosen one shows whole."""

    HEADING = "Sensitive facts"
    EMPTY = "No memory is sensitive. To mark one, press s on it in /memory."

    def __init__(self, chat: ChatScreen, query: str = "") -> None:
        super().__init__(chat, query)
        self._revealed = True

    async def rows(self) -> list[Row[Memory]]:
        """What was last asked for comes first."""
        rows = [row for row in await super().rows() if row.thing.id in self._sensitive]
        return sorted(rows, key=lambda row: row.thing.last_used or row.thing.updated, reverse=True)
