"""Which of a request's values goes in which field. These are the ways in which code can tell."""

import re
from collections.abc import Sequence

from assistant.browser.parts import Form, Slot, Takes
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.wants import WORDS
from assistant.language.synonyms import are_synonyms, other_words_for
from assistant.language.terms import found_in, stems
from assistant.language.values.addresses import split_address
from assistant.language.values.countries import country_code
from assistant.language.values.emails import EMAIL
from assistant.language.values.names import split_name
from assistant.text import folded, holds, words

Settings = dict[Slot, str]
MOST_WORDS_ASKED = 3
FIGURE = re.compile(r"-?\d+(?:[.,]\d+)*")
PHONE = re.compile(r"(?<![\d.:-])(?!\d{4}-\d\d-\d\d)\+?\d(?:[ ().-]{0,2}\d){6,}")
TIME = re.compile(r"\b\d\d?(?::\d\d(?: ?[ap]m)?|(?:\.\d\d)? ?[ap]m)\b")
_BETWEEN_NAME_AND_VALUE = frozenset({"to", "is", "as", "be", "of", "the", "a", "an", "with"})
_MAY_BE_A_PERSON = (Sort.NAME, Sort.TITLE, Sort.VALUE)
_LEAST_FIT = 0.65
_FOR_AN_EMAIL = frozenset({"to", "email", "mail", "recipient"})


def named_terms(label: str) -> set[str]:
    return set(stems(WORDS.without(label, "empty")))


def is_blank(form: Form) -> bool:
    """It asks for a name and has no words yet. So it makes something new, and its choices are only defaults."""
    texts = list(filter(takes_words, form.slots))
    return any(WORDS.is_exactly(slot.label, "naming") for slot in texts) and not any(slot.value for slot in texts)


def _may_be_anything(value: Stated) -> bool:
    """Nothing says that it is a name, nor is it written like one."""
    is_unlike_one = value.sort is Sort.VALUE or (not value.after and not value.text.istitle())
    return is_unlike_one and not value.field and "name" not in value.after


