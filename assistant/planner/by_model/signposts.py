"""What is known of a site beyond the page that is open: its guide, and what earlier errands learned there.

These only change which moves are offered first. They never allow anything, and say nothing of the user.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from assistant.approval.sites import site_of
from assistant.browser.parts import Parts
from assistant.browser.snapshot import Control
from assistant.browser.tab import Tab
from assistant.errors import StoreError
from assistant.events import Notice
from assistant.guard.storable_urls import is_private, keepable_address, keepable_title
from assistant.language.requests.wants import Want
from assistant.store.sites import Served, SiteMemory, SitePage
from assistant.task.task import Task
from assistant.text import clipped

_LONGEST_OUTLINE = 600
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Signpost:
    title: str
    address: str
    about: str


@dataclass
class Signposts:
    task: Task
    guided: Sequence[Signpost] = ()
    describer: Callable[[Parts], Awaitable[dict[Control, str]]] | None = None
    _known_pages: dict[str, list[SitePage]] = field(default_factory=dict)
    _known_controls: dict[str, list[Served]] = field(default_factory=dict)
    _seen: dict[str, SitePage] = field(default_factory=dict)
    _clicked: list[Served] = field(default_factory=list)

    @property
    def _remembers(self) -> bool:
        return self.task.parts.learns and not self.task.authority.caller

    async def see(self, tab: Tab, page: Parts) -> None:
        if not self._remembers or self.is_a_web_search(page):
            return
        if tab.site not in self._known_pages:
            memory = SiteMemory(self.task.parts.database)
            self._known_pages[tab.site], self._known_controls[tab.site] = (
                memory.pages(tab.site),
                memory.served(tab.site),
            )
        outline = _outline(page)
        address = page.snapshot.address
        if not outline or page.has_dialog or address in self._seen:
            return
        # An address that had to be trimmed may lead somewhere else.
        if await keepable_address(self.task, tab) == address and not await is_private(self.task, tab, outline):
            self._seen[address] = SitePage(tab.site, address, await keepable_title(self.task, tab), outline)

    def pages(self, page: Parts | None) -> list[Signpost]:
        """Of many pages that are alike, such as one for each record, none is the page for a purpose."""
        here = page.snapshot.address if page else ""
        known = self._known_pages.get(site_of(here), []) if page else []
        # On another port is another program.
        known = [one for one in known if urlsplit(one.address).port == urlsplit(here).port]
        paths: dict[str, set[str]] = {}
        for one in known:
            paths.setdefault(one.outline, set()).add(urlsplit(one.address).path)
        alone = {one.outline: one for one in known if len(paths[one.outline]) == 1}
        return [*self.guided, *(Signpost(one.title, one.address, one.outline) for one in alone.values())]

    async def describe(self, page: Parts) -> dict[Control, str]:
        return await self.describer(page) if self.describer else {}

    def has_served(self, page: Parts, want: Want, control: Control) -> bool:
        served = _served(page, want, control)
        return served in self._known_controls.get(served.site, ())

    def note_click(self, page: Parts, want: Want, control: Control) -> None:
        """A control that the request names, or that belongs to one record, would not serve another errand."""
        is_general = (
            not control.context and len(control.name) <= _LONGEST_NAME and not self.task.user_said(control.name)
        )
        if is_general and want.purpose:
            self._clicked.append(_served(page, want, control))

    async def keep(self, *, has_worked: bool) -> None:
        """The pages are worth knowing either way. The clicks are, only if they came to what was wanted."""
        pages, clicked = list(self._seen.values()), self._clicked if has_worked else []
        self._clicked = []
        if self._remembers and (pages or clicked):
            try:
                await asyncio.to_thread(SiteMemory(self.task.parts.database).keep, pages, clicked)
            except StoreError as error:
                self.task.emit(Notice(message=f"What I learned of this site was not kept. {error}"))

    def is_a_web_search(self, page: Parts) -> bool:
        engine, here = urlsplit(self.task.parts.settings.search_engine), urlsplit(page.snapshot.address)
        return (engine.netloc, engine.path.rstrip("/")) == (here.netloc, here.path.rstrip("/"))


def _served(page: Parts, want: Want, control: Control) -> Served:
    return Served(site_of(page.snapshot.address), want.purpose, control.name)


def _outline(page: Parts) -> str:
    fields = [slot.label for form in page.forms for slot in form.slots if not slot.control.context]
    headings = [name for listing in page.lists for name in listing.headings]
    return clipped(", ".join(dict.fromkeys([*fields, *headings])), _LONGEST_OUTLINE)
