"""The bottom line of the chat."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from assistant.text import clipped
from assistant.ui.plain import plain

HINTS = "F1 help  F2 memory  ^Q quit"


class StatusLine(Widget):
    """The profile, the model and the page."""

    model = reactive("finding a model…")
    address = reactive("")
    private = reactive(False)

    def __init__(self, profile: str) -> None:
        super().__init__()
        self._profile = profile

    def render(self) -> Content:
        page = self.address.removeprefix("https://").removeprefix("http://") or "no page"
        room = max(self.size.width - len(HINTS), 4)
        who = f"{self._profile} (private)" if self.private else self._profile
        facts = plain(clipped(f"{who} · {self.model} · {page}", room - 2))
        return facts.pad_right(room - facts.cell_length).stylize("$text-accent", 0, len(who)) + HINTS
