"""Skills that move between pages."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import quote

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from assistant.approval.intent import Intent
from assistant.approval.sites import site_of
from assistant.browser.changes import Changes
from assistant.browser.failures import first_line, is_an_error_page
from assistant.browser.network import NO_NETWORK, is_for_lack_of_network
from assistant.browser.script import call
from assistant.browser.tab import Tab
from assistant.errors import OfflineError, StepError
from assistant.guard.bot_checks import past_refused_search
from assistant.guard.entering import remembered_in
from assistant.guard.hosts import refuse_private_host, web_address
from assistant.guard.perform import perform
from assistant.guard.secret_texts import NoSecret, refuse_secret
from assistant.guard.user_paths import named_file
from assistant.task.policy import Page, Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import clipped

LOAD_PATIENCE_MS = 30_000
_ERROR_PAGE_PATIENCE_S = 3
_NETWORK_FAULTS = {
    "NAME_NOT_RESOLVED": "No site of that name was found.|Check the spelling and your connection.",
    "ADDRESS_UNREACHABLE": "No route leads there.|Check the address and your connection.",
    "CONNECTION_REFUSED": "Nothing answers there.|Check the address and its port.",
    "UNSAFE_PORT": "Browsers refuse that port.|Check the address.",
    "TOO_MANY_REDIRECTS": "It redirects for ever.|Try again later, or clear that site's cookies.",
    "CACHE_MISS": "That page was the answer to a form, and is not kept.|Say “reload” to send the form again.",
    "ERR_CERT": "Its certificate cannot be trusted.|Check the address.",
    "ERR_SSL": "It does not speak HTTPS properly.|Check the address.",
}


class _NoNetworkError(StepError):
    pass


@skill(risk=Risk.MOVES, who=Who.ANY_AGENT, page=Page.LEAVES)
async def open_page(task: Task, address: str, new_tab: bool = False) -> Outcome:
    """Open a web address."""
    return await go_to(task, _full_address(task, address), new_tab=new_tab)


@skill(risk=Risk.MOVES, cues="web internet online google", who=Who.ANY_AGENT, page=Page.LEAVES)
async def web_search(task: Task, query: str) -> Outcome:
    """Search the web."""
    refuse_secret(task, query, NoSecret.SEARCH)
    address = task.parts.settings.search_engine.replace("{query}", quote(query, safe="", errors="replace"))
    changes = (await go_to(task, address)).changes
    assert changes is not None
    return Outcome("", await past_refused_search(task, query, changes))


async def go_to(task: Task, url: str, *, new_tab: bool = False) -> Outcome:
    """Open a full address that the caller has found fit to open."""
    tab = await (task.browser.new_tab() if new_tab and task.browser.current else task.browser.tab())
    await _watch_address(task, tab, url)
    changes = await _navigate(
        task,
        f"Open {clipped(url, 120)}",
        lambda: tab.page.goto(url, wait_until="domcontentloaded", timeout=LOAD_PATIENCE_MS),
    )
    if changes.new_document and task.browser.gate.entries:
        task.browser.gate.leave(tab.family, kept=await call(tab.page.main_frame, "stored"))
    return Outcome("", changes)


@skill(risk=Risk.MOVES, cues="back previous return", who=Who.ANY_AGENT, page=Page.LEAVES)
async def go_back(task: Task) -> Outcome:
    """Go back one page."""
    return await _travel(task, "back")


@skill(risk=Risk.MOVES, cues="forward", who=Who.ANY_AGENT, page=Page.LEAVES)
async def go_forward(task: Task) -> Outcome:
    """Go forward one page."""
    return await _travel(task, "forward")


@skill(risk=Risk.MOVES, cues="reload refresh", who=Who.ANY_AGENT)
async def reload(task: Task) -> Outcome:
    """Load the page again."""
    page = (await task.tab()).page
    return Outcome(
        "Reloaded.",
        await _navigate(task, "Reload", lambda: page.reload(wait_until="domcontentloaded", timeout=LOAD_PATIENCE_MS)),
    )


@skill(risk=Risk.READS, cues="", who=Who.ANY_AGENT)
async def current_address(task: Task) -> Outcome:
    """Say which page is open."""
    page = (await task.tab()).page
    return Outcome(f"{await page.title()}\n{page.url}".strip())


async def _travel(task: Task, direction: str) -> Outcome:
    tab = await task.tab()
    before = tab.page.url
    task.browser.gate.come_back(tab.family)
    go = tab.page.go_back if direction == "back" else tab.page.go_forward
    changes = await _navigate(
        task, f"Go {direction}", lambda: go(wait_until="domcontentloaded", timeout=LOAD_PATIENCE_MS)
    )
    if tab.page.url == before:
        raise StepError(f"There is no page to go {direction} to.", "Open an address instead.")
    return Outcome(f"Went {direction}.", changes)


async def _navigate(task: Task, action: str, go: Callable[[], Awaitable[object]]) -> Changes:
    async def navigate() -> None:
        page, error_shown = (await task.tab()).page, asyncio.Event()

        def note_error_page(frame: Frame) -> None:
            if frame is page.main_frame and is_an_error_page(frame.url):
                error_shown.set()

        page.on("framenavigated", note_error_page)
        try:
            await go()
        except PlaywrightTimeoutError:
            raise StepError(f"{action} failed. The site did not answer in time.", "Try again later.") from None
        except PlaywrightError as error:
            if "Download is starting" in error.message:
                return
            if "net::" not in error.message or "ABORTED" in error.message:
                raise
            # Chrome goes on to show its own error page, which would stall the next navigation. The address cannot
            # tell when it has, since the tab may be on an earlier one.
            with suppress(TimeoutError):
                async with asyncio.timeout(_ERROR_PAGE_PATIENCE_S):
                    await error_shown.wait()
            raise _explain(action, error) from None
        finally:
            page.remove_listener("framenavigated", note_error_page)

    try:
        return await perform(task, None, Intent(action, "move"), navigate)
    except _NoNetworkError as error:
        # After a step's error a model would look for another way, for minutes, and there is none.
        raise OfflineError(error.problem, error.remedy) from None


def _explain(action: str, error: PlaywrightError) -> StepError:
    if is_for_lack_of_network(error.message):
        return _NoNetworkError(f"{action} failed. {NO_NETWORK}", "Connect, and try again.")
    known = next((text for sign, text in _NETWORK_FAULTS.items() if sign in error.message), None)
    cause, remedy = (known or f"{first_line(error)}.|Check the address and your connection.").rsplit("|", 1)
    return StepError(f"{action} failed. {cause}", remedy)


async def _watch_address(task: Task, tab: Tab, url: str) -> None:
    """An address is a message to its site, so private values in it need a yes, unless the site wrote it."""
    site = site_of(url)
    entries = await remembered_in(task, tab, url.replace(site, "", 1), "Address") if site else []
    if entries and site == tab.site and any(link.href == url for link in (await tab.snapshot()).controls):
        return
    for entry in entries:
        task.browser.gate.enter(entry)


def _full_address(task: Task, address: str) -> str:
    address = address.strip()
    refuse_secret(task, address, NoSecret.ADDRESS)
    if address.startswith(("file:", "~", "./", "../", ".\\", "..\\")) or re.match(r"/[^/]|[A-Za-z]:[\\/]", address):
        if (
            task.authority.is_delegated
            and address.startswith("/")
            and not task.user_said(address)
            and task.browser.current
        ):
            return _full_address(task, "/".join(task.browser.current.page.url.split("/")[:3]) + address)
        return named_file(task, address).as_uri()
    url = web_address(address)
    refuse_private_host(task, url)
    return url
