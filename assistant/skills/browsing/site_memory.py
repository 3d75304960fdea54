"""Skills that show and erase what errands have learned of a site."""

import asyncio

from assistant.approval.sites import site_of
from assistant.guard.hosts import web_address
from assistant.store.sites import SiteMemory
from assistant.task.policy import OnlyUser, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import clipped, counted

_MOST_SHOWN = 30


@skill(risk=Risk.READS, cues="", who=OnlyUser("see what I have learned of a site"))
async def show_site_memory(task: Task, site: str = "") -> Outcome:
    """Show the pages and controls that errands have come to know on a site."""
    site, memory = await _site(task, site), SiteMemory(task.parts.database)
    pages = memory.pages(site)
    lines = [f"- {page.title} ({page.address}): {clipped(page.outline, 160)}" for page in pages[:_MOST_SHOWN]]
    if len(pages) > _MOST_SHOWN:
        lines.append(f"- and {counted(len(pages) - _MOST_SHOWN, 'older page')}")
    lines += [f"- To {served.purpose}: click “{served.control}”" for served in memory.served(site)]
    return Outcome("\n".join([f"On {site} I know:", *lines]) if lines else f"I have learned nothing of {site}.")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("erase what I have learned of a site"))
async def erase_site_memory(task: Task, site: str = "") -> Outcome:
    """Erase what errands have learned of a site."""
    site = await _site(task, site)
    await asyncio.to_thread(SiteMemory(task.parts.database).erase, site)
    return Outcome(f"Erased what I had learned of {site}.")


async def _site(task: Task, named: str) -> str:
    return site_of(web_address(named)) if named else (await task.tab()).site
