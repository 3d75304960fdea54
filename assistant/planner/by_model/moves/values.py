"""Which of a request's values goes in which field. These are the ways in which code can tell."""

import re
from collections.abc import Sequence

from assistant.browser.parts import Slot, Takes
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.wants import WORDS
from assistant.language.terms import stems
from assistant.language.values.addresses import split_address
from assistant.language.values.emails import EMAIL
from assistant.language.values.names import split_name
from assistant.text import folded, holds, words

Settings = dict[Slot, str]
MOST_WORDS_ASKED = 3
_BETWEEN_NAME_AND_VALUE = frozenset({"to", "is", "as", "be", "of", "the", "a", "an", "with"})
_FOR_AN_EMAIL = frozenset({"to", "email", "mail", "recipient"})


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
            if (slot := next(free, None)) and (taken := as_taken(slot, text)):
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
            if len(named) == 1 and (text := as_taken(named[0], value.text)):
                settings[named[0]] = text
                break
    return settings


def by_the_field_named(slots: Sequence[Slot], values: Sequence[Stated], terms: Sequence[str]) -> Settings:
    """ "Change the publisher of Dune to Ace" has one value left, and names one field."""
    said = set(stems(" ".join(terms))) - {one for value in values for one in stems(value.text)}
    if len(values) != 1:
        return {}
    fits = {}
    for slot in filter(takes_words, slots):
        own = named_terms(slot.label)
        share = len(own & said) / len(own) if own else 0
        # What a field holds is not replaced on half a match: "the soup book" does not name "Book title".
        if share == 1 or (share >= 1 / 2 and (not slot.value or values[0].sort is Sort.EMAIL)):
            fits[slot] = share + (folded(slot.label) in terms)
    best = [slot for slot in fits if fits[slot] == max(fits.values())]
    return {best[0]: values[0].text} if len(best) == 1 else {}


def by_the_old_name(slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    """A new name goes where the old one stands."""
    filled = [slot for slot in slots if slot.takes is Takes.TEXT and slot.value and takes_words(slot)]
    naming = [slot for slot in filled if WORDS.mentions(slot.label, "naming")]
    return {(naming or filled)[0]: values[0].text} if filled and len(values) == 1 else {}


def takes_words(slot: Slot) -> bool:
    return slot.takes in (Takes.TEXT, Takes.LONG_TEXT) and slot.control.role != "password"


def by_their_sorts(slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    """An email goes where emails go, a title in the first line, and a text in the only box that is made for one."""
    settings: Settings = {}
    for value in values:
        free = [slot for slot in slots if slot not in settings and takes_words(slot)]
        for_any_email = [slot for slot in free if _FOR_AN_EMAIL & set(words(slot.label)[:2])]
        for_emails = [slot for slot in for_any_email if not slot.value]
        empty = [slot for slot in free if not slot.value]
        if value.sort is Sort.EMAIL:
            fitting = for_emails[:1] or [slot for slot in for_any_email if slot.kind == "email"]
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


def as_taken(slot: Slot, text: str) -> str:
    if slot.takes is Takes.OPTION:
        return next((name for name in slot.options if folded(name) == folded(text)), "")
    is_misplaced = slot.kind and (slot.kind == "email") != bool(EMAIL.fullmatch(text)) and slot.kind != "username"
    return "" if slot.takes is Takes.TICK or is_misplaced else text
