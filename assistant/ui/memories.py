"""The memory screen: see, edit and forget what the assistant knows."""

from collections.abc import Awaitable
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList

from assistant.errors import AssistantError
from assistant.text import printable
from assistant.ui.dialog import Buttons, ConfirmDialog, KeyButton, TextDialog
from assistant.ui.plain import Plain, explained, plain

if TYPE_CHECKING:
    from assistant.core import Assistant
    from assistant.memory import Memory


class MemoryScreen(Screen[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", id="memory.close"),
        Binding("a", "add", id="memory.add"),
        Binding("e", "edit", id="memory.edit"),
        Binding("f,delete", "forget", id="memory.forget"),
    ]

    def __init__(self, me: "Assistant") -> None:
        super().__init__()
        self._memory = me.memory
        self._shown: list[Memory] = []
        self._heading = Plain("Memory", "title")
        self._list = OptionList(markup=False)

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self._list
        yield Buttons(
            KeyButton("a", "Add", "add"),
            KeyButton("e", "Edit", "edit"),
            KeyButton("f", "Forget", "forget"),
            KeyButton("Esc", "Back to the chat", "dismiss", "primary"),
        )

    def on_mount(self) -> None:
        self.run_worker(self._reload())

    def on_option_list_option_selected(self) -> None:
        self.action_edit()

    @work
    async def action_add(self) -> None:
        if text := await self.app.push_screen_wait(TextDialog("Add", "What should be remembered?")):
            await self._reload(after=self._memory.remember(text))

    @work
    async def action_edit(self) -> None:
        if memory := self._chosen():
            text = await self.app.push_screen_wait(TextDialog("Edit", "What should this memory say?", memory.text))
            if text is not None and text != printable(memory.text):
                await self._reload(after=self._memory.edit(memory.id, text))

    @work
    async def action_forget(self) -> None:
        if memory := self._chosen():
            sure = await self.app.push_screen_wait(ConfirmDialog("Forget this?", memory.text, "Forget"))
            if sure:
                await self._reload(after=self._memory.forget(memory.id))

    def _chosen(self) -> "Memory | None":
        index = self._list.highlighted
        return None if index is None else self._shown[index]

    async def _reload(self, after: Awaitable[object] | None = None) -> None:
        try:
            if after:
                await after
            self._shown = list(await self._memory.all())
        except AssistantError as error:
            self.notify(printable(explained(error)), severity="error", markup=False)
            return
        place = self._list.highlighted or 0
        self._list.set_options(_entry(memory) for memory in self._shown)
        self._list.highlighted = min(place, len(self._shown) - 1) if self._shown else None
        self._heading.show(f"Memory · {len(self._shown) or 'nothing yet. Press a to add something.'}")


def _entry(memory: "Memory") -> Content:
    return Content.assemble(
        plain(memory.text), plain(f"\n  {memory.source} · {memory.updated.astimezone():%Y-%m-%d}", "dim not bold")
    )
