"""Which of several controls of one name a person would take to be meant, if the page leaves no doubt."""

from assistant.browser.script import call
from assistant.browser.snapshot import Control
from assistant.task.task import Task
from assistant.text import folded

# In order: the menu that is open, the form that is being filled in, and the thing that the page is about.
_SIGNS = ("in_open_menu", "with_entered", "under_title")
_MOST_RIVALS = 60


async def evident(task: Task, rivals: list[Control]) -> Control | None:
    frame = rivals[0].frame
    if len(rivals) > _MOST_RIVALS or any(rival.frame is not frame for rival in rivals):
        return None
    if len({folded(rival.name) for rival in rivals}) > 1:
        return None  # The words fit several names, and only the user knows which they meant.
    entered = task.browser.gate.unsent((await task.tab()).family)
    facts = await call(frame, "whereabouts", [rival.id for rival in rivals], entered[-1].element if entered else "")
    addresses = {each["address"] for each in facts}
    if len(addresses) == 1 and "" not in addresses:
        return rivals[0]
    for sign in _SIGNS:
        marked = [index for index, each in enumerate(facts) if each[sign]]
        if len(marked) == 1:
            return rivals[marked[0]]
    return None
