"""Where the user types."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.events import Key, Paste
from textual.message import Message
from textual.widgets import TextArea

from assistant.text import printable
from assistant.ui import commands
from assistant.ui.completion import Completions
from assistant.ui.plain import hide_secrets, plain


class Prompt(TextArea):
    """Enter sends. Tab takes the chosen command, or, while it is empty, the next suggestion."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "send", id="send"),
        Binding("ctrl+j,shift+enter", "add_line", id="add-line"),
        Binding("tab", "take_suggestion", id="take-suggestion"),
        Binding("up", "go(-1)", id="earlier-request"),
        Binding("down", "go(1)", id="later-request"),
    ]

    @dataclass
    class Sent(Message):
        text: str

        def __repr__(self) -> str:
            return "Sent(…)"  # Textual can log messages, and a request can hold a password.

    def __init__(self, suggestions: Iterable[str]) -> None:
        super().__init__(highlight_cursor_line=False)
        self._suggestions = deque(suggestions)
        self.completions = Completions()
        self.earlier: list[str] = []
        self._back = 0
        self._draft = ""
        self._chosen = 0
        self._offer()

    @property
    def _commands(self) -> list[commands.Command]:
        return [] if self._back else commands.matching(self.text)

    def on_text_area_changed(self) -> None:
        self._chosen = 0
        self.completions.offer(self._commands, 0)

    async def on_key(self, key: Key) -> None:
        """Run bindings at once. Textual runs them late, and in a burst of keys later letters would overtake them."""
        active = None if key.is_printable else self.screen.active_bindings.get(key.key)
        if active and active.node is self:
            key.stop().prevent_default()
            await self.run_action(active.binding.action)

    def on_paste(self, paste: Paste) -> None:
        paste.text = printable("\n".join(paste.text.splitlines()))

    def action_add_line(self) -> None:
        self.insert("\n")

    def action_go(self, direction: int) -> None:
        """Move among the commands on offer, else within the text, and past its edge to earlier requests."""
        at_edge = self.navigator.is_first_wrapped_line if direction < 0 else self.navigator.is_last_wrapped_line
        if offered := self._commands:
            self._chosen = (self._chosen + direction) % len(offered)
            self.completions.offer(offered, self._chosen)
        elif not at_edge(self.cursor_location):
            (self.action_cursor_up if direction < 0 else self.action_cursor_down)()
        elif 0 <= (back := self._back - direction) <= len(self.earlier):
            if not self._back:
                self._draft = self.text
            self._back = back
            self._replace(self.earlier[-back] if back else self._draft)

    def action_take_suggestion(self) -> None:
        if offered := self._commands:
            self._replace(f"/{offered[self._chosen % len(offered)].name} ")
        elif self._suggestions and not self.text:
            self.insert(self._suggestions[0])

    def action_send(self) -> None:
        if self._chosen or self.text == "/":
            self.action_take_suggestion()
        if text := self.text.strip():
            self._replace(self._draft if self._back else "")
            self._back = 0
            if self.earlier[-1:] != [text] and hide_secrets(text) == text:
                self.earlier.append(text)
            self.post_message(self.Sent(text))
            if self._suggestions and text.casefold() == self._suggestions[0].casefold():
                self._suggestions.popleft()
                self._offer()

    def recall_only(self, requests: list[str]) -> None:
        """Let Up bring back these and no others."""
        self.earlier = requests
        if self._back:
            self._back = 0
            self._replace(self._draft)

    def _replace(self, text: str) -> None:
        self.load_text(text)
        self.move_cursor(self.document.end)

    def _offer(self) -> None:
        self.placeholder = plain(f"Tab: {self._suggestions[0]}" if self._suggestions else "What shall I do?")
