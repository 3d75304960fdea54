"""Which of a request's values goes in which field. Code places what it can, and the model the rest in one call."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, create_model

from assistant.approval.sources import Origin, Source
from assistant.browser.parts import Slot, Takes
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.wants import WORDS
from assistant.language.terms import has_phrase, stems
from assistant.language.values.addresses import split_address
from assistant.language.values.names import split_name
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.questions import Asking
from assistant.text import clipped, folded, holds, words

Settings = dict[Slot, str]
_LEAST_LIKENESS = 0.36
_MOST_ASKED = 10
_LONGEST_PHRASE = 5
_MOST_PHRASES = 120
_MOST_COMPARED = 40
_MOST_WORDS_ASKED = 3
_MOST_OPTIONS = 12
_BETWEEN_NAME_AND_VALUE = frozenset({"to", "is", "as", "be", "of", "the", "a", "an", "with"})
_FOR_AN_EMAIL = frozenset({"to", "email", "mail", "recipient"})
_OFF = frozenset({"off", "disable", "untick", "uncheck"})


def named_terms(label: str) -> set[str]:
    return set(stems(WORDS.without(label, "empty")))


def by_their_parts(slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    """A postal address or a person's name, shared out over the fields for its parts."""
    settings: Settings = {}
    has_name_fields = any(slot.kind == "family-name" for slot in slots)
    people = [value for value in values if value.sort is Sort.NAME and " " in value.text and has_name_fields]
    for value in values:
        if value.sort is Sort.POSTAL:
            parts = split_address(re.sub(r" in (the )?", ", ", value.text))
        else:
            parts = split_name(value.text) if people == [value] else {}
        is_new = value.after[-1:] != ("from",)
        in_order = sorted(slots, key=lambda slot: holds(f"{slot.section} {slot.label}", "new") != is_new)
        for kind, text in parts.items():
            free = (slot for slot in in_order if slot not in settings and slot.kind == kind)
            if (slot := next(free, None)) and (taken := _as_taken(slot, text)):
                settings[slot] = taken
    return settings


