"""Reviews and questions as the forms that an MCP client shows to its user."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

from mcp_types import ClientCapabilities, ElicitRequestFormParams, ElicitResult

from assistant.events import Blank, Question, Review, ReviewedValue
from assistant.secret_patterns import names_secret
from assistant.server.mcp.masking import Mask
from assistant.text import printable

_HEADINGS = {
    "send": "Another agent needs your approval.",
    "payment": "Another agent needs your approval for a PAYMENT.",
    "deletion": "Another agent needs your approval for a DELETION.",
    "script": "Another agent needs your approval to run a SCRIPT.",
}
_APPROVE = "approve"


def shows_forms(client: ClientCapabilities | None) -> bool:
    """Before there were modes, a client with forms declared none."""
    elicitation = client.elicitation if client else None
    return elicitation is not None and (elicitation.form is not None or elicitation.url is None)


def review_form(review: Review, mask: Mask) -> ElicitRequestFormParams:
    shown = replace(
        review,
        action=_one_line(mask(review.action)),
        values=tuple(_shown(value, mask) for value in review.values),
        details=tuple(replace(one, name=mask(one.name), text=mask(one.text)) for one in review.details),
        requests=tuple(map(mask, review.requests)),
        dropped=tuple(map(mask, review.dropped)),
        notes=review.notes if review.stakes == "script" else tuple(map(mask, review.notes)),
    )
    box = {"type": "boolean", "title": "Approve", "description": "Tick to allow this once.", "default": False}
    return _form(f"{_HEADINGS[review.stakes]}\n\n{shown}", {_APPROVE: box}, required=[_APPROVE])


def approves(reply: ElicitResult | None) -> bool:
    """Accepting the form is not enough, since some clients do that at a key press."""
    return _content(reply).get(_APPROVE) is True


def asks_for_secret(question: Question) -> bool:
    """A model may word the question, and need not say that its answer is a secret."""
    typed = [blank for blank in question.blanks if not blank.choices]
    wording = [question.text, *(blank.name for blank in typed)] if typed else []
    return any(blank.secret for blank in question.blanks) or any(map(names_secret, wording))


def question_form(question: Question, mask: Mask) -> ElicitRequestFormParams:
    boxes = {_key(place): _box(blank, mask) for place, blank in enumerate(question.blanks)}
    return _form(f"{mask(question.text)}\n\nThe agent that you are working with may see your answer.", boxes)


def answers_in(reply: ElicitResult | None, question: Question, mask: Mask) -> dict[str, str]:
    """Choices and drafts are shown covered, and come back as they were."""
    answers = {}
    for place, blank in enumerate(question.blanks):
        if not isinstance(text := _content(reply).get(_key(place)), str):
            continue
        answer = _choices(blank, mask).get(text) if blank.choices else _unmasked(text, blank, mask)
        if answer:
            answers[blank.name] = answer
    return answers


def _shown(value: ReviewedValue, mask: Mask) -> ReviewedValue:
    """What the caller wrote is never masked, or it could hide its words from the user by calling them sensitive."""
    is_callers = value.written_by == "caller"
    return replace(
        value,
        field=_one_line(value.field),
        value=value.value if is_callers else mask(value.value),
        source=_one_line(mask(value.source)),
        diff=tuple(line if is_callers and line.startswith("+") else mask(line) for line in value.diff),
    )


def _one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def _box(blank: Blank, mask: Mask) -> dict[str, Any]:
    box: dict[str, Any] = {"type": "string", "title": printable(blank.name)}
    if blank.choices:
        return box | {"enum": list(_choices(blank, mask))}
    return box | ({"default": mask(blank.draft)} if blank.draft else {})


def _choices(blank: Blank, mask: Mask) -> dict[str, str]:
    """Each choice by its label. Two that are masked may look the same, and are then numbered."""
    labels = [printable(mask(choice)) for choice in blank.choices]
    if len(set(labels)) < len(labels):
        labels = [f"{number}. {label}" for number, label in enumerate(labels, start=1)]
    return dict(zip(labels, blank.choices, strict=True))


def _unmasked(text: str, blank: Blank, mask: Mask) -> str:
    """Lines that look the same when masked are told apart by their order."""
    originals: defaultdict[str, list[str]] = defaultdict(list)
    for line in blank.draft.split("\n"):
        originals[mask(line)].append(line)
    unmasked = {shown: chain(lines, repeat(lines[-1])) for shown, lines in originals.items()}
    return "\n".join(next(unmasked[line]) if line in unmasked else line for line in text.split("\n"))


def _key(place: int) -> str:
    return f"answer{place + 1}"


def _content(reply: ElicitResult | None) -> Mapping[str, object]:
    return reply.content or {} if reply and reply.action == "accept" else {}


def _form(message: str, boxes: dict[str, Any], **more: list[str]) -> ElicitRequestFormParams:
    return ElicitRequestFormParams(
        message=printable(message), requested_schema={"type": "object", "properties": boxes, **more}
    )
