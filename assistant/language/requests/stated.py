"""The values that a request states. Each has to be found on a page or entered in one before the request is done."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from typing import Literal

from assistant.language.values.amounts import AMOUNT
from assistant.language.values.days import ANY_DAY
from assistant.language.values.emails import EMAIL
from assistant.language.values.quotations import QUOTED, unquoted
from assistant.text import words


class Sort(Enum):
    NAME = auto()
    """Of a thing, which may be one to look for."""
    TITLE = auto()
    """A name that is given to something."""
    TEXT = auto()
    EMAIL = auto()
    FILE = auto()
    ADDRESS = auto()
    """A page's."""
    POSTAL = auto()


@dataclass(frozen=True)
class Stated:
    text: str
    sort: Sort
    after: tuple[str, ...] = ()
    """The few words before it, which may be its field's name."""

    @property
    def follows(self) -> str:
        """The word before it, or before its article."""
        return next((word for word in reversed(self.after) if word not in ("the", "my", "our")), "")


_CAPITAL = r"(?!I\b)[A-ZÀ-Þ][\w&]*(?:[-'’](?!s\b)\w+)*"
_CAPITALS = rf"{_CAPITAL}(?: (?:{_CAPITAL}|\d\w*))*"
_IN_A_PLACE = (
    r" (?:in|to|on|for|under) (?:the|my|our) (?:\S+ ){1,2}(?:repo|repository|project|list|folder|board|forum|queue)\b"
)
_UNTIL_THE_CLAUSE_ENDS = rf"[^\0,;]*?(?=,|;|[.?!]?\s*$|[.?!] | (?:that|which|with|saying|and) |{_IN_A_PLACE})"
_AFTER_CALLED = r"(?:(?<=\bcalled )|(?<=\bnamed )|(?<=\btitled ))(?!(?:off|in|back|up|out)\b)"
_TO_THE_END = r"[^\0]*[^\0.\s]"
# Whatever an earlier pattern takes is blanked for the later ones.
_GIVEN = (
    (Sort.TEXT, QUOTED.pattern + r"|\{secret\d+\}"),
    (
        Sort.ADDRESS,
        r"https?://\S*[^\s.,;)]|(?<=\bon )[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|gov|edu|io|example|co\.\w\w)\b",
    ),
    (Sort.EMAIL, EMAIL.pattern),
    (Sort.FILE, r"(?<!\S)(?:~|[A-Z]:)?[/\\]\S*\.\w+"),
    (Sort.TEXT, r"(?:(?<=\bsaying that )|(?<=\bsaying )(?!that ))" + _TO_THE_END),
    (Sort.TEXT, r"(?:(?<=\btell h(?:er|im) )|(?<=\btelling h(?:er|im) ))" + _TO_THE_END),
    (Sort.TITLE, rf"(?:(?<=, subject )|(?<=\bthe subject ))(?!of\b|to\b|is\b)\w{_UNTIL_THE_CLAUSE_ENDS}"),
    (Sort.TEXT, r"(?<=\b[Aa]dd )[^\0,]+?(?= (?:to|at) the (?:end|start|top|bottom) of\b)"),
    (
        Sort.TITLE,
        rf"{_AFTER_CALLED}\w{_UNTIL_THE_CLAUSE_ENDS}",
    ),
)
_NAMED = (
    (Sort.POSTAL, rf"\b\d+\w? {_CAPITALS}(?:, {_CAPITALS})+(?: in (?:the )?{_CAPITALS})?"),
    (None, rf"(?i:{ANY_DAY})|{AMOUNT}"),
    (Sort.NAME, r"\b[\w-]+\.[a-z]{2,4}\b"),
    (
        Sort.NAME,
        r"(?<![\w-])(?!(?:one|two|three|four|five|non|no|best|most|top|check|sign|log|set)-)[a-z]{3,}(?:-[a-z\d]{3,})+\b",
    ),
    (Sort.NAME, rf"(?<=[\w,:] ){_CAPITAL}(?: (?:(?:of|of the|the|for|at|and a|&|de|do|van) )?{_CAPITAL})*"),
)


# How a request ends that gives a new name, the name of a new thing, or a message, and does not quote it.
Ending = Literal["name", "title", "message"]
_AFTER_A_COLON = rf"(?<=[^\d\s]: ){_TO_THE_END}"
# The last "to" before a capital, or else the first one after the verb.
_AFTER_TO = r"(?:(?<= to )|(?<= as ))(?![^,.;]* (?:to|as) [A-Z])(?!.*\b(?:rename|retitle|change|set|update)\b)"
_AFTER_THAT = r"(?<=\w that )(?=(?i:i|we|it|the|an?|they|he|she|there|my)\b)"
_WHICH_ONE = r"\w+ (?:just )?(?:got|sent|received|opened|wrote|raised|filed|posted|started)\b"
_ENDINGS: dict[Ending, tuple[Sort, str]] = {
    "name": (Sort.TITLE, rf"{_AFTER_TO}\w[^\0,;]*?(?=,|;|[.?!]?\s*$|[.?!] | please\b)"),
    "title": (Sort.TITLE, _AFTER_A_COLON),
    "message": (Sort.TEXT, rf"{_AFTER_A_COLON}|{_AFTER_THAT}(?!{_WHICH_ONE}){_TO_THE_END}"),
}


def values_in(text: str, ending: Ending | None = None) -> tuple[list[Stated], str]:
    """The values in their order, and the text without those that are to be entered, or are days or amounts."""
    found, unread, rest = dict[int, Stated](), text, text
    closing = [_ENDINGS[ending]] if ending and not QUOTED.search(text) else []
    for sort, pattern in (*_GIVEN, *closing, *_NAMED):
        for match in islice(re.finditer(pattern, unread), 1 if (sort, pattern) in closing else None):
            start, end = match.span()
            unread = _blanked(unread, start, end)
            if sort is not Sort.NAME:
                rest = _blanked(rest, start, end)
            before = tuple(words(text[:start])[-3:])
            value = unquoted(match[0])
            if sort is Sort.TEXT and before[-1:] in (("called",), ("named",), ("titled",)):
                found[start] = Stated(value, Sort.TITLE, before)
            elif sort and value.strip():
                found[start] = Stated(value, sort, before)
    return [found[start] for start in sorted(found)], rest.replace("\0", " ")


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + "\0" * (end - start) + text[end:]
