"""One small form for the details that a task is missing."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.events import Key
from textual.widgets import Input, OptionList, Select, TextArea

from assistant.events import Blank, Question
from assistant.text import printable
from assistant.ui.dialog import Buttons, Frame, Interruption, KeyButton
from assistant.ui.plain import Plain, plain

_Entry = Input | OptionList | Select[str] | TextArea


class _Choice(Select[str]):
    """A list that takes one key: a letter picks the only choice that begins with it, and moves on."""

    def __init__(self, choices: tuple[str, ...]) -> None:
        super().__init__([(plain(choice), choice) for choice in choices], prompt="Choose…", compact=True)
        self._choices = choices

    def on_key(self, key: Key) -> None:
        letter = (key.character or "").strip().casefold()
        fitting = [choice for choice in self._choices if choice.casefold().startswith(letter)]
        if letter and not self.expanded and len(fitting) == 1:
            key.stop()
            self.value = fitting[0]
            self.screen.focus_next()


class QuestionDialog(Interruption[Mapping[str, str]]):
    """Enter moves on, and answers after the last blank. What is left empty is left out."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", id="question.skip"),
        Binding("ctrl+s", "send", id="question.answer"),
        # With priority these run at once, so that in a burst of keys the next letter finds the next blank.
        Binding("enter", "move_on", priority=True),
        Binding("tab", "app.focus_next", priority=True),
        Binding("shift+tab", "app.focus_previous", priority=True),
    ]

    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question
        self._entries = [(blank.name, _entry(blank, alone=len(question.blanks) == 1)) for blank in question.blanks]

    def compose(self) -> ComposeResult:
        with Frame("A question") as frame:
            frame.can_focus = False
            yield Plain(self.question.text, "lead")
            key = "Ctrl+S"
            for name, entry in self._entries:
                if isinstance(entry, OptionList):
                    key = "Enter"
                    yield entry
                elif isinstance(entry, TextArea) and len(self._entries) == 1:
                    frame.border_title = plain(name)
                    frame.add_class("editor")
                    yield entry
                else:
                    yield HorizontalGroup(Plain(name, "field"), entry, classes="blank")
            yield Buttons(KeyButton("Esc", "Skip", "cancel"), KeyButton(key, "Answer", "send", "primary"))

    def listen(self, listening: bool) -> None:
        """Until then no blank has the focus, so the end of a sentence cannot land in one."""
        super().listen(listening)
        self.query_one(Frame).border_subtitle = "" if listening else "Waiting for the keyboard to rest…"
        for _, entry in self._entries:
            entry.disabled = not listening
        if listening and self._entries:
            self._entries[0][1].focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "move_on" or (isinstance(self.focused, Input) and self.focused is not self._entries[-1][1])

    def action_move_on(self) -> None:
        self.focus_next()

    def on_input_submitted(self) -> None:
        self.action_send()

    def on_option_list_option_selected(self) -> None:
        self.action_send()

    def action_send(self) -> None:
        entries = zip(self.question.blanks, self._entries, strict=True)
        given = {name: _given(blank, entry) for blank, (name, entry) in entries}
        self.answer({name: value for name, value in given.items() if isinstance(value, str) and value.strip()})


def _given(blank: Blank, entry: _Entry) -> object:
    if isinstance(entry, OptionList):
        return None if entry.highlighted is None else blank.choices[entry.highlighted]
    return entry.text if isinstance(entry, TextArea) else entry.value


def _entry(blank: Blank, *, alone: bool) -> _Entry:
    if blank.choices and alone:
        choices = OptionList(*map(plain, blank.choices), compact=True)
        choices.highlighted = 0
        return choices
    if blank.choices:
        return _Choice(blank.choices)
    if (blank.draft or blank.multiline) and not blank.secret:
        return TextArea(printable(blank.draft), compact=True, highlight_cursor_line=False)
    return Input(password=blank.secret, compact=True)
