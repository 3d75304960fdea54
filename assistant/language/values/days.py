"""Days named the way people say them: "next Friday", "2 November", "in three weeks". Code works them out."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache

from babel import Locale, UnknownLocaleError, default_locale
from dateutil import parser
from dateutil.relativedelta import relativedelta

from assistant.language.keys import VOCABULARY
from assistant.language.values.languages import LANGUAGES
from assistant.text import folded, spelled, words

COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNT = rf"\d{{1,3}}|an?|{'|'.join(COUNTS)}"
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_AHEAD = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "the day after tomorrow": 2}
RELATIVE_DAY = (
    rf"{'|'.join(_AHEAD)}|in (?:{COUNT}) (?:day|week|month)s?|(?:this|next|last) (?:{'|'.join(_WEEKDAYS)})"
    rf"|\d\d?(?:st|nd|rd|th)?(?: of)? (?:{MONTH})|(?:{MONTH}) \d\d?(?:st|nd|rd|th)?"
)
"""An expression for the phrases whose day depends on today's. A weekday alone is as likely to be a list's option."""
_DAY = re.compile(
    rf"\b(?:(?P<word>{'|'.join(_AHEAD)})"
    rf"|in (?P<count>{COUNT}) (?P<unit>day|week|month)s?"
    rf"|(?:(?:{'|'.join(_WEEKDAYS)}),? )?(?:(?P<day>\d\d?)(?:st|nd|rd|th)?(?: of)? (?P<month>{MONTH})"
    rf"|(?P<month_first>{MONTH}) (?P<day_last>\d\d?)(?:st|nd|rd|th)?)(?:,? (?P<year>\d{{4}}))?"
    rf"|(?:(?P<which>this|next|last) )?(?P<weekday>{'|'.join(_WEEKDAYS)})"
    r"|(?P<iso>\d{4}-\d\d-\d\d)|(?P<first>\d\d?)(?P<mark>[/.])(?P<second>\d\d?)(?P=mark)(?P<last>\d{4}))\b",
    re.I,
)
ANY_DAY = re.sub(r"\?P<\w+>", "?:", _DAY.pattern).replace("(?P=mark)", "[/.]")
"""An expression for every phrase that `days_in` reads."""
DAY_OR_DAYS = re.compile(rf"\b(?:mon|tues|wednes|thurs|fri|satur|sun)days\b|{ANY_DAY}", re.I)
_WHOLE_DATE = re.compile(
    r"\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}"
    r"|(?:[^\W\d]+,? )?(?:\d\d?(?:st|nd|rd|th|\.)?(?: of)? [^\W\d]+\.?|[^\W\d]+\.? \d\d?(?:st|nd|rd|th)?),? \d{4}",
    re.I,
)
_NUMERIC = re.compile(r"(\d{1,2})[-./ ]+(\d{1,2})[-./ ]+\d{2,4}")
MONTH_FIRST = {"US", "PH"}
_writers_country = ContextVar[str | None]("writers_country", default=None)
PAST_WORDS = VOCABULARY["errands"]
_PAST_WEEKDAYS, _PAST_MONTHS = PAST_WORDS["weekdays"].split(), PAST_WORDS["months"].split()
_NUMBERS = {"a": 1} | {name: number for number, name in enumerate(PAST_WORDS["numbers"].split(), start=1)}
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}
_SPAN = rf"(?P<count>\d{{1,3}}|{'|'.join(_NUMBERS)}) (?P<unit>day|week|month|year)s?"
PERIOD = re.compile(
    r"\b(?:(?P<day>today|yesterday)|(?:last|past) " + _SPAN + r"|" + _SPAN.replace("?P<", "?P<ago_") + r" ago"
    r"|(?P<which>this|last|past) (?P<whole>week|month|year)"
    rf"|(?:on|last) (?P<weekday>{'|'.join(_PAST_WEEKDAYS)})"
    rf"|(?:in|last) (?P<month>{'|'.join(_PAST_MONTHS)})(?: (?P<of_year>20\d\d))?|in (?P<year>20\d\d))\b"
)


def count_of(word: str) -> int:
    word = word.lower()
    if word.isdigit():
        return int(word)
    return COUNTS.index(word) + 1 if word in COUNTS else 1


def days_in(text: str, today: date | None = None) -> Iterator[tuple[str, date]]:
    """Each phrase that names a day, and that day. Today is the user's, in the machine's time zone."""
    for match in _DAY.finditer(text):
        try:
            yield match[0], _day(match, today or date.today())
        except ValueError:  # 31 February.
            continue


def shares_a_day(shown: str, said: str) -> bool:
    """Does a page's text have a day of the month that the user names? Its figures may be in either order."""
    named = {(day.day, day.month) for phrase, day in days_in(said) if re.search(r"\d", phrase)}
    if not named:
        return False
    figures = {(int(first), int(second)) for first, second in _NUMERIC.findall(re.sub(r"\d{4}-\d\d-\d\d", "", shown))}
    written = {(day.day, day.month) for phrase, day in days_in(shown) if re.search(r"\d", phrase)}
    years = [set(re.findall(r"\b20\d\d\b", text)) for text in (shown, said)]
    is_in_that_year = not all(years) or not years[0].isdisjoint(years[1])
    return is_in_that_year and not named.isdisjoint({*written, *figures, *(pair[::-1] for pair in figures)})


