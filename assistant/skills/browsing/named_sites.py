"""Skills for sites that are named, and not given by their address."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from assistant.approval.sites import origin_of, site_of
from assistant.browser.element import Element
from assistant.browser.snapshot import TEXT_ROLES, Control
from assistant.guard.hosts import refuse_private_host
from assistant.guard.perform import inspect
from assistant.language.requests.my_sites import may_be_own
from assistant.language.requests.wordings import is_address
from assistant.skills.browsing.my_sites import ADDRESS, my_site
from assistant.skills.browsing.navigation import go_to, open_page, web_search
from assistant.skills.controls.basic import press, type_text
from assistant.store.pages import Pages
from assistant.task.choosing import NotFoundError
from assistant.task.policy import Page, Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import folded, words

# These are parts of any site. Somebody owns checkout.com, but "go to checkout" does not mean them.
_PAGE_PARTS = re.compile(
    r"settings|preferences|checkout|cart|basket|account|profile|home|menu|inbox|mail|email|help|orders|search|login"
    r"|dashboard|contact|about|pricing|messages|next|previous|page \d+|\d+"
)
_MOST_FIELDS = 20
_LONGEST_NAME_OF_A_BOX = 6


@skill(risk=Risk.MOVES, cues="", who=Who.ANY_AGENT, page=Page.LEAVES)
async def open_site(task: Task, name: str) -> Outcome:
    """Open a site by its name: one of the user's own, or from bookmarks or visited pages, else from a web search."""
    if ADDRESS.fullmatch(name) or is_address(name):
        return await open_page(task, name)
    if address := await my_site(task, name):
        return await go_to(task, address)
    if may_be_own(name):  # Neither a title, a host's name nor a search engine can say which is the user's.
        raise NotFoundError(f"I don't know which site is “{name}”.", "Open it, and say “this site is” and that name.")
    if address := _known(task, name):
        return await go_to(task, address)
    if _PAGE_PARTS.fullmatch(folded(name)):
        raise NotFoundError(f"No control or known site is called “{name}”.", "Open the site that has it first.")
    return await _open_from_search(task, name)


@skill(risk=Risk.ACTS, cues="", who=Who.ANY_AGENT)
async def search_site(task: Task, query: str) -> Outcome:
    """Search with the open site's own search box."""
    await type_text(task, await _search_box(task), query)
    return Outcome(f"Searched for “{query}”.", (await press(task, "Enter")).changes)


def _known(task: Task, name: str) -> str | None:
    """A bookmark goes by its title. Any page can give itself one, so a mere visit goes by its host."""
    pages = Pages(task.parts.database)
    bookmarks = pages.bookmarks()
    titled = (page.address for page in bookmarks if folded(page.title) == folded(name))
    return next(titled, None) or _front_page(name, (page.address for page in (*bookmarks, *pages.visits())))


async def _open_from_search(task: Task, name: str) -> Outcome:
    """The search gets a tab of its own, so that a name which leads nowhere costs the user no page."""
    before = task.browser.current
    tab = await task.browser.new_tab() if before else None
    try:
        await web_search(task, name)
        links = (await (await task.tab()).snapshot()).controls
    finally:
        if before and tab:
            await task.browser.switch_to(before)
            await tab.page.close()
    if not (address := _front_page(name, (link.href for link in links))):
        raise NotFoundError(f"I found no site called “{name}”.", "Give its address.")
    refuse_private_host(task, address)
    return await go_to(task, address)


def _front_page(name: str, addresses: Iterable[str]) -> str | None:
    """Of the first address whose own domain spells the name: youtube.example.com is not YouTube."""
    said = words(name)
    for address in (address for address in addresses if address.startswith(("http://", "https://"))):
        parts, domain = urlsplit(address), "".join(words(site_of(address).partition(".")[0]))
        if domain == "".join(said) or (domain in said and set(said) <= set(words(parts.hostname or ""))):
            return f"{origin_of(address)}/"
    return None


async def _search_box(task: Task) -> Control:
    controls = (await (await task.tab()).snapshot()).usable_controls
    fields = [control for control in controls if control.role in TEXT_ROLES - {"password"}][:_MOST_FIELDS]
    targets = {field: await inspect(Element.of(field)) for field in fields}
    searching = [field for field in fields if targets[field].in_search]
    named = [field for field in searching if field.role == "searchbox" or "search" in words(field.name)]
    if named or len(searching) == 1:
        box = (named or searching)[0]
        # Beside Director and Year, a box that only a sentence names is one of several for the words to be shared among.
        beside = [field for field in fields if targets[field].form == targets[box].form]
        if box.role == "searchbox" or len(words(box.name)) <= _LONGEST_NAME_OF_A_BOX or len(beside) < 3:
            return box
    raise NotFoundError("This page has no plain search box.", "Name the field to type into.")
