"""A routine as a plain Playwright script. Every text in it is written by `repr`, so none can become code."""

import json
from pathlib import Path
from string import Template

from assistant.errors import InputError
from assistant.language.values.days import COUNTS, count_of
from assistant.planner.routines.routine import Routine, Step, Target
from assistant.planner.routines.templates import Slot, day_of, pieces_of, slots_in
from assistant.text import words

_CALLS = {
    "open_page": "page.goto({address})",
    "go_back": "page.go_back()",
    "go_forward": "page.go_forward()",
    "reload": "page.reload()",
    "click": "{target}.click({how})",
    "hover": "{target}.hover()",
    "scroll_to": "{target}.scroll_into_view_if_needed()",
    "drag": "{item}.drag_to({place})",
    "type_text": "{field}.fill({text})",
    "set_date": "{field}.fill({day})",
    "set_slider": "{field}.fill(format({value}, 'g'))",
    "select_option": "{field}.select_option(label={option})",
    "check": "{box}.set_checked({on})",
    "press": "page.keyboard.press({keys}.title().replace('Ctrl', 'ControlOrMeta'))",
    "upload": "{field}.set_input_files({file})",
    "wait": "page.wait_for_timeout(1000 * ({seconds} + 60 * {minutes}))",
    "wait_for": "page.get_by_text({text}).first.wait_for(state='hidden' if {gone} else 'visible')",
    "read_page": "print(page.inner_text('body'))",
    "current_address": "print(page.url)",
}
_CLICKS = {"double": "click_count=2", "right": "button='right'"}
_UNLESS_GIVEN = {"on": "True", "gone": "False", "seconds": "0", "minutes": "0"}
_LABELLED = ("password", "date", "time", "month", "week", "datetime", "file", "color")


def as_script(routine: Routine) -> str:
    lines = [f"page.goto({_text(routine.start)})"] if routine.start else []
    lines += [_line(number, step) for number, step in enumerate(routine.steps, start=1)]
    slots = [slot for text in routine.texts for slot in slots_in(text)]
    names = [name for slot in slots for name in (slot.name, slot.later) if name and not name.isdigit()]
    days = {slot.name for slot in slots if "%" in slot.form}
    variables = {_variable(name): _default(routine.parameters.get(name, ""), name in days) for name in names}
    source = Template(Path(__file__).with_name("script.py.txt").read_text(encoding="utf-8"))
    return source.substitute(variables=repr(variables), steps="\n".join(f"    {line}" for line in lines))


def _default(saved: str, is_day: bool) -> str | None:
    """The script cannot work "next Friday" out, and has no memories."""
    if not saved or slots_in(saved) or (is_day and str(day_of(saved)) != saved):
        return None
    return str(count_of(saved)) if saved.lower() in COUNTS else "".join(map(str, pieces_of(saved)))


def _line(number: int, step: Step) -> str:
    if step.judged:
        raise InputError(
            f"Step {number} took judgement, which a script cannot check.",
            "Remove its `judged` line to export that choice for good.",
        )
    if step.spot:
        return f"print(line_at(page, {_text(step.spot.line)}, {_text(step.spot.below)}, {step.spot.skip}))"
    code = {name: _as_code(value) for name, value in step.arguments.items()}
    code["how"] = _CLICKS.get(str(step.arguments.get("how")), "")
    try:
        return _CALLS[step.do].format_map(_UNLESS_GIVEN | code)
    except KeyError:
        raise InputError(
            f"Step {number} ({step.do}) needs the assistant, so it cannot be exported.",
            "Save the task as plain steps: go to, click, type, select, tick and press.",
        ) from None


def _as_code(value: object) -> str:
    if isinstance(value, Target):
        return _locator(value)
    return _text(value) if isinstance(value, str) else repr(value)


def _locator(target: Target) -> str:
    name, role = _text(target.name), "combobox" if target.role == "select" else target.role
    if target.leads_to:
        return f"page.locator({f'a[href*={json.dumps(target.leads_to)}]:visible'!r}){_nth(target)}"
    if role in _LABELLED:
        code = f"page.get_by_label({name}, exact=True)"
    elif role in ("clickable", "text"):
        code = f"page.get_by_text({name}, exact=True)"
    else:
        code = f"page.get_by_role({role!r}{f', name={name}, exact=True' if target.name else ''})"
    return f"in_row({code}, {_text(target.context)})" if target.context else code + _nth(target)


def _nth(target: Target) -> str:
    return f".nth({target.position - (target.position > 0)})" if target.position else ""


def _text(template: str) -> str:
    return " + ".join(repr(piece) if isinstance(piece, str) else _slot(piece) for piece in pieces_of(template)) or "''"


def _slot(slot: Slot) -> str:
    variable = repr(_variable(slot.name))
    if "%" not in slot.form:
        return f"{'encoded' if slot.form == 'url' else 'value'}({variable})"
    later = repr(slot.later or 0) if not slot.later or slot.later.isdigit() else _slot(Slot(slot.later))
    return f"day({variable}, {later}, {slot.form!r})"


def _variable(name: str) -> str:
    return "_".join(["routine", *words(name)]).upper()
