"""Putting the tagger's reading right where grammar, the action or the rules know better."""

import re
from dataclasses import replace

from assistant.language.requests.roles import Action, Phrase, Reading, Role
from assistant.language.requests.stated import Sort, values_in, words_before
from assistant.language.requests.tagged_values import SORTS
from assistant.language.requests.wants import WORDS, Want
from assistant.language.values.days import DAY_OR_DAYS
from assistant.language.values.emails import EMAIL
from assistant.text import holds

_MADE_SO = re.compile(r"\bmake (?:it|that|them|this) (?!an?\b|my\b|the\b|so\b)(\w+)", re.I)
_KEPT_IN = re.compile(r"\b(?:add|put|save|keep|stick)\b.* (?:to|on|in|into) (?:my|our) (\w+)", re.I)
_ADDED_TO = re.compile(r"\bto (?:my|our|the) ([^,.?!]+)")
_MARKED_AS = re.compile(r"\bmark\b[^,.]* as (\w+)", re.I)
_ALL_IN = re.compile(r"\b(?:everything|all(?: \w+){1,2}) in (?:my |our |the )?$", re.I)
_SWAPPED = re.compile(r"\b(?:swap|exchange) (?:the |my |our )?$", re.I)
_ONLY_TELLS = re.compile(r" (?:says|said|thinks|noticed|tells me|told me) (?:that )?my ")
"""Whoever says that a detail of the user's is wrong is not the one to be changed."""
_BETWEEN_ITEMS = re.compile(r"(?:,? and |, )(?:an? )?")
_ONLY_THE_WORDS = re.compile(r"^(?:just |only )?the words? ")
_ARTICLE = re.compile(r"^(?:the|an?) ")
_LOOSE_END = re.compile(r" (?:to|for|and|with)$|(?<=[a-z]{3})\.$")
_MOST_WORDS_OF_A_NAME = 3


def only_what_is_given(said: str, reading: Reading) -> Reading:
    """After something has been found, words such as "pay it by the due date" describe a value, and are none."""
    given = [value.text for value in values_in(said)[0] if value.sort is not Sort.ADDRESS]
    phrases = (one for one in reading.phrases if one.role not in SORTS or any(holds(text, one.text) for text in given))
    return replace(reading, phrases=tuple(phrases)) if reading.action is Action.CREATE else reading


def as_the_page_has_them(said: str, reading: Reading, shown: str) -> Reading:
    """Only the page can say whether "Salt and Pepper" is one thing or two."""
    things = [one for one in reading.phrases if one.role is Role.THING]
    whole = said[things[0].start : things[-1].end] if things else ""
    names = _BETWEEN_ITEMS.split(whole)
    if not (holds(whole, "and") and all(names)):
        return reading
    is_a_list = names[2:] or holds(said, "each") or holds(said, "both")
    if holds(shown, whole):
        things = [Phrase(whole, Role.THING, things[0].start)]
    elif is_a_list or all(name[0].isupper() and holds(shown, name) for name in names):
        things = [name for thing in things for name in _items_of(thing)]
    others = (one for one in reading.phrases if one.role is not Role.THING)
    return replace(reading, phrases=tuple(sorted([*things, *others], key=lambda one: one.start)))


def _items_of(phrase: Phrase) -> list[Phrase]:
    gaps = [place for gap in _BETWEEN_ITEMS.finditer(phrase.text) for place in gap.span()]
    edges = [0, *gaps, len(phrase.text)]
    spans = zip(edges[::2], edges[1::2], strict=True)
    return [Phrase(phrase.text[start:end], phrase.role, phrase.start + start) for start, end in spans if start < end]


