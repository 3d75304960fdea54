"""Whose detail a sentence gives, though it is kept as mere words: "Sam was born on 3 May 1990"."""

import re

from assistant.language.keys import meaning_of
from assistant.language.requests.party import NAME
from assistant.language.values.nationalities import country_of_nationality
from assistant.text import folded

_WHO = rf"(?:my (?P<relation>\w+)|(?!i\b|we\b)(?P<name>{NAME}))"
_INTRODUCTIONS = (
    re.compile(rf"my (?P<relation>\w+) is (?:called |named )?(?P<name>{NAME})\.?", re.I),
    re.compile(rf"(?P<name>{NAME}) is my (?P<relation>\w+)\.?", re.I),
)
_DETAIL = re.compile(rf"{_WHO}['’]s (?P<key>.+?) (?:is|are) (?P<value>.+?)\.?", re.I)
_EXPIRY = re.compile(
    rf"(?:my|{_WHO}['’]s) passport (?:expires|is valid until|runs out)(?: on)? (?P<value>.+?)\.?", re.I
)
_BIRTH = re.compile(rf"{_WHO} was born (?:on )?(?P<value>\d.+?|\w+ \d.+?)\.?", re.I)
_TRAIT = re.compile(rf"{_WHO} (?P<verb>is|has|(?:prefer|like|need|use|eat|want|take)s) (?P<rest>.+)", re.I)
_AS_ONESELF = {"is": "am", "has": "have"}


def about(text: str) -> dict[str, str | None]:
    """The fields of `Memory` by which a form reads the sentence. Empty if it gives nobody's detail."""
    said = next(filter(None, (introduction.fullmatch(text) for introduction in _INTRODUCTIONS)), None)
    if said and (relation := meaning_of(said["relation"]).person) and not country_of_nationality(said["name"]):
        return {"person": relation, "key": f"{relation}'s name", "value": said["name"], "kind": "name"}
    for pattern, key in ((_EXPIRY, "passport expiry"), (_BIRTH, "date of birth"), (_DETAIL, "")):
        if said := pattern.fullmatch(text):
            key, person = key or said["key"], _person(said)
            kind = meaning_of(key, said["value"]).kind
            whole_key = f"{person}'s {key}" if person else key
            return {"person": person, "key": whole_key, "value": said["value"], "kind": kind}
    if (said := _TRAIT.fullmatch(text)) and (said["name"] or meaning_of(said["relation"]).person):
        if country_of_nationality(value := said["rest"].rstrip(".")):
            return {"person": _person(said), "key": "nationality", "value": value}
        verb = _AS_ONESELF.get(said["verb"], said["verb"].removesuffix("s"))
        return {"person": _person(said), "text": f"I {verb} {said['rest']}"}
    if (said := re.fullmatch(r"(?i)i(?: a|['’])m (\w+)\.?", text)) and country_of_nationality(said[1]):
        return {"key": "nationality", "value": said[1]}
    return {}


def _person(said: re.Match[str]) -> str | None:
    if said["relation"]:
        return meaning_of(said["relation"]).person or folded(said["relation"])
    return folded(said["name"]) if said["name"] else None
