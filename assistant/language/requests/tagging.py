"""Wants as the tagger reads them: the action, the record, and the value for each field.

Rules part a request into its wants, and know shopping, mail and gestures. The tagger knows the many ways of asking
about a record, or for one to be made or changed.
"""

import re
from dataclasses import replace

from assistant.language.requests.deeds import Deed, deed_called, deed_in
from assistant.language.requests.roles import Action, Phrase, Reading, Role, read
from assistant.language.requests.stated import Sort, Stated, blanked, names_in, values_in, words_before
from assistant.language.requests.wants import WORDS, Aim, Want, kind_asked_for, wants_in
from assistant.language.values.days import days_in
from assistant.language.values.emails import EMAIL
from assistant.models.tagger import Tagger
from assistant.text import folded, holds, words

_SURE, _LIKELY = 0.9, 0.6
_SORTS = {Role.TITLE: Sort.TITLE, Role.TEXT: Sort.TEXT, Role.VALUE: Sort.VALUE}
_DEEDS = {Action.SET: "change", Action.PRESS: "plain"}
"""Any other action is the name of its deed."""


def tagged_wants(request: str, tagger: Tagger) -> list[Want]:
    wants = wants_in(request)
    is_shopping = any(want.deed and want.deed.chooses for want in wants)  # Then "take it out" deletes nothing.
    if is_shopping or not tagger.available:
        return wants
    tagged = list[Want]()
    for want in wants:
        reading = read(want.said, tagger)
        if any(earlier.aim in (Aim.OPEN, Aim.ANSWER) for earlier in tagged):
            reading = _only_what_is_given(want.said, reading)
        tagged.append(_as_read(want, reading, is_last=want is wants[-1]))
    return tagged


def _only_what_is_given(said: str, reading: Reading) -> Reading:
    """After something has been found, words such as "pay it by the due date" describe a value, and are none."""
    given = [value.text for value in values_in(said)[0] if value.sort is not Sort.ADDRESS]
    phrases = (one for one in reading.phrases if one.role not in _SORTS or any(holds(text, one.text) for text in given))
    return replace(reading, phrases=tuple(phrases)) if reading.action is Action.CREATE else reading


def _as_read(want: Want, reading: Reading, *, is_last: bool) -> Want:
    action = _action_of(want, reading, is_last=is_last)
    if action is Action.OTHER:
        return want
    files = [(want.said.find(one.text), len(one.text)) for one in want.values if one.sort is Sort.FILE]
    phrases = [one for one in reading.phrases if not any(at < one.end and one.start < at + size for at, size in files)]
    phrases = _in_their_roles(want.said, action, phrases)
    verb = want.verb if _keeps_its_deed(want, action) else folded(next(iter(reading.texts(Role.VERB)), want.verb))
    described = want.said
    for phrase in phrases:
        if phrase.role in (Role.TITLE, Role.TEXT) or (phrase.role is Role.VERB and action is not Action.ASK):
            described = blanked(described, phrase.start, phrase.end)
    named, rest = names_in(described)
    wording = WORDS.without(rest, "remarks", "before_a_question")
    spent = set(words(want.wording)) - set(want.terms)  # As "cheapest" is, by `extreme`.
    terms = tuple(dict.fromkeys(term for term in WORDS.without(wording, "empty").split() if term not in spent))

    def terms_in(*roles: Role) -> tuple[str, ...]:
        own = words(" ".join(phrase.text for phrase in phrases if phrase.role in roles))
        return tuple(term for term in terms if term in own)

    telling = terms_in(Role.THING, Role.KIND, Role.PLACE, Role.FIELD, Role.VALUE)
    if action is Action.PRESS:  # "Mark it as read".
        telling += tuple(wording.partition(" as ")[2].split()[:1])
    is_new, values = action is Action.CREATE, _values(want, action, phrases, named)
    has_all_its_figures = action is not Action.CREATE and (
        action is not Action.SET or any(one.is_entered for one in values)
    )
    want = replace(
        want,
        action=action,
        wording=wording,
        terms=terms,
        remarks=frozenset(
            term for term in terms if term not in telling and (has_all_its_figures or not term.isdigit())
        ),
        values=values,
        sought=() if is_new else terms_in(Role.THING),
        kind=(*_before_its_kind(want.said, phrases, terms), *terms_in(Role.KIND)) if is_new else terms_in(Role.KIND),
        places=terms_in(Role.PLACE, Role.THING) if is_new else terms_in(Role.PLACE),
        fields=tuple(phrase.text for phrase in phrases if phrase.role is Role.FIELD),
        old=next((phrase.text for phrase in phrases if phrase.role is Role.OLD), ""),
    )
    if action is Action.ASK:
        return _as_a_question(want)
    return replace(want, aim=Aim.DO, deed=_deed_of(want, verb), verb=verb, wants_a_record=False, asks_for="", noun="")


