"""Skills that click, type, tick and press keys."""

import re
from typing import Literal

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame

from assistant.approval.intent import Gesture, Intent
from assistant.browser.element import DisabledError, Element, is_same_value
from assistant.browser.keys import for_this_system
from assistant.browser.lists import close_stubborn_list
from assistant.browser.script import call
from assistant.browser.settling import settling
from assistant.browser.snapshot import Control
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.guard.delegated import refuse_unwatched_text
from assistant.guard.entering import new_entry, refuse_foreign_frame, remembered_in, source_of, type_entry, watch
from assistant.guard.perform import inspect, perform
from assistant.guard.secret_texts import NoSecret, refuse_secret
from assistant.language.values.days import days_in, is_date
from assistant.language.values.edits import reply_in
from assistant.language.values.moments import as_field_holds
from assistant.secret_patterns import MASK
from assistant.skills.controls.dates import enter_date
from assistant.skills.controls.editing import apply_edits, put_back
from assistant.task.policy import Risk, Who
from assistant.task.skill import AnyControl, Outcome, TextField, TickBox, gesture_outcome, skill
from assistant.task.task import Task
from assistant.text import clipped

_KEY_NAMES = {
    "ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt", "esc": "Escape", "return": "Enter",
    "del": "Delete", "spacebar": "Space", "pageup": "PageUp", "pagedown": "PageDown",
    "up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
}  # fmt: skip
_EXAMPLES = {
    "time": "14:30 or 2:30 pm",
    "month": "March 2027",
    "week": "week 11 of 2027",
    "datetime": "14 March 2027 at 14:30",
}
_CHARACTER_KEY = re.compile(r".|(?:Digit|Numpad)\d")


@skill(risk=Risk.ACTS, who=Who.ANY_AGENT, may_touch_passwords=True)
async def click(task: Task, target: AnyControl, how: Literal["once", "double", "right"] = "once") -> Outcome:
    """Click a link, button or other control."""
    if target.role in ("checkbox", "radio", "switch") and how == "once":
        return await check(task, target, on=target.role == "radio" or not await Element.of(target).call("ticked"))
    element = Element.of(target)
    verb = {"once": "Click", "double": "Double-click", "right": "Right-click"}[how]
    intent = Intent(f"{verb} {target}", "click", await inspect(element))
    changes = await perform(
        task,
        target.frame,
        intent,
        lambda: element.click(button="right" if how == "right" else "left", times=2 if how == "double" else 1),
    )
    return gesture_outcome(f"{verb}ed {target}.", changes)


@skill(risk=Risk.ACTS, who=Who.ANY_AGENT)
async def type_text(task: Task, field: TextField, text: str) -> Outcome:
    """Replace the text of a field."""
    tab, element, placeholders = await task.tab(), Element.of(field), task.parts.placeholders
    target = await inspect(element)
    secret = placeholders.holds_one(text) or field.role == "password"
    if not (secret or target.multiline) and field.role in ("date", "textbox", "combobox") and is_date(text):
        return await enter_date(task, field, text, to_the_letter=True)  # A picker may show typing and ignore it.
    if field.role == "date" and not secret and any(said == text for said, _ in days_in(text)):
        return await enter_date(task, field, text, to_the_letter=False)
    if text and target.multiline and field.value and not secret:
        whole = await element.call("held") if await element.call("editorKind") != "code" else ""
        if reply := reply_in(whole, text, await element.call("blockquote")):
            changes = await apply_edits(task, field, whole, [reply], text)
            return Outcome(f"{field} now holds “{clipped(text, 200)}”, and the message that it quotes.", changes)
    source = await source_of(task, text)
    if text and field.role in _EXAMPLES and not secret:
        text = _in_format(field, text)
    if placeholders.holds_one(text):
        refuse_foreign_frame(tab, target.origin, element.name)
        text = placeholders.reveal(text, tab.site)
    entry = new_entry(tab, element, field.name, text, source, secret=secret)
    if target.in_search and not secret:
        private = await remembered_in(task, tab, text, field.name)
        entry.marks = frozenset().union(*(found.marks for found in private))
        entry.source = private[0].source if private else source
    if entry.marks or not target.in_search:
        await watch(task, tab, element, [entry])
    else:
        task.browser.gate.supersede(element.id)
    held = before = ""

    async def type_it() -> None:
        nonlocal held, before
        before = before or await element.held(or_else="")
        held = await type_entry(element, entry)
        # Suggestion lists often wait for a key, and this one changes nothing.
        await tab.page.keyboard.press("Shift")

    changes = await perform(task, field.frame, Intent(f"Type into {field}", "type", target), type_it)
    if is_same_value(held, text):
        held = await element.held(or_else=held)  # The page may have rewritten it since.
    if secret:
        shown = MASK
    elif held:
        shown = f"“{clipped(held, 200)}”"
    else:
        shown = "nothing"
    if not is_same_value(held, text):
        entry.replaced = True
        await put_back(task, field, before)
        changes.omit_value(field)
        raise StepError(
            f"{field} did not take the text: it made {shown} of it, and is back as it was. {changes}".strip(),
            "Check the format that it wants.",
        )
    changes.omit_value(field)
    return Outcome(f"{field} now holds {shown}.", changes)


def _in_format(field: Control, text: str) -> str:
    if value := as_field_holds(field.role, text):
        return value
    raise StepError(f"{field} cannot be “{text}”.", f"Give it as in {_EXAMPLES[field.role]}.")


