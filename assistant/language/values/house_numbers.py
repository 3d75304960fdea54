"""A street line: the street's name, the house number, and what is added to that."""

import re
import tomllib
from importlib.resources import files

from assistant.language.keys import word_list
from assistant.text import words

STREET_WORDS = tomllib.loads(files(__package__).joinpath("streets.toml").read_text(encoding="utf-8"))
_NUMBER_FIRST_IN = STREET_WORDS["number_first"]["countries"].split()
_WAYS_AFTER_A_NUMBER = word_list(STREET_WORDS["number_first"]["ways"])

_WORDED = "|".join(word_list(STREET_WORDS["additions"]))
_JOINED = r"[A-Za-z]?(?:[-/]\w{1,4}){0,2}"
# A letter on its own belongs to a number that ends the line, and not to one that begins it: "12 N Main St".
_LEADING = rf"\d+{_JOINED}(?: (?i:bis|ter|1/2|½))?"
HOUSE = rf"\d+{_JOINED}(?: ?-? ?(?:[A-Za-z]\d?|[IVX]{{2,4}}|(?i:{_WORDED}))|(?<!\d{{4}}) \d)?"
_NUMBER_FIRST = re.compile(rf"(?P<number>{_LEADING}),?\s+(?P<street>.+)")
_NUMBER_LAST = re.compile(rf"(?P<street>.*?[^\W\d].*?),?\s+(?:(?i:n[ºo°r]|núm|n\.º)\.? ?)?(?P<number>{HOUSE})")


def split_street(line: str, country: str | None = None) -> tuple[str, str] | None:
    """The street's name and the house number. With a number at both ends, the country's custom decides."""
    first, last = _NUMBER_FIRST.fullmatch(line), _NUMBER_LAST.fullmatch(line)
    if first and last:
        names_its_way = not _WAYS_AFTER_A_NUMBER.isdisjoint(words(line))
        first = first if names_its_way or country in _NUMBER_FIRST_IN else None
    found = first or last
    return (found["street"], found["number"]) if found else None


def begins_with_number(line: str) -> bool:
    return bool(_NUMBER_FIRST.fullmatch(line))


def split_number(number: str) -> tuple[str, str]:
    """The "48" and the "B" of "48-B"."""
    addition = number.lstrip("0123456789")
    return number.removesuffix(addition), addition.strip(" -/")


def join_street(street: str, number: str, country: str | None) -> str:
    return f"{number} {street}" if country in (*_NUMBER_FIRST_IN, None) else f"{street} {number}"
