"""What "my mail" and "the shop" mean. Only the user's own words or their yes give a site such a name."""

import asyncio
import re
from collections.abc import Iterable
from datetime import datetime

from assistant.approval.sites import origin_of
from assistant.errors import NeedsInputError, StoreError
from assistant.events import Blank, Notice
from assistant.guard.hosts import web_address
from assistant.language.requests.my_sites import SiteName, is_surely_own, may_be_own
from assistant.memory import Memory
from assistant.skills.browsing.used_sites import UsedSite, likely_sites
from assistant.store.my_sites import MySites
from assistant.task.task import Task

ADDRESS = re.compile(
    r"https?://\S*[^\s.,;)]|(?<![\w@.-])[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:/\S*[^\s.,;)])?(?![\w@]|\.\w)", re.I
)
_NONE = "None of these"
_MOST_OFFERED = 3
_SIGNS_OF_A_KIND = 2
_LEADING = ("link", "button", "tab", "menuitem")


async def my_site(task: Task, said: str) -> str | None:
    """The address that these words stand for. The first time, the user confirms it. None if there is none."""
    name = SiteName.of(said)
    if address := await known_site(task, name):
        return address
    guesses = await _guesses(task, said)
    return await _confirmed(task, name, guesses) if guesses else None


async def known_site(task: Task, name: SiteName) -> str | None:
    """From a yes, or from a memory that says no more than "my bank is at bank.example". The later one holds."""
    known: list[tuple[datetime, str, Memory | None]] = [
        (memory.updated, address, memory) for memory, address in await stated_sites(task, name)
    ]
    if not task.parts.memory.private:
        confirmed = await asyncio.to_thread(MySites(task.parts.database).all)
        known += [(site.at, site.address, None) for site in confirmed if site.name == name.key]
    if not known:
        return None
    _, address, memory = max(known, key=lambda one: one[0])
    await task.use([memory] if memory else [])
    return address


async def stated_sites(task: Task, name: SiteName) -> list[tuple[Memory, str]]:
    found = ((memory, ADDRESS.search(memory.text)) for memory in await task.parts.memory.all())
    return [
        (memory, web_address(address[0]))
        for memory, address in found
        if address and name.key and SiteName.of(memory.text.replace(address[0], "")) == name
    ]


async def is_elsewhere(task: Task, said: str) -> bool:
    """Do these words mean one of the user's sites, and another than the one that is open?"""
    name, tab = SiteName.of(said), task.browser.current
    known = await known_site(task, name)
    if not (tab and tab.site):
        return bool(known or await _guesses(task, said))
    if known and origin_of(known) == origin_of(tab.page.url):
        return False
    if known and is_surely_own(said):  # Whatever the open page calls itself or its links.
        return True
    if not (known or name.kind):
        return False
    page = await tab.snapshot()
    names = [page.title, tab.page.url, *(control.name for control in page.controls if control.role in _LEADING)]
    if any(map(name.is_in, names)) or len(name.signs_in(page.text)) >= _SIGNS_OF_A_KIND:
        return False
    if known:
        return True
    guesses = await _guesses(task, said) if task.authority.ask else []
    return bool(guesses) and all(guess.origin != origin_of(tab.page.url) for guess in guesses)


async def site_spoken_of(task: Task, names: Iterable[str]) -> str | None:
    """The first of these that is another of the user's sites. In passing, "my order" is not taken for a site."""
    for said in names:
        name = SiteName.of(said)
        if (name.kind or await known_site(task, name)) and await is_elsewhere(task, said):
            return said
    return None


async def _guesses(task: Task, said: str) -> list[UsedSite]:
    """What the user has been doing is shown neither to another agent nor in a private conversation."""
    name = SiteName.of(said)
    if task.parts.memory.private or task.authority.caller or not (name.key and may_be_own(said)):
        return []
    return (await asyncio.to_thread(likely_sites, task.parts, name))[:_MOST_OFFERED]


async def _confirmed(task: Task, name: SiteName, guesses: list[UsedSite]) -> str | None:
    """A site is shown by its host. Its title is whatever it likes."""
    by_host = {guess.host: guess for guess in reversed(guesses)}
    hosts = list(dict.fromkeys(guess.host for guess in guesses))
    grounds = "".join(f"\n- {host}: {by_host[host].grounds}" for host in hosts)
    # Enter takes the first choice, and must not make a stranger the user's bank.
    choices = (*hosts, _NONE) if guesses[0].is_vouched_for else (_NONE, *hosts)
    answer = (await task.ask(f"Which site is your {name.key}?{grounds}", Blank(name="Site", choices=choices))).get(
        "Site"
    )
    if answer == _NONE:
        return None
    if answer not in by_host:
        raise NeedsInputError(
            f"You have not said which site is your {name.key}. It may be:{grounds}\n",
            f"Say “use {hosts[0]} as my {name.key} site”, or name another.",
        )
    address = by_host[answer].front_page
    try:
        await asyncio.to_thread(MySites(task.parts.database).keep, name.key, address)
    except StoreError as error:
        task.emit(Notice(message=f"I will have to ask that again. {error}"))
    else:
        task.emit(Notice(message=f"From now on “my {name.key}” is {answer}. “List my sites” shows them all."))
    return address
