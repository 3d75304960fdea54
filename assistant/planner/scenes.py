"""The open page and the last step, as the plain data that the reader goes by."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Error as PlaywrightError

from assistant.browser.snapshot import FIELD_ROLES, TICK_ROLES, Control, Snapshot
from assistant.errors import StepError
from assistant.language.requests.reader import Reader
from assistant.language.requests.scene import Scene, Thing
from assistant.task.task import Task
from assistant.text import holds

_KINDS = {
    **dict.fromkeys(FIELD_ROLES - {"file"}, "field"),
    **dict.fromkeys(TICK_ROLES, "box"),
    **dict.fromkeys(("link", "tab", "menuitem"), "link"),
    **dict.fromkeys(("radio", "menuitemradio"), "option"),
    "button": "button",
    "searchbox": "search",
    "password": "password",
}


async def scene_of(task: Task, *, has_model: bool) -> Scene:
    scene = Scene(has_model=has_model)
    if tab := task.browser.current:
        scene = replace(scene, has_page=True)
        with suppress(StepError, PlaywrightError):  # Many a request needs nothing of a page that cannot be read.
            scene = replace(scene, things=tuple(dict.fromkeys(_things_on(await tab.snapshot()))))
    for request, _ in task.conversation.exchanges:
        found = Reader(scene, {}).read(request)
        scene = replace(scene, before=found[0].steps[-1] if found and found[0].is_sure else None)
    return scene


def _things_on(page: Snapshot) -> Iterator[Thing]:
    usable = [control for control in page.usable_controls if "disabled" not in control.states]
    for control in usable:
        if kind := _kind_of(control):
            yield Thing(kind, control.name, is_filled=kind == "field" and bool(control.value))
        if kind == "button" and control.context:
            yield Thing("row", control.context.partition(control.name)[0].strip())
        yield from (Thing("option", option, control.name) for option in control.options if not option.isdecimal())
    headings = [line for line in page.lines if line.kind == "#"]
    yield from (Thing("title", title) for title in (page.title, *(line.text for line in headings[:1])))
    yield from (Thing("result", one.name) for line in headings for one in line.controls[:1] if one.role == "link")


def _kind_of(control: Control) -> str | None:
    kind = _KINDS.get(control.role)
    return "search" if kind == "field" and not control.options and holds(control.name, "search") else kind
