"""The main screen: takes requests, runs them one at a time, and shows what happens."""

import asyncio
import pkgutil
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.worker import Worker, get_current_worker

from assistant.errors import AssistantError, InputError, ModelError, StoreError
from assistant.store.messages import Message, exchanges
from assistant.text import clipped, counted, printable
from assistant.ui import commands
from assistant.ui.activity import Activity
from assistant.ui.loading import load_everything
from assistant.ui.pane import SidePane
from assistant.ui.plain import draw_through, explained, hide_secrets, masked
from assistant.ui.prompt import Prompt
from assistant.ui.record import Record
from assistant.ui.status import StatusLine
from assistant.ui.transcript import Transcript

if TYPE_CHECKING:
    from assistant.core import Assistant, Internals
    from assistant.task.parts import Parts
    from assistant.ui.panel import Panel
    from assistant.ui.telling import Telling

FIRST_THINGS = ("Remember that my email is …", "Go to <address> and fill in the form", "Submit it")


@dataclass(frozen=True)
class Opening:
    """What the chat starts with."""

    first_request: str | None = None
    suggestions: tuple[str, ...] = ()
    preferences: Path | None = None
    welcome: bool = False


class Request(NamedTuple):
    text: str
    highlighted: str = ""
    """Page text that goes along with it."""


class Host(Protocol):
    """The app, as the chat needs it."""

    me: "Assistant"
    open_assistant: Callable[[], Awaitable[None]] | None

    def give_up(self, error: AssistantError) -> None: ...


