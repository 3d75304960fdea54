"""Making a routine of what the user has shown. Each value that they typed or chose becomes a parameter."""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from assistant.approval.sites import site_of
from assistant.browser.recorder.gestures import Gesture
from assistant.browser.recorder.recorder import Recorder
from assistant.browser.snapshot import FIELD_ROLES, TEXT_ROLES, Control, Snapshot
from assistant.errors import InputError
from assistant.forms import kinds
from assistant.forms.recognition.whole_form import recognise
from assistant.memory.sensitivity import names_sensitive, stated_in
from assistant.planner.routines.finding import exactly, path_of
from assistant.planner.routines.matching import is_telling
from assistant.planner.routines.parameters import LONGEST_NAME, Parameters
from assistant.planner.routines.recording import CHOICES, Recording, tells
from assistant.planner.routines.routine import FORMAT, Routine, Step, Stored, Target
from assistant.planner.routines.templates import filled, references_to, slots_in
from assistant.planner.routines.trace import Trace
from assistant.planner.showing.secrecy import part_typed
from assistant.planner.showing.steps import Shown, steps_shown
from assistant.planner.showing.wording import in_words
from assistant.secret_patterns import holds_secret
from assistant.task.task import Task
from assistant.text import clipped, folded, holds, words

_REPEATING = re.compile(r"\b(?:confirm\w*|repeat|retype|re-?enter|again|verify)\b", re.I)
_LONGEST_ITEM = 80
_LONGEST_SHOWN = 60
_ABOUT_TABS = ("switch_tab", "open_tab", "close_tab")


async def routine_shown(task: Task, recorder: Recorder, name: str) -> tuple[Routine, list[str]]:
    """The routine, and sentences about what it leaves out."""
    shown = await steps_shown(task, recorder)
    if not shown.steps:
        await task.browser.drop_recording()
        raise InputError("You did nothing in the browser that a routine could repeat.", "Say “watch me do this” again.")
    making = _Making(task, shown, Parameters("", references_to(await task.parts.memory.all())))
    return making.routine(name), shown.left_out


def steps_in_words(routine: Routine) -> str:
    """Numbered, with what each parameter holds unless another value is given."""
    lines = [f"Start at {routine.start}"] if routine.start else []
    for number, step in enumerate(routine.steps, start=1):
        told = {name: _told(value) for name, value in step.arguments.items()}
        lines.append(f"{number}. {in_words(step.do, told)}")
    lines += [""] if routine.names else []
    for name, value in routine.parameters.items():
        lines.append(f"- {name}: {clipped(value, _LONGEST_SHOWN) or 'asked for each time'}")
    for name in routine.secrets:
        stored = routine.stored.get(name)
        lines.append(
            f"- {name}: {f'from the stored secret “{stored.secret}”' if stored else 'asked for, and not kept'}"
        )
    return "\n".join(lines)


def _told(value: object) -> object:
    if not isinstance(value, Target):
        return value
    name = f"“{value.name}”" if value.name else f"the {value.role}"
    if value.context:
        return f"{name} for “{value.context}”"
    return f"{name} number {value.position}" if value.position else name


def add_steps_said(recorder: Recorder, trace: Trace) -> None:
    """What the user has had the assistant do while they show something is part of what they show."""
    current = trace.task.browser.current
    try:
        done_steps = list(Recording(trace, Parameters("", {})).done_steps_from(0))
    except InputError as error:
        recorder.left_out.add(error.problem)
        return
    for number, done_step in done_steps:
        if not current or done_step.skill in _ABOUT_TABS:
            continue
        arguments = {
            name: value for name, value in done_step.arguments.items() if name != "new_tab" and value is not None
        }
        gesture = Gesture(done_step.skill, arguments, current.page, done_step.address, is_said=True)
        if gesture.control:
            gesture.tab, gesture.page = gesture.control.frame.page, trace.page_of(gesture.control, number)
        if done_step.changes and done_step.changes.opened:
            gesture.opened = done_step.changes.opened.page
        recorder.add(gesture)


