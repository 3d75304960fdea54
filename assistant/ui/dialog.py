"""What dialogs share: a frame, and buttons that name their keys."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.events import Key
from textual.screen import ModalScreen
from textual.timer import Timer
from textual.widgets import Button, Input
from textual.widgets.button import ButtonVariant

from assistant.text import printable
from assistant.ui.plain import Plain

Answer = TypeVar("Answer")

QUIET_SECONDS = 0.7
"""How long the keyboard must rest before an interruption listens, so that a sentence being typed cannot answer it."""

UNNOTICED_SECONDS = 20
"""Some terminals never report that they have lost the focus. There, so long a silence means the same."""


class Dialog(ModalScreen[Answer]):
    def answer(self, answer: Answer | None) -> None:
        """Close with this answer, unless an earlier key has already closed the dialog."""
        if self.app.screen is self:
            self.dismiss(answer)

    def action_cancel(self) -> None:
        self.answer(None)


class Interruption(Dialog[Answer]):
    """A dialog that a task opens, while the user may be typing something else or looking elsewhere."""

    listening = False
    _quiet: Timer | None = None

    def on_mount(self) -> None:
        self.wait_for_quiet()
        self._call = self.set_timer(UNNOTICED_SECONDS, self.app.bell)
        if not self.app.app_focus:
            self._call.stop()
            self.app.bell()

    def on_key(self, key: Key) -> None:
        self._call.stop()
        self.screen_key(key)

    def screen_key(self, key: Key) -> None:
        """Stop a key that may have been meant for something else."""
        if not self.listening:
            key.stop()
            self.wait_for_quiet()

    def wait_for_quiet(self) -> None:
        if self._quiet:
            self._quiet.stop()
        self.listen(False)
        self._quiet = self.set_timer(QUIET_SECONDS, lambda: self.listen(True))

    def listen(self, listening: bool) -> None:
        self.listening = listening
        self.query_one(Buttons).disabled = not listening


class Frame(VerticalScroll):
    """A titled box that scrolls between its docked parts."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.border_title = title

    def action_page_down(self) -> None:
        self._turn_page(1)

    def action_page_up(self) -> None:
        self._turn_page(-1)

    def _turn_page(self, direction: int) -> None:
        """Textual's own page includes the docked parts, and so skips the lines that are behind them."""
        docked = sum(part.outer_size.height for part in self.children if part.styles.is_docked)
        lines = max(self.scrollable_content_region.height - docked, 1)
        self.scroll_to(y=self.scroll_target_y + direction * lines)


class Buttons(HorizontalGroup):
    """The row at the foot of a dialog."""


class KeyButton(Button, can_focus=False):
    """Pressed by its key or the mouse. It never has the focus, so a stray Enter cannot press it."""

    def __init__(self, key: str, label: str, action: str, variant: ButtonVariant = "default") -> None:
        super().__init__(variant=variant, action=f"screen.{action}", compact=True)
        self._key = key
        self.relabel(label)

    def relabel(self, label: str) -> None:
        self.label = Content.assemble((self._key, "bold underline"), (f" {label}", "not bold"))


class TextDialog(Dialog[str]):
    """Asks for one piece of text. The answer is None if the user backs out."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel")]

    def __init__(self, title: str, label: str, text: str = "", *, verb: str = "Save", secret: bool = False) -> None:
        super().__init__()
        self._heading, self._label, self._verb = title, label, verb
        self._input = Input(printable(text), password=secret, select_on_focus=False)

    def compose(self) -> ComposeResult:
        with Frame(self._heading):
            yield Plain(self._label, "lead")
            yield self._input
            yield Buttons(KeyButton("Esc", "Back", "cancel"), KeyButton("Enter", self._verb, "save", "primary"))

    def on_input_submitted(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        self.answer(self._input.value)


class ConfirmDialog(Dialog[bool]):
    """Asks before something that cannot be undone."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,n,enter", "cancel"), Binding("y", "confirm")]

    def __init__(self, title: str, text: str, verb: str) -> None:
        super().__init__()
        self._heading, self._text, self._verb = title, text, verb

    def compose(self) -> ComposeResult:
        with Frame(self._heading):
            yield Plain(self._text)
            yield Buttons(KeyButton("n", "Keep", "cancel", "primary"), KeyButton("y", self._verb, "confirm", "error"))

    def action_confirm(self) -> None:
        self.answer(True)
