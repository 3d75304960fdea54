"""The field of a form that each value of a request is meant for, by what the request says of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.browser.parts import Slot, Takes
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.wants import WORDS
from assistant.language.terms import share_in, stems
from assistant.language.values.amounts import amounts_in
from assistant.language.values.days import days_in
from assistant.language.values.emails import EMAIL
from assistant.language.values.quotations import QUOTED, unquoted
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves.rewording import in_its_list, only_says_where, with_its_like, with_old_words
from assistant.planner.by_model.moves.values import (
    FIGURE,
    PHONE,
    TIME,
    as_taken,
    for_an_email,
    is_a_records_own,
    is_for_a_title,
    label_fit,
    named_terms,
    takes_a_figure,
    takes_a_time,
    takes_words,
)
from assistant.text import holds

_EXTENSION = re.compile(r"(?<=\w)\.[a-z]{2,5}$")
_WITH_A_UNIT = re.compile(r"[\d.,]+ ?([a-z]+)")
_SAME_MEANING = 0.55
_LONGEST_REPLACED = 200


@dataclass(frozen=True)
class Aimed:
    value: Stated | None
    slot: Slot
    text: str
    """As the field takes it."""
    old: str = ""
    """The part of the field's text that it replaces, if not all."""


async def aimed_at(
    errand: Errand, goal: Goal, slots: Sequence[Slot], values: Sequence[Stated], *, is_its_form: bool = True
) -> list[Aimed]:
    """On a form that may be another thing's, only a field that the request names will do."""
    if not goal.want.is_tagged:
        return []
    aimed = (_reworded(goal, slots, values) or _as_an_item(errand, goal, slots, values)) if is_its_form else []
    for value in (one for one in values if one not in [each.value for each in aimed]):
        free = [slot for slot in slots if slot not in [each.slot for each in aimed] and _as_its_value(slot, value)]
        slot = await _named(errand, goal, free, value)
        if slot and slot.value and takes_words(slot) and label_fit(slot.label, value.field) < 1:
            slot = _with_the_option(free, value) or slot
        if not slot and is_its_form:
            slot = _by_the_action(goal, free, value) or _by_its_shape(goal, free, value)
        if slot and (text := _beside_the_rest(goal, slot, _as_its_value(slot, value))):
            aimed.append(Aimed(value, slot, text))
    return aimed


def _with_the_option(slots: Sequence[Slot], value: Stated) -> Slot | None:
    """ "Set the deal to Lost" chooses that option, and does not write over "Name of the deal"."""
    return next((slot for slot in slots if slot.takes is Takes.OPTION and as_taken(slot, value.text)), None)


def _as_its_value(slot: Slot, value: Stated) -> str:
    """Empty if the field cannot take it."""
    if slot.takes is Takes.OPTION:
        if not slot.options and label_fit(slot.label, value.field):  # They are drawn only once it is opened.
            return value.text
        having = [name for name in slot.options if share_in(named_terms(value.text), name) == 1]
        return as_taken(slot, value.text) or (having[0] if len(having) == 1 else "")
    day = next((day.isoformat() for phrase, day in days_in(value.text) if holds(phrase, value.text)), "")
    if slot.takes is Takes.DAY and slot.control.role != "time":
        return day
    if re.fullmatch(r"\d{4}-\d\d-\d\d", slot.value):
        return day
    figures = FIGURE.findall(value.text)
    if slot.takes is Takes.NUMBER or (takes_a_figure(slot) and amounts_in(value.text)):
        return figures[0] if len(figures) == 1 else ""
    return as_taken(slot, value.text) if slot.control.role != "password" and value.sort is not Sort.FILE else ""


