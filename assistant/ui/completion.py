"""The commands that match what has been typed."""

from textual.content import Content
from textual.widgets import Static

from assistant.ui.commands import Command
from assistant.ui.plain import plain

_MOST_ROWS = 7


class Completions(Static):
    def offer(self, commands: list[Command], chosen: int) -> None:
        if not (commands or self.display):
            return
        self.display = bool(commands)
        first = max(chosen - _MOST_ROWS + 1, 0)
        rows = [
            plain(f"{'›' if place == chosen else ' '} {command.usage:<23}", "bold $text-accent" * (place == chosen))
            + plain(command.summary, "dim")
            for place, command in enumerate(commands)
        ]
        self.update(Content("\n").join(rows[first : first + _MOST_ROWS]))