@skill(risk=Risk.ACTS, cues="prompt answer reply dialog rename", who=Who.ANY_AGENT)
async def answer_prompt(task: Task, target: AnyControl, text: str) -> Outcome:
    """Click a control, and answer the question that the page then asks in a pop-up box."""
    refuse_secret(task, text, NoSecret.POP_UP_BOX)
    tab, element = await task.tab(), Element.of(target)
    entry = new_entry(tab, element, f"Answer to {target.name}", text, await source_of(task, text))
    entry.typed = False
    await watch(task, tab, element, [entry])
    intent = Intent(f"Click {target} and answer its question", "click", await inspect(element))
    changes = await perform(task, target.frame, intent, element.click, prompt_reply=text)
    if not changes.prompt_answered:
        entry.replaced = True
        raise StepError(f"Clicked {target}, but the page asked nothing. {changes}".strip(), "Type into its field.")
    return Outcome(f"Clicked {target}.", changes)


@skill(risk=Risk.ACTS, who=Who.ANY_AGENT)
async def check(task: Task, box: TickBox, on: bool = True) -> Outcome:
    """Tick or untick a checkbox, or pick a radio button."""
    element = Element.of(box)
    verb = "Tick" if on else "Untick"
    intent = Intent(f"{verb} {box}", "choose", await inspect(element))
    changes = await perform(
        task, box.frame, intent, lambda: element.tick(on), again=lambda: element.tick(on, again=True)
    )
    state = await call(box.frame, "ticked", box.id) if not (changes.new_document or box.frame.is_detached()) else {}
    if state.get("result", on) != on:
        raise StepError(f"{box} did not change. {changes}".strip(), "It may be locked, or one of a group.")
    changes.omit_states(box)
    return Outcome(f"{verb}ed {box}.", changes)


@skill(risk=Risk.ACTS, who=Who.ANY_AGENT)
async def press(task: Task, keys: str) -> Outcome:
    """Press a key or a combination, such as Enter or Ctrl+A."""
    tab = await task.tab()
    parts = [re.sub(r"(?i)arrow| ", "", part) for part in re.split(r"\s*\+\s*(?=.)", keys.strip())]
    named = [_KEY_NAMES.get(part.lower(), part.title() if len(part) > 1 else part) for part in parts]
    combination = "+".join([*named[:-1], named[-1].lower()] if len(named) > 1 and len(named[-1]) == 1 else named)
    combination = for_this_system(combination)
    frame, focused = await _focus(tab)
    target = await inspect(focused) if focused else None
    key, modifiers = named[-1], set(named[:-1])
    pastes = (key.lower() == "v" and modifiers - {"Shift", "Alt"}) or (key == "Insert" and modifiers == {"Shift"})
    writes = _CHARACTER_KEY.fullmatch(key) and modifiers <= {"Shift"} and target and target.field
    if pastes or writes:
        refuse_unwatched_text(task)
    gesture: Gesture = "enter" if key.endswith("Enter") else "choose"
    if key in ("Space", " ") and target and not target.field:
        gesture = "click"

    async def press_it() -> None:
        if focused:  # An edit in the review, or a first try that was stopped, may have moved the focus.
            await focused.call("focus")
        if combination == "Escape":
            await _escape(frame)
            return
        try:
            await tab.page.keyboard.press(combination)
        except PlaywrightError as error:
            if "Unknown key" in error.message:
                raise StepError(f"There is no key called “{keys}”.", "Name one like Enter, Tab or Ctrl+A.") from None
            raise

    place = f" in “{target.name}”" if target else ""
    changes = await perform(task, frame, Intent(f"Press {combination}{place}", gesture, target), press_it)
    return gesture_outcome(f"Pressed {combination}.", changes)


async def _escape(frame: Frame) -> None:
    """It is meant to close whatever list is open, also one that does not listen for it."""
    lists = [Element(frame, each, "The list") for each in await call(frame, "openLists")]
    async with settling(frame):
        await frame.page.keyboard.press("Escape")
    for element in lists[-1:]:
        await close_stubborn_list(element)


async def _focus(tab: Tab) -> tuple[Frame, Element | None]:
    """The frame that has the keyboard, and the element in it."""
    frame = tab.page.main_frame
    while focused := await call(frame, "focused"):
        element = Element(frame, focused, "The focused control")
        inner = await (await element.handle()).content_frame() if frame.child_frames else None
        if not inner:
            return frame, element
        frame = inner
    return frame, None


@skill(risk=Risk.ACTS, cues="", who=Who.ANY_AGENT)
async def expand(task: Task, target: AnyControl, on: bool = True) -> Outcome:
    """Open or close a section, unless it is so already."""
    state = "expanded" if on else "collapsed"
    if state in target.states:
        return Outcome(f"{target} was already {state}.")
    outcome = await click(task, target)
    if outcome.is_idle:
        raise StepError(f"{target} was not {state} by a click.", "Name the control that opens and closes it.")
    return outcome


@skill(risk=Risk.ACTS, cues="focus cursor", who=Who.ANY_AGENT, may_touch_passwords=True)
async def focus(task: Task, field: AnyControl) -> Outcome:
    """Put the cursor in a field."""
    element = Element.of(field)
    if "disabled" in field.states:
        raise DisabledError(str(field))
    intent = Intent(f"Put the cursor in {field}", "choose", await inspect(element))
    changes = await perform(task, field.frame, intent, lambda: element.call("focus"))
    stayed = changes.new_document or await call(field.frame, "focused") == field.id
    return Outcome(f"Put the cursor in {field}.{'' if stayed else ' The page did not keep it there.'}", changes)
