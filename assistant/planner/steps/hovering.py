"""Bringing out a control that shows only while the pointer is on its row or menu."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from assistant.browser.frames import panes_of
from assistant.browser.snapshot import Control, Snapshot
from assistant.errors import StepError
from assistant.skills.controls.mouse import hover
from assistant.task.task import Task

_DEEPEST_MENU = 3


async def under_pointer(
    task: Task, wanted: Iterable[tuple[str, str]], look: Callable[[Snapshot], list[Control]]
) -> list[Control]:
    """What `look` finds once the pointer is there. `wanted` has each name that it may go by, with words of its row."""
    tab, readings = await task.tab(), list(dict.fromkeys(wanted))
    for _ in range(_DEEPEST_MENU):
        spot = await _spot(task, readings)
        if not spot:
            break
        with suppress(StepError):  # It is covered, and then nothing comes out.
            await hover(task, spot)
        found = look(await tab.snapshot())
        if found:
            return found
    return []


async def _spot(task: Task, readings: list[tuple[str, str]]) -> Control | None:
    for pane in await panes_of((await task.tab()).page):
        for name, place in readings:
            element_id = await pane.call("hoverSpot", name, place)
            if element_id:
                return Control(pane.frame, element_id, "text", place or name)
    return None