def _before_its_kind(said: str, phrases: list[Phrase], terms: tuple[str, ...]) -> list[str]:
    """As "wiki" is in "a wiki page", where "page" tells nothing."""
    vague = [phrase for phrase in phrases if phrase.role is Role.KIND and not WORDS.without(phrase.text, "empty")]
    return [
        word for phrase in vague for word in words_before(said, phrase.start)[-1:] if word in terms and word != "new"
    ]


def _action_of(want: Want, reading: Reading, *, is_last: bool) -> Action:
    """Where the rules know the verb, the tagger has to be sure to overrule them. Nothing is deleted on less."""
    action, is_sure = reading.action, reading.sureness >= _SURE
    if not (reading.phrases or want.deed or want.aim is Aim.ANSWER):
        return Action.OTHER
    is_a_trip = want.wants_a_record and any(not phrase.isalpha() for phrase, _ in days_in(want.said))
    if want.aim is not Aim.DO and (want.extreme or want.compares or is_a_trip):  # Its words are for filters.
        return Action.OTHER
    if want.aim is Aim.ANSWER and not want.verb:
        return Action.ASK
    if want.aim is not Aim.DO:
        asks_for_a_fact = action is Action.ASK and reading.texts(Role.FIELD) and is_last
        is_a_change = is_sure and action in (Action.CREATE, Action.FINISH, Action.SET) and want.aim is not Aim.NARROW
        return action if want.aim is not Aim.SUM_UP and (asks_for_a_fact or is_a_change) else Action.OTHER
    if action is Action.ASK and not (
        reading.texts(Role.FIELD) or "?" in want.said or WORDS.mentions(want.said, "wondering")
    ):
        action = Action.OTHER  # "Get me the toaster" may want it bought.
    if not want.deed:
        return action if reading.sureness >= (_SURE if action is Action.DELETE else _LIKELY) else Action.OTHER
    if not want.deed.action:
        return Action.OTHER
    by_its_verb = Action(want.deed.action)
    has_a_value = reading.texts(Role.VALUE, Role.TITLE, Role.OLD)
    if by_its_verb is Action.PRESS and action is not Action.FINISH and not has_a_value:
        return by_its_verb  # To cancel or to archive is not to delete.
    is_vague = (
        by_its_verb in (Action.OTHER, Action.PRESS) and reading.sureness >= _LIKELY and action is not Action.DELETE
    )
    return action if (is_sure or is_vague) and action is not Action.OTHER else by_its_verb


def _keeps_its_deed(want: Want, action: Action) -> bool:
    return want.deed is not None and (want.deed.action == action or (action is Action.PRESS and want.deed.picks_item))


def _deed_of(want: Want, verb: str) -> Deed | None:
    if _keeps_its_deed(want, want.action):
        return want.deed
    deed = replace(deed_called(_DEEDS.get(want.action, want.action)), verb=verb, is_plain=False)
    if want.action is Action.FINISH and want.deed and want.deed.is_plain:
        return replace(deed, ends=(verb, *deed.ends))
    if want.action is Action.PRESS:
        named = map(
            deed_in, [verb, *re.findall(rf"\b{verb} (?:it|that|this) an? (\w+)", folded(want.said))]
        )  # "Give it a like".
        if known := next((one for one in named if one and one.action == Action.PRESS), None):
            return known
        return replace(deed, ends=(verb,)) if verb else None
    if want.action is Action.CREATE and want.deed and verb == "publish":  # To save a draft is not to publish it.
        return replace(deed, ends=(verb,), keeps_unsent=True)
    return deed


def _as_a_question(want: Want) -> Want:
    of_a_field = not want.kind or (bool(want.fields or want.noun) and want.noun not in want.kind)
    is_asked = want.noun in want.kind or any(holds(field, want.noun) for field in want.fields)
    return replace(
        want,
        aim=Aim.ANSWER,
        deed=None,
        verb="",
        asks_for=want.asks_for or kind_asked_for(folded(" ".join(want.fields))) or kind_asked_for(want.wording),
        noun=want.noun if is_asked else "",
        wants_a_record=want.wants_a_record and not of_a_field,
    )


