"""What was done when: writing an approved submission down, and finding it again by "last week"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from assistant.events import Review
from assistant.memory.keys import COMMON_WORDS, VOCABULARY, word_list
from assistant.memory.record import Memory
from assistant.memory.statements import ERRAND, Statement
from assistant.store.sensitive import without_secrets
from assistant.text import clipped, folded, printable, words
from assistant.times import spelled

_ERRANDS = VOCABULARY["errands"]
_ASKING = re.compile(
    rf"(?:what|when|where) (?:did|have) (?:i|you|we) (?:last )?(?P<verb>{'|'.join(_ERRANDS['verbs'])})\b(?P<rest>.*)"
    r"|what (?:was|were|is|are) my (?:last|latest|recent|past) (?P<noun>order|purchase|booking)s?"
)
_IDLE_WORDS = COMMON_WORDS | word_list(_ERRANDS["idle"])
_WEEKDAYS, _MONTHS = _ERRANDS["weekdays"].split(), _ERRANDS["months"].split()
_NUMBERS = {"a": 1} | {name: number for number, name in enumerate(_ERRANDS["numbers"].split(), start=1)}
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}
_SPAN = rf"(?P<count>\d{{1,3}}|{'|'.join(_NUMBERS)}) (?P<unit>day|week|month|year)s?"
_PERIOD = re.compile(
    r"\b(?:(?P<day>today|yesterday)|(?:last|past) " + _SPAN + r"|" + _SPAN.replace("?P<", "?P<ago_") + r" ago"
    r"|(?P<which>this|last|past) (?P<whole>week|month|year)"
    rf"|(?:on|last) (?P<weekday>{'|'.join(_WEEKDAYS)})"
    rf"|(?:in|last) (?P<month>{'|'.join(_MONTHS)})(?: (?P<of_year>20\d\d))?|in (?P<year>20\d\d))\b"
)


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    def __str__(self) -> str:
        first, last = spelled(self.first), spelled(self.last)
        return f"on {first}" if first == last else f"from {first} to {last}"


def errand(review: Review, request: str, at: datetime) -> Statement:
    """Of the page, only the control's name and the amount are kept. No request means a second-hand one."""
    total = f", total {clipped(review.total, 24)}" if review.total else ""
    done = f"{clipped(review.action, 70)} on {review.site}{total}"
    asked = f"You asked: “{clipped(without_secrets(request), 200)}”" if request else "Another agent asked."
    text = f"{at:%Y-%m-%d %H:%M:%S}: {done}. {asked}"
    return Statement(printable(text), kind=ERRAND, label=review.site)


def asks_what_was_done(question: str) -> bool:
    return bool(_ASKING.fullmatch(folded(question)))


def errands_asked_for(question: str, memories: Sequence[Memory], today: date) -> list[Memory]:
    """The errands of the kind, in the period and with the words that the question names, latest first."""
    asked = _ASKING.fullmatch(folded(question))
    if not asked:
        return []
    period = period_in(question, today) or Period(date.min, date.max)
    verb = asked["verb"] or asked["noun"]
    signs = next(signs for verbs, signs in _ERRANDS["verbs"].items() if re.fullmatch(verbs, verb))
    named = [word.removesuffix("s") for word in words(_PERIOD.sub("", asked["rest"] or "")) if word not in _IDLE_WORDS]
    found = [
        memory
        for memory in memories
        if memory.kind == ERRAND
        and period.first <= memory.created.astimezone().date() <= period.last
        and re.search(signs, folded(memory.text))
        and all(word in folded(memory.text) for word in named)
    ]
    return sorted(found, key=lambda memory: memory.created, reverse=True)


def period_in(question: str, today: date) -> Period | None:
    """Weeks begin on Monday. "Last week" is the one before this; "the last week" is the past seven days."""
    text = folded(question)
    if not (said := _PERIOD.search(text)):
        return None
    if said["day"]:
        return _whole("day", today - timedelta(said["day"] == "yesterday"))
    if said["weekday"]:
        return _whole("day", today - timedelta((today.weekday() - _WEEKDAYS.index(said["weekday"])) % 7 or 7))
    if said["count"]:
        return Period(today - _length(said["count"], said["unit"]), today)
    if said["ago_count"]:
        return _whole(said["ago_unit"], today - _length(said["ago_count"], said["ago_unit"]))
    if said["year"]:
        return _whole("year", date(int(said["year"]), 1, 1))
    if said["month"]:
        month = _MONTHS.index(said["month"]) + 1
        return _whole("month", date(int(said["of_year"] or today.year - (month > today.month)), month, 1))
    if said["which"] == "past" or text[: said.start()].endswith("the "):
        return Period(today - _length("a", said["whole"]), today)
    current = _whole(said["whole"], today)
    return current if said["which"] == "this" else _whole(said["whole"], current.first - timedelta(1))


def _length(count: str, unit: str) -> timedelta:
    return timedelta((_NUMBERS.get(count) or int(count)) * _DAYS_IN[unit])


def _whole(unit: str, day: date) -> Period:
    """The day, week, month or year that `day` is in."""
    if unit == "week":
        return Period(monday := day - timedelta(day.weekday()), monday + timedelta(6))
    if unit == "month":
        return Period(first := day.replace(day=1), (first + timedelta(31)).replace(day=1) - timedelta(1))
    return Period(date(day.year, 1, 1), date(day.year, 12, 31)) if unit == "year" else Period(day, day)
