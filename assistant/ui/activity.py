"""The line above the input: what the task is doing, and what waits for it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from assistant.text import clipped
from assistant.ui.bar import bar
from assistant.ui.plain import hide_secrets, plain

if TYPE_CHECKING:
    from assistant.task.steering import Steering


class Activity(Widget):
    _line = reactive("")
    _indexing = ""

    def note_indexing(self, done: int, total: int) -> None:
        """This is called on a worker thread, so it leaves the drawing to `tell`."""
        self._indexing = f"Indexing memory {bar(done, total)} {done}/{total}" if done < total else ""

    def tell(self, steering: "Steering | None", deciding: str, waiting: Sequence[str], chores: Iterable[str]) -> None:
        """`steering` are those of the running task, if there is one."""
        queued = f"{len(waiting)} queued, next: {clipped(hide_secrets(waiting[0]), 60)}" if waiting else ""
        doing = (f"{hide_secrets(chore)}… Esc stops." for chore in chores)
        self._line = "  ".join(
            filter(None, [_state(steering, deciding) if steering else "", *doing, queued, self._indexing])
        )

    def render(self) -> Content:
        return plain(self._line)


def _state(steering: "Steering", deciding: str) -> str:
    if steering.paused and not steering.held:
        return "Pausing before the next step… F5 goes on, Esc stops."
    if steering.taken_over:
        return "The browser is yours. Ctrl+T hands it back, Esc stops."
    if steering.paused:
        return f"Paused. F5 goes on with: {clipped(steering.held, 100)}"
    if deciding:
        return f"Deciding: {clipped(deciding, 60)} Esc stops, F5 pauses."
    return f"Working{' slowly' * (steering.pace == 'slow')}… Esc stops, F5 pauses."
