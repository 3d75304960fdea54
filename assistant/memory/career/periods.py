"""The dates of a job or a course, as CVs write them: "Mar 2019 to present", "03/2019-06/22", "2012-15"."""

import calendar
import re
from dataclasses import dataclass
from datetime import date
from functools import cache

from assistant.language.values.days import months_and_days
from assistant.memory.career.words import CV_WORDS
from assistant.text import folded

_LANGUAGES = ("nl", "it", "pt", "es", "fr", "de", "en")
_YEAR = r"(?:19|20)\d\d"
_NAME = r"[^\W\d_]{3,10}"
_WHEN = re.compile(
    rf"(?<![\w/.])(?:(?P<first>\d\d?)[./-](?P<second>\d\d?)[./-](?P<day_year>{_YEAR})"
    rf"|(?P<number>0?[1-9]|1[0-2]) ?[./-] ?(?P<number_year>{_YEAR})"
    rf"|(?P<iso_year>{_YEAR})[./-](?P<iso_number>0[1-9]|1[0-2])(?:[./-]\d\d)?"
    rf"|(?P<short_number>0[1-9]|1[0-2])/(?P<short_year>\d\d)"
    rf"|(?P<year>{_YEAR}))(?!\w|[.,]\d|%)|(?<=[^\W\d])(?:\.? ?['’]|-| )(?P<clipped_year>\d\d)\b"
    r"(?![,%]|[/.]\d| \w{4}\b)"
)
_MONTH_BEFORE = re.compile(rf"(?:\b\d\d?(?:st|nd|rd|th)? )?\b({_NAME})\.?(?: \d\d?(?:st|nd|rd|th)?)?,?[ -]?$")
_DASH = r"\s*(?:[-‐‑‒–—−~→]+|\b(?:to|until|till|through|bis|à)\b)\s*"
_OPENING = re.compile(r"\b(?:(?P<since>since|seit|depuis|desde)|from|until|in|class of):? $", re.IGNORECASE)
_LONGEST_COURSE = 6
_SEASONS = {"spring", "summer", "autumn", "fall", "winter"}


@dataclass(frozen=True, order=True)
class When:
    year: int
    month: int = 0
    """Zero where only the year is known."""

    def __str__(self) -> str:
        return f"{calendar.month_name[self.month]} {self.year}".strip()

    def isoformat(self) -> str:
        return f"{self.year}-{self.month:02}" if self.month else str(self.year)

    @classmethod
    def fromisoformat(cls, text: str) -> "When":
        return cls(*map(int, text.split("-")[:2]))


@dataclass(frozen=True)
class Period:
    start: When | None = None
    end: When | None = None
    ongoing: bool = False

    def __str__(self) -> str:
        if self.start and self.end:
            return f"in {self.end}" if self.start == self.end else f"from {self.start} to {self.end}"
        if self.start:
            return f"since {self.start}"
        return f"until {self.end}" if self.end else ""


def period_in(text: str) -> tuple[Period, str, str] | None:
    """The first period in a line, and the text before and after it. A lone date is an end, as of a degree."""
    if not (found := _next_date(text)):
        return None
    first, start, end = found
    before, rest = text[:start], text[end:]
    period = Period(end=first)
    dash = re.match(_DASH, rest, re.IGNORECASE)
    following = rest[dash.end() :] if dash else ""
    earlier = re.search(rf"\b({_NAME})\.?{_DASH}$", before)  # "June to August 2019"
    if earlier and first.month and (month := _months().get(folded(earlier[1]))):
        period, before = Period(When(first.year - (month > first.month), month), first), before[: earlier.start()]
    if dash:
        following = re.sub(r"(?i)^(?:expected|the|to|till) ", "", following)
        word = re.match(r"[\w'’]*", following)
        assert word
        if (second := _next_date(following, second=True)) and second[1] == 0:
            period, rest = Period(first, second[0]), following[second[2] :]
        elif re.fullmatch(r"\d\d", word[0]):
            period, rest = Period(first, When(_in_full(word[0]))), following[2:]
        elif CV_WORDS.is_exactly(word[0], "ongoing") or not word[0]:
            period, rest = Period(first, ongoing=True), following[word.end() :]
    if opening := _OPENING.search(before):
        before = before[: opening.start()]
        if not period.start and not opening[0].lower().startswith(("until", "class")):
            period = Period(first, first) if opening[0].lower() == "in " else Period(first, ongoing=True)
    return period, before, rest


def _next_date(text: str, *, second: bool = False) -> tuple[When, int, int] | None:
    for found in _WHEN.finditer(text):
        start = found.start()
        named = _MONTH_BEFORE.search(text[:start]) if found["year"] or found["clipped_year"] else None
        month = _months().get(folded(named[1]), 0) if named else 0
        if named and (month or folded(named[1]) in _SEASONS):
            start = named.start()
        if found["clipped_year"] and not month:
            continue
        if found["day_year"]:
            month = _month_among(int(found["first"]), int(found["second"]), dotted="." in found[0])
        year = next(text for name, text in found.groupdict().items() if name.endswith("year") and text)
        number = found["number"] or found["iso_number"] or found["short_number"]
        stands_alone = not second and len(found[0]) == 7 and not re.match(_DASH, text[found.end() :])
        if found["iso_year"] and stands_alone and 0 < 2000 + int(number) - int(year) <= _LONGEST_COURSE:
            return When(int(year)), start, start + 4  # "2008-11" is three years, and no November.
        return When(_in_full(year), int(number or month)), start, found.end()
    return None


def _month_among(first: int, second: int, *, dotted: bool) -> int:
    """03/04/2019 reads both ways, so only its year is kept."""
    ways = months_and_days(first, second, dotted=dotted)
    return ways[0][0] if len(ways) == 1 else 0


def _in_full(year: str) -> int:
    if len(year) == 4:
        return int(year)
    return int(year) + (2000 if 2000 + int(year) <= date.today().year + 8 else 1900)


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    named = (get_month_names(width, locale=language) for language in _LANGUAGES for width in ("wide", "abbreviated"))
    return {folded(name): number for names in named for number, name in names.items()} | {"sept": 9}
