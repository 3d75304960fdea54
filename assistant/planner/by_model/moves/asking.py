"""The values of a form that code cannot place, which the model is asked for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, create_model

from assistant.approval.sources import Origin, Source
from assistant.browser.parts import Slot, Takes
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves.values import MOST_WORDS_ASKED, Settings, as_taken, named_terms, takes_a_figure
from assistant.planner.by_model.questions import Asking
from assistant.text import clipped, folded, holds, words

_MOST_ASKED = 10
_LONGEST_PHRASE = 5
_MOST_PHRASES = 120
_MOST_OPTIONS = 12
_SURE_OF_A_FIELD = 0.75


async def by_the_model(errand: Errand, goal: Goal, slots: Sequence[Slot], placed: Sequence[str] = ()) -> Settings:
    """Only a long text may be the model's own wording. Any other has to stand in what the user said, or was found."""
    labels, said = [slot.label for slot in slots], errand.said_of(goal.want)
    by_label = {
        slot.label if labels.count(slot.label) == 1 else f"{slot.section}, {slot.label}": slot
        for slot in slots[:_MOST_ASKED]
    }
    fields = {
        label: _nearest(list(slot.options), [name for name in slot.options if holds(said, name)])
        for label, slot in by_label.items()
    }
    found = "".join(f"Found earlier: {clipped(finding.text, 300)}\n" for finding in errand.findings)
    # Left to write freely, a small model copies whole sentences of the request into short fields.
    phrases = [] if errand.findings else _phrases(_parted(said, placed), goal, errand.prompt.limits.days.values())
    among = {label: phrases for label, slot in by_label.items() if slot.takes is not Takes.LONG_TEXT}
    figures = [phrase for phrase in phrases if re.fullmatch(r"\W?[\d.,]+", phrase)]
    among |= {label: figures for label, slot in by_label.items() if takes_a_figure(slot) and figures}
    settings, texts = Settings(), [one.text for one in goal.want.values if one.text in placed]
    for label, text in (
        await ask_fields(errand, fields, found, "What does the request say for each field?", among)
    ).items():
        slot, is_repeated = by_label[label], folded(text) in map(folded, [*settings.values(), *texts])
        may_be_drafted = slot.takes is Takes.LONG_TEXT
        is_an_order = holds(said, text) and folded(text).startswith(f"{goal.want.verb} ")
        has_anothers = may_be_drafted and any(f'"{one.text}"' in text for one in goal.want.values)
        only_says_it_back = is_an_order or has_anothers or holds(text, goal.want.said)
        if only_says_it_back or not (slot.options or as_taken(slot, text)):
            continue
        if slot.options or (not is_repeated and _has_a_source(errand, text, may_be_drafted=may_be_drafted)):
            settings[slot] = text
    return settings


async def one_by_one(errand: Errand, slots: Sequence[Slot], texts: Sequence[str]) -> Settings:
    """A small model leaves values out of a whole form. Asked where each one goes, it can tell."""
    settings: Settings = {}
    for text in texts[:MOST_WORDS_ASKED]:
        free = [slot for slot in slots if slot not in settings and as_taken(slot, text)][:_MOST_ASKED]
        labels = [slot.label for slot in free]
        picked = await errand.pick(Asking.FIELD, labels, about=text, least=_SURE_OF_A_FIELD) if free else None
        if picked is not None:
            settings[free[picked]] = as_taken(free[picked], text)
    return settings


async def from_the_page(errand: Errand, slots: Sequence[Slot], shown: str) -> Settings:
    """For a request that describes a text, as "the order number above" does. The review says where each came from."""
    by_label = {slot.label: slot for slot in slots[:_MOST_ASKED]}
    if len(slots) == 1:  # A lone field's label is often only the text that stands before it.
        by_label = {"text to type": slots[0]}
    texts = await ask_fields(errand, dict.fromkeys(by_label, ()), f"{shown}\n\n", "What is to be typed?", {})
    site = (await errand.task.tab()).site
    for text in texts.values():
        if holds(shown, text):
            errand.task.notes.copied[text] = Source(Origin.TAB, site)
    return {by_label[label]: text for label, text in texts.items()}


def _parted(said: str, placed: Sequence[str]) -> str:
    """With a break around what has a field of its own, and around sums, so that no phrase runs across those."""
    for text in placed:
        said = re.sub(rf"(?<!\w){re.escape(text)}(?!\w)", ", ", said)
    return re.sub(r"\b\d+[.,]\d\d\b", r", \g<0>, ", said)


def _phrases(said: str, goal: Goal, days: Iterable[date]) -> list[str]:
    """What a short field could be given: the stated values, and the runs of words that make sense alone."""
    phrases = [*(value.text for value in goal.unused), *(day.isoformat() for day in days)]
    for clause in re.split(r"[,;:!?]\s|\.(?:\s|$)", said):
        own = [word.strip('"“”()') for word in clause.split()]
        telling = [place for place, word in enumerate(own) if named_terms(word) and not holds(goal.want.verb, word)]
        spans = ((first, last) for first in telling for last in telling if 0 <= last - first < _LONGEST_PHRASE)
        phrases += [" ".join(own[first : last + 1]) for first, last in spans]
    return list(dict.fromkeys(phrases))[:_MOST_PHRASES]


def _has_a_source(errand: Errand, text: str, *, may_be_drafted: bool) -> bool:
    task = errand.task
    if holds(task.request, text) or task.user_said(text) or holds(task.notes.highlighted, text):
        return True
    if text in (day.isoformat() for day in errand.prompt.limits.days.values()):
        return True
    figures = re.findall(r"\d[\d.,:]*\d|\d", text)
    for finding in errand.findings:
        is_woven_in = set(words(text)) <= set(words(f"{task.request} {finding.text}"))
        if is_woven_in or (may_be_drafted and any(holds(finding.text, figure) for figure in figures)):
            task.notes.copied[text] = Source(Origin.TAB, finding.site)
            return True
    return may_be_drafted


def _nearest(options: Sequence[str], likely: Sequence[str]) -> list[str]:
    """A long list is cut to the options that are likely, and the first few others."""
    kept = list(dict.fromkeys([*likely, *options]))[:_MOST_OPTIONS]
    return [option for option in options if option in kept]


async def ask_fields(
    errand: Errand, fields: Mapping[str, Sequence[str]], before: str, question: str, among: Mapping[str, Sequence[str]]
) -> dict[str, str]:
    """`among` limits a field that has no options to some texts, which the model is not shown."""
    lines = [f"{label}: {' | '.join(options) or '…'}" for label, options in fields.items()]
    typed: dict[str, Any] = {}
    for number, (label, options) in enumerate(fields.items()):
        kind: Any = Literal[(*options, "")] if options else Annotated[str, Field(max_length=600)]
        # Only the schema has these. A server that ignores it may give another text, whose source is then checked.
        limited: Any = {"enum": [*among[label], ""]} if among.get(label) and not options else None
        typed[f"field{number}"] = (kind, Field(alias=label, json_schema_extra=limited))
    shape = create_model("fields", __config__=ConfigDict(extra="forbid"), **typed)
    reply = await errand.fill_in(question, before + "\n".join(lines), shape)
    return {label: text.strip() for label, text in reply.model_dump(by_alias=True).items() if text.strip(" …")}