def by_their_names(slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    """ "With the subject Seeds", and "from Lisbon"."""
    settings: Settings = {}
    for value in values:
        before = list(value.after)
        candidates = [before[-1]] if before else []
        while before and before[-1] in _BETWEEN_NAME_AND_VALUE:
            before.pop()
        for word in [*before[-1:], *candidates]:
            named = [slot for slot in slots if slot not in settings and stems(slot.label)[-1:] == stems(word)]
            if len(named) == 1 and (text := _as_taken(named[0], value.text)):
                settings[named[0]] = text
                break
    return settings


def by_their_sorts(slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    """An email goes where emails go, a title in the first line, and a text in the only box that is made for one."""
    settings: Settings = {}
    for value in values:
        free = [slot for slot in slots if slot not in settings and slot.takes in (Takes.TEXT, Takes.LONG_TEXT)]
        for_emails = [slot for slot in free if _FOR_AN_EMAIL & set(words(slot.label)[:2]) and not slot.value]
        empty = [slot for slot in free if not slot.value]
        if value.sort is Sort.EMAIL:
            fitting = for_emails[:1]
        elif value.sort is Sort.TITLE:
            fitting = [slot for slot in empty if slot.takes is Takes.TEXT and slot not in for_emails][:1]
        elif value.sort is Sort.TEXT:
            long = [slot for slot in free if slot.takes is Takes.LONG_TEXT and slot not in for_emails]
            fitting = long if len(long) == 1 else [slot for slot in long if not slot.value] or empty
        else:
            fitting = [slot for slot in free if slot not in for_emails and not slot.kind] * (len(values) == 1)
        if len(fitting) == 1:
            settings[fitting[0]] = value.text
    return settings


def takes_a_figure(slot: Slot) -> bool:
    return slot.takes is Takes.NUMBER or (slot.takes is Takes.TEXT and WORDS.mentions(slot.label, "figures"))


def by_their_figures(slots: Sequence[Slot], figures: Sequence[str]) -> Settings:
    """The request's only figure goes in the form's only field for one."""
    fitting = list(filter(takes_a_figure, slots))
    return {fitting[0]: figures[0]} if len(fitting) == len(set(figures)) == 1 else {}


def only_these(slots: Sequence[Slot], said: str) -> Settings:
    """ "For Ada and Sam only" ticks their boxes, and unticks the others beside those."""
    clause = next((part for part in re.split(r"[,.;] ", said) if {"only", "just"} & set(words(part))), "")
    ticks = [slot for slot in slots if slot.takes is Takes.TICK]
    sections = {slot.section for slot in ticks if holds(clause, slot.label)}
    group = [slot for slot in ticks if slot.section in sections]
    return {slot: "yes" if holds(clause, slot.label) else "no" for slot in group}


def options_said(slots: Sequence[Slot], wording: str) -> Settings:
    """The options that the request has word for word. Of "Economy" and "Premium economy", the longer."""
    settings: Settings = {}
    for slot in slots:
        said = [name for name in slot.options if named_terms(name) and has_phrase(wording, name)]
        if slot.takes is Takes.OPTION and said:
            longest = max(said, key=len)
            if all(has_phrase(longest, name) for name in said) and folded(longest) not in map(
                folded, settings.values()
            ):
                settings[slot] = longest
    return settings


def ticks_said(slots: Sequence[Slot], said: str) -> Settings:
    """ "Hide my email address" ticks "Hide Email Address"."""
    wanted = set(stems(said))
    named = [slot for slot in slots if slot.takes is Takes.TICK and len(named_terms(slot.label)) > 1]
    state = "no" if _OFF & set(words(said)) else "yes"
    return {slot: state for slot in named if named_terms(slot.label) <= wanted}


async def options_meant(
    errand: Errand, choices: Mapping[str, Sequence[str]], unexplained: Sequence[str]
) -> dict[str, str]:
    """What words such as "cookery" come to among options such as "Cooking". Only a word near one is asked about."""
    every = [(label, option) for label, options in choices.items() for option in options[:_MOST_COMPARED]]
    meant: dict[str, str] = {}
    for word in unexplained[:_MOST_WORDS_ASKED] if every else ():
        likeness = dict(zip(every, await errand.likeness(word, [option for _, option in every]), strict=True))
        nearest = sorted(every, key=likeness.__getitem__, reverse=True)[:3]
        if likeness[nearest[0]] >= _LEAST_LIKENESS:
            picked = await errand.pick(
                Asking.MEANING, [f"{label}: {option}".removeprefix(": ") for label, option in nearest], about=word
            )
            if picked is not None and likeness[nearest[picked]] >= _LEAST_LIKENESS:
                meant.setdefault(*nearest[picked])
    return meant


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
    placed = [*placed, *(name for slot in slots for name in slot.options if slot.takes is Takes.OPTION)]
    phrases = [] if errand.findings else _phrases(_parted(said, placed), goal, errand.prompt.limits.days.values())
    among = {label: phrases for label, slot in by_label.items() if slot.takes is not Takes.LONG_TEXT}
    figures = [phrase for phrase in phrases if re.fullmatch(r"\W?[\d.,]+", phrase)]
    among |= {label: figures for label, slot in by_label.items() if takes_a_figure(slot) and figures}
    settings: Settings = {}
    for label, text in (
        await ask_fields(errand, fields, found, "What does the request say for each field?", among)
    ).items():
        slot, is_repeated = by_label[label], folded(text) in map(folded, settings.values())
        may_be_drafted = slot.takes is Takes.LONG_TEXT
        if holds(text, goal.want.said):  # It has only said the request back.
            continue
        if slot.options or (not is_repeated and _has_a_source(errand, text, may_be_drafted=may_be_drafted)):
            settings[slot] = text
    return settings


async def one_by_one(errand: Errand, slots: Sequence[Slot], texts: Sequence[str]) -> Settings:
    """A small model leaves values out of a whole form. Asked where each one goes, it can tell."""
    settings: Settings = {}
    for text in texts[:_MOST_WORDS_ASKED]:
        free = [slot for slot in slots if slot not in settings and _as_taken(slot, text)][:_MOST_ASKED]
        picked = await errand.pick(Asking.FIELD, [slot.label for slot in free], about=text) if free else None
        if picked is not None:
            settings[free[picked]] = _as_taken(free[picked], text)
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
        said = re.sub(rf"\b{re.escape(text)}\b", ", ", said)
    return re.sub(r"\b\d+[.,]\d\d\b", r", \g<0>, ", said)


def _phrases(said: str, goal: Goal, days: Iterable[date]) -> list[str]:
    """What a short field could be given: the stated values, and the runs of words that make sense alone."""
    phrases = [*(value.text for value in goal.want.values), *(day.isoformat() for day in days)]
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


def _as_taken(slot: Slot, text: str) -> str:
    if slot.takes is Takes.OPTION:
        return next((name for name in slot.options if folded(name) == folded(text)), "")
    return "" if slot.takes is Takes.TICK else text
