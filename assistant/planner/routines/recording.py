"""Turning what a task did into a routine."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from assistant.browser.snapshot import DATE_ROLES, TEXT_ROLES, TICK_ROLES, Control, Snapshot
from assistant.errors import InputError
from assistant.planner.routines import wording
from assistant.planner.routines.finding import digest, exactly, holds, lines_fitting, path_of
from assistant.planner.routines.parameters import SECRET, Parameters
from assistant.planner.routines.routine import ANYTHING, FORMAT, Routine, Spot, Step, Target
from assistant.planner.routines.templates import pieces_of, references_to, slots_in
from assistant.planner.routines.witness import Witness
from assistant.planner.wishes import wants_an_answer
from assistant.skills.registry import Risk, Skill, all_skills
from assistant.skills.task import Deed
from assistant.text import folded, words

_FIELDS = TEXT_ROLES | DATE_ROLES | {"select", "slider", "file"}
_CHOICES = TICK_ROLES | {"link", "option", "treeitem", "clickable", "text"}
_NO_PARAMETER = ("address", "keys", "site", "which")
_QUOTATION = re.compile(r"^- “(.+)” \(.*\)$", re.M)


def may_replay(skill: Skill) -> bool:
    """A file must not change what the assistant stores, nor bring code of its own."""
    return skill.name == "fill_pdf" or (skill.risk is not Risk.KEEPS and skill.name not in ("run_script", "sign_up"))


def record(witness: Witness) -> Routine:
    task, scrub = witness.task, witness.task.means.placeholders.scrub
    found = Parameters(task.request, references_to(witness.memories))
    recording = Recording(witness, found, wording.positions_in(task.request))
    deeds = list(recording.deeds_from(witness.first))
    for number, deed in deeds:
        recording.find_parameters(number, deed)
    steps = [(number, recording.step(number, deed)) for number, deed in deeds]
    steps = sorted([*recording.quotations(), *steps], key=lambda numbered: numbered[0])
    if not steps:
        raise InputError("That task took no step that a routine could repeat.", "Save one that used a page.")
    start = task.deeds[witness.first].address if task.deeds[witness.first :] else witness.pages[witness.first].address
    if steps[0][1].do in ("open_page", "web_search", "open_bookmark") or start == "about:blank":
        start = ""
    start = recording.template(start, is_address=True)
    for secret in SECRET.findall(task.request):
        found.add("secret", secret, secret=True)
    used = {name for text in (start, *(t for _, s in steps for t in s.texts)) for slot in slots_in(text) for name in (slot.name, slot.later)}
    names = [name for name in found.values if name in used or name in found.secrets]
    memories = found.spellings(())
    return Routine(
        format=FORMAT,
        request=scrub(found.spellings(names).template(task.request, short_too=True)),
        start=start,
        secrets=found.secrets,
        parameters={
            name: "" if name in found.asked else scrub(memories.template(found.values[name]))
            for name in names
            if name not in found.secrets
        },
        steps=[step for _, step in steps],
    )


@dataclass
class Recording:
    witness: Witness
    parameters: Parameters
    positions: list[int] = field(default_factory=list)
    """Those that the request names, and that no target has taken yet."""
    _passing: list[str] = field(default_factory=list)
    """What targets chosen by position happened to be called."""

    def template(self, text: str, *, is_address: bool = False) -> str:
        made = self.parameters.spellings().template(text, is_address=is_address)
        return self.witness.task.means.placeholders.scrub(made)

    def deeds_from(self, first: int) -> Iterator[tuple[int, Deed]]:
        """Those worth repeating, each on one control at most where it can be split."""
        deeds = self.witness.task.deeds
        for number, deed in list(enumerate(deeds))[first:]:
            skill, given = all_skills()[deed.skill], deed.arguments
            if deed.skill == "type_many":
                for control, text in given["texts"]:
                    yield number, replace(deed, skill="type_text", arguments={"field": control, "text": text})
            elif deed.skill == "type_and_click":
                yield number, replace(deed, skill="type_text", arguments={k: given[k] for k in ("field", "text")})
                yield number, replace(deed, skill="click", arguments={"target": given["target"]})
            elif not may_replay(skill):
                if skill.risk is not Risk.KEEPS:
                    raise InputError(f"A routine cannot {deed.skill.replace('_', ' ')}.", "Ask for that each time.")
            elif not self._came_to_nothing(number, deed):
                yield number, deed

    def _came_to_nothing(self, number: int, deed: Deed) -> bool:
        if all_skills()[deed.skill].risk is Risk.READS:  # What a model read served its own choices.
            return number in self.witness.by_model and deed.skill not in ("extract", "screenshot")
        gives_focus = any(after.skill == "press" for after in self.witness.task.deeds[number + 1 : number + 2])
        return deed.outcome.endswith("Nothing changed.") and not gives_focus and number not in self.witness.reviewed

    def find_parameters(self, number: int, deed: Deed) -> None:
        found, control = self.parameters, deed.arguments.get("field")
        for parameter in all_skills()[deed.skill].parameters:
            value = deed.arguments.get(parameter.name)
            if isinstance(value, Control):
                self._find_in_target(number, value)
            elif value and isinstance(value, str) and parameter.type is str and parameter.name not in _NO_PARAMETER:
                hint = control.name if control else parameter.name
                if parameter.name == "password" or (control and control.role == "password") or SECRET.fullmatch(value):
                    found.add(hint, value, secret=True)
                elif secrets := SECRET.findall(value):
                    for secret in secrets:
                        found.add("secret", secret, secret=True)
                elif said := found.said(value):
                    found.add(hint, said)
                elif any(holds(answer, value) for answer in self.witness.task.answers):
                    if value not in found.references.values():
                        found.add(hint, value, asked=True)

    def _find_in_target(self, number: int, control: Control) -> None:
        found = self.parameters
        # A button's name says what is done. Were it a parameter, "click Delete" would be like "click Save".
        if control.role in _CHOICES and (said := found.said(control.name)):
            found.add("choice", said)
        if control.context and (page := self.witness.page_of(control, number)):
            own = control.context.split()[:12]
            starts = range(1 if wording.needs_judgement(found.request) else len(own))
            runs = (" ".join(own[i:j]).strip(".,:;") for i in starts for j in range(len(own), i, -1))
            for run in runs:
                said = found.said(run)
                if said and wording.is_telling(said) and not holds(control.name, said):
                    if _is_only(control, Target(role=control.role, name=control.name, context=said), page):
                        return found.add("item", said)
        return None

    def step(self, number: int, deed: Deed) -> Step:
        arguments: dict[str, Any] = {}
        judged = False
        for name, value in deed.arguments.items():
            if isinstance(value, Control):
                arguments[name], is_judged = self._target(number, value)
                judged |= is_judged
            elif isinstance(value, str):
                is_free = any(p.name == name and p.type is str for p in all_skills()[deed.skill].parameters)
                arguments[name] = self.template(value, is_address=name == "address") if is_free else value
                judged |= self._is_drafted(name, arguments[name])
            elif value is not None:
                arguments[name] = value
        if judged and number in self.witness.by_model:
            kept = [value for name, value in self.parameters.values.items() if name not in self.parameters.secrets]
            arguments["judged"] = digest(self.witness.page_before(number), filter(self.parameters.said, kept))
        return Step(do=deed.skill, **arguments)

    def _is_drafted(self, name: str, template: str) -> bool:
        own = " ".join(piece for piece in pieces_of(template) if isinstance(piece, str))
        if not words(own) or self.parameters.said(own):
            return False
        return name in ("text", "day") or (name in ("option", "address") and self._is_open())

    def _is_open(self) -> bool:
        """Does the request leave a choice to whoever does it?"""
        return bool(self.positions) or wording.needs_judgement(self.parameters.request)

    def _target(self, number: int, control: Control) -> tuple[Target, bool]:
        """The target, and whether only judgement tells it from its rivals."""
        page, plain = self.witness.page_of(control, number), Target(role=control.role, name=control.name)
        target = Target(role=control.role, name=self.template(control.name))
        for name, value in self.parameters.values.items():
            if control.context and page and _is_only(control, plain.model_copy(update={"context": value}), page):
                return target.model_copy(update={"context": f"{{{name}}}"}), False
        is_named = bool(self.parameters.said(control.name) or slots_in(target.name))
        if page and (control.context or not is_named or len(exactly(plain, page)) > 1):
            if placed := self._by_position(control, page):
                return placed.model_copy(update={"name": self.template(placed.name)}), False
        if control.context:
            own = control.context.split()
            openings = (" ".join(own[:length]) for length in range(2, len(own)) if page)
            telling = (o for o in openings if page and _is_only(control, plain.model_copy(update={"context": o}), page))
            target.context = self.template(next(telling, control.context))
            return target, control.role not in _FIELDS
        if page and len(twins := [c.id for c in exactly(plain, page)]) > 1 and control.id in twins:
            target.position = twins.index(control.id) + 1
            return target, control.role not in _FIELDS
        is_plain = control.role in _FIELDS or wording.only_moves_on(control.name) or self.parameters.said(control.name)
        return target, not is_plain and self._is_open()

    def _by_position(self, control: Control, page: Snapshot) -> Target | None:
        kinds = [Target(role=control.role, name=control.name)]
        if shared := re.match(r"/[^?#]*[^/?#][/?](?=[^/?#])", path_of(control)):
            kinds.append(Target(role=control.role, leads_to=shared[0]))
        if control.role not in ("link", "button") and wording.counts(self.parameters.request, control.role):
            kinds.append(Target(role=control.role))
        for position in self.positions:
            for kind in kinds:
                has_rivals = exactly(kind.model_copy(update={"position": 2}), page)
                if has_rivals and _is_only(control, placed := kind.model_copy(update={"position": position}), page):
                    self.positions.remove(position)
                    self._passing += [control.context, control.name * (not kind.name)]
                    return placed
        return None

    def quotations(self) -> list[tuple[int, Step]]:
        """A step for each piece of the answer's evidence, before the deed that left its page."""
        witness, request = self.witness, self.parameters.request
        evidence = _QUOTATION.findall(witness.answer) if witness.task.by_model else []
        is_answer, steps = wants_an_answer(request), list[tuple[int, Step]]()
        for quotation in evidence:
            seen = (
                (number, page, index)
                for number, page in sorted(witness.pages.items(), reverse=True)
                for index, line in enumerate(page.lines)
                if holds(line.text, quotation)
            )
            if place := next(seen, None):
                number, page, index = place
                spot = self._spot(quotation, page, index) if is_answer else self._confirmation(quotation)
                step = Step(do="quote", spot=spot)
                if is_answer and wording.needs_judgement(request):
                    step.judged = digest(page, filter(self.parameters.said, self.parameters.values.values()))
                steps.append((number, step))
        if is_answer and len(steps) < len(evidence):
            asking: dict[str, Any] = {"question": self.template(request)}
            steps.append((len(witness.task.deeds), Step(do="ask_page", **asking)))
        return steps

    def _spot(self, quotation: str, page: Snapshot, index: int) -> Spot:
        """By the line's label where it has one, and by the line above where that is not enough."""
        text = page.lines[index].text
        lead = text[: max(text.lower().find(quotation.lower()), 0)]
        label = re.match(r"([^\d:]*)(?::|\b\d)", text)
        spot = Spot(line=f"{label[1].strip() if label else lead.strip()} {ANYTHING}".strip())
        if lines_fitting(spot, page) != [index]:
            above = [line.text for line in page.lines[:index]]
            steady = [line for line in above if words(line) and above.count(line) == 1 and not re.search(r"\d", line)]
            spot.below = steady[-1] if steady else ""
            spot.skip = sum(other < index for other in lines_fitting(spot, page))
        return Spot(line=self.template(spot.line), below=self.template(spot.below), skip=spot.skip)

    def _confirmation(self, quotation: str) -> Spot:
        """The same words, whatever the figures and whichever item stands first that day."""
        passing = set(words(" ".join(self._passing)))

        def steady(word: re.Match[str]) -> str:
            return ANYTHING if folded(word[0]) in passing or re.search(r"\d", word[0]) else word[0]

        line = re.sub(r"\{\{|\}\}|(\{[^}]*\})|(\w+)", lambda m: steady(m) if m[2] else m[0], self.template(quotation))
        return Spot(line=re.sub(rf"{ANYTHING}(\W*?{ANYTHING})+", ANYTHING, f"{ANYTHING} {line} {ANYTHING}"))


def _is_only(control: Control, target: Target, page: Snapshot) -> bool:
    found = exactly(target, page)
    return len(found) == 1 and (found[0].id == control.id or bool(control.href and found[0].href == control.href))
