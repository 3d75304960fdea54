"""The values that a request states. Each has to be found on a page or entered in one before the request is done."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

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
    VALUE = auto()
    """Any other that a field is to be given."""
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
    field: str = ""
    """What the request calls the field that it is for."""

    @property
    def is_entered(self) -> bool:
        """Any other is looked for, or gone to."""
        return self.sort not in (Sort.NAME, Sort.ADDRESS)

    @property
    def follows(self) -> str:
        """The word before it, or before its article."""
        return next((word for word in reversed(self.after) if word not in ("the", "my", "our")), "")


_ANY_ADDRESS = re.compile(rf"https?://\S+|{EMAIL.pattern}")
_CAPITAL = r"(?!I\b)[A-ZÀ-Þ][\w&]*(?:[-'’](?!s\b)\w+)*"
_CAPITALS = rf"{_CAPITAL}(?: (?:{_CAPITAL}|\d\w*))*"
_UNTIL_THE_CLAUSE_ENDS = r"[^\0,;]*?(?=,|;|[.?!]?\s*$|[.?!] | (?:that|which|with|saying|and) )"
_AFTER_CALLED = r"(?:(?<=\bcalled )|(?<=\bnamed )|(?<=\btitled ))(?!(?:off|in|back|up|out)\b)"
_TO_THE_END = r"[^\0]*[^\0.\s]"
# Whatever an earlier pattern takes is blanked for the later ones.
_QUOTED = ((Sort.TEXT, QUOTED.pattern),)
_BY_THEIR_FORM = (
    (Sort.TEXT, r"\{secret\d+\}"),
    (
        Sort.ADDRESS,
        r"https?://\S*[^\s.,;)]|(?<=\bon )[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|gov|edu|io|example|co\.\w\w)\b",
    ),
    (Sort.EMAIL, EMAIL.pattern),
    (Sort.FILE, r"(?<!\S)(?:~|[A-Z]:)?[/\\]\S*\.\w+"),
)
_OF_A_MESSAGE = (
    (Sort.TEXT, r"(?:(?<=\bsaying that )|(?<=\bsaying )(?!that ))" + _TO_THE_END),
    (Sort.TEXT, r"(?:(?<=\btell h(?:er|im) )|(?<=\btelling h(?:er|im) ))" + _TO_THE_END),
    (Sort.TITLE, rf"(?:(?<=, subject )|(?<=\bthe subject ))(?!of\b|to\b|is\b)\w{_UNTIL_THE_CLAUSE_ENDS}"),
    (Sort.TITLE, rf"{_AFTER_CALLED}\w{_UNTIL_THE_CLAUSE_ENDS}"),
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


def values_in(text: str) -> tuple[list[Stated], str]:
    """The values in their order, and the text without those that are to be entered, or are days or amounts."""
    return _found_by((*_QUOTED, *_BY_THEIR_FORM, *_OF_A_MESSAGE, *_NAMED), text)


def names_in(text: str) -> tuple[list[Stated], str]:
    """The same, for a text whose titles and messages have been taken out."""
    return _found_by((*_BY_THEIR_FORM, *_NAMED), text)


def _found_by(patterns: Sequence[tuple[Sort | None, str]], text: str) -> tuple[list[Stated], str]:
    found, unread, rest = dict[int, Stated](), text, text
    for sort, pattern in patterns:
        for match in re.finditer(pattern, unread):
            start, end = match.span()
            unread = blanked(unread, start, end)
            if sort is not Sort.NAME:
                rest = blanked(rest, start, end)
            before = words_before(text, start)
            value = unquoted(match[0])
            if sort is Sort.TEXT and before[-1:] in (("called",), ("named",), ("titled",)):
                found[start] = Stated(value, Sort.TITLE, before)
            elif sort and value.strip():
                found[start] = Stated(value, sort, before)
    return [found[start] for start in sorted(found)], rest.replace("\0", " ")


def without_other_addresses(text: str, value: Stated) -> str:
    """To enter sam@example.org, or https://sam.example, is not to enter Sam."""
    return text if _ANY_ADDRESS.search(value.text) else _ANY_ADDRESS.sub("", text)


def words_before(text: str, start: int) -> tuple[str, ...]:
    return tuple(words(text[:start])[-3:])


def blanked(text: str, start: int, end: int) -> str:
    return text[:start] + "\0" * (end - start) + text[end:]
