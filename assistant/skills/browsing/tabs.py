"""Skills for the browser's tabs."""

import asyncio

from assistant.browser.changes import titled
from assistant.browser.tab import Tab
from assistant.guard.delegated import refuse_closing_users_tab
from assistant.task.choosing import pick
from assistant.task.policy import Page, Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import folded

_STEPS = {"next": 1, "previous": -1}


@skill(risk=Risk.READS, cues="tabs", who=Who.ANY_AGENT, page=Page.IGNORES)
async def list_tabs(task: Task) -> Outcome:
    """List the browser's tabs."""
    current, tabs = await task.tab(), task.browser.tabs_at_hand
    lines = (
        f"{number}. {_named(title, tab)}{' (current)' if tab is current else ''}"
        for number, (tab, title) in enumerate(zip(tabs, await _titles(tabs), strict=True), start=1)
    )
    return Outcome("\n".join(lines))


@skill(risk=Risk.MOVES, cues="", who=Who.ANY_AGENT, page=Page.LEAVES)
async def open_tab(task: Task) -> Outcome:
    """Open an empty browser tab."""
    await task.browser.new_tab()
    return Outcome("Opened an empty tab.")


@skill(risk=Risk.MOVES, cues="tab", who=Who.ANY_AGENT, page=Page.LEAVES)
async def switch_tab(task: Task, which: str) -> Outcome:
    """Switch to another browser tab, by its number or words of its title."""
    tab = await chosen_tab(task, which)
    await task.browser.switch_to(tab)
    return Outcome(f"Now on {_named(await tab.title(), tab)}.")


@skill(risk=Risk.MOVES, cues="tab", who=Who.ANY_AGENT, page=Page.LEAVES)
async def close_tab(task: Task, which: str = "") -> Outcome:
    """Close this browser tab, or another by its number or words of its title."""
    tab = await (chosen_tab(task, which) if which else task.tab())
    refuse_closing_users_tab(task, tab)
    closed = _named(await tab.title(), tab)
    await task.browser.close_tab(tab)
    now = task.browser.current
    return Outcome(f"Closed {closed}. " + (f"Now on {_named(await now.title(), now)}." if now else "No page is open."))


async def chosen_tab(task: Task, which: str) -> Tab:
    current, tabs = await task.tab(), task.browser.tabs_at_hand
    if step := _STEPS.get(folded(which), folded(which) == "other" and len(tabs) == 2):
        return tabs[(tabs.index(current) + step) % len(tabs)]
    return tabs[pick(which, list(zip(await _titles(tabs), (tab.page.url for tab in tabs), strict=True)), "tab")]


async def _titles(tabs: list[Tab]) -> list[str]:
    return await asyncio.gather(*(tab.title() for tab in tabs))


def _named(title: str, tab: Tab) -> str:
    if not title and tab.page.url == "about:blank":
        return "an empty tab"
    return titled(title, tab.page.url)
