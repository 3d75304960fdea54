"""What a request asks for, and which of its words say what, by a tagger that `benchmarks/roles` trains."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import groupby, takewhile
from pathlib import Path

from assistant.language.values.quotations import QUOTED
from assistant.models.embeddings import DEFAULT_MODEL
from assistant.models.tagger import Tagger, base_model
from assistant.text import printable

WEIGHTS = Path(__file__).with_suffix(".npz")
WORD = re.compile(r"https?://\S*[^\s.,;)\"”]|['’]s\b|\w+(?:[.:/@+,-]\w+|['’](?!s\b)\w+)*|\S")
_RATHER_THAN = re.compile(r"(?:,? (?:instead of|rather than)|, not) (?P<old>[^,]+?)(?=[.?!](?:\s|$)|,|$)")
_GOING_ON = re.compile(r"(?:, )?(?:and|but) (?:that|I|we|he|she|they)\b", re.I)
_MOST_WORDS = 120
_LEAST_FOR_A_VALUE, _LEAST_FOR_A_CLICK = 0.1, 0.7
_SHOWN = 50
"""The letters that are read at each end of a quotation."""
_QUOTATION_MARKS = "\"'“”‘’"


class Action(StrEnum):
    ASK = auto()
    CREATE = auto()
    COMMENT = auto()
    APPEND = auto()
    SET = auto()
    RENAME = auto()
    FINISH = auto()
    DELETE = auto()
    PRESS = auto()
    """Any other that takes one click, as starring or subscribing does."""
    OTHER = auto()
    CUT = auto()
    """A part of a text or one of several tags goes, and the record stays."""
    COPY = auto()
    SEND = auto()
    FORWARD = auto()
    CART = auto()
    BUY = auto()


class Click(StrEnum):
    """The commonest deeds that take one click. Each has an entry in `deeds.toml`."""

    FOLLOW = auto()
    UNFOLLOW = auto()
    STAR = auto()
    UNSTAR = auto()
    PIN = auto()
    UNPIN = auto()
    LOCK = auto()
    UNLOCK = auto()
    ARCHIVE = auto()
    RESTORE = auto()
    PUBLISH = auto()
    UNPUBLISH = auto()
    ACCEPT = auto()
    REJECT = auto()
    REOPEN = auto()
    CANCEL = auto()
    JOIN = auto()
    LEAVE = auto()
    ENABLE = auto()
    DISABLE = auto()
    BLOCK = auto()
    UNBLOCK = auto()


LABELS = (*Action, *Click)
"""Of a whole request. A click's action is `PRESS`."""


class Role(StrEnum):
    NONE = auto()
    VERB = auto()
    THING = auto()
    """Which record is meant."""
    KIND = auto()
    """What such records are called."""
    PLACE = auto()
    """The list, folder or project that has it."""
    FIELD = auto()
    VALUE = auto()
    TITLE = auto()
    TEXT = auto()
    OLD = auto()
    """What a value or a text is to replace."""
    THEN = auto()
    """The word or the mark after which another request begins."""


_ENTERED = (Role.VALUE, Role.TITLE, Role.TEXT, Role.OLD)
_NEEDS = {
    Action.RENAME: (Role.VALUE, Role.TITLE),
    Action.COMMENT: (Role.VALUE, Role.TITLE, Role.TEXT),
    Action.APPEND: (Role.VALUE, Role.TITLE, Role.TEXT),
    Action.CUT: (Role.OLD,),
    Action.PRESS: (Role.VERB,),
}
"""An action is only as likely as it is that some word has one of these roles."""
_LACKS = {
    Action.ASK: _ENTERED,
    Action.DELETE: _ENTERED,
    Action.FINISH: (Role.VALUE, Role.TITLE, Role.OLD),
    Action.CREATE: (Role.OLD,),
    Action.CUT: (Role.VALUE, Role.TITLE, Role.TEXT),
}


@dataclass(frozen=True)
class Phrase:
    text: str
    role: Role
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Reading:
    action: Action
    phrases: tuple[Phrase, ...] = ()
    sureness: float = 1
    """Of the action."""
    sureness_of_all: float = 1
    click: Click | None = None

    def texts(self, *roles: Role) -> list[str]:
        return [phrase.text for phrase in self.phrases if phrase.role in roles]


def tagger_for(embedding_model: str = DEFAULT_MODEL) -> Tagger:
    return Tagger(WEIGHTS, base_model(embedding_model))


def joints_in(text: str, tagger: Tagger) -> dict[int, float] | None:
    """How likely another request is to begin after each word, by where that ends. None if the text is too long."""
    words = _words_of(text)
    if not 0 < len(words) <= _MOST_WORDS:
        return None
    quoted = [range(found.start(), found.end() - 1) for found in QUOTED.finditer(text)]
    odds = zip(words, _odds_of(words, tagger)[1], strict=True)
    return {word.end(): own[Role.THEN] for word, own in odds if not any(word.start() in one for one in quoted)}


def _odds_of(words: Sequence[re.Match[str]], tagger: Tagger) -> tuple[dict[StrEnum, float], list[dict[Role, float]]]:
    of_labels, of_words = tagger.odds([printable(word[0]) or "?" for word in words])
    odds = [dict(zip(Role, row, strict=True)) for row in of_words.tolist()]
    return dict(zip(LABELS, of_labels.tolist(), strict=True)), odds


