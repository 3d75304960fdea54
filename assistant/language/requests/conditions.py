"""What a record must meet to be chosen, whether the request says so or the user did earlier."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from assistant.language.requests.constraints import ceiling_phrase
from assistant.language.terms import has_phrase, stems
from assistant.language.values.amounts import Amount, amounts_in

_AVOIDS = re.compile(
    r"\b(?:allergic to|allergy to|allergies(?: are| is|:)|allergy(?: is|:)|intolerant (?:to|of)"
    r"|(?:can't|cannot|don't|do not|never) (?:eat|drink|have)) (?P<things>[\w ,]+)"
    r"|\b(?P<thing>\w+) (?:allergy|intolerant)",
    re.I,
)
_DIET = r"vegan|vegetarian|pescatarian|halal|kosher|\w+-free"
_IS = re.compile(rf"\b(?:(?:i am|i'm) (?:an? )?(?={_DIET})|my diet is )(?P<what>[\w-]+)\W*$", re.I)
_THING = r"\w+(?: \w+)?(?=\s*(?:[,.;!?]|$)| (?:and|or|so|but) )"
_OWN_AVOIDANCE = re.compile(
    rf"\b(?:i am|i'm|i) (?:allergic to|intolerant (?:to|of)|(?:can't|cannot|don't|do not|never) (?:eat|drink)) {_THING}"
    rf"(?:(?:,? and |,? or |, ){_THING})*",
    re.I,
)
_SPENT_ON = re.compile(r"\b(?:for|on) (?:an? |the )?(?P<what>\w+)\W*$|\bmy (?P<whose>\w+) budget", re.I)


@dataclass(frozen=True)
class Condition:
    said: str
    ceiling: Amount | None = None
    avoids: tuple[str, ...] = ()
    needs: str = ""
    """It counts only in a list where some record has this word, as with "vegan"."""

    def is_broken_by(self, record: str, others: Iterable[str] = ()) -> bool:
        prices = self._prices(record)
        if self.ceiling and prices and min(prices) > self.ceiling.value:
            return True
        if any(_contains(record, thing) for thing in self.avoids):
            return True
        return not has_phrase(record, self.needs) and any(has_phrase(other, self.needs) for other in others)

    def can_judge(self, record: str) -> bool:
        return bool(self._prices(record))

    def _prices(self, text: str) -> list[float]:
        return [price.value for price in amounts_in(text) if self.ceiling and price.currency == self.ceiling.currency]


def condition_in(text: str, errand: str = "") -> Condition | None:
    """A limit on the price of books holds only for an `errand` that mentions books."""
    if phrase := ceiling_phrase(text):
        subject = _SPENT_ON.search(text)
        is_of_another_thing = errand and subject and not has_phrase(errand, subject["what"] or subject["whose"])
        return None if is_of_another_thing else Condition(text, ceiling=amounts_in(phrase)[0])
    if avoided := _AVOIDS.search(text):
        things = re.split(r", (?:and |or )?| and | or ", avoided["things"] or avoided["thing"])
        return Condition(text, avoids=tuple(thing.strip() for thing in things if thing.strip()))
    if trait := _IS.search(text):
        return Condition(text, needs=trait["what"])
    return None


def avoidance_phrase(request: str) -> str:
    """The words by which a request itself rules something out, such as "I'm allergic to nuts"."""
    found = _OWN_AVOIDANCE.search(request)
    return found[0] if found else ""


def _contains(record: str, thing: str) -> bool:
    """Nuts are in "hazelnuts" too, and not in "nut free"."""
    text, wanted = " ".join(stems(record)), re.escape(" ".join(stems(thing)))
    return bool(wanted and re.search(rf"(?<!\bno ){wanted}\b(?! free\b)", text))
