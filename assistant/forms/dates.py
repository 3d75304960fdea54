"""Reading a date as a person wrote it, and writing it as a field wants it."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import cache

from babel import Locale, UnknownLocaleError
from dateutil import parser

from assistant.browser.fields import Field, Option
from assistant.forms.places import LANGUAGES
from assistant.text import folded, words

# The letters for day, month and year in the languages' own hints: DD/MM/YYYY, TT.MM.JJJJ, jj/mm/aaaa.
_DAY, _MONTH, _YEAR = "dd|tt|jj|gg|дд|pp", "mm|мм|kk", "yyyy|jjjj|aaaa|rrrr|гггг|åååå|vvvv|yy|aa|jj"
_GAP = r"(\s?[-./ ]?\s?)"
_LAYOUTS = [
    (re.compile(rf"\b({first}){_GAP}({second}){_GAP}({third})\b", re.IGNORECASE), order)
    for (first, second, third), order in [
        ((_DAY, _MONTH, _YEAR), "dmy"),
        ((_MONTH, _DAY, _YEAR), "mdy"),
        ((_YEAR, _MONTH, _DAY), "ymd"),
    ]
]
_NUMERIC = re.compile(r"(\d{1,2})[-./ ]+(\d{1,2})[-./ ]+\d{2,4}")
_MONTH_FIRST = {"US", "PH"}


def read_date(text: str, country: str | None, *, past: bool = True) -> date | None:
    """None unless day, month and year are all certain: 03/04/1988 needs the writer's country."""
    numeric = _NUMERIC.fullmatch(text.strip())
    reads_both_ways = numeric and numeric[1] != numeric[2] and max(map(int, numeric.groups())) <= 12
    if reads_both_ways and country is None and "." not in text:
        return None
    day_first = bool(numeric) and ("." in text or country not in _MONTH_FIRST)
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
            if len(word) > 2 and (month := _months(language).get(word)):
                yield " ".join([date(2000, month, 1).strftime("%b"), *numbers])


def written(day: date, field: Field, country: str | None) -> list[str]:
    """The ways to type `day` into `field`, best first."""
    if field.type == "date":
        return [day.isoformat()]
    for hint in (field.placeholder, field.mask, field.caption, field.nearby, field.title, field.value, field.group):
        for layout, order in _LAYOUTS:
            if found := layout.search(hint):
                short_year = len(found[1 + 2 * order.index("y")]) == 2
                parts = {"d": "%d", "m": "%m", "y": "%y" if short_year else "%Y"}
                return [day.strftime(found[2].strip().join(parts[part] for part in order))]
    usual = "%m/%d/%Y" if _puts_month_first(field.language, country) else "%d/%m/%Y"
    return [day.strftime(layout) for layout in (usual, "%Y-%m-%d", "%d.%m.%Y", "%d-%m-%Y", usual.replace("/", ""))]


def _puts_month_first(language: str, country: str | None) -> bool:
    if language and language.lower() != "en":
        try:
            return str(Locale.parse(language, sep="-").date_formats["short"].pattern).startswith("M")
        except (ValueError, UnknownLocaleError):
            pass
    return country in _MONTH_FIRST


def month_names(month: int) -> Iterator[str]:
    for language in LANGUAGES:
        yield from (name for name, number in _months(language).items() if number == month)


def part_offered(options: Sequence[Option]) -> str | None:
    """Whether a list offers days, months or years."""
    numbers = [int(found[1]) for option in options if (found := re.fullmatch(r"(\d{1,4})\D?", option.label))]
    if len(numbers) > 5 and min(numbers) >= 1890 and max(numbers) < 2200:
        return "year"
    if numbers and max(numbers) == 31 and len(numbers) >= 31:
        return "day"
    if len(options) in {12, 13}:
        names = {folded(option.label) for option in options}
        if numbers == list(range(1, 13)) or any(len(names & _months(each).keys()) > 9 for each in LANGUAGES):
            return "month"
    return None


@cache
def _months(language: str) -> dict[str, int]:
    months = Locale.parse(language).months
    return {
        folded(name): number
        for context in ("stand-alone", "format")
        for width in ("wide", "abbreviated")
        for number, name in months[context][width].items()
    }
