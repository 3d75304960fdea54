"""Wants as the tagger reads them: where each begins, its action, its record, and the value for each field.

What it takes for none of its actions, such as a gesture, a booking or a look around, is left to the rules.
"""

import re
from dataclasses import replace
from itertools import filterfalse

from assistant.language.requests.actions import (
    action_of,
    deed_of,
    is_shopping,
    keeps_its_deed,
    kept_unsent,
    only_forbids,
)
from assistant.language.requests.mending import (
    as_a_setting,
    as_the_page_has_them,
    in_their_roles,
    only_what_is_given,
    with_the_rules,
)
from assistant.language.requests.parting import requests_in
from assistant.language.requests.roles import Action, Phrase, Reading, Role, read
from assistant.language.requests.sequels import about, as_a_file, for_each_record, in_two_steps, question_before
from assistant.language.requests.shopping import for_each_of_the_goods
from assistant.language.requests.stated import Sort, blanked, names_in, words_before
from assistant.language.requests.tagged_values import values_of
from assistant.language.requests.wants import IS_THERE, WORDS, Aim, Want, kind_asked_for, one_want, wants_in
from assistant.language.values.quotations import QUOTED
from assistant.models.tagger import Tagger
from assistant.text import folded, holds, words

_SENT_ON = re.compile(r"\bsend ((?:that|the|it|this|\w+'s)\b[^.?!\"“]*) on to\b(?![^\"“]*[\"”]\W*$)", re.I)
_IN_A_STATE = re.compile(r"how many (?:\w+ ){1,5}(?:are|were) (?!the\b|there\b|in\b|on\b)")
_DONE_AS = {Action.CUT: Action.SET, Action.COPY: Action.PRESS, Action.FORWARD: Action.COMMENT}
"""These differ from the others only in their deed."""


def tagged_wants(request: str, tagger: Tagger, shown: str = "") -> list[Want]:
    """`shown` is the text of the open page."""
    if not tagger.available:
        return [_by_the_rules(want) for want in wants_in(request)]
    saids, wants = requests_in(_SENT_ON.sub(r"forward \1 to", request.strip()), tagger), list[Want]()
    for said in filterfalse(only_forbids, saids):
        for want, reading in _with_readings(said, tagger, is_last=said is saids[-1]):
            is_last = said is saids[-1] and said.rstrip().endswith(want.said)
            wants += _wants_for(want, as_the_page_has_them(want.said, reading, shown), wants, tagger, is_last=is_last)
    return wants


def _with_readings(said: str, tagger: Tagger, *, is_last: bool) -> list[tuple[Want, Reading]]:
    """The rules part gestures from each other, and whatever else the tagger has no action for."""
    reading, parted = read(said, tagger), wants_in(said, is_last=is_last)
    is_by_gestures = any(want.deed and want.deed.gesture for want in parted)
    if parted[1:] and (is_by_gestures or reading.action is Action.OTHER):
        return [(want, read(want.said, tagger)) for want in parted]
    verb = next(iter(reading.texts(Role.VERB)), "")
    return [(one_want(said, is_a_question=reading.action is Action.ASK, verb=verb, is_last=is_last), reading)]


def _wants_for(want: Want, reading: Reading, earlier: list[Want], tagger: Tagger, *, is_last: bool) -> list[Want]:
    """One request may come to several: for each of its records, or for what has to be done first."""
    if is_shopping(want, reading):
        return list(map(_by_the_rules, for_each_of_the_goods(want, reading)))
    if any(one.deed and one.deed.chooses for one in earlier):  # Then "take it out" deletes nothing.
        return [_by_the_rules(want)]
    if any(one.aim in (Aim.OPEN, Aim.ANSWER) for one in earlier):
        reading = only_what_is_given(want.said, reading)
    if steps := in_two_steps(want.said):
        return [one for said in steps for one in tagged_wants(said, tagger)]
    if saids := for_each_record(want.said, reading):
        first, *others = (one for said in saids for one in tagged_wants(said, tagger))
        if not all(one.sought for one in (first, *others)):  # A bare name, read alone, may pass for none.
            whole = _as_read(want, reading, is_last=is_last)
            first, *others = (about(whole, name) for name in reading.texts(Role.THING))
        return [first, *(replace(one, starts_anew=True) for one in others)]
    want = as_a_file(kept_unsent(_as_read(want, reading, is_last=is_last)))
    if want.deed and want.deed.chooses:
        return [_by_the_rules(want)]
    is_understood = want.aim is not Aim.DO or want.deed is not None
    want = replace(want, sureness=reading.sureness_of_all * is_understood)
    question = "" if earlier else question_before(want)
    if not question:
        return [want]
    values = tuple(replace(one, sort=Sort.TITLE) if one.is_entered else one for one in want.values)
    return [*tagged_wants(question, tagger), replace(want, values=values, takes_an_email=True)]


def _by_the_rules(want: Want) -> Want:
    return replace(kept_unsent(want), sureness=float(bool(want.deed and set(want.terms) - want.remarks)))


