"""Times of day, months, weeks and spans of days, as people say them and as HTML's fields hold them."""

import re
from contextlib import suppress
from datetime import date, time, timedelta

from dateutil.relativedelta import relativedelta

from assistant.language.values.days import days_in, readings

_CLOCK = r"(?P<hour>\d\d?)(?:[:.h](?P<minute>\d\d)(?::00)?)? ?(?:(?P<half>[ap])\.?m\.?)?|(?P<word>noon|midday|midnight)"
_TIME_AT_THE_END = re.compile(
    r"(?P<day>.+?)(?:,? at |,? |T)(?P<time>(?:\d\d?[:h]\d\d(?::00)?|[\d.]+(?= ?[ap]))[ apm.]*|[a-z]+)", re.I
)
_SPAN_JOINT = re.compile(r" (?:to|until|till|through|and|-) | ?[–—~] ?|(?<=^\d)-|(?<=^\d\d)-(?=\d\d? )", re.I)
_DAY_ALONE = re.compile(r"(\d\d?)(?:st|nd|rd|th)?")
_AHEAD = {"last": -1, "this": 0, "next": 1}


def time_of(text: str) -> time | None:
    """A bare number is none: it needs minutes, or "am" or "pm"."""
    said = re.fullmatch(_CLOCK, " ".join(text.split()), re.I)
    if not said or not (said["minute"] or said["half"] or said["word"]):
        return None
    if said["word"]:
        return time(0 if said["word"].lower() == "midnight" else 12)
    hour, minute = int(said["hour"]), int(said["minute"] or 0)
    if said["half"] and hour <= 12:
        hour = hour % 12 + 12 * (said["half"].lower() == "p")
    return time(hour, minute) if hour < 24 and minute < 60 else None


def day_and_time(text: str) -> tuple[str, time] | None:
    """The words for the day, and the time, of "14 March 2027 at 2:30 pm"."""
    said = _TIME_AT_THE_END.fullmatch(text.strip())
    clock = said and time_of(said["time"])
    if said and clock is not None and days_of(said["day"]):
        return said["day"], clock
    return None


def days_of(text: str) -> list[date]:
    """The days that the whole text can mean. A weekday is the next of that name."""
    return readings(text) or [day for said, day in days_in(text) if said == text]


def span_of(text: str) -> tuple[date, date] | None:
    """The first and last day of "14 to 18 March 2027" or "28 March - 3 April 2027". Both must be certain."""
    text = re.sub(r"^(?:from|between) ", "", text.strip(), flags=re.I)
    parts = _SPAN_JOINT.split(text)
    if len(parts) != 2:
        return None
    start, end = parts
    if late := re.fullmatch(rf"{_DAY_ALONE.pattern},? (\d{{4}})", end):  # "March 14 to 18, 2027"
        end = f"{late[1]} {start.split()[0]} {late[2]}"
    last = _only_day(end)
    if not last:
        return None
    if alone := _DAY_ALONE.fullmatch(start):
        first = _only_day(f"{alone[1]} {last:%B %Y}")
    elif re.search(r"\d{4}", start) or not re.search(r"\d", start):
        first = _only_day(start)
    else:
        first = _only_day(f"{start} {last.year}")
        if first and first > last:
            first -= relativedelta(years=1)
    return (first, last) if first and first <= last else None


def as_field_holds(kind: str, text: str) -> str | None:
    """The value for a field of a type: "date", "month", "week", "time" or "datetime". None if it is no such thing."""
    text = text.strip()
    if kind == "date":
        day = _only_day(text)
        return day.isoformat() if day else None
    if kind == "month":
        day = _month(text)
        return f"{day:%Y-%m}" if day else None
    if kind == "week":
        day = _week(text)
        return f"{day:%G-W%V}" if day else None
    if kind == "time":
        if re.fullmatch(r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d", text):
            return text
        clock = time_of(f"{text}:00" if text.isdigit() else text)
        return f"{clock:%H:%M}" if clock else None
    if re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", text):
        return text
    said = day_and_time(text)
    day = _only_day(said[0]) if said else None
    return f"{day}T{said[1]:%H:%M}" if said and day else None


def _month(text: str) -> date | None:
    if relative := re.fullmatch(r"(last|this|next) month", text.lower()):
        return date.today() + relativedelta(months=_AHEAD[relative[1]])
    numbers = re.findall(r"\d+", text)
    if re.fullmatch(r"\d{4}[-/.]\d\d?|\d\d?[-/.]\d{4}", text):
        month, year = sorted(numbers, key=len)
        return _only_day(f"{year}-{month}-1")
    return _only_day(f"1 {text}" if len(numbers) == 1 and len(numbers[0]) == 4 else text)


def _week(text: str) -> date | None:
    if relative := re.fullmatch(r"(last|this|next) week", text.lower()):
        return date.today() + timedelta(weeks=_AHEAD[relative[1]])
    week, year = re.search(r"(?<![a-z])w(?:eek)? ?(\d\d?)\b", text, re.I), re.search(r"\d{4}", text)
    if not week:
        return _only_day(re.sub(r"^(?:the )?week (?:of|beginning|starting) ", "", text, flags=re.I))
    with suppress(ValueError):
        return date.fromisocalendar(int(year[0]) if year else date.today().year, int(week[1]), 1)
    return None


def _only_day(text: str) -> date | None:
    days = days_of(text)
    return days[0] if len(days) == 1 else None
