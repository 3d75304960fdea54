"""The user's browser: its tabs, with the gate laid before any of them loads."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import count

from playwright.async_api import BrowserContext, Page
from playwright.async_api import Error as PlaywrightError

from assistant.approval.gate import Gate
from assistant.browser.launch import has_screen, launch
from assistant.browser.refs import Refs
from assistant.browser.script import call, library, open_shortcut
from assistant.browser.tab import Tab
from assistant.browser.throwaway import in_a_throwaway_folder, sweep_throwaways
from assistant.browser.wire import Wire
from assistant.errors import BrowserError
from assistant.paths import Profile
from assistant.settings import Settings


class Browser:
    """Starts on first use, and again after the user has closed it."""

    def __init__(self, settings: Settings, profile: Profile) -> None:
        self._usual_settings = self._settings = settings
        self._private = False
        self._profile = profile
        self._closing = AsyncExitStack()
        self._starting = asyncio.Lock()
        self._context: BrowserContext | None = None
        self._families = count(1)
        self._current: Tab | None = None
        self._on_button: Callable[[Tab], None] | None = None
        self.tabs: list[Tab] = []
        self.downloads = profile.downloads
        self.gate = Gate()
        self.refs = Refs()
        self._wire = Wire(self.gate, self._family_of)

    @property
    def current(self) -> Tab | None:
        return self._current

    @property
    def has_window(self) -> bool:
        return bool(self._settings.attach) or (has_screen() and not self._settings.headless)

    @property
    def is_chromium(self) -> bool:
        return self._settings.engine == "chromium" or bool(self._settings.attach)

    @property
    def has_unsent_values(self) -> bool:
        return any(self.gate.unsent(tab.family) for tab in self.tabs)

    async def set_private(self, private: bool) -> bool:
        """Change between the profile's browser and a throwaway one, closing the other. Was it a change?"""
        async with self._starting:
            if private == self._private:
                return False
            await self.close()
            self._private, self._settings = private, self._usual_settings
            return True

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

    async def tab(self) -> Tab:
        """The current tab, starting the browser if need be."""
        async with self._starting:
            if not self._context:
                await self._start()
            if not self._current:
                await self.new_tab()
        assert self._current
        return self._current

    async def new_tab(self) -> Tab:
        if not self._context:
            return await self.tab()
        try:
            tab = self._adopt(await self._context.new_page())
        except PlaywrightError as error:
            raise BrowserError("The browser has closed.", "Ask again to reopen it.") from error
        await self.switch_to(tab)
        return tab

    async def switch_to(self, tab: Tab) -> None:
        await tab.ready
        self._current = tab
        await tab.page.bring_to_front()

    async def close_tab(self, tab: Tab) -> None:
        await self._clear_unsent(tab)
        await tab.page.close()
        if self._current:
            await self.switch_to(self._current)

    async def close(self) -> None:
        await asyncio.gather(*(tab.overlay.switch_off() for tab in self.tabs))  # An attached Chrome lives on.
        await asyncio.gather(*(self._clear_unsent(tab) for tab in self.tabs))
        await self._closing.aclose()
        self._forget_browser()

    async def _start(self) -> None:
        await self._closing.aclose()
        await asyncio.to_thread(sweep_throwaways, self._profile)
        if self._private:
            self._settings = in_a_throwaway_folder(self._usual_settings, self._profile, self._closing)
        try:
            context = await launch(self._settings, self._profile, self._closing)
            await context.add_init_script(library())
            self._wire = Wire(self.gate, self._family_of)
            await self._wire.lay(context, chromium=self.is_chromium)
        except BaseException:
            await self._closing.aclose()
            raise
        context.set_default_timeout(5000)
        context.on("page", self._on_page)
        context.on("close", lambda _: self._forget_browser())
        self._context = context
        for page in context.pages:
            self._adopt(page).guarded = page.url == "about:blank"
        if self.tabs:
            await self.switch_to(self.tabs[-1])

    def _forget_browser(self) -> None:
        self._context = self._current = None
        self.tabs.clear()
        self.gate.entries.clear()

    def _adopt(self, page: Page) -> Tab:
        if known := next((tab for tab in self.tabs if tab.page is page), None):
            return known
        tab = Tab(page, self.gate, family=str(next(self._families)), downloads=self.downloads)
        tab.ready = asyncio.ensure_future(self._trace_origin(tab))
        self.tabs.append(tab)
        if self._on_button:
            tab.overlay.switch_on(partial(self._on_button, tab))
        page.on("close", lambda _: self._on_close(tab))
        return tab

    def _on_page(self, page: Page) -> None:
        self._adopt(page)

    async def _trace_origin(self, tab: Tab) -> None:
        """A window can read its opener's values, so the two share one watch."""
        opener = await tab.page.opener()
        if parent := next((other for other in self.tabs if other.page is opener), None):
            tab.family = parent.family
            parent.note_popup(tab)
        await self._wire.follow(tab.page)
        await open_shortcut(tab.page)

    def _on_close(self, tab: Tab) -> None:
        if tab in self.tabs:
            self.tabs.remove(tab)
        relatives = [other for other in self.tabs if other.family == tab.family]
        if not relatives:
            self.gate.leave(tab.family)
        if self._current is tab:
            self._current = next(reversed(relatives or self.tabs), None)

    def _family_of(self, page: Page) -> str:
        return next((tab.family for tab in self.tabs if tab.page is page), "")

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
