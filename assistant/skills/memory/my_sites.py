"""Skills that tell, correct and erase which sites are the user's "mail", "bank" or "shop"."""

import asyncio
from urllib.parse import urlsplit

from assistant.approval.sites import origin_of
from assistant.errors import StepError
from assistant.guard.hosts import web_address
from assistant.guard.storable_urls import keepable_address
from assistant.language.requests.my_sites import SiteName
from assistant.skills.browsing.my_sites import known_site, my_site, stated_sites
from assistant.skills.memory.forgetting import forget
from assistant.skills.memory.remember import answered_by, recalled
from assistant.store.my_sites import MySites
from assistant.task.policy import OnlyUser, Page, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import counted

_NOT_IN_PRIVATE = "This conversation is private, so it has none of your sites."


@skill(risk=Risk.READS, cues="", who=OnlyUser("ask which sites are theirs"), page=Page.IGNORES)
async def which_site(task: Task, name: str) -> Outcome:
    """Say which site "my mail" or "the shop" is. The first time, the user confirms a guess."""
    key = SiteName.of(name).key
    if address := await my_site(task, f"my {key}"):
        return Outcome(f"Your {key} is {address}")
    question = f"What is my {key}?"
    if found := [memory for memory in await recalled(task, question) if memory.kind != "email"]:
        return await answered_by(task, question, found)
    if task.parts.memory.private:
        return Outcome(_NOT_IN_PRIVATE)
    return Outcome(f"I don't know which site that is. Open it, and say “this site is my {key}”.")


@skill(risk=Risk.READS, cues="", who=OnlyUser("list their sites"), page=Page.IGNORES)
async def list_my_sites(task: Task) -> Outcome:
    """List the sites that the user has confirmed as theirs."""
    if task.parts.memory.private:
        return Outcome(_NOT_IN_PRIVATE)
    sites = await asyncio.to_thread(MySites(task.parts.database).all)
    lines = [f"- My {site.name}: {await known_site(task, SiteName(site.name))}" for site in sites]
    return Outcome("\n".join(lines) or "None yet. Say “open my mail”, or open a site and say “this site is my bank”.")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("say which site is theirs"))
async def set_my_site(task: Task, name: str, address: str = "") -> Outcome:
    """Make the open site, or an address, what "my bank" or "the shop" means."""
    task.parts.memory.require_keeping()
    key = SiteName.of(name).key
    address = web_address(address) if address else await keepable_address(task, await task.tab())
    if not (key and address):
        raise StepError("That needs a web page and a name for it.", "Open the site, and say “this site is my bank”.")
    address = origin_of(address) + (urlsplit(address).path or "/")
    await asyncio.to_thread(MySites(task.parts.database).keep, key, address)
    return Outcome(f"From now on “my {key}” is {address}")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("erase which site is theirs"), page=Page.IGNORES)
async def forget_my_site(task: Task, name: str = "") -> Outcome:
    """Erase which site "my mail" is, or all of the user's sites."""
    site = SiteName.of(name)
    erased = await asyncio.to_thread(MySites(task.parts.database).erase, site.key if name else None)
    if not name:
        return Outcome(f"Forgot {counted(erased, 'site')}.")
    if stated := await stated_sites(task, site):
        return await forget(task, stated[0][0].id)
    return Outcome(f"Forgot which site is your {site.key}.") if erased else await forget(task, name)
