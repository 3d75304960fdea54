"""A site that wants proof of a person gets one: the window is handed to the user, and the task goes on afterwards."""

import asyncio
from collections.abc import Callable

from assistant.browser.changes import Changes
from assistant.browser.snapshot import Snapshot
from assistant.browser.tab import Tab
from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank
from assistant.forms.recognition.bot_checks import has_lost_search, is_bot_check
from assistant.task.task import Task

_SELF_PASSING_LOOKS = 8
_LOOK_EVERY_S = 0.5
_NEW_TAB_PATIENCE_S = 3


async def past_bot_check(task: Task, changes: Changes) -> Changes:
    """What an action changed, once any check that it ran into has been passed."""
    if changes.closed or not (changes.new_document or changes.opened):
        return changes
    tab = await task.tab()
    try:
        async with asyncio.timeout(_NEW_TAB_PATIENCE_S):
            first = tab.latest or await tab.snapshot()
    except (TimeoutError, StepError):  # A tab that is still loading is the next step's affair.
        return changes

    def is_check(page: Snapshot) -> bool:
        frames = [frame.url for frame in tab.page.frames if frame.parent_frame]
        return is_bot_check(page, frames, was_refused=bool(changes.failures) and page.title == first.title)

    if not is_check(first):
        return changes
    return await _hand_over(task, tab, first, is_check, f"{tab.site} wants proof that you are a person")


async def past_refused_search(task: Task, query: str, changes: Changes) -> Changes:
    """The same for a search engine that shows something else than the search, and does not say why."""
    tab = await task.tab()
    first = tab.latest or await tab.snapshot()
    if not has_lost_search(first, query):
        return changes
    trouble = f"{tab.site} did not show the search, perhaps because it takes this browser for a robot"
    return await _hand_over(task, tab, first, lambda page: has_lost_search(page, query), trouble)


async def _hand_over(
    task: Task, tab: Tab, first: Snapshot, is_in_the_way: Callable[[Snapshot], bool], trouble: str
) -> Changes:
    """The gate stays as it is until the user touches the page, so posing as a check gains a page nothing."""
    page = await _wait_out(tab, is_in_the_way)
    if is_in_the_way(page):
        if not task.browser.has_window:
            raise NeedsInputError(f"{trouble}, and the browser has no window.", "Start again with --window.")
        await tab.page.bring_to_front()
        await task.ask(f"{trouble}. See to it in the browser window.", Blank(name="Then", choices=("Go on",)))
        page = await (await task.tab()).snapshot()
    if is_in_the_way(page):
        raise NeedsInputError(
            f"{trouble}.",
            "See to it in the browser window, and ask again. "
            f"If it will not let you, quit and pass it once with `assistant login {tab.site}`.",
        )
    changes = Changes()
    changes.compare(first, page)
    return changes


async def _wait_out(tab: Tab, is_in_the_way: Callable[[Snapshot], bool]) -> Snapshot:
    """Many checks pass by themselves in a moment."""
    for _ in range(_SELF_PASSING_LOOKS):
        await asyncio.sleep(_LOOK_EVERY_S)
        page = await tab.snapshot()
        if page.lines and not is_in_the_way(page):
            break
    return page
