"""The bottom line of the chat."""

from pathlib import PurePath

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from assistant.models import hub
from assistant.text import clipped
from assistant.ui.plain import plain

HINTS = "F1 help  ^Q quit"
RECORDING = " ● RECORDING "
_GLANCE_S = 0.25


class StatusLine(Widget):
    """The profile, the model and where it runs, what is still loading, and the page."""

    model = reactive("")
    loading_now = reactive("starting…")
    profile = reactive("")
    address = reactive("")
    private = reactive(False)
    recording = reactive(False)
    _small_models = reactive("")

    def on_mount(self) -> None:
        self.set_interval(_GLANCE_S, self._glance_at_small_models)

    def _glance_at_small_models(self) -> None:
        """The embedder and the reranker load on other threads, whenever a search first needs them."""
        names = ", ".join(PurePath(name).name for name in hub.being_loaded())
        self._small_models = f"loading {names}…" if names else ""

    def render(self) -> Content:
        page = self.address.removeprefix("https://").removeprefix("http://") or "no page"
        sign = Content.assemble((RECORDING, "bold white on red"), " ") if self.recording else Content()
        room = max(self.size.width - len(HINTS) - sign.cell_length, 4)
        who = f"{self.profile} (private)" if self.private else self.profile
        parts = [who, self.model, self.loading_now, self._small_models, page]
        facts = plain(clipped(" · ".join(filter(None, parts)), room - 2))
        return sign + facts.pad_right(room - facts.cell_length).stylize("$text-accent", 0, len(who)) + HINTS
