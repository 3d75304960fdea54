"""Telling a page that opens windows in a loop from a person who opens many."""

from typing import Any

from playwright.async_api import BrowserContext

from assistant.browser.tab import Tab

_MOST_UNASKED = 10


class Popups:
    def __init__(self) -> None:
        self._unasked: list[tuple[Tab, Tab]] = []
        """The windows that have opened since the last click or key, each with its opener."""
        self._sources: dict[str, str] = {}
        """For each window that a page opened, the tab where that chain of openers began. Both by Chrome's id."""
        self._flooded_sources: set[str] = set()

    async def trace(self, context: BrowserContext) -> None:
        """Hear from Chrome who opens each window. By the time Playwright has one ready, its opener may be gone."""
        assert context.browser
        session = await context.browser.new_browser_cdp_session()
        session.on("Target.targetCreated", self._on_created)
        session.on("Target.targetDestroyed", self._on_destroyed)
        await session.send("Target.setDiscoverTargets", {"discover": True, "filter": [{"type": "page"}]})

    def note_input(self) -> None:
        self._unasked.clear()

    def flood(self, tab: Tab, opener: Tab) -> set[Tab]:
        """The tabs to close, now that `opener` has opened this one. Mostly none."""
        self._unasked = [pair for pair in self._unasked if not pair[0].page.is_closed()] + [(tab, opener)]
        family = [pair for pair in self._unasked if pair[0].family == tab.family]
        if len(family) <= _MOST_UNASKED or not opener.guarded:  # In an unguarded page, input goes unseen.
            return set()
        members = {member for pair in family for member in pair}
        self._flooded_sources |= {self._sources.get(each.target, each.target) for each in members if each.target}
        return members

    def is_straggler(self, tab: Tab) -> bool:
        """Whether this window, whose opener has gone, was on its way when a flood was closed."""
        return self._sources.get(tab.target) in self._flooded_sources

    def _on_created(self, event: dict[str, Any]) -> None:
        if opener := event["targetInfo"].get("openerId"):
            self._sources[event["targetInfo"]["targetId"]] = self._sources.get(opener, opener)

    def _on_destroyed(self, event: dict[str, Any]) -> None:
        self._sources.pop(event["targetId"], None)
