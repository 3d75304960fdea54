"""The limits that a request states: price, days and party size. Code works them out, and checks them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from assistant.language.values.amounts import AMOUNT, Amount, amounts_in
from assistant.language.values.days import COUNT, count_of, days_in
from assistant.text import words

_AT_MOST = (
    r"(?<!not )(?<!nothing )(?:under|below|less than|cheaper than)|at most|up to|within|max(?:imum)?(?: price)?(?: of)?"
    r"|(?:no|not|nothing) (?:more than|over|above)|budget(?: of| is)?"
    r"|(?:never|don't|do not|won't) (?:\w+ ){1,2}(?:more than|over)"
    r"|unless (?:it|that)(?:'s| is| costs) (?:more than|over|above)"
)
_CEILING = re.compile(
    rf"(?i:\b(?:{_AT_MOST}):? |< ?)(?:{AMOUNT})|(?:{AMOUNT})(?i: (?:or (?:less|under)|max|at most)\b)"
)
_PARTY = re.compile(rf"\b({COUNT}) (?:people|persons|adults|guests|passengers|travell?ers|of us)\b", re.I)
_LATER = re.compile(rf"\b({COUNT}) (?:day|week)s? later\b", re.I)
NIGHTS = re.compile(rf"\b(?!an? )({COUNT}) nights?\b", re.I)


def ceiling_phrase(text: str) -> str:
    """The words that set a limit on a price, such as "under 200 EUR"."""
    found = _CEILING.search(text)
    return found[0] if found else ""


def without_limits(text: str) -> str:
    for pattern in (_CEILING, _PARTY, NIGHTS, _LATER):
        text = pattern.sub(" ", text)
    return text


@dataclass(frozen=True)
class Limits:
    days: dict[str, date]
    ceiling: Amount | None
    party: int | None

    @classmethod
    def of(cls, request: str, today: date | None = None) -> "Limits":
        days = dict(days_in(request, today))
        if len(days) == 1 and (span := NIGHTS.search(request) or _LATER.search(request)):
            length = count_of(span[1]) * (7 if "week" in span[0].lower() else 1)
            days[f"{span[0].removesuffix(' later')} later"] = next(iter(days.values())) + timedelta(length)
        ceiling, party = _CEILING.search(request), _PARTY.search(request)
        return cls(days, ceiling and amounts_in(ceiling[0])[0], party and count_of(party[1]))

    def worked_out(self) -> str:
        return "; ".join(f"{phrase} = {day:%A} {day.isoformat()}" for phrase, day in self.days.items())

    def unconfirmed(self, evidence: str, entered: str) -> list[str]:
        """The limits of which neither the evidence nor what was entered says anything."""
        said = f"{evidence} {entered}"
        named = {day for _, day in days_in(said)} | {day for day in self.days.values() if _is_written(day, said)}
        first_day = list(self.days.items())[:1]
        lacking = [f"{phrase} ({day.isoformat()})" for phrase, day in first_day if day not in named]
        if self.party and str(self.party) not in words(said):
            lacking.append(f"a party of {self.party}")
        if self.ceiling and not self._prices(evidence):
            lacking.append(f"a price of at most {self.ceiling}")
        return lacking

    def _prices(self, text: str) -> list[float]:
        return [price.value for price in amounts_in(text) if self.ceiling and price.currency == self.ceiling.currency]


def _is_written(day: date, text: str) -> bool:
    """In figures, in whichever order the site puts day and month."""
    return any(f"{day:{layout}}" in text for layout in ("%d/%m/%Y", "%m/%d/%Y"))
