"""The values of a tagged want, each with the field that it is for."""

import re
from dataclasses import replace

from assistant.language.requests.roles import Action, Phrase, Role
from assistant.language.requests.stated import Sort, Stated, words_before
from assistant.language.requests.wants import WORDS, Want
from assistant.language.values.quotations import QUOTED
from assistant.text import holds

SORTS = {Role.TITLE: Sort.TITLE, Role.TEXT: Sort.TEXT, Role.VALUE: Sort.VALUE}


def values_of(want: Want, phrases: list[Phrase], named: list[Stated]) -> tuple[Stated, ...]:
    """What is to be entered, and the names that are to be found. One that is only mentioned is neither."""
    said, values = want.said, list[Stated]()
    by_their_form = [one for one in named if one.sort is not Sort.NAME]
    for phrase in phrases:
        if phrase.role in SORTS and (phrase.role is not Role.VALUE or _says_something(phrase)):
            if name := _name_before_an_address(phrase, by_their_form):
                values.append(Stated(name, Sort.VALUE))
                continue
            value = Stated(_in_lines(said, phrase), SORTS[phrase.role], words_before(said, phrase.start))
            same = next((one for one in by_their_form if _is_a_part(phrase, one, said)), None)
            if same:
                by_their_form.remove(same)
                is_a_value = same.sort is Sort.ADDRESS and not _is_where_to_go(same)
                value = replace(same, sort=Sort.VALUE) if is_a_value else same
            if not any(holds(earlier.text, phrase.text) and earlier.sort is Sort.POSTAL for earlier in values):
                field = _field_of(phrase, phrases) or value.follows * WORDS.is_exactly(value.follows, "copies")
                if value.sort is Sort.VALUE and want.action is Action.CREATE and WORDS.is_exactly(field, "of_a_body"):
                    value = replace(value, sort=Sort.TEXT)
                is_after_it = want.said.find(field, phrase.end) > phrase.end + 1
                is_anothers = value.sort is Sort.TITLE and is_after_it and want.action is not Action.SET
                values.append(replace(value, field="" if is_anothers else field))
    finding = [phrase.text for phrase in phrases if phrase.role in (Role.THING, Role.PLACE)]
    names = [one for one in named if one.sort is Sort.NAME and any(holds(text, one.text) for text in finding)]
    if want.action is Action.ASK:  # A name may be only in what the answer says.
        names = [one for one in names if all(holds(one.text, text) for text in finding)]
    telling = [one for one in by_their_form if any(holds(text, one.text) for text in finding)]
    by_their_form = [one for one in by_their_form if one not in telling or _is_where_to_go(one)]
    return tuple(sorted([*values, *names, *by_their_form], key=lambda value: said.find(value.text)))


def _name_before_an_address(phrase: Phrase, values: list[Stated]) -> str:
    postal = next((one.text for one in values if one.sort is Sort.POSTAL and one.text in phrase.text), "")
    return phrase.text.partition(postal)[0].strip(", ") if postal and phrase.role is not Role.TEXT else ""


def _in_lines(said: str, phrase: Phrase) -> str:
    is_a_list = phrase.role is Role.TEXT and WORDS.mentions(said, "line_by_line") and not QUOTED.search(said)
    return re.sub(r",? and |, ", "\n", phrase.text) if is_a_list else phrase.text


def _is_a_part(phrase: Phrase, value: Stated, said: str) -> bool:
    """By where it stands: the subject "Plans" is no part of the file plans.txt."""
    start = said.find(value.text)
    return holds(value.text, phrase.text) and start <= phrase.start < start + len(value.text)


def _is_where_to_go(value: Stated) -> bool:
    return value.sort is Sort.ADDRESS and value.follows in ("at", "on", "in", "from")


def _says_something(value: Phrase) -> bool:
    """ "Off" and "me" are never typed. They choose a box or an option."""
    only_names_a_field = value.text.islower() and WORDS.is_exactly(value.text, "of_any_field")
    return bool(WORDS.without(value.text, "switches", "pronouns")) and not only_names_a_field


def _field_of(value: Phrase, phrases: list[Phrase]) -> str:
    """The one named since the last value, or else one that follows and has no value of its own: "high priority"."""
    own = [phrase for phrase in phrases if phrase.role is Role.FIELD or phrase.role in SORTS]
    place = own.index(value)
    if len(own) > 2 and all(one.role is Role.FIELD for one in own[:-1]):  # The others say where the first is.
        return own[0].text
    before, after = own[max(place - 2, 0) : place], own[place + 1 : place + 3]
    is_anothers = len(before) == 2 and before[0].role in SORTS and before[0].end + 1 == before[1].start
    if before and before[-1].role is Role.FIELD and not is_anothers:
        return before[-1].text
    if after and after[0].role is Role.FIELD and (len(after) == 1 or value.end + 1 == after[0].start):
        return after[0].text
    return ""
