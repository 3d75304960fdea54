"""Finding a request's parameters: the words of it that its task typed, chose or worked out."""

import re
from collections.abc import Iterable, Mapping
from datetime import timedelta
from itertools import count

from assistant.language.requests.constraints import NIGHTS
from assistant.language.values.days import COUNT, count_of, days_in
from assistant.planner.routines.templates import Spellings, day_of
from assistant.text import words

LONGEST_NAME = 3
"""In words."""


class Parameters:
    def __init__(self, request: str, references: Mapping[str, str], values: Mapping[str, str] | None = None) -> None:
        self.request = request
        self.references = references
        self.values = dict(values or {})
        self.asked: set[str] = set()
        """Those whose value came from an answer, or is a secret. It is not kept."""
        self.secrets: list[str] = []
        for phrase, _ in days_in(request):
            self.add("day", phrase)
        if "day" in self.values and (nights := NIGHTS.search(request)):
            self.add("nights", nights[1])

    def said(self, text: str) -> str | None:
        """The text as the request spells it."""
        found = re.search(rf"(?<![\w./]){re.escape(text.strip())}(?!\w|[./]\w)", self.request, re.I)
        return found[0] if found and words(text) else None

    def add(self, hint: str, value: str, *, asked: bool = False, secret: bool = False) -> None:
        if value.lower() not in map(str.lower, self.values.values()):
            self.add_another(hint, value, asked=asked, secret=secret)

    def add_another(self, hint: str, value: str, *, asked: bool = False, secret: bool = False) -> str:
        """Even if one has that value already. Returns its name."""
        stem = re.sub(r"^[\d_]+|[^a-z0-9_]", "", "_".join(words(hint)[:LONGEST_NAME])) or "text"
        name, numbers = stem, count(2)
        while name in self.values:
            name = f"{stem}_{next(numbers)}"
        self.values[name] = value
        if asked or secret:
            self.asked.add(name)
        if secret:
            self.secrets.append(name)
        return name

    def spellings(self, names: Iterable[str] | None = None) -> Spellings:
        """Of these parameters, or of all; and always of the memories."""
        spellings = Spellings()
        chosen = {name: self.values[name] for name in (self.values if names is None else names)}
        for name, value in chosen.items():
            if day := day_of(value):
                spellings.add_day(name, day)
                if re.fullmatch(COUNT, nights := self.values.get("nights", ""), re.I):
                    spellings.add_day(f"{name}+nights", day + timedelta(count_of(nights)))
            spellings.add(name, value)
        for name, value in self.references.items():
            spellings.add(name, value)
        return spellings