async def _named(errand: Errand, goal: Goal, slots: Sequence[Slot], value: Stated) -> Slot | None:
    """By its field, or else by the verb, as "tag" names Tags. A setting may have been taken for a record."""
    want = goal.want
    is_alone = sum(one.is_entered for one in want.values) == 1 and want.action in (Action.SET, Action.APPEND)
    fields = [value.field, *(want.fields if is_alone else ())]
    if is_alone and not value.field and value.follows == "to" and WORDS.starts_with(want.verb, "handing_over"):
        fields.append("assignee")
    fields.sort(key=lambda field: -max((label_fit(slot.label, field) for slot in slots), default=0))
    for name in filter(None, [*fields, *((want.verb, " ".join(want.sought) * goal.is_seeking) if is_alone else ())]):
        fits = {slot: label_fit(slot.label, name) for slot in slots if not goal.is_seeking or goal.is_it(slot.label)}
        is_a_verb = name == want.verb
        best = [slot for slot, fit in fits.items() if fit and fit == max(fits.values()) and (fit == 1 or not is_a_verb)]
        if best:  # What is changed has a value already.
            return max(best, key=lambda slot: bool(slot.value) and want.action is Action.SET)
    spoken = want.stems - set(stems(" ".join([*want.sought, *want.kind, *want.places, value.text])))
    said = [slot for slot in slots if set() < named_terms(slot.label) <= spoken]
    if is_alone and len(said) == 1 and not (goal.is_seeking or value.field):  # The tagger has passed its name over.
        return said[0]
    if not (value.field and slots) or goal.is_seeking:
        return None
    likeness = await errand.likeness(value.field, [slot.label for slot in slots])
    nearest = slots[likeness.index(max(likeness))]
    shares_a_word = named_terms(nearest.label) & named_terms(value.field)  # Then it is the other words that differ.
    return nearest if max(likeness) >= _SAME_MEANING and not shares_a_word else None


def _by_the_action(goal: Goal, slots: Sequence[Slot], value: Stated) -> Slot | None:
    action, texts = goal.want.action, list(filter(takes_words, slots))
    long = [slot for slot in texts if slot.takes is Takes.LONG_TEXT]
    if action is Action.RENAME and value.sort is Sort.TITLE:
        lines = [slot for slot in texts if slot.takes is Takes.TEXT or is_for_a_title(slot)]
        lines = [slot for slot in lines if slot.value or goal.has_begun]
        holding = [slot for slot in lines if goal.is_it(slot.value)]
        naming = [slot for slot in lines if slot.value and WORDS.is_exactly(slot.label.split()[-1], "naming")]
        only = lines if goal.has_begun and len(lines) == len(texts) == 1 else []
        return next(iter([*(slot for slot in holding if slot in naming), *holding, *naming, *only]), None)
    if action is Action.CREATE and value.sort is Sort.TITLE and goal.has_begun:  # It may have a name to begin with.
        naming = [slot for slot in texts if WORDS.is_exactly(slot.label, "naming")]
        return naming[0] if len(naming) == 1 and naming[0].value else None
    is_opened = goal.has_begun or goal.is_looking
    is_the_body = action is Action.SET and is_opened and WORDS.is_exactly(value.field, "of_a_body")
    if goal.want.overwrites or is_the_body:
        return max(long, key=lambda slot: len(slot.value), default=None)
    if value.sort is not Sort.TEXT or action is Action.CREATE:
        return None
    for_comments = [slot for slot in texts if WORDS.mentions(slot.label, "commenting")]
    if action is Action.APPEND:
        is_opened |= len(texts) == 1
        fitting = [slot for slot in long if slot.value or (is_opened and slot not in for_comments)]
        return max(fitting, key=lambda slot: len(slot.value), default=None)
    if action is not Action.COMMENT and value.field:
        return None
    for_comments.sort(key=lambda slot: slot not in long)
    may_quote = goal.has_begun and action is Action.COMMENT
    is_the_records = goal.is_looking or any(goal.is_it(slot.value) for slot in texts if slot not in long)
    if action is Action.COMMENT and is_the_records:
        long = [slot for slot in long if not is_a_records_own(slot)]
    return next(iter([*for_comments, *(slot for slot in long if may_quote or not slot.value)]), None)


