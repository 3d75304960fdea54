"""Skills that hover, drag, slide and scroll."""

import math
from typing import Annotated, Literal

from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from assistant.approval.intent import Intent
from assistant.browser import pointer
from assistant.browser.element import CoveredError, Element
from assistant.browser.script import call
from assistant.browser.snapshot import Control
from assistant.errors import StepError
from assistant.guard.entering import note_choice, source_of
from assistant.guard.perform import inspect, perform
from assistant.task.policy import Risk, Who
from assistant.task.skill import AnyControl, Outcome, Roles, gesture_outcome, skill
from assistant.task.task import Task

Pane = Annotated[Control, Roles("pane", frozenset({"pane"}))]
SliderField = Annotated[Control, Roles("slider", frozenset({"slider"}))]
_HOVER_PATIENCE_MS = 1500


@skill(risk=Risk.ACTS, cues="hover mouse point tooltip menu", who=Who.ANY_AGENT, follows_links=False)
async def hover(task: Task, target: AnyControl) -> Outcome:
    """Rest the pointer on a control, to open its menu or tooltip."""

    async def point() -> None:
        try:
            await (await Element.of(target).handle(surface=True)).hover(timeout=_HOVER_PATIENCE_MS)
        except PlaywrightTimeoutError:
            raise CoveredError(str(target)) from None

    changes = await perform(task, target.frame, Intent(f"Hover over {target}", "move"), point)
    return gesture_outcome(f"Hovered over {target}.", changes)


@skill(risk=Risk.ACTS, cues="drag drop move reorder", who=Who.ANY_AGENT)
async def drag(task: Task, item: AnyControl, place: AnyControl, where: pointer.Placement = "onto") -> Outcome:
    """Drag one thing onto, before or after another."""
    dragged, destination = Element.of(item), Element.of(place)
    await dragged.call("reveal")
    before, rows = await dragged.call("place"), await dragged.call("rowsTo", place.id)
    # Dropping something on "Delete" commits as a click on it would.
    intent = Intent(f"Drag {item} {where} {place}", "click", await inspect(destination))
    changes = await perform(task, item.frame, intent, lambda: pointer.drag(dragged, destination, where))
    if not str(changes) and (await call(item.frame, "place", item.id)).get("result") == before:
        raise StepError(f"{item} did not move.", f"It may not be draggable, or {place} may not take it.")
    if not pointer.landed(where, rows, (await call(item.frame, "rowsTo", item.id, place.id)).get("result", 0)):
        raise StepError(f"{item} did not land {where} {place}. {changes}".strip(), "Drag it again.")
    return Outcome(f"Dragged {item} {where} {place}.", changes)


@skill(risk=Risk.ACTS, cues="slid set adjust move drag", who=Who.ANY_AGENT)
async def set_slider(task: Task, field: SliderField, value: float) -> Outcome:
    """Move a slider to a value."""
    if not math.isfinite(value):
        raise StepError(f"A slider cannot be at {value}.", "Give a number.")
    tab, element = await task.tab(), Element.of(field)
    slider, target = pointer.Slider(element), await inspect(element)
    intent = Intent(f"Set {field} to {value:g}", "choose", target)
    changes = await perform(task, field.frame, intent, lambda: slider.move_to(value))
    if changes.new_document:
        return Outcome(f"Moved {field}.", changes)
    reached = await slider.value()
    if not target.in_search:
        note_choice(task, tab, element, field.name, f"{reached:g}", await source_of(task, f"{value:g}"))
    if not math.isclose(reached, value):
        raise StepError(f"{field} does not stop at {value:g}: it is at {reached:g}.", "Give a value that it offers.")
    changes.omit_value(field)
    return Outcome(f"{field} is now at {reached:g}.", changes)


@skill(risk=Risk.ACTS, cues="scroll more below bottom top end", who=Who.ANY_AGENT)
async def scroll(
    task: Task, direction: Literal["down", "up", "top", "bottom", "left", "right"] = "down", pane: Pane | None = None
) -> Outcome:
    """Scroll the page, or a pane inside it."""
    frame = pane.frame if pane else (await task.tab()).page.main_frame
    name, report = str(pane) if pane else "the page", dict[str, int]()

    async def move() -> None:
        if not (found := await call(frame, "scroll", pane and pane.id, direction)):
            raise StepError(f"{name} is no longer on the page.", "Read the page again.")
        report.update(found)

    changes = await perform(task, frame, Intent(f"Scroll {name}", "move"), move)
    if not report["moved"]:
        return Outcome(f"Nothing moved: {name} goes no further that way.", changes)
    return Outcome(f"Scrolled {name} to {report['percent']}% of the way.", changes)


@skill(risk=Risk.ACTS, cues="scroll", who=Who.ANY_AGENT, follows_links=False, may_touch_passwords=True)
async def scroll_to(task: Task, target: AnyControl) -> Outcome:
    """Bring a control or a heading onto the screen."""

    async def reveal() -> None:
        if not await Element.of(target).call("reveal"):
            raise StepError(f"{target} cannot be scrolled into view.", "Open what holds it first.")

    changes = await perform(task, target.frame, Intent(f"Scroll to {target}", "move"), reveal)
    return Outcome(f"{target} is on screen.", changes)
