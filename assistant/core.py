"""`Assistant`: opens a profile and wires the parts together."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page

from assistant.approval.sites import site_of
from assistant.browser.browser import Browser
from assistant.browser.failures import first_line
from assistant.browser.lookout import looking_out
from assistant.browser.tab import Tab
from assistant.browser.view import View
from assistant.errors import (
    AssistantError,
    BrowserError,
    DeclinedError,
    InputError,
    NeedsInputError,
    StoreError,
    disk_trouble,
)
from assistant.events import Approve, Ask, Event, Finished, Notice, Result, Status
from assistant.language.requests.roles import tagger_for
from assistant.memory import Memories
from assistant.memory.opening import open_ledger
from assistant.models.connection import Connection
from assistant.models.embeddings import Embedder
from assistant.models.reranker import Reranker
from assistant.paths import Profile
from assistant.planner.ladder import carry_out
from assistant.secret_patterns import replace_secrets
from assistant.secrets import Secrets
from assistant.settings import Settings
from assistant.skills.browsing.reading import view_of
from assistant.store.running import RunningTask, cut_short, file_away
from assistant.task.authority import Authority, Caller, Chooser, Unattended
from assistant.task.conversation import Conversation
from assistant.task.open_logins import Sessions
from assistant.task.outbox import Outbox
from assistant.task.parts import Parts
from assistant.task.task import Task
from assistant.text import LONGEST_REQUEST, printable

_ADDRESS = re.compile(r"https?://\S+|(?<![\w@.-])(?<!as )(?<!user )(?<!name )[\w-]+(?:\.[\w-]+)+(?![\w.-]*@)")

Work = Callable[[Task], Coroutine[Any, Any, str]]


class Assistant:
    """One user's assistant. Get one from `Assistant.open`. Its tasks run one at a time."""

    def __init__(self, profile: Profile, parts: Parts, authority: Authority) -> None:
        self.profile = profile
        self.memory = parts.memory
        self._parts = parts
        self._authority = authority
        self._conversation = Conversation()
        self._turn = asyncio.Lock()
        self._running: asyncio.Task[str] | None = None
        self._last_was_off_record = False
        self._last_result: Result | None = None

    @classmethod
    @asynccontextmanager
    async def open(
        cls,
        home: Path | str | None = None,
        *,
        profile: str | None = None,
        headless: bool | None = None,
        model: str | None = None,
        approve: Approve | None = None,
        ask: Ask | None = None,
        private: bool = False,
    ) -> AsyncIterator["Assistant"]:
        """Open a profile. The browser and the models start only when a task needs them.

        A `private` conversation reads the memory, adds nothing to it or to the history, and browses without the
        profile's cookies.
        """
        opened = Profile.open(profile, home)
        settings = Settings.load(opened, headless=headless, model=model)
        connection = Connection(settings, opened)
        try:
            async with assembled(
                opened, settings, Browser(settings, opened), connection, approve=approve, ask=ask, private=private
            ) as me:
                yield me
        finally:
            await connection.close()

    @property
    def page(self) -> Page:
        """The live Playwright page. What you do through it counts as the user's own doing."""
        return self._tab.page

    @property
    def address(self) -> str | None:
        """The address of the current page, if there is one."""
        tab = self._parts.browser.current
        return self._parts.placeholders.scrub(tab.page.url) if tab else None

    async def run(self, request: str, url: str | None = None) -> Result:
        """Do a task, starting at `url` or on the current page. A task that fails returns; it does not raise."""
        async with aclosing(self.stream(request, url)) as events:
            async for event in events:
                if isinstance(event, Finished):
                    return event.result
        raise AssertionError("every task ends with Finished")

    async def stream(self, request: str, url: str | None = None) -> AsyncGenerator[Event, None]:
        """Do a task and yield its events, ending with `Finished`. Closing the stream stops the task."""
        events: asyncio.Queue[Event | None] = asyncio.Queue()
        worker = asyncio.create_task(self._work(request, url, events.put_nowait))
        worker.add_done_callback(lambda _: events.put_nowait(None))
        try:
            while event := await events.get():
                yield event
            result = await worker
            yield Finished(message=result.answer, result=result)
        finally:
            worker.cancel()
            await asyncio.wait([worker])

    def stop(self) -> None:
        """End the running task with the status "stopped". An open review counts as declined."""
        if self._running:
            self._running.cancel()

    async def read_page(self, view: View = "all") -> str:
        """The current page as a model is shown it."""
        if view not in get_args(View):
            raise InputError(f"There is no view called {view!r}.", f"The views are: {', '.join(get_args(View))}.")
        try:
            return (await view_of(self._parts, self._tab, view)).text
        except PlaywrightError as error:
            raise BrowserError(f"The page cannot be read: {first_line(error)}.", "Open it again.") from error

    async def connect_model(self) -> str | None:
        """Reach the models ahead of need and name them, marking any that is remote. Raises `ModelError`."""
        label = await self._parts.connection.label()
        self._parts.connection.warm()
        return label

    @staticmethod
    def masked(request: str) -> str:
        """A request as it may be shown or stored: without the passwords and card numbers in it."""
        return replace_secrets(request)

    @property
    def _tab(self) -> Tab:
        if not self._parts.browser.current:
            raise BrowserError("No page is open.", "Say “go to” and an address first.")
        return self._parts.browser.current

    async def _work(self, request: str, url: str | None, emit: Callable[[Event], None]) -> Result:
        self._last_was_off_record = False
        if not request.strip() or len(request) > LONGEST_REQUEST:
            return Result(status="failed", answer=f"A request has 1 to {LONGEST_REQUEST:,} characters. Try again.")
        async with self._turn:
            await self._follow_privacy()
            request = self._parts.placeholders.take_from(request, self._sites_meant(request, url))
            self._parts.masker.note_said(request)
            task = self._task(request, emit, self._authority)
            result = await self._see_through(task, partial(carry_out, address=url), recorded_as=request)
            self._last_was_off_record = task.notes.off_record
            only_opened_a_page = {step.skill for step in task.done_steps} == {"open_page"}
            if task.notes.off_record:
                self._conversation.reset()
            elif not only_opened_a_page:
                self._conversation.exchanges.append((request, result.answer))
            return result

    def _sites_meant(self, request: str, url: str | None) -> set[str]:
        """Where a secret in the request may go: to the sites that it names, or else to the open one."""
        addresses = _ADDRESS.findall(f"{replace_secrets(request)} {url or ''}")
        if not addresses:
            addresses = [self.address or ""]
        return {site_of(address) for address in addresses} - {""}

    def _task(self, request: str, emit: Callable[[Event], None], authority: Authority) -> Task:
        return Task(request, self._parts, self._scrubbing(emit), authority, self._conversation)

    async def _follow_privacy(self) -> None:
        """Use the browser that suits the conversation. What the other one was in the middle of does not carry over."""
        if await self._parts.browser.set_private(self.memory.private):
            self._parts.sessions.by_site.clear()
            self._conversation.reset()

    async def _see_through(self, task: Task, work: Work, *, recorded_as: str, id: str = "") -> Result:
        masker, was_private = self._parts.masker, self.memory.private

        def keepable_request() -> str:
            if was_private or self.memory.private or task.notes.off_record:
                return ""
            return self._parts.masked(recorded_as)

        with suppress(StoreError):  # The task itself reports a ledger that cannot be read.
            await masker.catch_up(self._parts.database)
        record, first_noted = RunningTask(self._parts.database, id), keepable_request()
        task = replace(task, outbox=Outbox(record, keepable_request))
        result = Result(status="failed", answer="The assistant met a fault of its own.")
        try:
            with self._relaying_search_notices(task):
                result = self._result(task, *await self._attempt(task, work))
        except asyncio.CancelledError:
            result = self._result(task, "stopped", "Stopped.")
            raise
        finally:
            self._last_result = result
            await _to_its_end(self._keep(task, record, keepable_request(), result, first_noted=first_noted))
        return result

    async def _keep(self, task: Task, record: RunningTask, request: str, result: Result, *, first_noted: str) -> None:
        await task.outbox.close()
        if not request:
            with suppress(StoreError):
                await asyncio.to_thread(record.erase)
            return
        try:
            await asyncio.to_thread(record.end, request, replace(result, answer=self._parts.masker.mask(result.answer)))
            if request != first_noted:  # Part of it has turned out to be sensitive.
                await asyncio.to_thread(self._parts.database.drop_old_pages)
        except StoreError as error:
            task.emit(Notice(message=f"This task is missing from the history. {error}"))

    def _result(self, task: Task, status: Status, answer: str) -> Result:
        if status == "stopped" or (status == "failed" and task.outbox.is_in_doubt):
            answer = f"{answer} {task.outbox}".rstrip()
        return Result(
            status=status,
            answer=self._shown(answer),
            model_calls=task.usage.model_calls,
            prompt_tokens=task.usage.prompt_tokens,
            reply_tokens=task.usage.reply_tokens,
            memories_used=tuple(self._shown(memory.text) for memory in task.notes.memories_used.values()),
        )

    def _shown(self, text: str) -> str:
        return printable(self._parts.placeholders.scrub(text))

    def _scrubbing(self, emit: Callable[[Event], None]) -> Callable[[Event], None]:
        return lambda event: emit(replace(event, message=self._shown(event.message)))

    @contextmanager
    def _relaying_search_notices(self, task: Task) -> Iterator[None]:
        search, loop = self.memory.searching, asyncio.get_running_loop()

        def tell(message: str) -> None:
            loop.call_soon_threadsafe(task.emit, Notice(message=message))

        between_tasks, search.on_notice = search.on_notice, tell
        try:
            yield
        finally:
            search.on_notice = between_tasks

    async def _attempt(self, task: Task, work: Work) -> tuple[Status, str]:
        async def on_record() -> str:
            await task.outbox.open()
            async with looking_out(self._parts.browser, task.emit):
                return await work(task)

        running = self._running = asyncio.create_task(on_record())
        try:
            await asyncio.wait([running])
            if running.cancelled():
                return "stopped", "Stopped."
            return "done", running.result()
        except DeclinedError as error:
            return "declined", str(error)
        except NeedsInputError as error:
            return "needs_input", str(error)
        except AssistantError as error:
            return "failed", str(error)
        except PlaywrightError as error:
            return "failed", f"The browser failed: {first_line(error)}. Ask again to reopen it."
        except OSError as error:
            return "failed", str(disk_trouble(error))
        finally:
            running.cancel()
            await asyncio.wait([running])
            self._running = None
            self._parts.browser.gate.end_task()

    async def _close(self) -> None:
        self.stop()
        async with self._turn:  # The stopped task still writes its history.
            pass