def _by_its_shape(goal: Goal, slots: Sequence[Slot], value: Stated) -> Slot | None:
    """An email, a day, a time, a phone number, an address or a figure goes in the form's only field for one."""
    text, lines = value.text, [slot for slot in slots if slot.takes is Takes.TEXT]
    if value.sort is Sort.EMAIL:
        fitting = [slot for slot in lines if slot.kind == "email" or EMAIL.fullmatch(slot.value)][:1]
        is_for_another_use = WORDS.without(value.field, "empty", "of_any_field", "of_an_email")
        fitting = [slot for slot in fitting if not (slot.value and is_for_another_use)]
        fitting = for_an_email(slots) if goal.deed.sends else fitting
    elif value.sort is not Sort.VALUE:
        return None
    elif TIME.fullmatch(text):
        fitting = list(filter(takes_a_time, slots))
    elif any(holds(phrase, text) for phrase, _ in days_in(text)):
        is_any_day = not WORDS.without(value.field, "of_any_field")  # The start date is not the due date.
        fitting = [slot for slot in slots if slot.takes is Takes.DAY and (is_any_day or not slot.value)]
    elif PHONE.fullmatch(text):
        fitting = [slot for slot in lines if (slot.kind or "").startswith("tel") or PHONE.fullmatch(slot.value)][:1]
    elif with_unit := _WITH_A_UNIT.fullmatch(text):
        fitting = [slot for slot in slots if takes_a_figure(slot) and holds(slot.label, with_unit[1])]
        fitting = fitting or [slot for slot in slots if takes_a_figure(slot) and amounts_in(text)]
        fitting = fitting or [slot for slot in slots if slot.takes is Takes.NUMBER and " " not in slot.label]
    elif text.startswith(("http://", "https://")):
        fitting = [slot for slot in lines if WORDS.mentions(slot.label, "of_a_link")]
    elif (FIGURE.fullmatch(text) or amounts_in(text)) and not (
        value.field and goal.deed.corrects and not amounts_in(text)
    ):
        fitting = list(filter(takes_a_figure, slots))
    else:
        return None
    return fitting[0] if len(fitting) == 1 else None


def _beside_the_rest(goal: Goal, slot: Slot, text: str) -> str:
    """A tag joins those that are there. A long text is thrown away only for one that is quoted."""
    want, extension = goal.want, _EXTENSION.search(slot.value)
    is_a_file = extension and WORDS.is_exactly(extension[0], "files")
    if want.action is Action.RENAME and extension and is_a_file and "." not in text:  # It stays of its type.
        return text + extension[0]
    if not slot.value or want.action in (Action.CREATE, Action.RENAME):
        return text
    is_added = want.action is not Action.SET or WORDS.is_exactly(want.verb, "adding")
    if slot.takes is Takes.LONG_TEXT:
        is_quoted = text in map(unquoted, QUOTED.findall(want.said))
        return text if is_added or is_quoted or len(slot.value) <= _LONGEST_REPLACED else ""
    if slot.takes is Takes.TEXT and is_added and WORDS.mentions(slot.label, "of_several"):
        gap = " " if " " in slot.control.value and "," not in slot.value else ", "
        return f"{slot.value}{gap}{text}"
    return f"{slot.value} {text}" if slot.takes is Takes.TEXT and want.action is not Action.SET else text


def _reworded(goal: Goal, slots: Sequence[Slot], values: Sequence[Stated]) -> list[Aimed]:
    value = next(iter(values), None)
    if goal.want.action is not Action.SET or len(values) > 1 or (goal.has_entered and not values):
        return []
    old = "" if value and only_says_where(goal.want.old, value.text) else goal.want.old
    found = with_old_words(goal, slots, value) if old else None
    is_only_described = not old or WORDS.starts_with(old, "outdated")
    if value and not found and is_only_described and not _by_its_shape(goal, slots, value):
        found = with_its_like(goal, slots, value)
    return [Aimed(value, found.slot, found.new, found.old)] if found else []


def _as_an_item(errand: Errand, goal: Goal, slots: Sequence[Slot], values: Sequence[Stated]) -> list[Aimed]:
    want = goal.want
    if want.action is not Action.APPEND or len(values) != 1 or want.fields or want.says("at_the_start"):
        return []
    found = in_its_list(errand.task.request, slots, values[0].text)
    return [Aimed(values[0], found.slot, found.new, found.old)] if found else []
