"""A sentence that says something is over: "I sold my car", "I quit smoking", "I switched from EE to Three"."""

from dataclasses import dataclass

from assistant.language.facts.patterns import pattern
from assistant.language.keys import PETS, relation_named
from assistant.text import words

_I = r"(?:i|we)(?:'ve|'m|'re| have| am| are)?(?: just| recently| finally| actually| now)*"
_NOT = r"(?:don't|do not|not)"
_ANY_MORE = r"any ?(?:more|longer)"
_OWNED = (
    rf"{_I} <parting> (?P<thing>.+?)",
    rf"{_I} no longer (?:have|own) (?P<thing>.+?)",
    rf"{_I} {_NOT} (?:have|own) (?P<thing>.+?) {_ANY_MORE}",
    rf"{_I} {_NOT} (?:have|own) (?P<thing>an? \w+)",
    r"(?P<thing>(?:my )?\w+) and i (?:have |are |got )?(?:broke up|broken up|split up|separated|divorced)",
)
_DONE = (
    rf"{_I} <stopping> (?!(?:at|by|in|on|for|to) )(?P<thing>.+?)",
    rf"{_I} no longer (?P<thing>.+?)",
    r"(?:my|the) \w+ (?:has )?(?:took|taken) me off (?P<thing>.+?)",
    rf"{_I} {_NOT} (?P<thing>.+?) {_ANY_MORE}",
)
_DIED = r"(?:my|our) (?P<thing>.+?)(?: has| just| sadly)* (?:died|passed away|was put (?:down|to sleep))"
_SWITCHED = (
    rf"{_I} (?:switched|changed|swapped|upgraded)(?: [\w ]+?)? from (?P<thing>.+?) to (?P<successor>.+?)",
    rf"{_I} (?:left|traded|swapped|replaced|<parting>) (?P<thing>.+?) "
    r"(?:(?:in )?for|with|(?:and|to) (?:join|joined|bought|got)) (?P<successor>(?:an? )?(?-i:[A-Z]).*?)",
)
_WHEN = r"(?:,? <lately>)*[.!]*"


@dataclass(frozen=True)
class Ending:
    thing: str
    is_owned: bool = False
    """Something that the user had, as opposed to something that they did or were."""
    successor: str = ""


def ending_in(sentence: str) -> Ending | None:
    sentence = sentence.replace("’", "'")
    for wording in _SWITCHED:
        if said := pattern(wording + _WHEN).fullmatch(sentence):
            return Ending(said["thing"], successor=said["successor"])
    for wording in (*_OWNED, *_DONE):
        if said := pattern(wording + _WHEN).fullmatch(sentence):
            return Ending(said["thing"], is_owned=wording in _OWNED)
    # A mother who has died still has her name, and a form may ask for it.
    said = pattern(_DIED + _WHEN).fullmatch(sentence)
    is_a_pet = said and not PETS.isdisjoint(map(relation_named, words(said["thing"])))
    return Ending(said["thing"], is_owned=True) if said and is_a_pet else None