@dataclass
class _Making:
    task: Task
    shown: Shown
    found: Parameters
    stored: dict[str, Stored] = field(default_factory=dict)
    _last: Gesture | None = None

    def routine(self, name: str) -> Routine:
        first = self.shown.steps[0]
        has_start = first.skill != "open_page" and first.address.startswith(("http", "file"))
        start = self._address(first.address) if has_start else ""
        steps: list[Step] = []
        sending = next(filter(_sends, reversed(self.shown.steps)), None)
        for gesture in self.shown.steps:
            steps += [step for step in self._steps(gesture) if step.do != "fill_form" or step not in steps]
            self._last = gesture
            if gesture is sending:
                steps[-1].sends = True
        found = self.found
        defaults = {key: "" if key in found.asked else self._text(value) for key, value in found.values.items()}
        return Routine(
            format=FORMAT,
            request=f"Run routine {name}",
            start=start,
            secrets=found.secrets,
            stored=self.stored,
            parameters={key: value for key, value in defaults.items() if key not in found.secrets},
            steps=steps,
        )

    def _steps(self, gesture: Gesture) -> list[Step]:
        if _is_card_in_a_frame(gesture):  # Only filling a form may give a card to another site's frame.
            return [Step(do="fill_form")]
        steps = []
        focused, last = gesture.focused, self._last.control if self._last else None
        if focused and focused.role in TEXT_ROLES and focused.value and not (last and last.id == focused.id):
            is_still_there = self._last and self._last.focused and self._last.focused.id == focused.id
            if not is_still_there:  # The click or the Tab that took the cursor there is no step.
                steps.append(Step.model_validate({"do": "focus", "field": self._target(gesture, focused)}))
        gesture = self._as_an_edit(gesture)
        arguments: dict[str, Any] = {}
        for name, value in gesture.arguments.items():
            if isinstance(value, Control):
                arguments[name] = self._target(gesture, value)
            elif name == "address":
                arguments[name] = self._address(value)
            elif name == "value":
                arguments[name] = _number(value)
            elif name == gesture.text_argument or (isinstance(value, str) and self._is_secret(value)):
                arguments[name] = self._slot(gesture, name, value)
            else:
                arguments[name] = self._text(value) if isinstance(value, str) else value
        return [*steps, Step(do=gesture.skill, **arguments)]

    def _is_secret(self, text: str) -> bool:
        return self.task.parts.placeholders.holds_one(text)

    def _as_an_edit(self, gesture: Gesture) -> Gesture:
        """Of a long text that the user only added to or corrected, the rest is the page's, and differs next time."""
        before, after = gesture.before or "", gesture.text
        if not (gesture.is_multiline and before.strip() and after) or self._is_secret(after) or holds_secret(before):
            return gesture
        if after.startswith(before.rstrip()):
            edit = {"text": after.removeprefix(before.rstrip()).strip(), "where": "end"}
        elif after.endswith(before.lstrip()):
            edit = {"text": after.removesuffix(before.lstrip()).strip(), "where": "start"}
        else:
            edit = _change_between(before, after)
        if not any(edit.get(part) for part in ("text", "phrase")):
            return gesture
        skill = "add_text" if "where" in edit else "replace_text"
        return replace(gesture, skill=skill, arguments={"field": gesture.control, **edit})

    def _slot(self, gesture: Gesture, argument: str, value: str) -> str:
        control = gesture.control
        is_named_by_field = control and control.name and gesture.skill not in ("upload", "answer_prompt")
        hint = control.name if control and is_named_by_field else argument
        if gesture.skill == "upload":  # The browser tells no page where a file came from.
            return f"{{{self.found.add_another('file', value, asked=True)}}}"
        if len(words(hint)) > LONGEST_NAME:  # Of "First line of address", the "of" is what can be spared.
            hint = " ".join(filter(is_telling, words(hint)))
        if not value:
            return ""
        reveal = self.task.parts.placeholders.for_keyring
        same = (name for name, other in self.found.values.items() if reveal(other) == reveal(value))
        if _REPEATING.search(hint) and (repeated := next(same, None)):
            return f"{{{repeated}}}"
        if not self._is_secret(value):
            is_sensitive = names_sensitive(hint) or any(stated_in(value))
            is_remembered = value in self.found.references.values()
            return f"{{{self.found.add_another(hint, value, asked=is_sensitive and not is_remembered)}}}"
        name = self.found.add_another(hint, value, secret=True)
        for secret in self.shown.stored:
            if secret.site in (None, site_of(gesture.address)) and (part := part_typed(secret, reveal(value))):
                self.stored[name] = Stored(secret=secret.name, part=part)
        return f"{{{name}}}"

    def _text(self, text: str, names: list[str] | None = None, *, is_address: bool = False) -> str:
        """With slots for the memories in it, and for these parameters, as long as they give the very same text."""
        plain, values = self.task.parts.placeholders.scrub(text), {**self.found.references, **self.found.values}
        made = self.found.spellings(names or ()).template(plain, is_address=is_address)
        if is_address or filled(made, values) == plain:
            return made
        return plain.replace("{", "{{").replace("}", "}}")

    @property
    def _plain_names(self) -> list[str]:
        return [name for name in self.found.values if name not in self.found.secrets]

    def _address(self, address: str) -> str:
        """Only its query may hold a parameter: /ada/garden stays where it is if a name or a search is changed."""
        place, mark, query = self.task.parts.placeholders.scrub(address).partition("?")
        host, path = re.split(r"(?<![:/])(?=/)|$", place, maxsplit=1)
        literal = host.replace("{", "{{").replace("}", "}}") + self._text(path)
        return literal + self._text(mark + query, self._plain_names, is_address=True)

    def _target(self, gesture: Gesture, control: Control) -> Target:
        page, plain = gesture.page, Target(role=control.role, name=control.name)
        target = Target(role=control.role, name=self._name(gesture, control), frame=gesture.frame)
        if not page:
            return target
        rivals = exactly(plain, page)
        has_namesakes = sum((one.role, one.name) == (control.role, control.name) for one in page.controls) > 1
        if len(rivals) > 1 or (control.context and not has_namesakes):  # Or its namesakes show under the pointer.
            if item := _words_of_row(control, page):
                is_one_of_a_list = len(rivals) != 2 and control.role not in FIELD_ROLES - CHOICES
                target.context = self._item(item) if is_one_of_a_list else self._text(item)
            else:
                target.position = next((n for n, rival in enumerate(rivals, start=1) if rival is control), 1)
        elif control.role == "link" and re.search(r"\d", control.name) and not slots_in(target.name):
            target.leads_to = re.split(r"[?#{}]", path_of(control))[0]  # "Issues 4" will count otherwise.
        return target

    def _name(self, gesture: Gesture, control: Control) -> str:
        """A button's name says what is done, and stays. That of a record or an option is a value."""
        if control.role not in CHOICES or gesture.skill == "check":
            return self._text(control.name)
        last = self._last
        typed = [name for name in self._plain_names if holds(control.name, self.found.values[name])]
        if typed and not gesture.is_in_navigation:  # A result or a suggestion, and no link of the site's own.
            return self.found.spellings(typed).template(self.task.parts.placeholders.scrub(control.name))
        if control.role == "option" and last and last.control and last.control.role == "combobox":
            return f"{{{self.found.add_another(last.control.name, control.name)}}}"
        if gesture.is_listed and not control.context and words(control.name):
            return self._item(control.name)
        return self._text(control.name)

    def _item(self, text: str) -> str:
        same = (name for name in self._plain_names if folded(self.found.values[name]) == folded(text))
        return f"{{{next(same, None) or self.found.add_another('item', text)}}}"


