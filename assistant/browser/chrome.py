"""One way of running Chrome: which program, on which folder, and under which key."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.async_api import BrowserContext, Playwright
from playwright.async_api import Error as PlaywrightError

from assistant.browser.flags import HEADLESS, chrome_flags
from assistant.browser.preferences import SAFE_BROWSING, preference
from assistant.browser.traces import cache_flag


@dataclass(frozen=True)
class Chrome:
    executable: Path
    folder: Path
    key: tuple[str, ...]
    """The flags that say where the key to its cookies is kept."""
    restores_session: bool = True
    """Only then does Chrome keep session cookies. No tab comes back, since none is on record."""

    def arguments(self, *, driven: bool) -> list[str]:
        return [
            *chrome_flags(driven=driven, safe_browsing=preference(self.folder, SAFE_BROWSING) is True),
            *self.key,
            *(["--restore-last-session"] if self.restores_session else []),
            cache_flag(self.folder),
            f"--user-data-dir={self.folder}",
        ]

    async def drive(self, playwright: Playwright, *, headless: bool) -> BrowserContext:
        """Start it under Playwright, with one blank tab."""
        context = await playwright.chromium.launch_persistent_context(
            self.folder,
            executable_path=self.executable,
            headless=headless,
            no_viewport=not headless,
            ignore_default_args=True,
            args=[*self.arguments(driven=True), *(HEADLESS if headless else ()), "about:blank"],
            handle_sigint=False,
        )
        # With a command line that is not its own, Playwright does not wait for the tab.
        page = context.pages[0] if context.pages else await context.wait_for_event("page")
        await page.wait_for_load_state()
        return context

    @asynccontextmanager
    async def unseen(self, playwright: Playwright) -> AsyncIterator[BrowserContext]:
        """A short run without a window, for a change to the folder that only Chrome can make."""
        context = await self.drive(playwright, headless=True)
        try:
            yield context
        finally:
            with suppress(PlaywrightError):
                await context.close()
