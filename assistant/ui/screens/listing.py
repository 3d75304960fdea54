"""What the list screens share: a search box, a list, the chosen row in full, and a row of keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Generic, TypeVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Input, OptionList
from textual.worker import Worker, WorkerState

from assistant.text import clipped, folded, printable, to_the_minute, words
from assistant.ui.conversation import ChatScreen
from assistant.ui.dialog import Buttons, ConfirmDialog, KeyButton, TextDialog
from assistant.ui.plain import Plain, explained, plain

Thing = TypeVar("Thing")

action = work(exit_on_error=False)
"""Marks an action that waits. If it fails, the screen says why and stays open."""


@dataclass(frozen=True)
class Row(Generic[Thing]):
    thing: Thing
    title: str
    aside: str = ""
    struck: bool = False

    def has(self, query: str) -> bool:
        text = folded(f"{self.title} {self.aside}")
        return all(word in text for word in words(query))

    @property
    def line(self) -> Content:
        title = plain(clipped(self.title, 200), "strike" if self.struck else "")
        return title + plain(f"  {clipped(self.aside, 200)}", "dim not bold")


class ListScreen(Screen[None], Generic[Thing]):
    """A subclass gives `rows` and `describe`. Each of its bindings that has a description becomes a button."""

    HEADING: ClassVar[str]
    EMPTY: ClassVar[str]
    AUTO_FOCUS = "OptionList"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "wide")]  # noqa: RUF012  Textual types it as an instance's.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", id="list.back"),
        Binding("slash", "search", id="list.search"),
        Binding("down", "browse"),
    ]

    def __init__(self, chat: ChatScreen, query: str = "") -> None:
        super().__init__()
        self.chat, self.parts = chat, chat.parts
        self._all: Sequence[Row[Thing]] = ()
        self._shown: Sequence[Row[Thing]] = ()
        self._heading, self._detail = Plain(self.HEADING, "title"), Plain()
        self._message = Plain(classes="message")
        self._search = Input(printable(query), placeholder="Press / to search", compact=True)
        self._list = OptionList(markup=False, compact=True)

    @classmethod
    async def open(cls, chat: ChatScreen, query: str) -> None:
        """The handler of the screen's command."""
        await chat.app.push_screen(cls(chat, query))

    async def rows(self) -> Sequence[Row[Thing]]:
        raise NotImplementedError

    async def describe(self, thing: Thing) -> Content:
        raise NotImplementedError

    async def related(self, query: str) -> Sequence[Thing]:
        """What bears on the search without having its words. It is listed after what has them."""
        return ()

    @property
    def chosen(self) -> Thing | None:
        index = self._list.highlighted
        return None if index is None else self._shown[index].thing

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self._search
        with Container(classes="panes"):
            yield self._list
            yield VerticalScroll(self._detail, classes="detail")
        yield self._message
        with Buttons():
            for binding in self.BINDINGS:
                if isinstance(binding, Binding) and binding.description:
                    yield KeyButton(binding.key_display or binding.key, binding.description, binding.action)
            yield KeyButton("Esc", "Back", "back", "primary")

    def on_mount(self) -> None:
        self.reload()

    def on_input_changed(self) -> None:
        self._list.highlighted = None
        self._filter()

    def on_input_submitted(self) -> None:
        self.action_browse()

    def on_option_list_option_highlighted(self) -> None:
        self._show_detail()

    def on_worker_state_changed(self, change: Worker.StateChanged) -> None:
        if change.state is WorkerState.ERROR and (error := change.worker.error):
            self.say(explained(error), failed=True)

    def action_search(self) -> None:
        self.set_focus(self._search)

    def action_browse(self) -> None:
        self.set_focus(self._list)

    def action_back(self) -> None:
        if self._search.has_focus:
            self._search.clear()
            self.action_browse()
        elif self.app.screen is self:
            self.dismiss()

    def say(self, text: str, *, failed: bool = False) -> None:
        self._message.set_class(failed, "failed").show(text)

    async def ask(self, title: str, label: str, text: str = "", verb: str = "Save") -> str:
        """Empty if the user backs out."""
        return (await self.app.push_screen_wait(TextDialog(title, label, text, verb=verb)) or "").strip()

    async def confirm_deleting(self, name: str, consequence: str) -> bool:
        return bool(
            await self.app.push_screen_wait(ConfirmDialog("Delete this?", f"{name}\n\n{consequence}", "Delete"))
        )

    @work(exit_on_error=False, exclusive=True, group="rows")
    async def reload(self) -> None:
        self._all = await self.rows()
        self._filter()

    @work(exit_on_error=False, exclusive=True, group="filter")
    async def _filter(self) -> None:
        query = self._search.value.strip()
        self._show(matching := [row for row in self._all if row.has(query)])
        if query and (related := await self.related(query)):
            others = (row for thing in related for row in self._all if row.thing == thing and not row.has(query))
            self._show([*matching, *others])

    def _show(self, rows: Sequence[Row[Thing]]) -> None:
        place, self._shown = self._list.highlighted or 0, rows
        self._list.set_options(row.line for row in rows)
        self._list.highlighted = min(place, len(rows) - 1) if rows else None
        count = f"{len(rows)} of {len(self._all)}" if self._search.value.strip() else len(rows)
        self._heading.show(f"{self.HEADING} · {count}")
        self.set_class(not rows, "empty")
        self._show_detail()

    @work(exit_on_error=False, exclusive=True, group="detail")
    async def _show_detail(self) -> None:
        if (thing := self.chosen) is None:
            self._detail.show("Nothing matches." if self._all else self.EMPTY)
        else:
            self._detail.update(await self.describe(thing))


def card(title: str, *facts: tuple[str, str], text: str = "") -> Content:
    """A title over named facts and free text. Facts that are empty are left out."""
    lines = [plain(f"{name:<11}", "dim") + plain(value) for name, value in facts if value]
    blocks = [plain(title, "bold"), Content("\n").join(lines), plain(text)]
    return Content("\n\n").join(block for block in blocks if block)


def when(moment: datetime | None) -> str:
    return to_the_minute(moment) if moment else ""
