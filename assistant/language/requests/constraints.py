"""The limits that a request states: price, days and party size. Code works them out, and checks them."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from assistant.language.values.days import COUNT, count_of, days_in
from assistant.text import words

_CURRENCIES = {"$": "USD", "dollar": "USD", "€": "EUR", "euro": "EUR", "£": "GBP", "pound": "GBP", "¥": "JPY"}
_CURRENCY = r"[$€£¥]|(?:usd|eur|gbp|chf|jpy|cad|aud|sek|dollar|euro|pound)s?\b"
_NUMBER = r"\d+(?:[,.]\d{3})*(?:[,.]\d\d?)?"
_MONEY = rf"(?P<before>{_CURRENCY}) ?(?P<after_sign>{_NUMBER})|(?P<before_sign>{_NUMBER}) ?(?P<after>{_CURRENCY})"
_CEILING = re.compile(
    rf"\b(?:under|below|less than|at most|up to|no more than|cheaper than|max(?:imum)?) (?:{_MONEY})", re.I
)
_PARTY = re.compile(rf"\b({COUNT}) (?:people|persons|adults|guests|passengers|travell?ers)\b", re.I)
NIGHTS = re.compile(rf"\b(?!an? )({COUNT}) nights?\b", re.I)


@dataclass(frozen=True)
class Price:
    amount: float
    currency: str

    @classmethod
    def of(cls, match: re.Match[str]) -> "Price":
        sign = (match["before"] or match["after"]).lower().removesuffix("s")
        whole, cents = re.fullmatch(r"(.*?)(?:[,.](\d\d?))?", match["after_sign"] or match["before_sign"]).groups()  # type: ignore[union-attr]
        return cls(float(f"{re.sub('[,.]', '', whole)}.{cents or 0}"), _CURRENCIES.get(sign, sign.upper()))

    def __str__(self) -> str:
        return f"{self.amount:g} {self.currency}"


@dataclass(frozen=True)
class Limits:
    days: dict[str, date]
    ceiling: Price | None
    party: int | None

    @classmethod
    def of(cls, request: str, today: date | None = None) -> "Limits":
        days = dict(days_in(request, today))
        if len(days) == 1 and (nights := NIGHTS.search(request)):
            days[f"{nights[0]} later"] = next(iter(days.values())) + timedelta(count_of(nights[1]))
        ceiling, party = _CEILING.search(request), _PARTY.search(request)
        return cls(days, ceiling and Price.of(ceiling), party and count_of(party[1]))

    def worked_out(self) -> str:
        return "; ".join(f"{phrase} = {day:%A} {day.isoformat()}" for phrase, day in self.days.items())

    def broken(self, evidence: str) -> str | None:
        """The price limit, if every price in the evidence is above it."""
        prices = self._prices(evidence)
        if self.ceiling and prices and min(prices) > self.ceiling.amount:
            return f"The price is {min(prices):g} {self.ceiling.currency}, above your limit of {self.ceiling}."
        return None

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
        found = map(Price.of, re.finditer(_MONEY, text, re.I))
        return [price.amount for price in found if self.ceiling and price.currency == self.ceiling.currency]


def _is_written(day: date, text: str) -> bool:
    """In figures, in whichever order the site puts day and month."""
    return any(f"{day:{layout}}" in text for layout in ("%d/%m/%Y", "%m/%d/%Y"))
