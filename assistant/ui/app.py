"""The app: holds the screens, and turns a task's reviews and questions into dialogs."""

import asyncio
import time
import traceback
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual.actions import SkipAction
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from assistant.errors import AssistantError
from assistant.events import Decision, Question, Review
from assistant.text import printable
from assistant.ui.commands import COMMANDS
from assistant.ui.conversation import ChatScreen, Opening
from assistant.ui.plain import explained

if TYPE_CHECKING:
    from assistant.core import Assistant

Answer = TypeVar("Answer")
_AGAIN_WITHIN_S = 3


class ChatApp(App[str]):
    """`me` is an `Assistant` with this app's `approve` and `ask`. Set it, or an `open_assistant` that will."""

    TITLE = "Assistant"
    CSS_PATH = ["app.tcss", "screens.tcss"]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True, show=False, id="interrupt")]

    me: "Assistant"

    def __init__(self, opening: Opening) -> None:
        super().__init__()
        self.opening = opening
        self.open_assistant: Callable[[], Awaitable[None]] | None = None
        self.crash_report = ""
        self._one_dialog = asyncio.Lock()
        self._quits_until = 0.0

    def get_default_screen(self) -> ChatScreen:
        return ChatScreen(self, self.opening)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, ChatScreen):
            for command in COMMANDS:
                yield SystemCommand(f"/{command.name:<15}{command.description}", "", partial(screen.choose, command))

    def action_command_palette(self) -> None:
        if isinstance(self.screen, ChatScreen):
            super().action_command_palette()

    def action_interrupt(self) -> None:
        """Copy what is selected. Else stop the task, or quit if this has just been pressed."""
        chat = self.screen_stack[0]
        assert isinstance(chat, ChatScreen)
        selected = getattr(self.focused, "selected_text", "") or self.screen.get_selected_text()
        if selected and not chat.busy:
            raise SkipAction
        if time.monotonic() < self._quits_until:
            self.exit()
            return
        self._quits_until = time.monotonic() + _AGAIN_WITHIN_S
        chat.action_stop()
        self.notify("Press Ctrl+C again to quit.", timeout=_AGAIN_WITHIN_S)

    def give_up(self, error: AssistantError) -> None:
        """Leave, and say why once the terminal is back."""
        self.crash_report = printable(explained(error))
        self.exit(return_code=1)

    async def approve(self, review: Review) -> Decision:
        from assistant.ui.review import ReviewDialog

        decision = await self._put_to_user(ReviewDialog(review))
        return Decision(approved=False) if decision is None else decision

    async def ask(self, question: Question) -> Mapping[str, str] | None:
        from assistant.ui.question import QuestionDialog

        return await self._put_to_user(QuestionDialog(question))

    async def _put_to_user(self, dialog: Screen[Answer]) -> Answer | None:
        """Wait for the dialog's answer. If the task stops waiting, the dialog goes away."""
        answers: asyncio.Queue[Answer | None] = asyncio.Queue()
        async with self._one_dialog:
            # Screens are changed from the app's own task, because the caller can be any task.
            self.call_later(self.push_screen, dialog, answers.put_nowait)
            try:
                return await answers.get()
            except asyncio.CancelledError:
                self.call_later(self._withdraw, dialog)
                raise

    def _withdraw(self, dialog: Screen[Answer]) -> None:
        while dialog in self.screen_stack:
            self.pop_screen()

    def _fatal_error(self) -> None:
        """Replace Textual's crash screen, which prints local variables and so passwords."""
        if (error := self._exception) and not self.crash_report:
            frames = "".join(traceback.format_tb(error.__traceback__))
            self.crash_report = printable(f"{frames}The chat crashed with {type(error).__name__}. Start it again.")
        self.panic()
