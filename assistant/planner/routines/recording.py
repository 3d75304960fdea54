"""Turning a task's done_steps into steps that will find their controls again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.browser.snapshot import DATE_ROLES, TEXT_ROLES, TICK_ROLES, Control, Snapshot
from assistant.errors import InputError
from assistant.planner.routines import matching
from assistant.planner.routines.finding import digest, exactly, path_of
from assistant.planner.routines.parameters import Parameters
from assistant.planner.routines.routine import Step, Target
from assistant.planner.routines.templates import pieces_of, slots_in
from assistant.planner.routines.trace import Trace
from assistant.skills.registry import all_skills
from assistant.task.authority import Chooser
from assistant.task.policy import Risk
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.task.task import DoneStep
from assistant.text import holds, words

_FIELDS = TEXT_ROLES | DATE_ROLES | {"select", "slider", "file"}
CHOICES = TICK_ROLES | {"link", "option", "treeitem", "clickable", "text"}
_NO_PARAMETER = ("address", "keys", "site", "which")


@dataclass
class Recording:
    trace: Trace
    parameters: Parameters
    positions: list[int] = field(default_factory=list)
    """Those that the request names, and that no target has taken yet."""
    passing: list[str] = field(default_factory=list)
    """What targets chosen by position happened to be called."""

    def template(self, text: str, *, is_address: bool = False) -> str:
        # A search for "shop" must not make a parameter of the host shop.example.
        found = re.match(r"(?:\w+://)?[^/?#]*", text)
        host = found[0] if is_address and found else ""
        made = self.parameters.spellings(()).template(host)
        made += self.parameters.spellings().template(text.removeprefix(host), is_address=is_address)
        return self.trace.task.parts.placeholders.scrub(made)

    def done_steps_from(self, first: int) -> Iterator[tuple[int, DoneStep]]:
        """Those worth repeating, each on one control at most where it can be split."""
        done_steps = self.trace.task.done_steps
        for number, done_step in list(enumerate(done_steps))[first:]:
            skill, given = all_skills()[done_step.skill], done_step.arguments
            if done_step.skill == "type_many":
                for control, text in given["texts"]:
                    yield number, replace(done_step, skill="type_text", arguments={"field": control, "text": text})
            elif done_step.skill == "type_and_click":
                yield number, replace(done_step, skill="type_text", arguments={k: given[k] for k in ("field", "text")})
                yield number, replace(done_step, skill="click", arguments={"target": given["target"]})
            elif not skill.replayable:
                if skill.risk is not Risk.KEEPS:
                    raise InputError(
                        f"A routine cannot {done_step.skill.replace('_', ' ')}.", "Ask for that each time."
                    )
            elif not self._came_to_nothing(number, done_step):
                yield number, done_step

    def _came_to_nothing(self, number: int, done_step: DoneStep) -> bool:
        skill = all_skills()[done_step.skill]
        if skill.risk is Risk.READS:  # What a model read served its own choices.
            return done_step.chooser is not Chooser.USER and not skill.delivers
        gives_focus = any(after.skill == "press" for after in self.trace.task.done_steps[number + 1 : number + 2])
        return done_step.is_idle and not gives_focus and number not in self.trace.reviewed

    def find_parameters(self, number: int, done_step: DoneStep) -> None:
        found, control = self.parameters, done_step.arguments.get("field")
        answers = [*self.trace.task.answers, *self.trace.task.picks]
        for parameter in all_skills()[done_step.skill].parameters:
            value = done_step.arguments.get(parameter.name)
            if isinstance(value, Control):
                self._find_in_target(number, value)
            elif value and isinstance(value, str) and parameter.type is str and parameter.name not in _NO_PARAMETER:
                hint = control.name if control else parameter.name
                if (
                    parameter.name == "password"
                    or (control and control.role == "password")
                    or PLACEHOLDER.fullmatch(value)
                ):
                    found.add(hint, value, secret=True)
                elif secrets := PLACEHOLDER.findall(value):
                    for secret in secrets:
                        found.add("secret", secret, secret=True)
                elif said := found.said(value):
                    found.add(hint, said)
                elif any(holds(answer, value) for answer in answers) and value not in found.references.values():
                    found.add(hint, value, asked=True)

    def _find_in_target(self, number: int, control: Control) -> None:
        found = self.parameters
        # A button's name says what is done. Were it a parameter, "click Delete" would be like "click Save".
        if control.role in CHOICES and (said := found.said(control.name)):
            found.add("choice", said)
        if control.context and (page := self.trace.page_of(control, number)):
            own = control.context.split()[:12]
            starts = range(1 if matching.needs_judgement(found.request) else len(own))
            runs = (" ".join(own[i:j]).strip(".,:;") for i in starts for j in range(len(own), i, -1))
            for run in runs:
                said = found.said(run)
                if said and matching.is_telling(said) and not holds(control.name, said) and tells(said, control, page):
                    found.add("item", said)
                    break

    def step(self, number: int, done_step: DoneStep) -> Step:
        arguments: dict[str, Any] = {}
        judged = False
        for name, value in done_step.arguments.items():
            if isinstance(value, Control):
                arguments[name], is_judged = self._target(number, value)
                judged |= is_judged
            elif isinstance(value, str):
                is_free = any(p.name == name and p.type is str for p in all_skills()[done_step.skill].parameters)
                arguments[name] = self.template(value, is_address=name == "address") if is_free else value
                judged |= self._is_drafted(name, arguments[name])
            elif value is not None:
                arguments[name] = value
        if judged and done_step.chooser is not Chooser.USER:
            kept = [value for name, value in self.parameters.values.items() if name not in self.parameters.secrets]
            arguments["judged"] = digest(self.trace.page_before(number), filter(self.parameters.said, kept))
        return Step(do=done_step.skill, **arguments)

    def _is_drafted(self, name: str, template: str) -> bool:
        own = " ".join(piece for piece in pieces_of(template) if isinstance(piece, str))
        if not words(own) or self.parameters.said(own):
            return False
        return name in ("text", "day") or (name in ("option", "address") and self._is_open())

    def _is_open(self) -> bool:
        """Does the request leave a choice to whoever does it?"""
        return bool(self.positions) or matching.needs_judgement(self.parameters.request)

    def _target(self, number: int, control: Control) -> tuple[Target, bool]:
        """The target, and whether only judgement tells it from its rivals."""
        page, plain = self.trace.page_of(control, number), Target(role=control.role, name=control.name)
        target = Target(role=control.role, name=self.template(control.name))
        for name, value in self.parameters.values.items():
            if control.context and tells(value, control, page):
                return target.model_copy(update={"context": f"{{{name}}}"}), False
        is_named = bool(self.parameters.said(control.name) or slots_in(target.name))
        is_one_of_many = control.context or not is_named or (page and len(exactly(plain, page)) > 1)
        if page and is_one_of_many and (placed := self._by_position(control, page)):
            return placed.model_copy(update={"name": self.template(placed.name)}), False
        if control.context:
            own = control.context.split()
            openings = (" ".join(own[:length]) for length in range(2, len(own)))
            telling = (opening for opening in openings if tells(opening, control, page))
            target.context = self.template(next(telling, control.context))
            return target, control.role not in _FIELDS
        if page and len(twins := [c.id for c in exactly(plain, page)]) > 1 and control.id in twins:
            target.position = twins.index(control.id) + 1
            return target, control.role not in _FIELDS
        is_plain = control.role in _FIELDS or matching.only_moves_on(control.name) or self.parameters.said(control.name)
        return target, not is_plain and self._is_open()

    def _by_position(self, control: Control, page: Snapshot) -> Target | None:
        kinds = [Target(role=control.role, name=control.name)]
        if shared := re.match(r"/[^?#]*[^/?#][/?](?=[^/?#])", path_of(control)):
            kinds.append(Target(role=control.role, leads_to=shared[0]))
        if control.role not in ("link", "button") and matching.counts(self.parameters.request, control.role):
            kinds.append(Target(role=control.role))
        for position in self.positions:
            for kind in kinds:
                has_rivals = exactly(kind.model_copy(update={"position": 2}), page)
                if has_rivals and _is_only(control, placed := kind.model_copy(update={"position": position}), page):
                    self.positions.remove(position)
                    self.passing += [control.context, control.name * (not kind.name)]
                    return placed
        return None


def _is_only(control: Control, target: Target, page: Snapshot) -> bool:
    found = exactly(target, page)
    return len(found) == 1 and (found[0].id == control.id or bool(control.href and found[0].href == control.href))


def tells(context: str, control: Control, page: Snapshot | None) -> bool:
    """Do these words tell the control from its namesakes?"""
    return bool(page and _is_only(control, Target(role=control.role, name=control.name, context=context), page))
