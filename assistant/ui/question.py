"""One small form for the details that a task is missing."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Input, Select, TextArea

from assistant.events import Blank, Question
from assistant.text import printable
from assistant.ui.dialog import Buttons, Frame, Interruption, KeyButton
from assistant.ui.plain import Plain, plain


class QuestionDialog(Interruption[Mapping[str, str]]):
    """Enter moves on, and answers after the last blank. What is left empty is left out."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", id="question.skip"),
        Binding("ctrl+s", "send", id="question.answer"),
    ]

    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question
        self._entries = [(blank.name, _entry(blank)) for blank in question.blanks]

    def compose(self) -> ComposeResult:
        with Frame("A question") as frame:
            frame.can_focus = False
            yield Plain(self.question.text, "lead")
            for name, entry in self._entries:
                yield HorizontalGroup(Plain(name, "field"), entry, classes="blank")
            yield Buttons(KeyButton("Esc", "Skip", "cancel"), KeyButton("Ctrl+S", "Answer", "send", "primary"))

    def listen(self, listening: bool) -> None:
        """Until then no blank has the focus, so the end of a sentence cannot land in one."""
        super().listen(listening)
        self.query_one(Frame).border_subtitle = "" if listening else "Waiting for the keyboard to rest…"
        for _, entry in self._entries:
            entry.disabled = not listening
        if listening and self._entries:
            self._entries[0][1].focus()

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if submitted.input is self._entries[-1][1]:
            self.action_send()
        else:
            self.focus_next()

    def action_send(self) -> None:
        given = {name: entry.text if isinstance(entry, TextArea) else entry.value for name, entry in self._entries}
        self.answer({name: value for name, value in given.items() if isinstance(value, str) and value.strip()})


def _entry(blank: Blank) -> Input | Select[str] | TextArea:
    if blank.choices:
        return Select([(plain(choice), choice) for choice in blank.choices], prompt="Choose…", compact=True)
    if blank.draft and not blank.secret:
        return TextArea(printable(blank.draft), compact=True, highlight_cursor_line=False)
    return Input(password=blank.secret, compact=True)
