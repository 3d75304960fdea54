"""Skills that make ready: opening a section, and putting the cursor in a field."""

from assistant.approval.intent import Intent
from assistant.browser.element import DisabledError, Element
from assistant.browser.script import call
from assistant.errors import StepError
from assistant.skills.act import click
from assistant.skills.guard import inspect, perform
from assistant.skills.registry import AnyControl, Outcome, Risk, skill
from assistant.skills.task import Task


@skill(risk=Risk.ACTS, cues="")
async def expand(task: Task, target: AnyControl, on: bool = True) -> Outcome:
    """Open or close a section, unless it is so already."""
    state = "expanded" if on else "collapsed"
    if state in target.states:
        return Outcome(f"{target} was already {state}.")
    outcome = await click(task, target)
    if outcome.is_idle:
        raise StepError(f"{target} was not {state} by a click.", "Name the control that opens and closes it.")
    return outcome


@skill(risk=Risk.ACTS, cues="focus cursor")
async def focus(task: Task, field: AnyControl) -> Outcome:
    """Put the cursor in a field."""
    element = Element.of(field)
    if "disabled" in field.states:
        raise DisabledError(str(field))
    intent = Intent(f"Put the cursor in {field}", "choose", await inspect(element))
    changes = await perform(task, field.frame, intent, lambda: element.call("focus"))
    stayed = changes.new_document or await call(field.frame, "focused") == field.id
    return Outcome(f"Put the cursor in {field}.{'' if stayed else ' The page did not keep it there.'}", changes)
