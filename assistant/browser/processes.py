"""The processes of a browser that the assistant started. They must end, even if they have stopped listening."""

import asyncio
from contextlib import AsyncExitStack, suppress

import psutil
from playwright.async_api import BrowserContext
from playwright.async_api import Error as PlaywrightError

_CLOSE_PATIENCE_S = 15
_EXIT_PATIENCE_S = 5


class Processes:
    """Chrome and the driver between it and this process. Empty for an attached browser, and for other engines."""

    def __init__(self, *processes: psutil.Process) -> None:
        self._processes = processes

    @classmethod
    async def behind(cls, context: BrowserContext) -> "Processes":
        with suppress(PlaywrightError, psutil.Error, ValueError):
            assert context.browser
            session = await context.browser.new_browser_cdp_session()
            listed = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
            await session.detach()
            [chrome] = (psutil.Process(each["id"]) for each in listed if each["type"] == "browser")
            line = [chrome, *chrome.parents()]
            # A packaged Chrome may count processes in a namespace of its own, and then this is none of ours.
            return cls(*line[: line.index(psutil.Process())])
        return cls()

    async def end(self, closing: AsyncExitStack) -> None:
        """Close in good order, which saves the cookies, and kill whatever outstays that."""
        overdue = asyncio.get_running_loop().call_later(_CLOSE_PATIENCE_S, self.kill)
        try:
            await closing.aclose()
            # A Chrome whose driver has died is ended by `keeper.cjs`, and holds its folder until then.
            with suppress(TimeoutError):
                async with asyncio.timeout(_EXIT_PATIENCE_S):
                    while any(map(is_alive, self._processes)):
                        await asyncio.sleep(0.02)
        finally:
            overdue.cancel()
            self.kill()

    def kill(self) -> None:
        for process in filter(is_alive, self._processes):
            with suppress(psutil.Error):
                for each in (*process.children(recursive=True), process):
                    with suppress(psutil.Error):
                        each.kill()


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
