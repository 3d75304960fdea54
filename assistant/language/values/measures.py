"""The figures in a record's text, as values that compare: "€148 a night", "1.3M views", "2 h 5 min", "17 October"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from assistant.language.values.amounts import amounts_in, number_of
from assistant.language.values.days import days_in

Dimension = Literal["price", "duration", "length", "weight", "day", "time", "number"]

_PARTING = re.compile(r" [·•|] |, (?=\D)|; ")
_FIGURE = r"\d+(?:[.,]\d+)*"
_NUMBER = re.compile(rf"(?<![\w#])(?P<figure>{_FIGURE})(?P<scale>[kKMB]\b| (?:thousand|million|billion)\b)?")
_WITH_UNIT = re.compile(rf"(?P<figure>{_FIGURE}) ?(?P<unit>[a-z]+)\b")
_CLOCK = re.compile(r"\b(\d\d?):(\d\d)\b(?: ?([ap])m\b)?", re.I)
_AN_AGE = re.compile(r"\b(?:(?:\d+|an?) ?(?:[smhdwy]|(?:second|minute|min|hour|day|week|month|year)s?),? )+ago\b")
_DAYS_IN = {"s": 1 / 86400, "mo": 30, "m": 1 / 1440, "h": 1 / 24, "d": 1, "w": 7, "y": 365}
_PART_OF_AN_AGE = re.compile(rf"(\d+|\ban?) ?({'|'.join(_DAYS_IN)})")
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "billion": 1e9}
_UNITS: dict[Dimension, dict[str, float]] = {
    "duration": {"s": 1 / 60, "sec": 1 / 60, "min": 1, "minute": 1, "h": 60, "hr": 60, "hour": 60, "day": 1440},
    "length": {"mm": 0.001, "cm": 0.01, "m": 1, "metre": 1, "meter": 1, "km": 1000, "mi": 1609.34, "mile": 1609.34},
    "weight": {"g": 1, "kg": 1000, "oz": 28.35, "lb": 453.6},
}


@dataclass(frozen=True)
class Measure:
    dimension: Dimension
    value: float
    wording: str
    """The words beside the figure, which say what it measures: "sold", "Rated"."""


def measures_in(text: str) -> Iterator[Measure]:
    """One for each part of the text that has a figure."""
    for part in _PARTING.split(text):
        if found := _measured(part):
            yield Measure(*found, wording=" ".join(re.findall(r"\b[^\W\d_]{4,}", part)[:3]))


def without_ages(text: str) -> str:
    """The figure of "4 hours ago" counts nothing, and is no record's number."""
    return _AN_AGE.sub("", text)


def _measured(text: str) -> tuple[Dimension, float] | None:
    if not re.search(r"\d| ago\b", text):
        return None
    if amounts := amounts_in(text):
        return "price", amounts[0].value
    if age := _AN_AGE.search(text):
        parts = _PART_OF_AN_AGE.findall(age[0])
        days = sum((int(count) if count.isdigit() else 1) * _DAYS_IN[unit] for count, unit in parts)
        return "day", date.today().toordinal() - days
    for _, day in days_in(text):
        return "day", day.toordinal()
    if clock := _CLOCK.search(text):
        hour = int(clock[1]) % 12 + 12 * (clock[3].lower() == "p") if clock[3] else int(clock[1])
        return "time", hour * 60 + int(clock[2])
    # In "4h 45m" the m is a minute's, which only the hour beside it shows.
    spelled_out = re.sub(r"(?<=\dh )(\d+)m\b", r"\1min", text)
    for dimension, units in _UNITS.items():
        sizes = [
            number_of(found["figure"]) * size
            for found in _WITH_UNIT.finditer(spelled_out)
            if (size := units.get(found["unit"]) or units.get(found["unit"].removesuffix("s")))
        ]
        if sizes:
            return dimension, sum(sizes)
    if number := _NUMBER.search(text):
        return "number", number_of(number["figure"]) * _SCALES.get((number["scale"] or "").strip().lower(), 1)
    return None