def as_a_setting(want: Want, reading: Reading) -> Reading:
    """A click that names a state ("make it public"), a list or no verb sets something.

    So does a whole sentence that was taken for a new name.
    """
    titles = reading.texts(Role.TITLE, Role.VALUE, Role.TEXT)
    is_a_sentence = len(titles) == 1 and titles[0].endswith(".") and len(titles[0].split()) > _MOST_WORDS_OF_A_NAME
    if reading.action is Action.RENAME and is_a_sentence and not (want.deed and want.deed.name == "rename"):
        phrases = (replace(one, role=Role.TEXT) if one.text == titles[0] else one for one in reading.phrases)
        return replace(reading, action=Action.SET, phrases=tuple(phrases))
    is_for_a_field = len(reading.texts(Role.FIELD)) > len(reading.texts(Role.VALUE))
    names_no_record = not reading.texts(Role.THING, Role.OLD) and (
        reading.texts(Role.PLACE) or not reading.texts(Role.KIND)
    )
    if reading.action is Action.SET and names_no_record and reading.texts(Role.TITLE) and not is_for_a_field:
        is_kept = WORDS.is_exactly("".join(reading.texts(Role.VERB)[:1]), "keeping")
        return replace(reading, action=Action.CREATE) if is_kept else reading
    if reading.action is not Action.PRESS or reading.click:
        return reading
    if state := _MADE_SO.search(want.said) or _KEPT_IN.search(want.said):
        others = [one for one in reading.phrases if one.end <= state.start(1) or one.start >= state.end(1)]
        return replace(reading, action=Action.SET, phrases=(*others, Phrase(state[1], Role.VALUE, state.start(1))))
    has_no_verb = not reading.texts(Role.VERB) and (reading.texts(Role.FIELD) or not want.deed)
    return replace(reading, action=Action.SET) if has_no_verb else reading


def with_the_rules(want: Want, reading: Reading, action: Action) -> list[Phrase]:
    """The rules know a file's path better. A value that they find is not lost because the tagger passed it over."""
    said, phrases = want.said, list(reading.phrases)
    for value in want.values:
        found = Phrase(value.text, Role.TITLE if value.sort is Sort.TITLE else Role.TEXT, said.find(value.text))
        others = [one for one in phrases if one.end <= found.start or found.end <= one.start]
        is_lost = all(one.role not in SORTS for one in phrases if one not in others)
        if value.sort is Sort.FILE:
            phrases = others
        elif is_lost and value.sort in (Sort.TITLE, Sort.TEXT) and action in (Action.CREATE, Action.SEND):
            phrases = [*others, found] if found.role not in [one.role for one in others] else phrases
    days = [phrase for phrase in DAY_OR_DAYS.findall(said) if not any(holds(one.text, phrase) for one in phrases)]
    if action is Action.SET and len(days) == 1 and not reading.texts(*SORTS):
        phrases.append(Phrase(days[0], Role.VALUE, said.find(days[0])))
    state = _MARKED_AS.search(said)
    is_passed_over = state and not any(one.start <= state.start(1) < one.end for one in phrases)
    if action is Action.SET and state and is_passed_over and WORDS.without(state[1], "empty"):
        phrases.append(Phrase(state[1], Role.VALUE, state.start(1)))
    if action is Action.CREATE and (place := _ADDED_TO.search(said)):  # "To my jobs" says where, and not what.
        kinds = [one for one in phrases if one.role is Role.KIND and one.text.endswith("s")]
        phrases = [one for one in phrases if not (one in kinds and one.start == place.start(1))]
    names_no_place = not any(one.role in (Role.KIND, Role.PLACE, Role.THING) for one in phrases)
    place = _ADDED_TO.search(said, max((one.end for one in phrases), default=0))
    if action is Action.CREATE and names_no_place and place:
        phrases.append(Phrase(place[1], Role.PLACE, place.start(1)))
    return sorted(phrases, key=lambda phrase: phrase.start)


