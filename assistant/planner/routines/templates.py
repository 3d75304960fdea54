"""Text with slots: {city} is a parameter, {my email} a memory, {city:url} is encoded, and {day+2:%d/%m/%Y} is a day."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from string import Formatter
from urllib.parse import quote, quote_plus

from assistant.errors import InputError
from assistant.language.values.days import COUNT, count_of, days_in
from assistant.memory import Memory
from assistant.memory.answers import values_of

_DAY_LAYOUTS = ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%-d %B %Y", "%B %-d, %Y", "%-d %b %Y", "%b %-d, %Y")
_SHORTEST_INSIDE = 3


@dataclass(frozen=True)
class Slot:
    name: str
    later: str = ""
    """Days to add: a number, or a parameter that holds one."""
    form: str = ""

    @property
    def is_memory(self) -> bool:
        return " " in self.name

    def filled(self, values: Mapping[str, str]) -> str:
        value = values[self.name]
        if "%" not in self.form:
            return quote(value, safe="") if self.form == "url" else value
        later = values.get(self.later, self.later) or "0"
        if not (day := day_of(value)) or not re.fullmatch(COUNT, later, re.I):
            wrong, wanted = (later, "number of days") if day else (value, "day")
            raise InputError(f"“{wrong}” is not a {wanted}.", "Give a day like “next Friday”, and a number like 2.")
        return written(day + timedelta(count_of(later)), self.form)


def pieces_of(template: str) -> Iterator[str | Slot]:
    """Raises `ValueError` for a lone brace."""
    for literal, field, form, _ in Formatter().parse(template):
        if literal:
            yield literal
        if field is not None:
            name, _, later = field.partition("+")
            yield Slot(name, later, form or "")


def slots_in(template: str) -> list[Slot]:
    return [piece for piece in pieces_of(template) if isinstance(piece, Slot)]


def filled(template: str, values: Mapping[str, str]) -> str:
    return "".join(piece if isinstance(piece, str) else piece.filled(values) for piece in pieces_of(template))


def day_of(phrase: str) -> date | None:
    """The day, if the phrase names one and says nothing else."""
    return next((day for said, day in days_in(phrase) if said == phrase.strip()), None)


def written(day: date, layout: str) -> str:
    return day.strftime(layout.replace("%-d", str(day.day)))  # Windows has no %-d.


def references_to(memories: Iterable[Memory]) -> dict[str, str]:
    """Each remembered value, by the name of its slot."""
    named = (pair for memory in memories if memory.value for pair in values_of([memory]).items())
    return {re.sub(r"[][{}:!+]", "", re.sub(r"^your ", "my ", what)): value for what, value in named}


class Spellings:
    """The ways in which values may be written, each with the slot that takes its place."""

    def __init__(self) -> None:
        self._slots: dict[str, str] = {}

    def add(self, name: str, value: str) -> None:
        self._slots.setdefault(value.lower(), f"{{{name}}}")
        for encoded in (quote(value, safe=""), quote(value, safe="@/"), quote_plus(value), quote_plus(value, "@")):
            self._slots.setdefault(encoded.lower(), f"{{{name}:url}}")

    def add_day(self, name: str, day: date) -> None:
        for layout in _DAY_LAYOUTS:
            self._slots.setdefault(written(day, layout).lower(), f"{{{name}:{layout}}}")

    def template(self, text: str, *, short_too: bool = False, is_address: bool = False) -> str:
        """A value as short as "2" is taken only where it stands alone, unless `short_too`."""
        least = 1 if short_too else min(_SHORTEST_INSIDE, max(len(text), 1))
        # In an address, a short value stands alone after "=".
        known = [
            re.escape(value) if len(value) >= least else f"(?<==){re.escape(value)}(?=&|$)"
            for value in sorted(filter(None, self._slots), key=len, reverse=True)
        ]

        def exchange(found: re.Match[str]) -> str:
            slot = self._slots.get(found[0].lower())
            if not slot:
                return found[0] * 2 if found[0] in "{}" else found[0]
            return f"{slot[:-1]}:url}}" if is_address and found.start() and ":" not in slot else slot

        return re.sub(rf"(?:(?<!\w)|(?<=%20))(?:{'|'.join(known) or '(?!)'})(?!\w)|[{{}}]", exchange, text, flags=re.I)
