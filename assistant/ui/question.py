"""One small form for the details that a task is missing."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Input, Select

from assistant.events import Blank, Question
from assistant.ui.dialog import Buttons, Dialog, Frame, KeyButton
from assistant.ui.plain import Plain, plain


class QuestionDialog(Dialog[Mapping[str, str]]):
    """Enter moves on, and answers after the last blank. What is left empty is left out."""

    AUTO_FOCUS = "Input, Select"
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

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if submitted.input is self._entries[-1][1]:
            self.action_send()
        else:
            self.focus_next()

    def action_send(self) -> None:
        given = {name: entry.value for name, entry in self._entries}
        self.answer({name: value for name, value in given.items() if isinstance(value, str) and value.strip()})


def _entry(blank: Blank) -> Input | Select[str]:
    if blank.choices:
        return Select([(plain(choice), choice) for choice in blank.choices], prompt="Choose…", compact=True)
    return Input(password=blank.secret, compact=True)
