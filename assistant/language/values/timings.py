"""When something is to be done: "every Monday at 9", "tomorrow at 8", "on the first of each month"."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from assistant.errors import InputError
from assistant.language.values.days import COUNT, COUNTS, count_of, days_in
from assistant.language.values.intervals import every, how_often, seconds_in
from assistant.language.values.moments import time_of
from assistant.store.timing import Timing, zone_named
from assistant.text import ORDINALS, listed, spelled

LEAST_MINUTES = 5
_USUAL_HOURS = {"": 9, "morning": 9, "afternoon": 15, "evening": 18, "night": 22}
_HOUR_WORDS = (*COUNTS, "eleven", "twelve")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAYS_OF = {"weekday": (0, 1, 2, 3, 4), "working day": (0, 1, 2, 3, 4), "weekend": (5, 6)}
_SYNONYMS = {
    r"each": "every",
    r"hourly": "every hour",
    r"daily": "every day",
    r"nightly": "every day night",
    r"weekly": "every week",
    r"monthly": "every month",
    r"yearly": "every year",
    r"once an?": "every",
    r"every fortnight|fortnightly": "every 2 weeks",
    r"every quarter|quarterly": "every 3 months",
    r"every (morning|afternoon|evening|night)": r"every day \1",
    r"this (morning|afternoon|evening)": r"today \1",
    r"(\w+day) (morning|afternoon|evening|night)s": r"\1s \2",
    r"tonight": "today night",
    r"o['’]?clock": "",
}

_PART = re.compile(r"\b(?:in the |at )?(morning|afternoon|evening|night)\b")
_CLOCK = rf"(?:half past )?(?:\d\d?(?:[:.h]\d\d)?|{'|'.join(_HOUR_WORDS)})(?: ?[ap]\.?m\.?)?|noon|midday|midnight"
_SURELY_A_TIME = r"(?<!\S)(?=\d\d?(?::\d\d|(?:\.\d\d)? ?[ap]m))"
_AT = re.compile(rf"(?:\bat |{_SURELY_A_TIME})(?:{_CLOCK})(?:(?:,|,? and)(?: at)? (?:{_CLOCK}))*(?![^ ,])")
_WEEKDAY = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _WEEKDAYS).lower()
_WEEKDAY_LIST = rf"(?:{_WEEKDAY}|{'|'.join(_DAYS_OF)})s?(?:(?:,|,? and| to)(?: every| on)? (?:{_WEEKDAY})s?)*"
_NTH = rf"\d\d?(?:st|nd|rd|th)|{'|'.join(ORDINALS)}|last"
_IN_THE_MONTH = rf"(?:the )?(?P<nth>(?:{_NTH})(?:(?:,|,? and)(?: the)? (?:{_NTH}))*)(?: day| (?P<weekday>{_WEEKDAY}))?"
_EVERY = rf"every (?:(?P<count>other|{COUNT}) )?"
_INTERVAL = re.compile(r"(?:(?P<once>in)|every) (?P<length>.*(?:sec|min|hour)\w*)")  # Days go by the calendar.
_DAILY = re.compile(rf"{_EVERY}days?")
_WEEKLY = re.compile(rf"{_EVERY}(?:weeks?(?: on (?P<on>{_WEEKDAY_LIST}))?|(?P<days>{_WEEKDAY_LIST}))")
_WEEKDAYS_ALONE = re.compile(rf"(?:on |at )?(?=.*s\b)(?P<days>{_WEEKDAY_LIST})")
_MONTHLY = (
    re.compile(rf"{_EVERY}months?(?: on {_IN_THE_MONTH})?"),
    re.compile(rf"(?:on |every )?{_IN_THE_MONTH} (?:of|in) (?:{_EVERY}|the )months?"),
)
_YEARLY = re.compile(r"every year on (?P<after>.+)|(?:on )?(?P<before>.+) every year|every (?P<alone>.+)")


@dataclass(frozen=True)
class When:
    timing: Timing
    first: datetime
    names_a_time: bool


@dataclass(frozen=True)
class _Days:
    words: str
    fields: tuple[str, ...]
    """Each is the day, month and weekday of a cron expression."""
    apart: int = 1


def when_in(phrase: str, now: datetime, zone: str) -> When | None:
    """None unless the whole phrase is read. Raises `InputError` for a time that is past, too frequent or no time."""
    text, now = _tidied(phrase), now.astimezone(zone_named(zone))
    interval = _INTERVAL.fullmatch(text)
    if interval and (seconds := seconds_in(interval["length"])) is not None:
        return _at_an_interval(seconds, now, zone, once=bool(interval["once"]))
    part, at = _PART.search(text), _AT.search(text)
    part_of_day = part[1] if part else ""
    rest = " ".join(_PART.sub("", _AT.sub("", text, 1), 1).split()).strip(" ,")
    clocks = re.findall(_CLOCK, at[0]) if at else []
    if days := _repeating(rest, now.date()):
        return _by_calendar(days, _times(clocks, part_of_day), now, zone, names_a_time=bool(at or part))
    day = _day(rest, now.date())
    if len(clocks) > 1 or not (day or (at and not rest)):
        return None
    return replace(_once(day, clocks, part_of_day, now, zone), names_a_time=bool(at or part))


def _tidied(phrase: str) -> str:
    text = phrase.lower()
    for said, meant in _SYNONYMS.items():
        text = re.sub(rf"\b(?:{said})\b", meant, text)
    return " ".join(text.split()).strip(" ,")


def _day(text: str, today: date) -> date | None:
    return next(
        (day for words, day in days_in(text, today) if re.fullmatch(rf"(on )?(the )?{re.escape(words)}", text)), None
    )


def _count(said: str | None) -> int:
    count = 2 if said == "other" else count_of(said or "one")
    _refuse_zero(count)
    return count


def _refuse_zero(count: int) -> None:
    if not count:
        raise InputError("Nothing can be scheduled with a count of 0.", "Say “every 2 days”, for example.")


def _at_an_interval(seconds: int, now: datetime, zone: str, *, once: bool) -> When:
    _refuse_zero(seconds)
    timing = Timing(words=how_often(seconds), seconds=seconds, zone=zone)
    if not once and seconds < LEAST_MINUTES * 60:
        raise InputError(f"A schedule runs every {LEAST_MINUTES} minutes at the most.", "Choose a longer interval.")
    first = timing.after(now)
    assert first
    timing = Timing(words="once", zone=zone) if once else replace(timing, since=first.isoformat())
    return When(timing, first, names_a_time=True)


def _times(clocks: Sequence[str], part_of_day: str) -> list[time]:
    return sorted({_time(clock, part_of_day) for clock in clocks}) or [time(_USUAL_HOURS[part_of_day])]


def _time(said: str, part_of_day: str) -> time:
    """A bare hour is on the 24-hour clock, unless a part of the day is named."""
    minutes = ":30" if said.startswith("half past ") else ":00"
    text = re.sub("|".join(_HOUR_WORDS), lambda word: str(_HOUR_WORDS.index(word[0]) + 1), said)
    clock = time_of(re.sub(r"^(?:half past )?(\d\d?)(?![\d:.h])", rf"\g<1>{minutes}", text))
    if clock is None:
        raise InputError(f"“{said}” is not a time of day.", "Say “at 9”, “at 17:30” or “at 5pm”.")
    if re.search(r"[ap]\.?m|noon|mid", said):
        return clock
    if part_of_day == "night" and clock.hour in (*range(6), 12):
        return clock.replace(hour=clock.hour % 12)
    if part_of_day in ("afternoon", "evening", "night") and clock.hour < 12:
        return clock.replace(hour=clock.hour + 12)
    return clock


def _once(day: date | None, clocks: Sequence[str], part_of_day: str, now: datetime, zone: str) -> When:
    """At ten in the morning, "at 3" means this afternoon."""
    (clock,) = times = _times(clocks, part_of_day)
    is_bare = clocks and not part_of_day and not re.search(r"[ap]\.?m|^0|mid", clocks[0])
    if is_bare and clock.hour < 12 and day in (None, now.date()):
        times.append(clock.replace(hour=clock.hour + 12))
    if day and part_of_day == "night" and clock.hour < 6:
        day += timedelta(1)
    for one_day in [day] if day else [now.date(), now.date() + timedelta(1)]:
        eve = datetime.combine(one_day - timedelta(1), time(), now.tzinfo)
        for at in times:
            first = Timing(words="", crons=(f"{at.minute} {at.hour} {one_day.day} * *",), zone=zone).after(eve)
            if first and first.timestamp() > now.timestamp():
                return When(Timing(words="once", zone=zone), first, names_a_time=True)
    raise InputError(f"{spelled(day or now)} at {clock:%H:%M} has passed.", "Name a time that is still to come.")


def _by_calendar(days: _Days, times: Sequence[time], now: datetime, zone: str, *, names_a_time: bool) -> When:
    timing = Timing(
        words=f"{days.words} at {listed(f'{at:%H:%M}' for at in times)}",
        crons=tuple(f"{at.minute} {at.hour} {fields}" for at in times for fields in days.fields),
        zone=zone,
    )
    first = timing.after(now)
    assert first
    if days.apart > 1:
        timing = replace(timing, days_apart=days.apart, since=first.astimezone(now.tzinfo).isoformat())
    return When(timing, first, names_a_time)


def _repeating(text: str, today: date) -> _Days | None:
    if said := _DAILY.fullmatch(text):
        count = _count(said["count"])
        return _Days(every(count, "day"), ("* * *",), count)
    if said := _WEEKLY.fullmatch(text):
        return _weekly(_weekdays_in(said["on"] or said["days"] or "") or [today.weekday()], _count(said["count"]))
    if said := _WEEKDAYS_ALONE.fullmatch(text):
        return _weekly(_weekdays_in(said["days"]), 1)
    if said := _MONTHLY[0].fullmatch(text) or _MONTHLY[1].fullmatch(text):
        return _monthly(said, today)
    if said := _YEARLY.fullmatch(text):
        return _yearly(said["after"] or said["before"] or said["alone"])
    return None


def _weekdays_in(text: str) -> list[int]:
    short = [name[:3].lower() for name in _WEEKDAYS]
    days = [day for name, span in _DAYS_OF.items() if name in text for day in span]
    for to, name in re.findall(rf"\b(to )?({'|'.join(short)})", text):
        day = short.index(name)
        days += [(days[-1] + ahead) % 7 for ahead in range((day - days[-1]) % 7 + 1)] if to else [day]
    return sorted(set(days))


def _weekly(days: Sequence[int], weeks: int) -> _Days | None:
    fields = (f"* * {','.join(str(day + 1) for day in days)}",)
    named = "weekday" if tuple(days) == _DAYS_OF["weekday"] else listed(_WEEKDAYS[day] for day in days)
    if weeks == 1:
        return _Days(f"every {named}", fields)
    return _Days(f"every {weeks} weeks on {named}", fields, weeks * 7) if len(days) == 1 else None


def _monthly(said: re.Match[str], today: date) -> _Days | None:
    count, numbers = _count(said["count"]), list(map(_place, re.findall(_NTH, said["nth"] or ""))) or [today.day]
    if 12 % count or not all(number == -1 or 1 <= number <= (4 if said["weekday"] else 31) for number in numbers):
        return None
    start = today.month + (not said["weekday"] and 0 < max(numbers) <= today.day)
    months = [month for month in range(1, 13) if (month - start) % count == 0]
    words = f"{every(count, 'month')} on the {listed(map(_ordinal, numbers))}"
    if said["weekday"]:
        (day,) = _weekdays_in(said["weekday"])
        places = ",".join(f"{day + 1}L" if number == -1 else f"{day + 1}#{number}" for number in numbers)
        return _Days(f"{words} {_WEEKDAYS[day]}", (f"* {','.join(map(str, months))} {places}",))
    fields = (f"{','.join(_day_field(number, month) for number in numbers)} {month} *" for month in months)
    return _Days(f"{words} day" if -1 in numbers else words, tuple(fields))


def _day_field(number: int, month: int) -> str:
    """A month that is too short for the day has its run on its last."""
    return str(number) if 0 < number <= calendar.monthrange(2001, month)[1] else "L"


def _yearly(text: str) -> _Days | None:
    leap_year = date(2000, 1, 1)
    day = _day(text, leap_year)
    if not (day and day.year == leap_year.year and re.search(r"\d", text) and not text.startswith("in ")):
        return None
    fields = f"{_day_field(day.day, day.month)} {day.month} *"
    return _Days(f"every year on {day.day} {day:%B}", (fields,))


def _place(nth: str) -> int:
    if nth == "last":
        return -1
    return ORDINALS.index(nth) + 1 if nth.isalpha() else int(nth[:-2])


def _ordinal(number: int) -> str:
    if number == -1:
        return "last"
    return f"{number}{'th' if number in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
