"""The user's browser: its tabs, with the gate laid before any of them loads."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from itertools import count

from playwright.async_api import BrowserContext, Page
from playwright.async_api import Error as PlaywrightError

from assistant.approval.gate import Gate
from assistant.browser.folder import wait_for_job
from assistant.browser.holding import stop_holding
from assistant.browser.launch import has_screen, launch
from assistant.browser.local_servers import LocalServers
from assistant.browser.loss import Loss
from assistant.browser.popups import Popups
from assistant.browser.processes import Processes
from assistant.browser.recorder.recorder import Recorder
from assistant.browser.refs import Refs
from assistant.browser.script import call, let_go, library, open_shortcut
from assistant.browser.tab import Tab
from assistant.browser.throwaway import in_a_throwaway_folder, sweep_throwaways
from assistant.browser.wire import Wire
from assistant.errors import AssistantError
from assistant.paths import Profile
from assistant.settings import Settings

_ANSWER_PATIENCE_S = 20
_TIDY_AFTER_S = 4


class Browser:
    """Starts on first use, and again after the user has closed it."""

    def __init__(self, settings: Settings, profile: Profile) -> None:
        self._usual_settings = self._settings = settings
        self._private = False
        self._profile = profile
        self._closing = AsyncExitStack()
        self._processes = Processes()
        self._starting = asyncio.Lock()
        self._ending: asyncio.Task[None] | None = None
        self._tidying: asyncio.TimerHandle | None = None
        self._tab_closings: set[asyncio.Task[None]] = set()
        self._popups = Popups()
        self._context: BrowserContext | None = None
        self._families = count(1)
        self._current: Tab | None = None
        self._on_button: Callable[[Tab], None] | None = None
        self._borrowers_families: set[str] | None = None
        self.tabs: list[Tab] = []
        self.loss: Loss | None = None
        """What became of the current tab, if it went unasked."""
        self.tell: Callable[[str], None] = lambda _: None
        """Gets what the user should know about how the browser started."""
        self.downloads = profile.downloads
        self.gate = Gate()
        self.refs = Refs()
        self.local_servers = LocalServers()
        self.recorder: Recorder | None = None
        """What the user is showing, or has shown and not yet saved."""
        self._wire = Wire(self.gate, self._family_of, self._page_at, self._popups.note_input)

    @property
    def current(self) -> Tab | None:
        return self._current

    @property
    def tabs_at_hand(self) -> list[Tab]:
        """Those that a task may use. Whoever has borrowed the browser keeps out of the user's."""
        own = self._borrowers_families
        return [tab for tab in self.tabs if own is None or tab.family in own]

    @property
    def has_window(self) -> bool:
        return bool(self._settings.attach) or (has_screen() and not self._settings.headless)

    @property
    def is_chromium(self) -> bool:
        return self._settings.engine == "chromium" or bool(self._settings.attach)

    @property
    def has_unsent_values(self) -> bool:
        return any(self.gate.unsent(tab.family) for tab in self.tabs)

    @property
    def is_recording(self) -> bool:
        return bool(self.recorder and self.recorder.is_on)

    async def start_recording(self, sign: str) -> Recorder:
        """Hear what the user does in any tab from now on, and show them these words meanwhile."""
        await self.tab()
        recorder = self.recorder = Recorder(self.gate, sign)
        for tab in self.tabs:
            recorder.follow(tab)
        await recorder.caught_up()
        return recorder

    async def drop_recording(self) -> None:
        recorder, self.recorder = self.recorder, None
        if recorder:
            await recorder.stop()

    async def set_private(self, private: bool) -> bool:
        """Change between the profile's browser and a throwaway one, closing the other. Was it a change?"""
        async with self._starting:
            if private == self._private:
                return False
            await self.drop_recording()
            await self.close()
            self._private, self._settings = private, self._usual_settings
            return True

    @asynccontextmanager
    async def borrowed(self) -> AsyncIterator[None]:
        """For a run that nobody watches. It gets a tab of its own, and leaves the browser as it found it.

        A browser that is started for it has no window, unless the settings ask for one.
        """
        was_running, current, loss = await self.is_running(), self._current, self.loss
        self._borrowers_families, self.tell = set(), lambda _: None
        try:
            if not was_running and self._settings.headless is None:
                self._settings = self._settings.model_copy(update={"headless": True})
            await self.new_tab()
            yield
        finally:
            giving_back = asyncio.create_task(self._give_back(current, loss, was_running=was_running))
            try:
                await asyncio.shield(giving_back)
            finally:
                await asyncio.wait([giving_back])

    async def _give_back(self, current: Tab | None, loss: Loss | None, *, was_running: bool) -> None:
        own = self.tabs_at_hand if was_running or self._settings.attach else []
        self._borrowers_families = None
        for tab in own:
            with suppress(PlaywrightError, AssistantError, TimeoutError):
                async with asyncio.timeout(_ANSWER_PATIENCE_S):
                    await self.close_tab(tab)
        if not was_running:
            await self.close()
        elif current and current in self.tabs:
            with suppress(PlaywrightError, AssistantError):
                await self.switch_to(current)
        self._settings, self.loss = self._usual_settings, loss

    def show_button(self, on_press: Callable[[Tab], None]) -> None:
        """Put the chat button in every tab from now on, and outline what is acted on."""
        self._on_button = on_press
        for tab in self.tabs:
            tab.overlay.switch_on(partial(on_press, tab))

    async def hide_button(self) -> None:
        self._on_button = None
        await asyncio.gather(*(tab.overlay.switch_off() for tab in self.tabs))

    async def guard_workers(self) -> None:
        await self._wire.guard_workers()

    async def is_running(self) -> bool:
        """Ask it, since no event tells of a driver that has died or a browser that has frozen."""
        if context := self._context:
            try:
                async with asyncio.timeout(_ANSWER_PATIENCE_S):
                    await context.cookies("http://localhost")
            except TimeoutError:
                self._processes.kill()
                self._on_gone(context)
            except PlaywrightError:
                self._on_gone(context)
        return self._context is not None

    async def tab(self) -> Tab:
        """A tab to open an address in: the current one, unless it is stuck. The browser starts if need be."""
        async with self._starting:
            if (tab := self._current) and await tab.is_stuck():
                self._current = None
                self._give_up(tab, Loss.unresponsive())
            if self._context and not self._current:
                try:
                    await self._open_tab(self._context)
                except PlaywrightError:  # Chrome leaves with its last window, and was on its way out.
                    self._end()
                    self.loss = None
            if not self._context:
                await self._start()
            return self._current or await self.new_tab()

    async def new_tab(self) -> Tab:
        return await (self._open_tab(self._context) if self._context else self.tab())

    async def switch_to(self, tab: Tab) -> None:
        async with tab.unless_lost():
            if tab in self.tabs:
                self._current = tab
            await asyncio.shield(tab.ready)
            await tab.page.bring_to_front()

    async def close_tab(self, tab: Tab) -> None:
        await self._clear_unsent(tab)
        self._drop(tab)
        await tab.page.close()
        if self._current:
            await self.switch_to(self._current)

    async def close(self) -> None:
        try:
            if self.recorder:
                await self.recorder.stop()
            await asyncio.gather(*(tab.overlay.switch_off() for tab in self.tabs))  # An attached Chrome lives on.
            await asyncio.gather(*(self._clear_unsent(tab) for tab in self.tabs))
            if self._settings.attach:
                await asyncio.gather(*(stop_holding(tab.page) for tab in self.tabs))
        finally:
            await asyncio.shield(self._end())

    async def _open_tab(self, context: BrowserContext) -> Tab:
        await asyncio.gather(*map(asyncio.shield, self._tab_closings))
        tab = self._adopt(await context.new_page())
        if self._borrowers_families is not None:
            self._borrowers_families.add(tab.family)
        await self.switch_to(tab)
        return tab

    async def _start(self) -> None:
        await asyncio.shield(self._end())
        await asyncio.to_thread(sweep_throwaways, self._profile)
        if self._private:
            self._settings = in_a_throwaway_folder(self._usual_settings, self._profile, self._closing)
        elif self._borrowers_families is None and not self._settings.attach:
            await wait_for_job(self._profile, self.tell)
        try:
            context = await launch(self._settings, self._profile, self._closing, self.tell)
            if self.is_chromium and not self._settings.attach:
                self._processes = await Processes.behind(context)
            await context.add_init_script(library())
            self._wire = Wire(self.gate, self._family_of, self._page_at, self._popups.note_input)
            await self._wire.lay(context, chromium=self.is_chromium)
            if self.is_chromium:
                await self._popups.trace(context)
        except BaseException:
            await asyncio.shield(self._end())
            raise
        context.set_default_timeout(5000)
        context.on("page", self._on_page)
        context.on("response", self.local_servers.note)
        context.on("close", self._on_gone)
        self._context = context
        for page in context.pages:
            self._adopt(page).guarded = page.url == "about:blank"
        if self._borrowers_families is not None and not self._settings.attach:
            self._borrowers_families.update(tab.family for tab in self.tabs)
        if self.tabs_at_hand:
            await self.switch_to(self.tabs_at_hand[-1])

    def _on_gone(self, context: BrowserContext) -> None:
        if context is not self._context:
            return
        # With a window, the browser goes with its last tab, and why that one went says more.
        if self._current or self.loss == Loss.tab_closed():
            self.loss = Loss.browser_gone()
        self._forget_tabs()
        # Not at once: whoever is closing it through `Assistant.page` still needs the driver.
        self._tidying = asyncio.get_running_loop().call_later(_TIDY_AFTER_S, self._end)

    def _forget_tabs(self) -> None:
        for tab in self.tabs:
            tab.lose(Loss.browser_gone())
            let_go(tab.page)
        self._context = self._current = None
        self.tabs = []

    def _end(self) -> asyncio.Task[None]:
        """Forget the browser, end its processes and free its folder. Stopping a task does not interrupt this."""
        earlier, processes, closing = self._ending, self._processes, self._closing.pop_all()

        async def end() -> None:
            if earlier:
                await asyncio.wait([earlier])
            await processes.end(closing)
            self.gate.entries.clear()  # Only now, since a page that closes may still send.
            self.gate.dropped.clear()

        if self._tidying:
            self._tidying.cancel()
        self._forget_tabs()
        self._processes, self._ending = Processes(), asyncio.create_task(end())
        return self._ending

    def _adopt(self, page: Page) -> Tab:
        if known := next((tab for tab in self.tabs if tab.page is page), None):
            return known
        tab = Tab(page, self.gate, family=str(next(self._families)), downloads=self.downloads, give_up=self._give_up)
        tab.ready = asyncio.ensure_future(self._trace_origin(tab))
        self.tabs.append(tab)
        if self._on_button:
            tab.overlay.switch_on(partial(self._on_button, tab))
        if self.recorder:
            self.recorder.follow(tab)
        page.on("close", lambda _: self._on_close(tab))
        page.on("crash", lambda _: self._give_up(tab, Loss.crashed()))
        return tab

    def _on_page(self, page: Page) -> None:
        if page.context is self._context:
            self._adopt(page)

    async def _trace_origin(self, tab: Tab) -> None:
        """A window can read its opener's values, so the two share one watch."""
        opener = await tab.page.opener()
        if parent := next((other for other in self.tabs if other.page is opener), None):
            tab.family, tab.is_popup = parent.family, True
            parent.note_popup(tab)
            self.gate.arrived(tab.family, tab.site or parent.site)
        is_orphan = not parent or parent.loss
        flood = self._popups.flood(tab, parent) if parent and not is_orphan else set()
        if not flood:
            self._wire.follow(tab.page)
            tab.target = await open_shortcut(tab.page)
            if is_orphan and self._popups.is_straggler(tab):
                tab.is_popup, flood = True, {tab}
        for member in sorted(flood, key=lambda member: member.is_popup):
            self._give_up(member, Loss.runaway("kept opening windows"))

    def _give_up(self, tab: Tab, loss: Loss) -> None:
        async def close() -> None:
            with suppress(PlaywrightError, TimeoutError):
                async with asyncio.timeout(_ANSWER_PATIENCE_S):
                    while not tab.page.is_closed():
                        # Chrome forgets to close a tab that commits a navigation meanwhile.
                        with suppress(TimeoutError):
                            async with asyncio.timeout(1):
                                await tab.page.close()

        if tab.loss:
            return
        self._lose(tab, loss)
        self._drop(tab)
        if tab.guarded or not self._settings.attach:  # The tabs that an attached Chrome had already are the user's.
            closing = asyncio.create_task(close())
            self._tab_closings.add(closing)
            closing.add_done_callback(self._tab_closings.discard)

    def _lose(self, tab: Tab, loss: Loss) -> None:
        tab.lose(loss)
        if tab is self._current:
            self.loss = self.loss or loss

    def _drop(self, tab: Tab) -> None:
        """Work in this tab no more. It stays listed until it has closed, so that the gate knows its last requests."""
        if self._current is tab:
            others = [other for other in self.tabs_at_hand if other is not tab and not other.loss]
            relatives = [other for other in others if other.family == tab.family]
            self._current = next(reversed(relatives or others), None)

    def _on_close(self, tab: Tab) -> None:
        if not tab.is_popup:  # A popup closes itself when its work is done.
            self._lose(tab, Loss.tab_closed())
        self._drop(tab)
        let_go(tab.page)
        if tab in self.tabs:
            self.tabs.remove(tab)
            if not any(other.family == tab.family for other in self.tabs):
                self.gate.closed(tab.family)

    def _family_of(self, page: Page | str) -> str:
        return next((tab.family for tab in self.tabs if page and page in (tab.page, tab.target)), "")

    def _page_at(self, target: str) -> Page | None:
        """The page whose main frame Chrome calls `target`, or else the current one."""
        tab = next((tab for tab in self.tabs if target and tab.target == target), self._current)
        return tab.page if tab else None

    async def _clear_unsent(self, tab: Tab) -> None:
        """Once the assistant has gone nothing guards these values, so they go first."""
        elements = [entry.element for entry in self.gate.unsent(tab.family) if entry.element and entry.marks]
        if not elements:
            return
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(3):
                for frame in tab.page.frames:
                    await call(frame, "empty", elements)
                # Scripts may hold copies, and send them as the page goes.
                address = tab.page.url
                await tab.page.goto("about:blank")
                await asyncio.sleep(0.1)
                if self._settings.attach:
                    await tab.page.goto(address, wait_until="commit")