def relative_day(text: str) -> date | None:
    """The day that a text such as "next Friday" names, if it says nothing else."""
    text = text.strip()
    return next((day for _, day in days_in(text)), None) if re.fullmatch(RELATIVE_DAY, text, re.I) else None


def _day(match: re.Match[str], today: date) -> date:
    if match["word"]:
        return today + timedelta(_AHEAD[match["word"].lower()])
    if match["unit"]:
        count, unit = count_of(match["count"]), match["unit"].lower()
        if unit == "month":
            return today + relativedelta(months=count)
        return today + timedelta(7 * count if unit == "week" else count)
    if match["weekday"]:
        # "Next Friday" is the first one after today. People disagree on this, so the day is always said back.
        ahead = (_WEEKDAYS.index(match["weekday"].lower()) - today.weekday()) % 7
        which = (match["which"] or "").lower()
        if which == "last":
            ahead -= 7
        elif which != "this" and not ahead:
            ahead = 7
        return today + timedelta(ahead)
    if match["iso"]:
        return date.fromisoformat(match["iso"])
    if match["first"]:
        if not (days := readings(match[0])):
            raise ValueError(match[0])
        return days[-1] if len(days) > 1 and _writes_month_first() else days[0]
    month = _MONTHS.index((match["month"] or match["month_first"])[:3].lower()) + 1
    day = date(int(match["year"] or today.year), month, int(match["day"] or match["day_last"]))
    return day.replace(year=day.year + 1) if day < today and not match["year"] else day


def months_and_days(first: int, second: int, *, dotted: bool) -> list[tuple[int, int]]:
    """What the first two numbers of a date can mean, day first before month first. Dots put the day first."""
    ways = dict.fromkeys([(second, first), (first, second)])
    possible = [(month, day) for month, day in ways if 1 <= month <= 12 and 1 <= day <= 31]
    return possible[:1] if dotted else possible


def has_an_uncertain_day(text: str) -> bool:
    return any(match["first"] and len(readings(match[0])) > 1 for match in _DAY.finditer(text))


@contextmanager
def written_in(country: str | None) -> Iterator[None]:
    """Meanwhile `days_in` reads 03/04/2027 as that country does. With none, it goes by the machine's locale."""
    before = _writers_country.set(country)
    try:
        yield
    finally:
        _writers_country.reset(before)


def _writes_month_first() -> bool:
    if country := _writers_country.get():
        return country in MONTH_FIRST
    try:
        return str(Locale.parse(default_locale("LC_TIME") or "en_US").date_formats["short"].pattern).startswith("M")
    except (ValueError, UnknownLocaleError):
        return False


def is_date(text: str) -> bool:
    return bool(_WHOLE_DATE.fullmatch(text.strip()) and readings(text))