def _in_their_roles(said: str, action: Action, phrases: list[Phrase]) -> list[Phrase]:
    """Some roles follow from the action: of two names the first is the old one, and a destination is a value."""
    has = {phrase.role for phrase in phrases}
    titles = [phrase for phrase in phrases if phrase.role is Role.TITLE]

    def role_of(phrase: Phrase) -> Role:
        is_renamed = action is Action.RENAME and Role.THING not in has and phrase in titles[:-1]
        if is_renamed:
            return Role.THING
        if action is Action.RENAME and phrase.role in (Role.OLD, Role.VALUE, Role.TEXT):
            return Role.THING if phrase.role is Role.OLD else Role.TITLE
        if action in (Action.APPEND, Action.COMMENT) and phrase.role in _SORTS and Role.TEXT not in has:
            return Role.TEXT
        is_all_it_names = Role.THING not in has and action not in (Action.ASK, Action.CREATE, Action.SET)
        if phrase.role is Role.PLACE and (is_all_it_names or action is Action.APPEND):
            return Role.THING
        is_led_to = WORDS.mentions(" ".join(words_before(said, phrase.start)[-2:]), "towards")
        if action is Action.SET and phrase.role is Role.PLACE and is_led_to and has.isdisjoint([*_SORTS, Role.OLD]):
            return Role.VALUE
        return phrase.role

    return [_trimmed(said, replace(phrase, role=role_of(phrase))) for phrase in phrases]


def _trimmed(said: str, phrase: Phrase) -> Phrase:
    """An email is a value of its own, and a title does not start with the word that led to it."""
    if phrase.role not in (Role.VALUE, Role.TITLE) or said[: phrase.start].endswith(tuple("\"'“‘")):
        return phrase
    email = EMAIL.search(phrase.text)
    text = (phrase.text[: email.start()] if email and email.start() else phrase.text).strip(", ")
    text = text.removeprefix("for ").removeprefix("called ")
    return replace(phrase, text=text, start=phrase.start + phrase.text.index(text))


def _values(want: Want, action: Action, phrases: list[Phrase], named: list[Stated]) -> tuple[Stated, ...]:
    """What is to be entered, and the names that are to be found. One that is only mentioned is neither."""
    said, values = want.said, list[Stated]()
    by_their_form = [one for one in named if one.sort is not Sort.NAME]
    for phrase in phrases:
        if phrase.role in _SORTS and (phrase.role is not Role.VALUE or _says_something(phrase)):
            value = Stated(phrase.text, _SORTS[phrase.role], words_before(said, phrase.start))
            same = next((one for one in by_their_form if holds(one.text, phrase.text)), None)
            if same:
                by_their_form.remove(same)
                value = (
                    replace(same, sort=Sort.VALUE)
                    if same.sort is Sort.ADDRESS and same.follows not in ("at", "on")
                    else same
                )
            if not any(holds(earlier.text, phrase.text) and earlier.sort is Sort.POSTAL for earlier in values):
                values.append(replace(value, field=_field_of(phrase, phrases)))
    finding = [phrase.text for phrase in phrases if phrase.role in (Role.THING, Role.PLACE)]
    names = [one for one in named if one.sort is Sort.NAME and any(holds(text, one.text) for text in finding)]
    if action is Action.ASK:  # A name may be only in what the answer says.
        names = [one for one in names if all(holds(one.text, text) for text in finding)]
    by_their_form = [one for one in by_their_form if not any(holds(text, one.text) for text in finding)]
    return tuple(sorted([*values, *names, *by_their_form], key=lambda value: said.find(value.text)))


def _says_something(value: Phrase) -> bool:
    """ "Off" and "me" are never typed. They choose a box or an option."""
    return bool(WORDS.without(value.text, "switches", "pronouns"))


def _field_of(value: Phrase, phrases: list[Phrase]) -> str:
    """The one named since the last value, or else one that follows and has no value of its own: "high priority"."""
    own = [phrase for phrase in phrases if phrase.role is Role.FIELD or phrase.role in _SORTS]
    place = own.index(value)
    before, after = own[max(place - 2, 0) : place], own[place + 1 : place + 3]
    is_anothers = len(before) == 2 and before[0].role in _SORTS and before[0].end + 1 == before[1].start
    if before and before[-1].role is Role.FIELD and not is_anothers:
        return before[-1].text
    if after and after[0].role is Role.FIELD and (len(after) == 1 or value.end + 1 == after[0].start):
        return after[0].text
    return ""