@asynccontextmanager
async def assembled(
    profile: Profile,
    settings: Settings,
    browser: Browser,
    connection: Connection,
    *,
    approve: Approve | None,
    ask: Ask | None = None,
    private: bool = False,
) -> AsyncIterator[Assistant]:
    """An assistant made of these parts. It closes the browser, and leaves the connection to its caller."""
    async with _closed_whatever_happens() as closing:
        database = await asyncio.to_thread(open_ledger, profile.database)
        closing.callback(database.close)
        embedder = Embedder(settings.embedding_model)
        memory = Memories(database, profile.index, embedder)
        memory.searching.reranker = Reranker(settings.reranker_model)
        memory.private = private
        closing.push_async_callback(memory.close)
        closing.push_async_callback(browser.close)
        parts = Parts(
            profile=profile,
            settings=settings,
            browser=browser,
            memory=memory,
            database=database,
            secrets=Secrets(profile),
            embedder=embedder,
            reranker=memory.searching.reranker,
            tagger=tagger_for(settings.embedding_model),
            connection=connection,
        )
        me = Assistant(profile, parts, Authority(Chooser.USER, approve, ask))
        closing.push_async_callback(me._close)
        yield me


@asynccontextmanager
async def _closed_whatever_happens() -> AsyncIterator[AsyncExitStack]:
    """Cancelled half way, closing would leave unsent values in a browser that nobody guards."""
    stack = AsyncExitStack()
    try:
        yield stack
    finally:
        await _to_its_end(stack.aclose())