class ChatScreen(Screen[None]):
    AUTO_FOCUS = "Prompt"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "stop", "Stop", priority=True, id="stop"),
        Binding("pageup", "scroll_transcript(-1)", "Earlier", priority=True, id="earlier"),
        Binding("pagedown", "scroll_transcript(1)", "Later", priority=True, id="later"),
        Binding("ctrl+o", "visit_steps", "Steps", priority=True, id="steps"),
        *(Binding(c.key, f"command('/{c.name}')", priority=True, id=c.name) for c in commands.COMMANDS if c.key),
    ]

    # These exist once `opened` has returned.
    me: "Assistant"
    parts: "Parts"
    record: Record
    internals: "Internals"

    def __init__(self, app: Host, opening: Opening) -> None:
        super().__init__()
        self.transcript = Transcript()
        self.panel: Panel | None = None
        """The chat in the browser, where there is a window to show it in."""
        self.chat_app, self._opening = app, opening
        self._prompt = Prompt(opening.suggestions)
        self._status = StatusLine()
        self._activity = Activity()
        self._open = asyncio.Event()
        self._waiting: deque[Request] = deque([Request(opening.first_request)] if opening.first_request else [])
        self._current: Worker[None] | None = None
        self._chores: dict[Worker[None], str] = {}
        self._telling: Telling | None = None
        self._task_is_private = False

    @property
    def busy(self) -> bool:
        return self._current is not None

    @property
    def queued(self) -> int:
        return len(self._waiting)

    def compose(self) -> ComposeResult:
        yield self.transcript
        yield self._prompt.completions
        yield self._activity
        yield self._prompt
        yield self._status

    def on_mount(self) -> None:
        self.transcript.welcome(self._opening.suggestions or FIRST_THINGS)
        if self._waiting and commands.is_a_command(self._waiting[0].text):
            self.take(self._waiting.popleft().text)
        self._current = self.start_work(self._start(), "task")

    async def on_unmount(self) -> None:
        if self._telling:
            self._telling.keep_unfinished()
        if self._open.is_set():
            await self.record.flush()

    async def opened(self) -> None:
        await self._open.wait()

    async def turn_to(self, conversation: str | None) -> None:
        """Resume a stored conversation, or start a new one."""
        if self._telling:
            raise InputError("A task is still running.", "Wait for it, or stop it with Esc.")
        messages = await self.record.after_writes(self.record.store.messages, conversation) if conversation else []
        self.record.turn_to(conversation)
        self.internals.conversation.reset(exchanges(messages))
        await self.transcript.show(messages)
        if not messages:
            self.transcript.welcome(self._opening.suggestions or FIRST_THINGS)

    async def recall_only_what_is_kept(self) -> None:
        """After something is erased, the ledger knows which requests held it."""
        self._prompt.recall_only(await self.record.after_writes(self.record.store.requests))

    async def show_only_what_is_kept(self, *answer: Message) -> None:
        """Draw the conversation again from the ledger, in which what was erased is blanked."""
        if not self._telling:
            kept = await self.record.after_writes(self.record.store.messages, self.record.conversation)
            await self.transcript.show([*kept, *answer])

    @contextmanager
    def chore(self, doing: str) -> Iterator[None]:
        """The slow part of a command, which is named above the input and which Esc stops."""
        worker = get_current_worker()
        self._chores[worker] = doing
        self._show_state()
        try:
            yield
        finally:
            self._chores.pop(worker, None)

    def start_work(self, work: Awaitable[None], group: str) -> Worker[None]:
        """A failure is shown in the transcript, and does not end the app."""
        return self.run_worker(work, group=group, exit_on_error=False)

    def cancel_work(self, group: str) -> None:
        self.workers.cancel_group(self, group)

    def choose(self, command: commands.Command) -> None:
        """Run a command, or start typing one that cannot do without its argument."""
        if command.argument.isupper():
            self._prompt.insert(f"/{command.name} ", (0, 0))
        else:
            self.action_command(f"/{command.name}")

    def show_model(self) -> None:
        self.start_work(self._connect_model(), "model")

    def queue(self, request: str, *, highlighted: str = "") -> None:
        self._waiting.append(Request(request, highlighted))
        self._start_next()

    def fit_in(self, doing: str, work: Callable[[], Awaitable[object]]) -> None:
        """Start work that is no request, unless something is running. Requests queue behind it, and Esc stops it."""

        async def as_a_chore() -> None:
            with self.chore(doing):
                try:
                    await work()
                finally:
                    self.parts.steering.go_on()

        if not self.busy:
            self._current = self.start_work(as_a_chore(), "task")

    def excerpt(self, page_text: str) -> str:
        """Masked before it is cut, since half a secret is no longer recognised."""
        return clipped(masked(hide_secrets(self.parts.placeholders.scrub(page_text))), 200)

    def on_prompt_sent(self, sent: Prompt.Sent) -> None:
        self.transcript.anchor()
        self.take(sent.text)

    def on_worker_state_changed(self, change: Worker.StateChanged) -> None:
        worker = change.worker
        if change.state is not worker.state or not worker.is_finished:
            return
        if worker.error and not self._open.is_set():
            raise worker.error  # A chat that could not open is of no use.
        if worker.error and not worker.is_cancelled:
            self.transcript.error(explained(worker.error))
        if worker is self._current:
            self._current = None
            self._start_next()

    def action_command(self, line: str) -> None:
        self.start_work(self._run_command(line), "command")

    def action_stop(self) -> None:
        """Queued requests go too: they were written on the assumption that this one would finish."""
        if self._waiting:
            self.transcript.notice(f"Dropped {counted(len(self._waiting), 'queued request')}.")
            self._waiting.clear()
        while self._chores:
            worker, doing = self._chores.popitem()
            worker.cancel()
            self.transcript.notice(f"Stopped: {doing}.")
        self._prompt.focus()
        if self._telling:
            self.parts.steering.remarks.clear()
            self.me.stop()

    def action_visit_steps(self) -> None:
        if not (self._prompt.has_focus and self.transcript.focus_last_step()):
            self._prompt.focus()
            self.transcript.anchor()

    def action_scroll_transcript(self, direction: int) -> None:
        if direction < 0:
            self.transcript.scroll_page_up(animate=False)
        else:
            self.transcript.scroll_page_down(animate=False)

    def take(self, text: str) -> None:
        """Act on what the user has typed."""
        if commands.is_a_command(text):
            if commands.is_echoed(text):
                self.transcript.request(hide_secrets(text))
            self.action_command(text)
        # Only a request of its own can tie a secret to the site that it is for.
        elif self._telling and hide_secrets(text) == text and self.parts.steering.steer(text):
            self._telling.add(Message("remark", text))
        else:
            self.queue(text)

    async def _run_command(self, line: str) -> None:
        command, argument = commands.read(line)
        if command.needs_the_assistant:
            await self.opened()
        handler = await asyncio.to_thread(pkgutil.resolve_name, f"assistant.ui.{command.handler}")
        await handler(self, argument)

    def _welcome_once(self) -> None:
        """Someone who has begun to type is left alone until the next start, or their letters would press its keys."""
        if not self._prompt.text:
            with suppress(OSError):  # The mark is there already, or the profile cannot keep one.
                (self.me.profile.folder / "welcomed").touch(exist_ok=False)
                self.action_command("/setup")

    def _start_next(self) -> None:
        if self._waiting and self._open.is_set() and not self.busy:
            self._current = self.start_work(self._perform(self._waiting.popleft()), "task")
        self._show_state()

    async def _start(self) -> None:
        painted = asyncio.Event()
        self.call_after_refresh(painted.set)
        await painted.wait()
        await asyncio.sleep(0.05)  # Another thread writes the frame, and should not have to compete with the imports.
        try:
            await asyncio.to_thread(load_everything)
            if self.chat_app.open_assistant:
                await self.chat_app.open_assistant()
        except AssistantError as error:
            self.chat_app.give_up(error)
            return
        await self._meet(self.chat_app.me)
        # Only an empty memory is filled: importing at every start would undo what the user has changed since.
        if (preferences := self._opening.preferences) and not await self.me.memory.all():
            self.transcript.notice(str(await self.me.memory.import_file(preferences)))

    async def _meet(self, me: "Assistant") -> None:
        from assistant.core import Internals
        from assistant.store.conversations import Conversations
        from assistant.ui.panel import Panel
        from assistant.ui.standing_jobs import StandingJobs
        from assistant.upkeep.variables import slips_in_variables

        self.me, self.internals = me, Internals(me)
        self.parts = self.internals.parts
        await self.parts.masker.catch_up(self.parts.database)
        draw_through(self.parts.masker.mask)
        self.record = Record(Conversations(self.parts.database), self._warn_unkept)
        me.memory.searching.on_notice = lambda text: self.notify(printable(text), markup=False)
        me.memory.searching.on_progress = self._activity.note_indexing
        await self.mount(SidePane(self.parts), before=self.transcript)
        if self.parts.browser.has_window and self.parts.browser.is_chromium:
            self.panel = Panel(self)
            if self.parts.settings.browser_panel:
                self.panel.switch_on()
        self._open.set()
        self.show_model()
        self.set_interval(0.2, self._show_state)  # The user can browse too, and that raises no event.
        if me.memory.private:
            self.transcript.notice(commands.PRIVATE)
        for slip in slips_in_variables():
            self.transcript.error(slip)
        await StandingJobs(self).start()
        await self.internals.tell_of_tasks_cut_short(self.transcript.error)
        if self._opening.welcome:
            self.call_after_refresh(self._welcome_once)
        self._prompt.earlier[:0] = await self.record.after_writes(self.record.store.requests)

    async def _perform(self, request: Request) -> None:
        from assistant.ui.telling import Telling

        self._task_is_private = False
        telling = self._telling = Telling(hide_secrets(request.text), self.transcript, self._keep)
        self.parts.steering.highlighted = request.highlighted
        if request.highlighted:
            telling.add(Message("notice", f"With the highlighted text: “{self.excerpt(request.highlighted)}”"))
        try:
            async with aclosing(self.me.stream(request.text)) as events:
                async for event in events:
                    telling.tell(event)
                    self.query_one(SidePane).follow(event)
        except Exception:
            telling.break_off()
            raise
        finally:
            telling.keep_unfinished()
            self._telling = None
            self.parts.steering.highlighted = ""
            self.parts.steering.go_on()
            self._waiting.extendleft(map(Request, reversed(self.parts.steering.hear())))  # They came too late to steer.
        if self._task_is_private or self.internals.last_task_was_off_record:
            self.record.withdraw(telling.messages)
        if self.internals.last_task_was_off_record:
            await self.recall_only_what_is_kept()
            await self.show_only_what_is_kept(*(one for one in telling.messages if one.kind == "answer"))

    def _keep(self, message: Message) -> None:
        self._task_is_private |= self.me.memory.private
        if not self._task_is_private:
            self.record.keep(message)

    def _warn_unkept(self, error: StoreError) -> None:
        self.transcript.error(f"This conversation is not being kept. {explained(error)}")

    async def _connect_model(self) -> None:
        status = self._status
        status.model, status.loading_now = "", "finding a model…"
        try:
            name = await self.me.connect_model()
            if not name:
                status.model = "no model"
            elif any(model.remote for model in await self.parts.connection.in_use()):
                status.model = name
            else:
                status.model = f"local {name}"
            status.loading_now = "loading…" if name else ""
            await asyncio.wait([self.parts.connection.warm()])
        except ModelError as error:
            status.model = "no model"
            self.transcript.notice(explained(error))
        finally:
            status.loading_now = ""

    def _show_state(self) -> None:
        is_open = self._open.is_set()
        if is_open:
            self._status.profile = self.me.profile.name
            self._status.private = self.me.memory.private
            self._status.recording = self.parts.browser.is_recording
            self._status.address = hide_secrets(self.me.address or "")
        steering = self.parts.steering if is_open and self.busy else None
        if steering and self._current in self._chores and not steering.paused:
            steering = None  # The chore has its own words.
        deciding = self._telling.deciding if self._telling else ""
        self._activity.tell(steering, deciding, [text for text, _ in self._waiting], self._chores.values())
