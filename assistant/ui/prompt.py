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
from assistant.ui.plain import plain


class Prompt(TextArea):
    """Enter sends. While it is empty it offers the next suggestion, which Tab takes."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "send", id="send"),
        Binding("ctrl+j,shift+enter", "add_line", id="add-line"),
        Binding("tab", "take_suggestion", id="take-suggestion"),
    ]

    @dataclass
    class Sent(Message):
        text: str

        def __repr__(self) -> str:
            return "Sent(…)"  # Textual can log messages, and a request can hold a password.

    def __init__(self, suggestions: Iterable[str]) -> None:
        super().__init__(highlight_cursor_line=False)
        self._suggestions = deque(suggestions)
        self._offer()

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

    def action_take_suggestion(self) -> None:
        if self._suggestions and not self.text:
            self.insert(self._suggestions[0])

    def action_send(self) -> None:
        if text := self.text.strip():
            self.load_text("")
            self.post_message(self.Sent(text))
            if self._suggestions and text.casefold() == self._suggestions[0].casefold():
                self._suggestions.popleft()
                self._offer()

    def _offer(self) -> None:
        self.placeholder = plain(f"Tab: {self._suggestions[0]}" if self._suggestions else "What shall I do?")
