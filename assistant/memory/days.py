"""Days named the way people say them: "next Friday", "2 November", "in three weeks". Code works them out."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from babel import Locale, UnknownLocaleError, default_locale
from dateutil.relativedelta import relativedelta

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


def count_of(word: str) -> int:
    word = word.lower()
    return int(word) if word.isdigit() else COUNTS.index(word) + 1 if word in COUNTS else 1


def days_in(text: str, today: date | None = None) -> Iterator[tuple[str, date]]:
    """Each phrase that names a day, and that day. Today is the user's, in the machine's time zone."""
    for match in _DAY.finditer(text):
        try:
            yield match[0], _day(match, today or date.today())
        except ValueError:  # 31 February.
            continue


def relative_day(text: str) -> date | None:
    """The day that a text such as "next Friday" names, if it says nothing else."""
    text = text.strip()
    return next((day for _, day in days_in(text)), None) if re.fullmatch(RELATIVE_DAY, text, re.I) else None


def on_24_hour_clock(text: str) -> str:
    """ "8:04 pm" as "20:04". Any other text stays as it is."""
    if not (time := re.fullmatch(r"(0?[1-9]|1[0-2]|\d(?=:))(?:[:.](\d\d))? ?(?:([ap])\.?m\.?)?", text.strip(), re.I)):
        return text
    hour = int(time[1]) % 12 + 12 * (time[3].lower() == "p") if time[3] else int(time[1])
    return f"{hour:02}:{time[2] or '00'}"


def _day(match: re.Match[str], today: date) -> date:
    if match["word"]:
        return today + timedelta(_AHEAD[match["word"].lower()])
    if match["unit"]:
        count, unit = count_of(match["count"]), match["unit"].lower()
        return today + (
            relativedelta(months=count) if unit == "month" else timedelta(count * (7 if unit == "week" else 1))
        )
    if match["weekday"]:
        # "Next Friday" is the first one after today. People disagree on this, so the day is always said back.
        ahead = (_WEEKDAYS.index(match["weekday"].lower()) - today.weekday()) % 7
        which = (match["which"] or "").lower()
        return today + timedelta(ahead - 7 if which == "last" else ahead if which == "this" else ahead or 7)
    if match["iso"]:
        return date.fromisoformat(match["iso"])
    if match["first"]:
        first, second = int(match["first"]), int(match["second"])
        month_first = second > 12 or (first <= 12 and match["mark"] == "/" and _writes_month_first())
        return date(int(match["last"]), *((first, second) if month_first else (second, first)))
    month = _MONTHS.index((match["month"] or match["month_first"])[:3].lower()) + 1
    day = date(int(match["year"] or today.year), month, int(match["day"] or match["day_last"]))
    return day.replace(year=day.year + 1) if day < today and not match["year"] else day


def _writes_month_first() -> bool:
    try:
        return str(Locale.parse(default_locale("LC_TIME") or "en_US").date_formats["short"].pattern).startswith("M")
    except (ValueError, UnknownLocaleError):
        return False