def _as_read(want: Want, reading: Reading, *, is_last: bool) -> Want:
    reading = as_a_setting(want, reading)
    action = action_of(want, reading, is_last=is_last)
    if action is Action.OTHER:
        return want
    verb = want.verb if keeps_its_deed(want, action) else folded(next(iter(reading.texts(Role.VERB)), want.verb))
    phrases = in_their_roles(want.said, action, with_the_rules(want, reading, action))
    want = _with_phrases(replace(want, action=action), phrases)
    if action is Action.ASK:
        return _as_a_question(want)
    want = replace(
        want, aim=Aim.DO, deed=deed_of(want, verb, reading.click), verb=verb, wants_a_record=False, asks_for="", noun=""
    )
    if action is Action.SEND:
        return _as_a_message(want)
    replaced = WORDS.without(" ".join([want.old, *want.fields]), "all_of_it", "empty")
    unquoted = " ".join(word for word in words(QUOTED.sub(" ", want.beside_its_values)) if word not in want.sought)
    if action is Action.SET and not replaced and WORDS.mentions(unquoted, "all_of_it"):
        want = replace(want, old="", fields=(), overwrites=True)
    return replace(want, action=_DONE_AS.get(action, action), cuts=action is Action.CUT)


def _as_a_message(want: Want) -> Want:
    """It has no record and no fields. A recipient who has no address is a name to look for, and a topic is no title."""
    values = [replace(one, sort=Sort.NAME) if one.sort is Sort.VALUE else one for one in want.values]
    values = [one for one in values if not (one.sort is Sort.NAME and one.follows in ("a", "an"))]  # "A private one".
    values = [one for one in values if not (one.sort is Sort.TITLE and one.follows == "about" and not values[1:])]
    return replace(want, action=Action.OTHER, values=tuple(values), sought=(), kind=(), places=(), is_plural=False)


def _with_phrases(want: Want, phrases: list[Phrase]) -> Want:
    described, is_new = want.said, want.action in (Action.CREATE, Action.SEND)
    for phrase in phrases:
        if phrase.role in (Role.TITLE, Role.TEXT) or (phrase.role is Role.VERB and want.action is not Action.ASK):
            described = blanked(described, phrase.start, phrase.end)
    named, rest = names_in(described)
    wording = WORDS.without(rest, "remarks", "before_a_question")
    spent = set(words(want.wording)) - set(want.terms)  # As "cheapest" is, by `extreme`.
    terms = tuple(dict.fromkeys(term for term in WORDS.without(wording, "empty").split() if term not in spent))

    def terms_in(*roles: Role) -> tuple[str, ...]:
        own = words(" ".join(phrase.text for phrase in phrases if phrase.role in roles))
        return tuple(term for term in terms if term in own)

    values = values_of(want, phrases, named)
    telling = set(terms_in(Role.THING, Role.KIND, Role.PLACE, Role.FIELD, Role.VALUE))
    if want.action is Action.PRESS:  # "Mark it as read".
        telling.update(wording.partition(" as ")[2].split()[:1])
    if is_new or (want.action is Action.SET and not any(one.is_entered for one in values)):
        telling.update(filter(str.isdigit, terms))  # The tagger may have missed a figure.
    return replace(
        want,
        wording=wording,
        terms=terms,
        remarks=frozenset(terms) - telling,
        values=values,
        sought=() if is_new else _without_extensions(want.said, terms_in(Role.THING)),
        kind=(*_before_its_kind(want.said, phrases, terms), *terms_in(Role.KIND)) if is_new else terms_in(Role.KIND),
        places=terms_in(Role.PLACE, Role.THING) if is_new else terms_in(Role.PLACE),
        fields=tuple(phrase.text for phrase in phrases if phrase.role is Role.FIELD),
        old=next((phrase.text for phrase in phrases if phrase.role is Role.OLD), ""),
    )


def _without_extensions(said: str, sought: tuple[str, ...]) -> tuple[str, ...]:
    """Every text file has "txt" in its name."""
    extensions = re.findall(r"\w\.([a-z]{2,5})\b", said)
    return tuple(term for term in sought if term not in extensions) or sought


def _before_its_kind(said: str, phrases: list[Phrase], terms: tuple[str, ...]) -> list[str]:
    """As "wiki" is in "a wiki page", where "page" tells nothing."""
    vague = [phrase for phrase in phrases if phrase.role is Role.KIND and not WORDS.without(phrase.text, "empty")]
    return [
        word for phrase in vague for word in words_before(said, phrase.start)[-1:] if word in terms and word != "new"
    ]


def _as_a_question(want: Want) -> Want:
    of_a_field = not want.kind or (bool(want.fields or want.noun) and want.noun not in want.kind)
    of_a_field &= bool(want.fields or not IS_THERE.search(want.said))
    of_its_fields = kind_asked_for(folded(" ".join(want.fields)))
    asks_for = want.asks_for or of_its_fields or kind_asked_for(want.wording)
    if asks_for == "price" and any(holds(want.said, f"how much {field}") for field in want.fields):
        asks_for = "number"  # As for "how much protein".
    if want.counted in want.kind and _IN_A_STATE.search(want.wording):  # Then no one record is meant.
        want = replace(want, sought=())
    is_asked = want.noun in want.kind or any(holds(field, want.noun) for field in want.fields)
    return replace(
        want,
        aim=Aim.ANSWER,
        deed=None,
        verb="",
        asks_for="" if asks_for in want.kind and want.fields and not of_its_fields else asks_for,
        noun=want.noun if is_asked else "",
        wants_a_record=want.wants_a_record and not of_a_field,
    )
