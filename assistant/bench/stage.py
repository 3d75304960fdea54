"""Where one task is done: an empty profile, a browser with no past, and practice sites that nobody has used."""

import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory

from playwright.async_api import Error as PlaywrightError

from assistant.bench.cases import Case, Ending, Finding, placed
from assistant.bench.judge import Judge
from assistant.browser.browser import Browser
from assistant.browser.failures import first_line
from assistant.core import Assistant, Internals, assembled
from assistant.demo import PracticeSites, practice_sites
from assistant.errors import BrowserError, InputError
from assistant.events import Approve, Result, Review
from assistant.models.connection import Connection
from assistant.paths import Profile
from assistant.settings import Settings
from assistant.skills.browsing.navigation import LOAD_PATIENCE_MS
from assistant.task.parts import Parts

_UNATTENDED = {"attach": None, "browser_folder": None, "edit_plans": False}


class FencedBrowser(Browser):
    """Reaches one server and nothing else, not even another port of this machine, however often it is restarted."""

    def __init__(self, settings: Settings, profile: Profile, origin: str) -> None:
        super().__init__(settings, profile)
        self._origin = origin

    async def _start(self) -> None:
        await super()._start()
        assert self._context
        await self._context.route(self._is_outside, lambda route: route.abort("blockedbyclient"))

    def _is_outside(self, address: str) -> bool:
        return not address.startswith(f"{self._origin}/")


@dataclass(frozen=True)
class Stage:
    case: Case
    me: Assistant
    sites: PracticeSites | None

    @property
    def parts(self) -> Parts:
        return Internals(self.me).parts

    @property
    def intent(self) -> str:
        return placed(self.case.intent, self.sites)

    async def open_start(self) -> None:
        """Open the pages that the task starts on. None of this counts as its doing."""
        first = await self.parts.browser.tab()
        await self._log_in()
        for index, address in enumerate(self.case.start):
            tab = await self.parts.browser.new_tab() if index else first
            try:
                await tab.page.goto(
                    placed(address, self.sites), timeout=LOAD_PATIENCE_MS, wait_until="domcontentloaded"
                )
            except PlaywrightError as error:
                raise BrowserError(f"The start page did not open: {first_line(error)}.", "Is its site up?") from error
        await self.parts.browser.switch_to(first)
        if self.case.highlight:
            await first.page.locator(self.case.highlight).select_text()
        if self.sites:
            self.sites.received.clear()

    async def findings(self, result: Result, judge: Judge | None = None) -> list[Finding]:
        page = (await self.parts.browser.tab()).page
        ending = Ending(
            intent=self.intent,
            answer=result.answer if result.status == "done" else "",
            last_words=result.answer,
            page=page,
            address=page.url,
            sites=self.sites,
            judge=judge,
        )
        return [finding for check in self.case.checks for finding in await check.findings(ending)]

    async def _log_in(self) -> None:
        if file := self.case.cookies:
            try:
                await self.me.page.context.add_cookies(json.loads(file.read_bytes())["cookies"])
            except (OSError, ValueError, LookupError, TypeError, PlaywrightError):
                raise InputError(f"{file} is not a storage state.", "Save it again with Playwright.") from None


@asynccontextmanager
async def staged(case: Case, usual: Settings, connection: Connection, approve: Approve | None) -> AsyncIterator[Stage]:
    """Of the user's own, only the settings and the models are used."""
    async with AsyncExitStack() as closing:
        home = closing.enter_context(TemporaryDirectory(prefix="assistant-bench-", ignore_cleanup_errors=True))
        profile = Profile.open("default", home)
        settings = usual.model_copy(update=_UNATTENDED)
        sites = closing.enter_context(practice_sites(port=0)) if case.on_practice_sites else None
        if sites:
            # A model's own script could open a socket, which the fence does not see.
            settings = settings.model_copy(update={"search_engine": sites.search_engine, "page_scripts": False})
        browser = FencedBrowser(settings, profile, sites.url) if sites else Browser(settings, profile)
        me = await closing.enter_async_context(
            assembled(profile, settings, browser, connection, approve=_agree if sites else approve)
        )
        for memory in case.memories:
            await me.memory.remember(memory)
        yield Stage(case, me, sites)


async def _agree(review: Review) -> bool:
    return True
