"""Skills that read the page."""

import asyncio
from functools import partial

from assistant.browser.relevance import by_words_then_meaning
from assistant.browser.tab import Tab
from assistant.browser.view import PageView, View, write_view
from assistant.skills.registry import Outcome, Risk, skill
from assistant.skills.task import Means, Task


async def view_of(means: Means, tab: Tab, view: View, *, goal: str = "", budget: int | None = None) -> PageView:
    """What a model is shown. With a goal, the lines that match it are brought in from anywhere on the page."""
    write = partial(write_view, await tab.snapshot(), means.browser.refs, view, budget or means.settings.view_budget)
    ranking = partial(by_words_then_meaning, goal, embedder=means.embedder)
    page = await asyncio.to_thread(write, ranking) if goal else write()
    page.text = means.placeholders.scrub(page.text)
    return page


@skill(risk=Risk.READS, cues="read text summar")
async def read_page(task: Task, view: View = "text") -> Outcome:
    """Show the page's text, fields or links, or all three."""
    return Outcome((await view_of(task.means, await task.tab(), view)).text)
