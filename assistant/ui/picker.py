"""Asks who is at the keyboard, before any profile is opened."""

from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import OptionList

from assistant.errors import AssistantError
from assistant.ui.dialog import Buttons, Frame, KeyButton, TextDialog
from assistant.ui.plain import Plain, explained, plain

_NUMBERED = 9


class Picker(Screen[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        Binding("a", "add"),
        *(Binding(str(place + 1), f"pick({place})") for place in range(_NUMBERED)),
    ]

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names
        self._list = OptionList(
            *(
                plain(f"{place}  " if place <= _NUMBERED else "   ", "dim") + name
                for place, name in enumerate(names, 1)
            ),
            compact=True,
        )

    def compose(self) -> ComposeResult:
        with Frame("Profiles"):
            yield Plain("Who is this? Each has their own memory, logins and history.", "lead")
            yield self._list
            yield Buttons(
                KeyButton("Esc", "Quit", "leave"),
                KeyButton("a", "Add", "add"),
                KeyButton("Enter", "Start", "start", "primary"),
            )

    def on_option_list_option_selected(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        self.action_pick(self._list.highlighted or 0)

    def action_pick(self, place: int) -> None:
        if place < len(self._names):
            self.app.exit(self._names[place])

    def action_leave(self) -> None:
        self.app.exit()

    @work
    async def action_add(self) -> None:
        from assistant.upkeep import profiles

        if name := await self.app.push_screen_wait(TextDialog("Add a profile", "What is it called?", verb="Add")):
            try:
                self.app.exit(profiles.create(name.strip()).name)
            except AssistantError as error:
                self.notify(explained(error), severity="error", markup=False)


class PickerApp(App[str]):
    """Returns the name of a profile, or None if the user leaves."""

    TITLE = "Assistant"
    CSS_PATH = "screens.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names

    def get_default_screen(self) -> Picker:
        return Picker(self._names)