def in_their_roles(said: str, action: Action, phrases: list[Phrase]) -> list[Phrase]:
    """Some roles follow from the action: of two names the first is the old one, and a destination is a value."""
    has = {phrase.role for phrase in phrases}
    titles = [phrase for phrase in phrases if phrase.role is Role.TITLE]

    def role_of(phrase: Phrase) -> Role:
        is_renamed = action is Action.RENAME and Role.THING not in has and phrase in titles[:-1]
        if is_renamed:
            return Role.THING
        if action is Action.RENAME and phrase.role in (Role.OLD, Role.VALUE, Role.TEXT):
            return Role.THING if phrase.role is Role.OLD else Role.TITLE
        if action in (Action.APPEND, Action.COMMENT) and phrase.role in SORTS and Role.TEXT not in has:
            return Role.TEXT
        is_all_it_names = Role.THING not in has and action not in (Action.ASK, Action.CREATE, Action.SET, Action.SEND)
        if action is Action.CREATE and phrase.role is Role.TITLE and EMAIL.fullmatch(phrase.text):
            return Role.VALUE
        if role := _by_the_words_before(said, action, phrase, has):
            return role
        is_a_sentence = phrase.text.endswith(".") and " " in phrase.text and said[phrase.end :].startswith(('"', "”"))
        if phrase.role is Role.VALUE and is_a_sentence and has.isdisjoint([Role.FIELD, Role.OLD, Role.TEXT]):
            return Role.TEXT
        if action is Action.COPY and phrase.role is Role.VALUE:
            return Role.TITLE
        is_asked_about = action is Action.ASK and Role.THING not in has and not holds(said, "how many")
        if phrase.role is Role.PLACE and (is_all_it_names or is_asked_about or action is Action.APPEND):
            return Role.THING
        is_led_to = WORDS.mentions(" ".join(words_before(said, phrase.start)[-2:]), "towards")
        if action is Action.SET and phrase.role is Role.PLACE and is_led_to and has.isdisjoint([*SORTS, Role.OLD]):
            return Role.VALUE
        return phrase.role

    kept = [one for one in phrases if not (one.role is Role.OLD and "still" in words_before(said, one.start)[-2:])]
    if action is Action.SET and Role.FIELD in has:
        kept = [one for one in kept if not (one.role is Role.THING and _ONLY_TELLS.match(said, one.end))]
    return [_trimmed(said, replace(phrase, role=role_of(phrase))) for phrase in kept]


def _by_the_words_before(said: str, action: Action, phrase: Phrase, has: set[Role]) -> Role | None:
    """As in "everything in my inbox", "swap the milk for", "a Rota page", "my plan" and "forward that offer"."""
    before, last = said[: phrase.start], "".join(words_before(said, phrase.start)[-1:])
    if phrase.role in (Role.THING, Role.PLACE) and _ALL_IN.search(before):
        return Role.PLACE
    if action is Action.SET and Role.OLD not in has:
        is_swapped = phrase.role is Role.FIELD and _SWAPPED.search(before) and " for " in said
        is_outdated = phrase.role is Role.VALUE and WORDS.starts_with(phrase.text, "outdated") and phrase.text.islower()
        return Role.OLD if is_swapped or is_outdated else None
    is_before_a_page = WORDS.starts_with(said[phrase.end :], "pages")
    if action is Action.CREATE and phrase.role is Role.PLACE and Role.TITLE not in has and is_before_a_page:
        return Role.TITLE if last in ("a", "an", "new") else None
    if action is Action.ASK and phrase.role is Role.KIND and has.isdisjoint([Role.THING, Role.PLACE]):
        return Role.THING if last == "my" and not phrase.text.endswith("s") else None
    if action is Action.FORWARD and phrase.role is Role.TEXT and Role.THING not in has:
        return Role.THING if last in ("that", "the") else None
    return None


def _trimmed(said: str, phrase: Phrase) -> Phrase:
    """An email is a value of its own, and no value starts with the word that led to it."""
    if phrase.role not in SORTS or said[: phrase.start].endswith(tuple("\"'“‘")):
        return phrase
    if phrase.role is Role.TEXT:
        text = phrase.text.removeprefix("that ") if said[: phrase.start].endswith(("say ", "saying ")) else phrase.text
        text = _ONLY_THE_WORDS.sub("", text) or text
        return replace(phrase, text=text, start=phrase.end - len(text))
    email = EMAIL.search(phrase.text)
    text = (phrase.text[: email.start()] if email and email.start() else phrase.text).strip(", ")
    text = text.removeprefix("for ").removeprefix("called ")
    text = _LOOSE_END.sub("", text) if text.count(" ") < _MOST_WORDS_OF_A_NAME else text
    is_given_in_full = words_before(said, phrase.start)[-1:] in (("to",), ("called",), ("named",), ("titled",))
    text = text if is_given_in_full and phrase.role is Role.TITLE else _ARTICLE.sub("", text)
    return replace(phrase, text=text, start=phrase.start + phrase.text.index(text))
