"""Every key and command, on a page that starts at its top however small the terminal is."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup

from assistant.ui.commands import COMMANDS, KEYS
from assistant.ui.conversation import ChatScreen
from assistant.ui.dialog import Buttons, Dialog, Frame, KeyButton
from assistant.ui.plain import Plain


class Help(Dialog[None]):
    AUTO_FOCUS = "Frame"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,f1", "cancel", id="help.close")]

    def compose(self) -> ComposeResult:
        with Frame("Help") as frame:
            frame.can_focus, frame.border_subtitle = True, "↑↓ to scroll"
            yield from _section("Keys", KEYS)
            yield from _section("Commands", ((command.usage, command.description) for command in COMMANDS))
            yield Buttons(KeyButton("Esc", "Back", "cancel", "primary"))


def _section(title: str, rows: Iterable[tuple[str, str]]) -> Iterator[Plain | HorizontalGroup]:
    yield Plain(title, "heading")
    for name, meaning in rows:
        yield HorizontalGroup(Plain(name, "field"), Plain(meaning, "value"))


async def show(chat: ChatScreen, _: str) -> None:
    await chat.app.push_screen(Help())
