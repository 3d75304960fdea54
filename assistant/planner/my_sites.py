"""A request that says on which of the user's sites it is to be done: "in my mail, click Compose"."""

from assistant.approval.sites import origin_of
from assistant.language.requests.my_sites import SiteName, placed_in
from assistant.language.requests.steps import Step
from assistant.planner.steps.running import run_step
from assistant.skills.browsing.my_sites import known_site, site_spoken_of
from assistant.task.task import Task


async def on_the_site_meant(task: Task) -> Task | str:
    """Open that site, and give what is left of the task: or the answer, if that was all."""
    placed = placed_in(task.request)
    if not placed:
        return task
    if await site_spoken_of(task, [placed.site]):
        opened = await run_step(task, Step(f"Open {placed.site}", "open_site", {"name": placed.site}))
        return task.reworded(placed.rest) if placed.rest else str(opened)
    known, tab = await known_site(task, SiteName.of(placed.site)), task.browser.current
    is_there = known and tab and origin_of(known) == origin_of(tab.page.url)
    return task.reworded(placed.rest) if is_there and placed.rest else task
