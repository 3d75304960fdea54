"""The bottom line of the chat."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from assistant.text import clipped
from assistant.ui.plain import plain

HINTS = "F1 help  ^Q quit"


class StatusLine(Widget):
    """The profile, the model and where it runs, what is still loading, and the page."""

    model = reactive("")
    loading_now = reactive("starting…")
    profile = reactive("")
    address = reactive("")
    private = reactive(False)

    def render(self) -> Content:
        page = self.address.removeprefix("https://").removeprefix("http://") or "no page"
        room = max(self.size.width - len(HINTS), 4)
        who = f"{self.profile} (private)" if self.private else self.profile
        facts = plain(clipped(" · ".join(filter(None, [who, self.model, self.loading_now, page])), room - 2))
        return facts.pad_right(room - facts.cell_length).stylize("$text-accent", 0, len(who)) + HINTS
