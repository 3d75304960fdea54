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
    from assistant.memory.ledger import Earlier

_MOST_FOUND = 10


class MemoryScreen(Screen[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", id="memory.close"),
        Binding("a", "add", id="memory.add"),
        Binding("s,slash", "search", id="memory.search"),
        Binding("h", "history", id="memory.history"),
        Binding("e", "edit", id="memory.edit"),
        Binding("f,delete", "forget", id="memory.forget"),
    ]

    def __init__(self, me: "Assistant", query: str = "") -> None:
        super().__init__()
        self._memory = me.memory
        self._query = query
        self._with_history: set[str] = set()
        self._shown: list[Memory] = []
        self._heading = Plain("Memory", "title")
        self._list = OptionList(markup=False)

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self._list
        yield Buttons(
            KeyButton("a", "Add", "add"),
            KeyButton("s", "Search", "search"),
            KeyButton("h", "History", "history"),
            KeyButton("e", "Edit", "edit"),
            KeyButton("f", "Forget", "forget"),
            KeyButton("Esc", "Back", "dismiss", "primary"),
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
    async def action_search(self) -> None:
        dialog = TextDialog("Search", "Look for what? Leave it empty to see everything.", verb="Search")
        if (query := await self.app.push_screen_wait(dialog)) is not None:
            self._query, self._list.highlighted = query.strip(), None
            await self._reload()

    @work
    async def action_history(self) -> None:
        if memory := self._chosen():
            self._with_history ^= {memory.id}
            await self._reload()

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
            self._shown = await (self._memory.search(self._query, _MOST_FOUND) if self._query else self._memory.all())
            histories = {id: await self._memory.history(id) for id in self._with_history}
        except AssistantError as error:
            self.notify(printable(explained(error)), severity="error", markup=False)
            return
        place = self._list.highlighted or 0
        self._list.set_options(_entry(memory, histories.get(memory.id)) for memory in self._shown)
        self._list.highlighted = min(place, len(self._shown) - 1) if self._shown else None
        count = len(self._shown) or ("nothing" if self._query else "nothing yet. Press a to add something.")
        self._heading.show(f"Memory · {count}" + (f" closest to “{self._query}”" if self._query else ""))


def _entry(memory: "Memory", history: "list[Earlier] | None") -> Content:
    used = f" · last used {memory.last_used.astimezone():%Y-%m-%d}" if memory.last_used else ""
    lines = [f"{memory.source} · {memory.updated.astimezone():%Y-%m-%d}{used}"]
    if history is not None:
        lines += [f"before: {old.text} ({old.updated.astimezone():%Y-%m-%d})" for old in history] or ["never changed"]
    return Content.assemble(plain(memory.text), plain("".join(f"\n  {line}" for line in lines), "dim not bold"))
