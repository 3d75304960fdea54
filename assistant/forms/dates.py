"""Reading a date as a person wrote it, and writing it as a field wants it."""

import re
from collections.abc import Sequence
from datetime import date

from babel import Locale, UnknownLocaleError

from assistant.browser.fields import Field, Option
from assistant.language.values.days import MONTH_FIRST, months_by_name
from assistant.language.values.languages import LANGUAGES
from assistant.text import folded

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
    return country in MONTH_FIRST


def part_offered(options: Sequence[Option]) -> str | None:
    """Whether a list offers days, months or years."""
    numbers = [int(found[1]) for option in options if (found := re.fullmatch(r"(\d{1,4})\D?", option.label))]
    if len(numbers) > 5 and min(numbers) >= 1890 and max(numbers) < 2200:
        return "year"
    if numbers and max(numbers) == 31 and len(numbers) >= 31:
        return "day"
    if len(options) in {12, 13}:
        names = {folded(option.label) for option in options}
        if numbers == list(range(1, 13)) or any(len(names & months_by_name(each).keys()) > 9 for each in LANGUAGES):
            return "month"
    return None
