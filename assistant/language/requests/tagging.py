"""Wants as the tagger reads them: the action, the record, and the value for each field.

Rules part a request into its wants, and know shopping and gestures. The tagger knows the many ways of asking about a
record, or for one to be made, changed or sent.
"""

import re
from dataclasses import replace

from assistant.language.requests.actions import action_of, deed_of, keeps_its_deed, kept_unsent
from assistant.language.requests.mending import as_a_setting, in_their_roles, only_what_is_given, with_the_rules
from assistant.language.requests.roles import Action, Phrase, Reading, Role, read
from assistant.language.requests.sequels import as_a_file, for_each_record, in_two_steps, question_before
from assistant.language.requests.stated import Sort, blanked, names_in, words_before
from assistant.language.requests.tagged_values import values_of
from assistant.language.requests.wants import IS_THERE, WORDS, Aim, Want, kind_asked_for, wants_in
from assistant.language.values.quotations import QUOTED
from assistant.models.tagger import Tagger
from assistant.text import folded, holds, words

_SENT_ON = re.compile(r"\bsend ((?:that|the|it|this|\w+'s)\b[^.?!\"“]*) on to\b(?![^\"“]*[\"”]\W*$)", re.I)
_DONE_AS = {Action.CUT: Action.SET, Action.COPY: Action.PRESS, Action.FORWARD: Action.COMMENT}
"""These differ from the others only in their deed."""


def tagged_wants(request: str, tagger: Tagger) -> list[Want]:
    wants = wants_in(_SENT_ON.sub(r"forward \1 to", request))
    is_shopping = any(want.deed and want.deed.chooses for want in wants)  # Then "take it out" deletes nothing.
    if is_shopping or not tagger.available:
        return [
            replace(kept_unsent(want), sureness=float(bool(want.deed and set(want.terms) - want.remarks)))
            for want in wants
        ]
    tagged = list[Want]()
    for want in wants:
        reading = read(want.said, tagger)
        if any(earlier.aim in (Aim.OPEN, Aim.ANSWER) for earlier in tagged):
            reading = only_what_is_given(want.said, reading)
        if steps := in_two_steps(want.said):
            tagged += [one for said in steps for one in tagged_wants(said, tagger)]
        elif saids := for_each_record(want.said, reading):
            first, *others = (one for said in saids for one in tagged_wants(said, tagger))
            tagged += [first, *(replace(one, starts_anew=True) for one in others)]
        else:
            want = as_a_file(kept_unsent(_as_read(want, reading, is_last=want is wants[-1])))
            is_understood = want.aim is not Aim.DO or want.deed is not None
            want = replace(want, sureness=reading.sureness_of_all * is_understood)
            question = "" if tagged else question_before(want)
            tagged += [*tagged_wants(question, tagger), replace(want, takes_an_email=True)] if question else [want]
    return tagged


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
    want = replace(want, aim=Aim.DO, deed=deed_of(want, verb), verb=verb, wants_a_record=False, asks_for="", noun="")
    if want.deed and want.deed.is_an_idiom:
        want = replace(want, values=tuple(one for one in want.values if not one.is_entered))
    if action is Action.SEND:
        return _as_a_message(want)
    replaced = WORDS.without(" ".join([want.old, *want.fields]), "all_of_it", "empty")
    unquoted = " ".join(word for word in words(QUOTED.sub(" ", want.beside_its_values)) if word not in want.sought)
    if action is Action.SET and not replaced and WORDS.mentions(unquoted, "all_of_it"):
        want = replace(want, old="", fields=(), overwrites=True)
    return replace(want, action=_DONE_AS.get(action, action), cuts=action is Action.CUT)


def _as_a_message(want: Want) -> Want:
    """It has no record and no fields. A recipient who has no address is a name to look for."""
    values = [replace(one, sort=Sort.NAME) if one.sort is Sort.VALUE else one for one in want.values]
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
