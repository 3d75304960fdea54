"""Reading a date as a person wrote it, and writing it as a field wants it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import permutations

from babel import Locale, UnknownLocaleError

from assistant.browser.fields import Field, Option
from assistant.language.values.days import MONTH_FIRST, months_by_name
from assistant.language.values.languages import LANGUAGES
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
# Each language doubles the first letter of its word for month, and of its word for year. Turkish months are "AA".
_MONTH_LETTERS, _YEAR_LETTERS = "mмμkh", "yajårгрvéεe"
_MONTH_MARK = rf"[{_MONTH_LETTERS}]{{2}}|aa(?=\W*yy)|[月월]"
_YEAR_MARK = rf"(?P<letter>[{_YEAR_LETTERS}])(?P=letter){{1,3}}|[年년]"
_MONTH_AND_YEAR = [
    re.compile(rf"(?<!\w)(?<![^\W\d][-./]){first}(?P<joint>\s?[-./]?\s?){second}(?!\w|[-./]\w)", re.IGNORECASE)
    for first, second in permutations((f"(?P<month>{_MONTH_MARK})", f"(?P<year>{_YEAR_MARK})"))
]


@dataclass(frozen=True)
class MonthAndYear:
    """A layout such as MM/YY."""

    joint: str
    year_digits: int
    year_first: bool

    def written(self, month: int, year: int) -> str:
        parts = [f"{month:02}", str(year)[-self.year_digits :]]
        return self.joint.join(reversed(parts) if self.year_first else parts)


def month_and_year_hint(*texts: str) -> MonthAndYear | None:
    """The layout that a hint shows, in any language: MM/AA, KK/VVVV, YY-MM. A whole date's is none."""
    for text in texts:
        for layout in _MONTH_AND_YEAR:
            found = layout.search(text)
            if found and (found["joint"].strip() or found["month"].lower() == "mm"):
                digits = 4 if len(found["year"]) == 4 else 2
                return MonthAndYear(found["joint"], digits, found.start("year") < found.start("month"))
    return None


def year_digits_hinted(*texts: str) -> int | None:
    """Two for "YY" or "ÅÅ", and four for "JJJJ" or an example such as 2030."""
    for word in words(" ".join(texts)):
        is_mark = len(set(word)) == 1 and word[0] in folded(_YEAR_LETTERS)
        if (is_mark and len(word) in (2, 4)) or re.fullmatch(r"20\d\d", word):
            return len(word)
    return None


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
