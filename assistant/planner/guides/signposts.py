"""A site's guide as signposts. It is a website's text: it may say where pages and controls are, and nothing more."""

import re
from contextlib import suppress
from functools import partial

from playwright.async_api import Error as PlaywrightError

from assistant.approval.sites import origin_of
from assistant.browser.parts import Parts
from assistant.browser.script import id_of
from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.guard.hosts import is_closed_to, web_address
from assistant.language.requests.wants import is_small_talk
from assistant.planner.by_model.signposts import Signpost, Signposts
from assistant.planner.guides.formats import Guide, is_on_site
from assistant.planner.guides.lookup import cached_guide
from assistant.planner.guides.planning import STANDS_FOR_MANY
from assistant.task.task import Task
from assistant.text import clipped

_NAMED_ADDRESS = re.compile(r"https?://\S+|(?:\b(?:go to|open|visit|on|at) )((?:[\w-]+\.)+[a-z]{2,}\b(?!@)\S*)", re.I)
_MOST_DESCRIBED = 40


async def with_guide(task: Task) -> Signposts:
    """With the guide of the site that the request is about, if it has one."""
    signposts, address = Signposts(task), _address_meant(task)
    if not address or is_small_talk(task.request):
        return signposts
    cache = task.parts.profile.folder / "guides"
    guide = await cached_guide(origin_of(address), cache, keep=not task.parts.memory.private)
    if guide and guide.covers(address):
        signposts.guided = [
            Signpost(path, guide.address_of(path), " ".join(one.description for one in page.uiInteractions.values()))
            for path, page in guide.pages.items()
            if not STANDS_FOR_MANY.search(path)
        ]
        signposts.describer = partial(_described, task, guide)
    return signposts


def _address_meant(task: Task) -> str | None:
    """The address that the request names, or else the open page's."""
    with suppress(StepError):
        if named := _NAMED_ADDRESS.search(task.request):
            address = web_address((named[1] or named[0]).rstrip(".,;:!?)\"'”"))
            return None if task.authority.caller and is_closed_to(task.authority.caller, address) else address
        if tab := task.browser.current:
            return web_address(tab.page.url)
    return None


async def _described(task: Task, guide: Guide, page: Parts) -> dict[Control, str]:
    """What the guide says of this page's controls. It cannot speak for one that leads to another site."""
    frame = (await task.tab()).page.main_frame
    own = {one.id: one for one in page.places if one.frame is frame and not _leaves(one, guide)}
    paths = [path for path in guide.pages if _is_at(guide, path, page.snapshot.address)]
    interactions = [one for path in paths for one in guide.pages[path].uiInteractions.values() if one.description]
    described = {}
    for interaction in interactions[:_MOST_DESCRIBED]:
        with suppress(PlaywrightError):  # The selector is not well formed, or the page has moved on.
            handle = await frame.query_selector(interaction.selector)
            if handle and (control := own.get(await id_of(handle))):
                described[control] = clipped(interaction.description, 120)
    return described


def _leaves(control: Control, guide: Guide) -> bool:
    return control.href.startswith("http") and not is_on_site(control.href, guide.baseUrl)


def _is_at(guide: Guide, path: str, address: str) -> bool:
    here = re.split(r"[?#]", address)[0].rstrip("/")
    if many := STANDS_FOR_MANY.search(path):
        return here.startswith(guide.address_of(path[: many.start()]).rstrip("/"))
    return here == guide.address_of(path).rstrip("/")
