"""Making a routine of a task: its steps, its parameters, and the places where its evidence stood."""

import re
from typing import Any

from assistant.browser.snapshot import Snapshot
from assistant.errors import InputError
from assistant.language.requests.wants import wants_an_answer
from assistant.planner.routines import matching
from assistant.planner.routines.finding import digest, lines_fitting
from assistant.planner.routines.parameters import Parameters
from assistant.planner.routines.recording import Recording
from assistant.planner.routines.routine import ANYTHING, FORMAT, Routine, Spot, Step
from assistant.planner.routines.templates import references_to, slots_in
from assistant.planner.routines.trace import Trace
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.text import folded, holds, words


def record(trace: Trace) -> Routine:
    task, scrub = trace.task, trace.task.parts.placeholders.scrub
    found = Parameters(task.request, references_to(trace.memories))
    recording = Recording(trace, found, matching.positions_in(task.request))
    done_steps = list(recording.done_steps_from(trace.first))
    for number, done_step in done_steps:
        recording.find_parameters(number, done_step)
    steps = [(number, recording.step(number, done_step)) for number, done_step in done_steps]
    steps = sorted([*_quotations(recording), *steps], key=lambda numbered: numbered[0])
    if not steps:
        raise InputError("That task took no step that a routine could repeat.", "Save one that used a page.")
    start = task.done_steps[trace.first].address if task.done_steps[trace.first :] else trace.pages[trace.first].address
    if steps[0][1].do in ("open_page", "web_search", "open_bookmark") or start == "about:blank":
        start = ""
    memories = found.spellings(())
    start = scrub(memories.template(start, is_address=True))
    for secret in PLACEHOLDER.findall(task.request):
        found.add("secret", secret, secret=True)
    used = {
        name
        for text in (start, *(t for _, s in steps for t in s.texts))
        for slot in slots_in(text)
        for name in (slot.name, slot.later)
    }
    names = [name for name in found.values if name in used or name in found.secrets]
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


def _quotations(recording: Recording) -> list[tuple[int, Step]]:
    """A step for each piece of the answer's evidence, before the done_step that left its page."""
    trace, request = recording.trace, recording.parameters.request
    evidence = trace.task.notes.quotations
    is_answer, steps = wants_an_answer(request), list[tuple[int, Step]]()
    for quotation in evidence:
        seen = (
            (number, page, index)
            for number, page in sorted(trace.pages.items(), reverse=True)
            for index, line in enumerate(page.lines)
            if holds(line.text, quotation)
        )
        if place := next(seen, None):
            number, page, index = place
            spot = _spot(recording, quotation, page, index) if is_answer else _confirmation(recording, quotation)
            step = Step(do="quote", spot=spot)
            if is_answer and matching.needs_judgement(request):
                step.judged = digest(page, filter(recording.parameters.said, recording.parameters.values.values()))
            steps.append((number, step))
    if is_answer and len(steps) < len(evidence):
        asking: dict[str, Any] = {"question": recording.template(request)}
        steps.append((len(trace.task.done_steps), Step(do="ask_page", **asking)))
    return steps


def _spot(recording: Recording, quotation: str, page: Snapshot, index: int) -> Spot:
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
    return Spot(line=recording.template(spot.line), below=recording.template(spot.below), skip=spot.skip)


def _confirmation(recording: Recording, quotation: str) -> Spot:
    """The same words, whatever the figures and whichever item stands first that day."""
    passing = set(words(" ".join(recording.passing)))

    def steady(word: re.Match[str]) -> str:
        return ANYTHING if folded(word[0]) in passing or re.search(r"\d", word[0]) else word[0]

    line = re.sub(r"\{\{|\}\}|(\{[^}]*\})|(\w+)", lambda m: steady(m) if m[2] else m[0], recording.template(quotation))
    return Spot(line=re.sub(rf"{ANYTHING}(\W*?{ANYTHING})+", ANYTHING, f"{ANYTHING} {line} {ANYTHING}"))