def readings(text: str) -> list[date]:
    """The days that a text can mean. 03/04/2026 has two, and the one with the day first comes first."""
    if relative := relative_day(text):
        return [relative]
    numbers = re.findall(r"\d+", text)
    years, rest = [int(n) for n in numbers if len(n) == 4], [int(n) for n in numbers if len(n) < 3]
    said = set(words(re.sub(r"\d", " ", text)))
    if len(years) != 1 or len(rest) not in (1, 2):
        return []
    if len(rest) == 1:
        named = [month for month in range(1, 13) if not said.isdisjoint(month_names(month))]
        # The same short name is another month in another language.
        english = [month for month in named if f"{date(2001, month, 1):%b}".lower() in {word[:3] for word in said}]
        pairs = [(month, rest[0]) for month in english or named]
    elif len(numbers[0]) == 4:
        pairs = [(rest[0], rest[1])]
    else:
        pairs = months_and_days(rest[0], rest[1], dotted="." in text)
    days = []
    for month, day in dict.fromkeys(pairs):
        with suppress(ValueError):
            days.append(date(years[0], month, day))
    return days


def read_date(text: str, country: str | None, *, past: bool = True) -> date | None:
    """None unless day, month and year are all certain: 03/04/1988 needs the writer's country."""
    numeric = _NUMERIC.fullmatch(text.strip())
    ways = months_and_days(int(numeric[1]), int(numeric[2]), dotted="." in text) if numeric else []
    if len(ways) > 1 and country is None:
        return None
    day_first = bool(numeric) and not (len(ways) > 1 and country in MONTH_FIRST)
    for attempt in _in_english(text):
        try:
            # A part that the text lacks comes from the default, so two defaults expose it.
            one, other = (
                parser.parse(attempt, dayfirst=day_first, default=datetime(2000 + n, n, n), ignoretz=True)
                for n in (1, 3)
            )
        except (ValueError, OverflowError):
            continue
        if one != other:
            return None
        # In a birthday, a year written "68" lies behind us.
        return one.date().replace(year=one.year - 100) if past and one.year > date.today().year else one.date()
    return None


def _in_english(text: str) -> Iterator[str]:
    yield text
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 3 and len(numbers[0]) == 4:
        yield "-".join(numbers)
    for language in LANGUAGES:
        for word in words(text):
            if len(word) > 2 and (month := months_by_name(language).get(word)):
                yield " ".join([date(2000, month, 1).strftime("%b"), *numbers])


def month_names(month: int) -> Iterator[str]:
    for language in LANGUAGES:
        yield from (name for name, number in months_by_name(language).items() if number == month)


@cache
def months_by_name(language: str) -> dict[str, int]:
    months = Locale.parse(language).months
    return {
        folded(name): number
        for context in ("stand-alone", "format")
        for width in ("wide", "abbreviated")
        for number, name in months[context][width].items()
    }


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    def __str__(self) -> str:
        first, last = spelled(self.first), spelled(self.last)
        return f"on {first}" if first == last else f"from {first} to {last}"


def period_in(question: str, today: date) -> Period | None:
    """Weeks begin on Monday. "Last week" is the one before this; "the last week" is the past seven days."""
    text = folded(question)
    if not (said := PERIOD.search(text)):
        return None
    if said["day"]:
        return _whole("day", today - timedelta(said["day"] == "yesterday"))
    if said["weekday"]:
        return _whole("day", today - timedelta((today.weekday() - _PAST_WEEKDAYS.index(said["weekday"])) % 7 or 7))
    if said["count"]:
        return Period(today - _length(said["count"], said["unit"]), today)
    if said["ago_count"]:
        return _whole(said["ago_unit"], today - _length(said["ago_count"], said["ago_unit"]))
    if said["year"]:
        return _whole("year", date(int(said["year"]), 1, 1))
    if said["month"]:
        month = _PAST_MONTHS.index(said["month"]) + 1
        return _whole("month", date(int(said["of_year"] or today.year - (month > today.month)), month, 1))
    if said["which"] == "past" or text[: said.start()].endswith("the "):
        return Period(today - _length("a", said["whole"]), today)
    current = _whole(said["whole"], today)
    return current if said["which"] == "this" else _whole(said["whole"], current.first - timedelta(1))


def _length(count: str, unit: str) -> timedelta:
    return timedelta((_NUMBERS.get(count) or int(count)) * _DAYS_IN[unit])


def _whole(unit: str, day: date) -> Period:
    """The day, week, month or year that `day` is in."""
    if unit == "week":
        return Period(monday := day - timedelta(day.weekday()), monday + timedelta(6))
    if unit == "month":
        return Period(first := day.replace(day=1), (first + timedelta(31)).replace(day=1) - timedelta(1))
    return Period(date(day.year, 1, 1), date(day.year, 12, 31)) if unit == "year" else Period(day, day)