def by_their_parts(slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    """A postal address or a person's name, shared out over the fields for its parts."""
    settings: Settings = {}
    has_name_fields = any(slot.kind == "family-name" for slot in slots)
    is_taken = any(slot.value for slot in slots if slot.kind == "family-name")  # Then only a new name replaces it.
    people = [
        value
        for value in values
        if value.sort in _MAY_BE_A_PERSON
        and " " in value.text
        and has_name_fields
        and _is_a_whole_name(value.field)
        and not (is_taken and _may_be_anything(value))
    ]
    for value in values:
        if value.sort is Sort.POSTAL and not any(slot.kind in ("address-level2", "postal-code") for slot in slots):
            parts = split_address(value.text) | {"street-address": value.text}  # One field has all of it.
        elif value.sort is Sort.POSTAL:
            parts = split_address(re.sub(r" in (the )?", ", ", value.text))
        else:
            parts = split_name(value.text) if people == [value] else {}
        is_new = value.after[-1:] != ("from",)
        in_order = sorted(slots, key=lambda slot: holds(f"{slot.section} {slot.label}", "new") != is_new)
        for kind, text in parts.items():
            free = (slot for slot in in_order if slot not in settings and slot.kind == kind)
            if (slot := next(free, None)) and (taken := as_taken(slot, text)):
                settings[slot] = taken
    return settings


def _is_a_whole_name(field: str) -> bool:
    return WORDS.without(field, "of_any_field") in ("", "name", "real name", *other_words_for("real name"))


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
            if len(named) == 1 and (text := as_taken(named[0], value.text)):
                settings[named[0]] = text
                break
    return settings


def label_fit(label: str, field: str) -> float:
    """How well a label is the field that a request names. "Email" is an "email address", but no "email signature"."""
    own, said = (stems(WORDS.without(text, "empty", "of_any_field")) or stems(text) for text in (label, field))
    shared = found_in(said, " ".join([label, *own]))
    if not (own and said) or said[-1] not in shared:
        return _LEAST_FIT * are_synonyms(label, field)
    fit = (len(shared) / len(said) + min(len(shared) / len(own), 1)) / 2
    return fit if fit >= _LEAST_FIT else 0


def takes_words(slot: Slot) -> bool:
    return slot.takes in (Takes.TEXT, Takes.LONG_TEXT) and slot.control.role != "password"


def is_a_records_own(slot: Slot) -> bool:
    """Its description or a standard detail, where no comment belongs."""
    return bool(slot.kind) or WORDS.starts_with(slot.label, "of_a_body")


def for_an_email(slots: Sequence[Slot]) -> list[Slot]:
    """The first empty field for an address, or else those that hold one as a person's own."""
    fitting = [slot for slot in slots if takes_words(slot) and _FOR_AN_EMAIL & set(words(slot.label)[:2])]
    return [slot for slot in fitting if not slot.value][:1] or [slot for slot in fitting if slot.kind == "email"]


def by_their_sorts(slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    """An email goes where emails go, a title in the first line, and a text in the only box that is made for one."""
    settings: Settings = {}
    for value in values:
        free = [slot for slot in slots if slot not in settings and takes_words(slot)]
        for_emails = [slot for slot in for_an_email(free) if not slot.value]
        empty = [slot for slot in free if not slot.value]
        recipients = [slot for slot, text in settings.items() if EMAIL.match(text) and slot.kind != "email"]
        if value.sort is Sort.EMAIL and recipients:
            # Only one of a list joins the others. A copy, which may be a blind one, needs its own field.
            if value.follows in ("and", words(settings[recipients[0]])[-1]) and not value.field:
                settings[recipients[0]] += f", {value.text}"
            continue
        if value.sort is Sort.EMAIL:
            fitting = for_an_email(free)
        elif value.sort is Sort.TITLE:
            lines = [
                slot for slot in free if slot.takes is Takes.TEXT and slot not in for_emails and slot.kind != "email"
            ]
            lines = [slot for slot in lines if not takes_a_time(slot)]
            lines = [slot for slot in lines if not slot.value or "focused" in slot.control.states]
            naming = [slot for slot in lines if WORDS.is_exactly(slot.label, "naming")]
            fitting = (naming or [slot for slot in empty if is_for_a_title(slot)] or lines)[:1]
        elif value.sort is Sort.VALUE:
            fitting = []
        elif value.sort is Sort.TEXT:
            long = [slot for slot in free if slot.takes is Takes.LONG_TEXT and slot not in for_emails]
            long = [slot for slot in long if "editor" in slot.control.aliases] or long
            fitting = long if len(long) == 1 else [slot for slot in long if not slot.value] or empty
        else:
            fitting = [slot for slot in free if slot not in for_emails and not slot.kind] * (len(values) == 1)
        if len(fitting) == 1:
            settings[fitting[0]] = value.text
    return settings


def is_for_a_title(slot: Slot) -> bool:
    """An editor may draw it as a box for long text."""
    return WORDS.without(slot.label, "managing", "empty") == "title"


def takes_a_figure(slot: Slot) -> bool:
    return slot.takes is Takes.NUMBER or (slot.takes is Takes.TEXT and WORDS.mentions(slot.label, "figures"))


def takes_a_time(slot: Slot) -> bool:
    is_called_so = slot.takes is Takes.TEXT and words(slot.label)[-1:] == ["time"]
    return slot.control.role == "time" or is_called_so or bool(TIME.match(slot.value) and slot.takes is Takes.TEXT)


def by_their_figures(slots: Sequence[Slot], figures: Sequence[str]) -> Settings:
    """The request's only figure goes in the form's only field for one."""
    fitting = list(filter(takes_a_figure, slots))
    return {fitting[0]: figures[0]} if len(fitting) == len(set(figures)) == 1 else {}


def as_taken(slot: Slot, text: str) -> str:
    if slot.takes is Takes.OPTION:
        code = country_code(text) if slot.kind == "country" else None
        same = (name for name in slot.options if folded(name) == folded(text) or (code and country_code(name) == code))
        return next(same, "")
    is_misplaced = slot.kind and (slot.kind == "email") != bool(EMAIL.fullmatch(text)) and slot.kind != "username"
    is_no_link = WORDS.is_exactly(slot.label, "taking_a_link") and not re.search(r"[./]", text)
    return "" if slot.takes is Takes.TICK or is_misplaced or is_no_link else text
