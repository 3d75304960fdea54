"""Where the user types."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from textual.events import Key, Paste
from textual.message import Message
from textual.widgets import TextArea

from assistant.text import printable
from assistant.ui.plain import plain


class Prompt(TextArea):
    """Enter sends. While it is empty it offers the next suggestion, which Tab takes."""

    @dataclass
    class Sent(Message):
        text: str

        def __repr__(self) -> str:
            return "Sent(…)"  # Textual can log messages, and a request can hold a password.

    def __init__(self, suggestions: Iterable[str]) -> None:
        super().__init__(highlight_cursor_line=False)
        self._suggestions = deque(suggestions)
        self._offer()

    def on_key(self, key: Key) -> None:
        # Bindings run late, so they get out of order with the letters around them when keys arrive in a burst.
        actions = {
            "enter": self._send,
            "ctrl+j": self._add_line,
            "shift+enter": self._add_line,
            "tab": self._take_suggestion,
            "backspace": self.action_delete_left,
        }
        if action := actions.get(key.key):
            key.stop().prevent_default()
            action()

    def on_paste(self, paste: Paste) -> None:
        paste.text = printable("\n".join(paste.text.splitlines()))

    def _add_line(self) -> None:
        self.insert("\n")

    def _take_suggestion(self) -> None:
        if self._suggestions and not self.text:
            self.insert(self._suggestions[0])

    def _send(self) -> None:
        if text := self.text.strip():
            self.load_text("")
            self.post_message(self.Sent(text))
            if self._suggestions and text.casefold() == self._suggestions[0].casefold():
                self._suggestions.popleft()
                self._offer()

    def _offer(self) -> None:
        self.placeholder = plain(f"Tab: {self._suggestions[0]}" if self._suggestions else "What shall I do?")