async def _to_its_end(work: Coroutine[Any, Any, None]) -> None:
    """A cancellation takes effect only once this work is done."""
    working = asyncio.create_task(work)
    try:
        await asyncio.shield(working)
    finally:
        await asyncio.wait([working])


class Internals:
    """What the doors need of an assistant beyond the public interface, and so free to change."""

    def __init__(self, me: Assistant) -> None:
        self._me = me
        self.parts = me._parts

    @property
    def conversation(self) -> Conversation:
        return self._me._conversation

    @conversation.setter
    def conversation(self, conversation: Conversation) -> None:
        self._me._conversation = conversation

    @property
    def authority(self) -> Authority:
        """That of the user's own requests."""
        return self._me._authority

    async def follow_privacy(self) -> None:
        await self._me._follow_privacy()

    @property
    def last_task_was_off_record(self) -> bool:
        return self._me._last_was_off_record

    @property
    def last_result(self) -> Result | None:
        """How the last task ended, even if its stream was closed first."""
        return self._me._last_result

    async def tell_of_tasks_cut_short(self, tell: Callable[[str], None], *, is_seen: bool = True) -> None:
        """Say what was sent by tasks whose process died. What only goes to a log is said again at the next start."""
        database = self.parts.database
        for task in await asyncio.to_thread(cut_short, database):
            tell(str(task))
            if is_seen:
                await asyncio.to_thread(file_away, database, task)

    async def run_for(
        self, caller: Caller, request: str, work: Work, emit: Callable[[Event], None], approve: Approve, ask: Ask | None
    ) -> Result:
        """Do a second-hand task. `approve` and `ask` must reach the user, and never the caller."""
        me = self._me
        async with me._turn:
            await me._follow_privacy()
            task = me._task(request, emit, Authority(Chooser.AGENT, approve, ask, caller))
            return await me._see_through(task, work, recorded_as=f"Another agent: {replace_secrets(request)}")

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """No other task runs meanwhile."""
        async with self._me._turn:
            await self._me._follow_privacy()
            yield

    async def run_unattended(self, request: str, work: Work, unattended: Unattended, *, id: str = "") -> Result:
        """Inside `turn`. It shares nothing with the conversation. Without a request it stays out of the history."""
        me = self._me
        me._parts.masker.note_said(request)
        parts = replace(me._parts, sessions=Sessions())
        task = Task(request, parts, lambda _: None, Authority(Chooser.USER, unattended=unattended))
        return await me._see_through(task, work, recorded_as=request and f"While you were away: {request}", id=id)
