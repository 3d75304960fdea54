"""The main screen: takes requests, runs them one at a time, and shows what happens."""

import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.worker import Worker

from assistant.errors import ModelError
from assistant.events import Finished
from assistant.text import clipped, counted, printable
from assistant.ui import commands
from assistant.ui.pane import SidePane
from assistant.ui.plain import Plain, explained
from assistant.ui.prompt import Prompt
from assistant.ui.screens import means_of, welcome_once
from assistant.ui.status import StatusLine
from assistant.ui.transcript import Transcript

if TYPE_CHECKING:
    from assistant.core import Assistant

_BAR_CELLS = 20
FIRST_THINGS = ("Remember that my email is …", "Go to <address> and fill in the form", "Submit it")


@dataclass(frozen=True)
class Opening:
    """What the chat starts with."""

    first_request: str | None = None
    suggestions: tuple[str, ...] = ()
    preferences: Path | None = None
    welcome: bool = False


class Conversation(Screen[None]):
    AUTO_FOCUS = "Prompt"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "stop", "Stop", priority=True, id="stop"),
        Binding("pageup", "scroll_transcript(-1)", "Earlier", priority=True, id="earlier"),
        Binding("pagedown", "scroll_transcript(1)", "Later", priority=True, id="later"),
        *(Binding(each.key, f"command('/{each.name}')", id=each.name) for each in commands.COMMANDS if each.key),
    ]

    def __init__(self, me: "Assistant", opening: Opening) -> None:
        super().__init__()
        self.me = me
        self.transcript = Transcript()
        self._opening = opening
        self._status = StatusLine(me.profile.name)
        self._activity = Plain(classes="activity")
        self._indexing = ""
        self._waiting: deque[str] = deque()
        self._current: Worker[None] | None = None

    @property
    def busy(self) -> bool:
        return self._current is not None

    def compose(self) -> ComposeResult:
        yield SidePane(means_of(self))
        yield self.transcript
        yield self._activity
        yield Prompt(self._opening.suggestions)
        yield self._status

    def on_mount(self) -> None:
        self.transcript.welcome(self._opening.suggestions or FIRST_THINGS)
        search = self.me.memory.searching
        search.on_notice = lambda text: self.notify(printable(text), markup=False)
        search.on_progress = self._note_indexing
        if self.me.memory.private:
            self.transcript.notice(commands.PRIVATE)
        if path := self._opening.preferences:
            self._current = self.run_worker(self._start_from(path), group="task", exit_on_error=False)
        if request := self._opening.first_request:
            self._take(request)
        self.call_after_refresh(self.show_model)
        if self._opening.welcome:
            self.call_after_refresh(welcome_once, self)
        # The user can browse too, and that raises no event.
        self.set_interval(0.5, self._show_state)

    def show_model(self) -> None:
        self.run_worker(self._connect_model(), group="model", exit_on_error=False)

    def queue(self, request: str) -> None:
        self._waiting.append(request)
        self._start_next()

    def on_prompt_sent(self, sent: Prompt.Sent) -> None:
        self.transcript.anchor()
        self._take(sent.text)

    def on_worker_state_changed(self, change: Worker.StateChanged) -> None:
        worker = change.worker
        if change.state is not worker.state or not worker.is_finished:
            return
        if worker.error:
            self.transcript.error(explained(worker.error))
        if worker is self._current:
            self._current = None
            self._start_next()

    def action_command(self, line: str) -> None:
        self.run_worker(commands.run(self, line), group="command", exit_on_error=False)

    def action_stop(self) -> None:
        """Queued requests go too: they were written on the assumption that this one would finish."""
        if self._waiting:
            self.transcript.notice(f"Dropped {counted(len(self._waiting), 'queued request')}.")
            self._waiting.clear()
        self.me.stop()

    def action_scroll_transcript(self, direction: int) -> None:
        if direction < 0:
            self.transcript.scroll_page_up(animate=False)
        else:
            self.transcript.scroll_page_down(animate=False)

    def _take(self, text: str) -> None:
        if text.startswith("/"):
            if not commands.is_a_request(text):
                self.transcript.request(self.me.masked(text))
            self.action_command(text)
        else:
            self.queue(text)

    def _start_next(self) -> None:
        if self._waiting and not self.busy:
            self._current = self.run_worker(self._perform(self._waiting.popleft()), group="task", exit_on_error=False)
        self._show_state()

    async def _perform(self, request: str) -> None:
        self.transcript.request(self.me.masked(request))
        started = time.monotonic()
        async for event in self.me.stream(request):
            self.query_one(SidePane).follow(event)
            if isinstance(event, Finished):
                self.transcript.finish(event.result, time.monotonic() - started)
            else:
                self.transcript.event(event)

    async def _start_from(self, preferences: Path) -> None:
        """Only an empty memory is filled: importing at every start would undo what the user has changed since."""
        if not await self.me.memory.all():
            self.transcript.notice(str(await self.me.memory.import_file(preferences)))

    async def _connect_model(self) -> None:
        name = None
        try:
            name = await self.me.connect_model()
        except ModelError as error:
            self.transcript.notice(explained(error))
        finally:
            self._status.model = name or "no model"

    def _note_indexing(self, done: int, total: int) -> None:
        """This is called on a worker thread, so it leaves the drawing to `_show_state`."""
        bar = "━" * (_BAR_CELLS * done // max(total, 1))
        self._indexing = f"  Indexing memory {bar:┄<{_BAR_CELLS}} {done}/{total}" if done < total else ""

    def _show_state(self) -> None:
        self._status.private = self.me.memory.private
        self._status.address = self.me.masked(self.me.address or "")
        activity = "Working… Esc stops." if self.busy else ""
        if self._waiting:
            activity += f"  {len(self._waiting)} queued, next: {clipped(self.me.masked(self._waiting[0]), 60)}"
        self._activity.show(activity + self._indexing)