def _sends(gesture: Gesture) -> bool:
    """After typing or a link, what the page sent may have been a draft or its own upkeep."""
    is_button = gesture.skill == "click" and gesture.control and gesture.control.role in ("button", "menuitem")
    return gesture.sent and bool(is_button or gesture.arguments.get("keys", "").endswith("Enter"))


def _words_of_row(control: Control, page: Snapshot) -> str | None:
    """The part of its row that says most, and tells it from its namesakes. Figures may change, so words come first."""
    index = next((index for index, line in enumerate(page.lines) if control in line.controls), 0)
    near = [part for line in page.lines[max(index - 8, 0) : index + 4] for part in line.parts]
    texts = [part for part in near if isinstance(part, str)]
    texts += [part.name for part in near if isinstance(part, Control) and part.role == "link" and not part.context]
    pieces = [piece.strip() for text in texts for piece in re.split("[|()·]", text) if len(piece) <= _LONGEST_ITEM]
    pieces.sort(key=lambda piece: (bool(re.search(r"\d", piece)), -len(piece)))
    own = control.context.split()
    openings = [" ".join(own[:length]) for length in range(1, len(own) + 1)]
    is_alone = len(exactly(Target(role=control.role, name=control.name), page)) == 1
    for candidate in (*pieces, *openings):
        is_own = holds(control.context, candidate) and not holds(control.name, candidate)
        is_shared = is_alone and pieces.count(candidate) > 1  # With a row whose own control is out of sight.
        if is_own and not is_shared and tells(candidate, control, page):
            return candidate
    return None


def _change_between(before: str, after: str) -> dict[str, str]:
    """Nothing if most of the text is new."""
    old, new = re.findall(r"\s+|\S+", before), re.findall(r"\s+|\S+", after)
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    phrase, text = ("".join(side[head : len(side) - tail]).strip() for side in (old, new))
    if len(phrase) > len(before) / 2:
        return {}
    if phrase:
        return {"phrase": phrase, "text": text}
    return {"text": text, "where": "after", "phrase": " ".join("".join(old[:head]).split()[-4:])}


def _alike(one: list[str], other: list[str]) -> int:
    """How many they begin with in common."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _number(value: object) -> float:
    found = re.search(r"-?\d+(?:\.\d+)?", str(value))
    number = float(found[0]) if found else 0.0
    return int(number) if number.is_integer() else number


def _is_card_in_a_frame(gesture: Gesture) -> bool:
    control = gesture.control
    if not (control and gesture.frame) or site_of(control.frame.url) == site_of(gesture.address):
        return False
    return recognise(gesture.fields).get(control.id) in kinds.CARD
