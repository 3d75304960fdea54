"""Earlier conversations: search as you type, resume, export and delete."""

from datetime import datetime
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from assistant.errors import AssistantError, InputError
from assistant.store.conversations import PastConversation
from assistant.text import clipped, counted, printable, to_the_minute
from assistant.ui.conversation import ChatScreen
from assistant.ui.dialog import Buttons, ConfirmDialog, Dialog, Frame, KeyButton
from assistant.ui.export import export
from assistant.ui.plain import explained, plain
from assistant.ui.typed_path import typed_path


class PastDialog(Dialog[str]):
    """The answer is the conversation to resume."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("up", "move(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
        Binding("enter", "resume", priority=True),
        Binding("ctrl+s", "export", priority=True),
        Binding("ctrl+d", "delete", priority=True),
    ]

    def __init__(self, chat: ChatScreen, words: str) -> None:
        super().__init__()
        self._chat, self._record = chat, chat.record
        self._words = Input(printable(words), placeholder="Search", compact=True, select_on_focus=False)
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._found: list[PastConversation] = []

    def compose(self) -> ComposeResult:
        with Frame("Conversations"):
            yield self._words
            yield self._list
            yield Buttons(
                KeyButton("Esc", "Back", "cancel"),
                KeyButton("^D", "Delete", "delete"),
                KeyButton("^S", "Export", "export"),
                KeyButton("Enter", "Resume", "resume", "primary"),
            )

    def on_mount(self) -> None:
        self._search()

    def on_input_changed(self) -> None:
        self._search()

    def on_option_list_option_selected(self) -> None:
        self.action_resume()

    def action_move(self, direction: int) -> None:
        (self._list.action_cursor_up if direction < 0 else self._list.action_cursor_down)()

    def action_resume(self) -> None:
        if chosen := self._chosen:
            self.answer(chosen.id)

    async def action_export(self) -> None:
        if chosen := self._chosen:
            try:
                self.notify(f"Exported to {await _export(self._chat, chosen.id, '')}", markup=False)
            except AssistantError as error:
                self.notify(explained(error), severity="error", markup=False)

    @work(group="delete", exit_on_error=False)
    async def action_delete(self) -> None:
        if not (chosen := self._chosen):
            return
        question = f"Delete “{clipped(chosen.title, 60)}” for good? Memories and the history of tasks stay."
        if await self.app.push_screen_wait(ConfirmDialog("Delete", question, "Delete")):
            try:
                if chosen.id == self._record.conversation:
                    await self._chat.turn_to(None)
                await self._record.after_writes(self._record.store.delete, chosen.id)
                await self._chat.recall_only_what_is_kept()
            except AssistantError as error:
                self.notify(explained(error), severity="error", markup=False)
            self._search()

    @property
    def _chosen(self) -> PastConversation | None:
        return self._found[self._list.highlighted or 0] if self._found else None

    @work(group="search", exclusive=True, exit_on_error=False)
    async def _search(self) -> None:
        self._found = await self._record.after_writes(self._record.store.search, self._words.value)
        nothing = Option("No conversation has those words." if self._words.value else "None yet.", disabled=True)
        self._list.set_options([self._row(past) for past in self._found] or [nothing])
        self._list.highlighted = 0 if self._found else None

    def _row(self, past: PastConversation) -> Option:
        facts = f"{to_the_minute(past.updated)}  {counted(past.requests, 'request'):<13}"
        return Option(plain(facts, "dim") + plain(clipped(past.title, 120)))


async def browse(chat: ChatScreen, words: str) -> None:
    if chosen := await chat.app.push_screen_wait(PastDialog(chat, words)):
        await chat.turn_to(chosen)


async def start_anew(chat: ChatScreen, _: str) -> None:
    await chat.turn_to(None)


async def export_this(chat: ChatScreen, name: str) -> None:
    chat.transcript.notice(f"Exported to {await _export(chat, chat.record.conversation, name)}")


async def _export(chat: ChatScreen, conversation: str, name: str) -> Path:
    record = chat.record
    if not (messages := await record.after_writes(record.store.messages, conversation)):
        raise InputError("Nothing of this conversation is stored.", "A new or a private one has nothing to export.")
    usual = chat.me.profile.downloads / f"conversation-{datetime.now():%Y-%m-%d-%H%M%S}.md"
    path = typed_path(name) if name else usual
    await record.after_writes(export, messages, path)
    return path
