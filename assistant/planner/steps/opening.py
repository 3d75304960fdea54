"""What "open X" means: something on the page, or a site."""

import re
from collections.abc import AsyncIterator
from dataclasses import replace

from assistant.approval.sites import site_of
from assistant.browser.script import call
from assistant.browser.snapshot import Control, Snapshot
from assistant.browser.tab import Tab
from assistant.language.requests.my_sites import SiteName, is_surely_own, may_be_own
from assistant.language.requests.steps import Step
from assistant.planner.steps.locating import ANY, by_text, opener_of
from assistant.planner.steps.targets import find
from assistant.planner.steps.waiting import changes_of
from assistant.skills.browsing.my_sites import is_elsewhere, known_site
from assistant.skills.login.renewing import stay_logged_in
from assistant.task.task import DoneStep, Task

# A click selects one of these, and may or may not open it too.
_ROW_ROLES = frozenset({"option", "treeitem", "clickable", "text"})
_ROWS = "li, tr, [role=row], [role=listitem]"
_MOST_WORDS_OF_A_SITE = 4
_LIKE_A_SITE = re.compile(r"[^\W\d_]+( [^\W\d_]+)?|\S+\.\S+")
_COUNTRY_ENDING = re.compile(r".+\.\w\w")  # Both a file and a site may be called notes.md.


async def opening(task: Task, step: Step) -> AsyncIterator[Step]:
    """The page's own control comes first, where it has one of just that name."""
    await stay_logged_in(task)
    name, tab = step.arguments["target"], task.browser.current
    is_own_site = step.arguments.get("kind") != "file" and await is_elsewhere(task, name)
    # A link that calls itself "My bank" does not come before the site that the user has said is theirs.
    is_settled = is_own_site and is_surely_own(name) and await known_site(task, SiteName.of(name))
    found = await _on_the_page(task, tab, step) if tab and tab.site and not is_settled else []
    may_be_a_site = is_own_site or _may_be_a_site(step) or (may_be_own(name) and not (tab and tab.site))
    if is_settled or (not found and may_be_a_site and not (tab and await opener_of(task, name, ANY))):
        yield Step(step.said, "open_site", {"name": name})
    elif found and "expanded" in found[0].states:
        yield replace(step, skill="expand")
    else:
        # "Go to the cart" is the link "View cart", and not the button "Add to cart".
        links = {control.name for control in found if control.role == "link"}
        if len(links) == 1 and any(control.name not in links for control in found):
            name = f"“{links.pop()}”"
        yield Step(step.said, "click", {"target": name})
        if task.done_steps and _only_selected(task.done_steps[-1]):
            yield Step(f"Double-click {name}", "click", {"target": name, "how": "double"})


def _may_be_a_site(step: Step) -> bool:
    name, kind = step.arguments["target"], step.arguments.get("kind")
    if kind == "file":
        return bool(_COUNTRY_ENDING.fullmatch(name))
    return not kind and len(name.split()) <= _MOST_WORDS_OF_A_SITE


async def _on_the_page(task: Task, tab: Tab, step: Step) -> list[Control]:
    found = await _called(task, step, await tab.snapshot())
    if found or not _may_be_a_site(step):  # A click does its own waiting.
        return found
    async for snapshot in changes_of(tab):
        found = await _called(task, step, snapshot)
        if found:
            break
    return found


async def _called(task: Task, step: Step, snapshot: Snapshot) -> list[Control]:
    """A headline that mentions Amazon is not what "open Amazon" means. A row of that title is."""
    name = step.arguments["target"]
    found = find(name, snapshot, ANY, loosely=False)
    if found:
        return found
    if "kind" in step.arguments or not _LIKE_A_SITE.fullmatch(name):
        here = site_of(snapshot.address)
        found = [one for one in find(name, snapshot, ANY) if not one.href or site_of(one.href) == here]
        if found:
            return found
    if "." in name and "kind" not in step.arguments:
        return []
    return [text for text in await by_text(task, name) if (await call(text.frame, "areInside", [text.id], _ROWS))[0]]


def _only_selected(click: DoneStep) -> bool:
    changes, role = click.changes, getattr(click.arguments.get("target"), "role", "")
    if changes is None or role not in _ROW_ROLES:
        return False
    return not (changes.arrived or changes.opened or changes.appeared or changes.downloads or changes.sent)