def read(request: str, tagger: Tagger) -> Reading:
    """One request."""
    words = _words_of(request)
    if not 0 < len(words) <= _MOST_WORDS:
        return Reading(Action.OTHER)
    of_labels, odds = _odds_of(words, tagger)
    likelihood = {action: of_labels[action] for action in Action}
    for action, needed in _NEEDS.items():
        likelihood[action] *= max(sum(word[role] for role in needed) for word in odds)
    likelihood[Action.PRESS] += sum(of_labels[click] for click in Click)
    action, likeliest = max(likelihood, key=likelihood.__getitem__), max(Click, key=of_labels.__getitem__)
    is_a_known_click = action is Action.PRESS and of_labels[likeliest] > _LEAST_FOR_A_CLICK * likelihood[action]

    lacking = (Role.THEN, *(_ENTERED if is_a_known_click else _LACKS.get(action, ())))
    possible = [role for role in Role if role not in lacking]
    roles = [max(possible, key=word.__getitem__) for word in odds]
    if action is Action.CUT and Role.OLD not in roles:
        roles[max(range(len(odds)), key=lambda place: odds[place][Role.OLD])] = Role.OLD
    if action is Action.SET and Role.OLD in roles and set(roles).isdisjoint(_ENTERED[:-1]):
        _find_the_new_value(odds, roles)
    if action is Action.APPEND and set(roles).isdisjoint(_ENTERED):
        _find_what_is_added(roles)
    _join_text(words, roles)
    if action in (Action.SET, Action.RENAME) and _tell_old_from_new(request, words, roles):
        action = Action.SET
    for quotation in QUOTED.finditer(request):  # What is quoted is one phrase.
        start, end = quotation.span()
        inside = [place for place, word in enumerate(words) if start < word.start() < end - 1]
        whole = max(possible[1:], key=lambda role: sum(odds[place][role] for place in inside))
        for place, word in enumerate(words):
            if start <= word.start() < end:
                roles[place] = whole if place in inside else Role.NONE
    sureness = max(likelihood.values()) / sum(likelihood.values())
    of_all = sureness * math.prod(max(word.values()) for word in odds)
    return Reading(action, phrases_of(request, words, roles), sureness, of_all, likeliest if is_a_known_click else None)


def _words_of(request: str) -> list[re.Match[str]]:
    """Without the middle of a long quotation, which has the role of its ends."""
    middles = [range(found.start() + _SHOWN, found.end() - _SHOWN) for found in QUOTED.finditer(request)]
    return [
        word for word in WORD.finditer(request) if not any(word.start() in one and word.end() in one for one in middles)
    ]


def _find_the_new_value(odds: Sequence[dict[Role, float]], roles: list[Role]) -> None:
    """Nothing is replaced without one. If it is among the words that were taken for the old one, they all are it."""
    likeliest = max(range(len(odds)), key=lambda place: odds[place][Role.VALUE] + odds[place][Role.TITLE])
    if roles[likeliest] is Role.OLD:
        roles[:] = [Role.VALUE if role is Role.OLD else role for role in roles]
    elif odds[likeliest][Role.VALUE] > _LEAST_FOR_A_VALUE:
        roles[likeliest] = Role.VALUE


def _find_what_is_added(roles: list[Role]) -> None:
    """Of two things that are named, the first is added to the second."""
    named = (Role.THING, Role.PLACE)
    runs = [list(run) for role, run in groupby(range(len(roles)), key=roles.__getitem__) if role in named]
    for place in runs[0] if runs[1:] else ():
        roles[place] = Role.TEXT


def _join_text(words: Sequence[re.Match[str]], roles: list[Role]) -> None:
    """A message that is not quoted has no gaps, and goes on through a clause such as "and I think…"."""
    places = [place for place, role in enumerate(roles) if role is Role.TEXT]
    if not places or any(word[0] in '"“' for word in words):
        return
    end = places[-1] + 1
    rest = [word[0] for word in takewhile(lambda word: word[0] not in ".?!", words[end:])]
    if _GOING_ON.match(" ".join(rest)) and set(roles[end : end + len(rest)]) == {Role.NONE}:
        end += len(rest)
    roles[places[0] : end] = [Role.TEXT] * (end - places[0])


def _tell_old_from_new(request: str, words: Sequence[re.Match[str]], roles: list[Role]) -> bool:
    """In "this, not that", grammar says which is which. False if the request has no such pair."""
    found = _RATHER_THAN.search(request)
    before = [place for place, word in enumerate(words) if found and word.end() <= found.start()]
    if not (found and before) or roles[before[-1]] not in _ENTERED or QUOTED.search(request):
        return False
    for place in takewhile(lambda place: roles[place] in _ENTERED, reversed(before)):
        roles[place] = Role.VALUE
    for place, word in enumerate(words):
        if roles[place] is Role.OLD:
            roles[place] = Role.NONE
        if found.start() <= word.start() < found.end():
            roles[place] = Role.OLD if word.start() >= found.start("old") else Role.NONE
    return True


def phrases_of(request: str, words: Sequence[re.Match[str]], roles: Sequence[Role]) -> tuple[Phrase, ...]:
    phrases = []
    for role, run in groupby(zip(words, roles, strict=True), key=lambda pair: pair[1]):
        own = [word for word, _ in run]
        text = request[own[0].start() : own[-1].end()]
        if role not in (Role.NONE, Role.THEN) and text.strip(_QUOTATION_MARKS + ".,"):
            phrases.append(Phrase(text, role, own[0].start()))
    return tuple(phrases)
