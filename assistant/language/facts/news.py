"""A change of home, employer or doctor, in whatever words: "I've relocated to Cardiff", "they let me go"."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from assistant.language.facts.endings import ending_in
from assistant.language.facts.judge import scores_by
from assistant.language.facts.patterns import pattern
from assistant.language.keys import COMMON_WORDS, may_be_several, relation_named
from assistant.language.values.days import MONTH
from assistant.language.values.towns import is_place
from assistant.models.embeddings import Embedder
from assistant.text import holds, words

_SURE, _PROBABLE = 0.6, 0.45
_MOST_WORDS = 20
_WITH_CAPITALS = r"(?-i:\b(?!I\b)[A-Z][\w&'-]*(?:\.? (?:(?:of|upon|&) )?(?!I\b)[A-Z][\w&'-]*)*)"
_WITHOUT = (
    r"\b(?:to|in|at|for|with|by|joined|called) (?=(?P<name>[a-z]+(?: [a-z]+)??)(?:[,.!]|$| <lately>| (?:as|and|on) ))"
)
_NO_NAME = rf"{MONTH}|\w+days?|<fillers>|<mending>|<changing>|<subjects>(?:'\w+)?|just|got|new|home|work|moved|started"


@dataclass(frozen=True)
class News:
    kind: str
    """A group of `news.toml`."""
    name: str
    plainly: str
    """The same in words that the reader of statements knows. It is empty for the end of a job."""
    is_sure: bool


def news_in(message: str, known: Collection[str], embedder: Embedder) -> News | None:
    """`known` are the values that memory holds, none of which is news."""
    message = pattern(r",? <dated>\b").sub("", message.replace("’", "'"))
    is_personal = pattern(r"\b(?:i|im|ive|my|me|we|our|<changing>|new job)\b").search(message)
    ending = ending_in(message)
    if not is_personal or len(message.split()) > _MOST_WORDS or (ending and ending.successor):
        return None
    names = _names_in(message)
    relations = [relation for relation in map(relation_named, words(message)) if relation]
    [scores] = scores_by("news", [_in_general(message, names)], embedder)
    kind = max(scores, key=scores.__getitem__)
    if kind == "other" or scores[kind] < _PROBABLE or bool(relations) != (kind == "person"):
        return None
    is_sure = scores[kind] >= _SURE
    new = [name for name in names if not any(holds(value, name) for value in known)]
    if kind == "jobless":
        return None if new else News(kind, "", "", is_sure)
    if len(new) != 1 or (kind == "home") != (kind != "person" and is_place(new[0])):
        return None
    if kind == "person":
        if _is_of_something(message):
            return None
        plain = f"My {relations[0]}'s name is now {new[0]}"
        return None if may_be_several(relations[0]) else News(kind, new[0], plain, is_sure)
    return News(kind, new[0], f"I now {'live in' if kind == 'home' else 'work at'} {new[0]}", is_sure)


def _is_of_something(message: str) -> bool:
    """A new stage manager is not the user's manager."""
    said = words(message)
    before = zip(said, said[1:], said[2:], strict=False)
    return any(new == "new" and not relation_named(what) and relation_named(who) for new, what, who in before)


def _names_in(message: str) -> list[str]:
    found = pattern(_WITH_CAPITALS).findall(message) or pattern(_WITHOUT).findall(message)
    return [name for name in found if not pattern(_NO_NAME).fullmatch(name) and words(name)[0] not in COMMON_WORDS]


def _in_general(message: str, names: list[str]) -> str:
    """With the stand-ins that the examples have."""
    for name in names:
        message = message.replace(name, "Leeds" if is_place(name) else "Acme")
    return re.sub(r"\w+", lambda word: "dentist" if relation_named(word[0]) else word[0], message)
