"""The role that some words name: "Supervisor phone" is about the boss, and "Previous surname" about the past."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from assistant.language.field_words import split
from assistant.text import folded
from assistant.word_lists import WordLists

FORMER = "former"
"""The user, under a name or with an email that they no longer have."""
NEW_CONTACT = "contact"
"""Whoever a form files, and who is somebody else each time."""


def _spaced(text: str) -> str:
    return " ".join(split(text))


WORDS = WordLists(Path(__file__).with_name("other_people.toml"), _spaced)
_ROLES = WordLists(Path(__file__).with_suffix(".toml"))


@dataclass(frozen=True)
class Role:
    key: str
    """One of `roles.toml`, or the page's own words for somebody whom that does not list."""
    title: str
    """What to call them in a question."""


@lru_cache(maxsize=4096)
def role_in(text: str) -> Role | None:
    """Two roles at once, as in "Child's doctor", are a third person."""
    roles, pattern = _vocabulary()
    found = [roles[match[1] or match[2]] for match in pattern.finditer(WORDS.without(text, "not_a_role"))]
    keys = list(dict.fromkeys(role.key for role in found))
    if len(keys) > 1 and set(keys) != {"spouse", "partner"}:
        return Role(" ".join(keys), " ".join(role.title for role in found).capitalize())
    return found[0] if found else None


def role_of_person(who: str) -> str:
    """The role of someone whom the user has told of. A few words name a role on a page only as a possessive."""
    role = role_in(f"{who}'s")
    return role.key if role else who


def without_role(text: str, role: Role) -> str:
    """What is asked of them: the "phone" of "Phone of your landlord". A text that does not name them stays as it is."""
    if role.key == FORMER:
        rest = WORDS.pattern("maiden_name").sub("surname", _spaced(text))
        rest = WORDS.without(rest, "former", "other_name")
    else:
        rest = re.sub(rf"\b{re.escape(role.key)}\b", " ", _vocabulary()[1].sub(" ", _spaced(text)))
    if rest.split() == _spaced(text).split():
        return text
    left = rest.split()
    while left and (left[0].isdigit() or WORDS.is_exactly(left[0], "joints")):
        del left[0]
    while left and WORDS.is_exactly(left[-1], "joints"):
        del left[-1]
    return " ".join(left).capitalize()


def is_listed(role: Role, name: str) -> bool:
    return role.key in WORDS.entries["lists"][name]


def roles_included(role: Role) -> list[str]:
    return [role.key, *WORDS.entries["includes"].get(role.key, ())]


@cache
def _vocabulary() -> tuple[dict[str, Role], re.Pattern[str]]:
    roles = {}
    for key in _ROLES.entries:
        for phrase in _ROLES.phrases(key):
            # A few phrases are no name for anyone: "in case of emergency", "son's".
            is_a_name = phrase.isalpha() and phrase not in ("emergency", "their", "children", "beneficiaries", "babies")
            roles[folded(phrase)] = Role(key, (phrase if is_a_name else key).capitalize())
    phrases = sorted(roles, key=len, reverse=True)
    spaced = "|".join(phrase for phrase in phrases if phrase[0] < "\u3000")
    unspaced = "|".join(phrase for phrase in phrases if phrase[0] >= "\u3000")
    return roles, re.compile(rf"\b({spaced})(?:e?s)?\b|({unspaced})")
