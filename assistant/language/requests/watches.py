"""Reading "tell me when this is under £40"."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from assistant.language.requests.patterned import Patterns
from assistant.language.requests.steps import parse
from assistant.language.requests.wordings import is_address
from assistant.language.values.amounts import AMOUNT, amounts_in, number_of
from assistant.language.values.intervals import seconds_in
from assistant.language.values.quotations import QUOTED, unquoted

_PATTERNS = Patterns(Path(__file__).with_suffix(".toml"))
_LONGEST = 600


class Awaited(StrEnum):
    UNDER = "under"
    OVER = "over"
    CHEAPER = "cheaper"
    AVAILABLE = "available"
    APPEARS = "appears"
    GOES = "goes"
    CHANGES = "changes"


@dataclass(frozen=True)
class Condition:
    awaited: Awaited
    subject: str = ""
    """As it was said."""
    is_quoted: bool = False
    limit: float | None = None
    currency: str = ""
    takes_the_limit: bool = False
    """ "£40 or less", as against "under £40"."""


@dataclass(frozen=True)
class WatchRequest:
    condition: Condition
    words: str
    """The condition, to be said back."""
    first: str = ""
    """Steps that lead to the page."""
    seconds: int | None = None
    then: str = ""
    may_be_a_question: bool = False
    """ "Tell me when the room is available" may ask what the page says."""


def watch_in(request: str) -> WatchRequest | None:
    said = _PATTERNS.read("requests", request) if len(request) <= _LONGEST else None
    if said is None or ("first" in said and not parse(said["first"])):
        return None
    words = said.get("condition") or f"{said.get('subject') or said.get('watched') or 'this page'} changes"
    if said.get("when", "").lower() == "if" and "tell me if" in request.lower() and not _PATTERNS.find("later", words):
        return None
    placed = _PATTERNS.read("placed", words) or {}
    condition = _condition(placed.get("condition", words))
    if not condition:
        return None
    first = said.get("first", "")
    for address in (placed.get("address", ""), said.get("watched", ""), condition.subject):
        if is_address(address) and not (condition.is_quoted and address == condition.subject):
            first = f"go to {address}"
            condition = replace(condition, subject="") if address == condition.subject else condition
    is_plain = bool(re.search(r"(?i)tell me when (?:there\b|.* (?:is|are) (?:available|back)\W*$)", request))
    return WatchRequest(condition, words, first, seconds_in(said.get("every", "")), said.get("then", ""), is_plain)


def asks_to_stop_watching(request: str) -> bool:
    return len(request) <= _LONGEST and _PATTERNS.read("stopping", request) is not None


def _condition(words: str) -> Condition | None:
    for awaited in Awaited:
        if not (said := _PATTERNS.read(awaited.value, words)):
            continue
        subject = said["subject"]
        condition = Condition(awaited, unquoted(subject), bool(QUOTED.fullmatch(subject)))
        if not (limit := said.get("limit")):
            return condition
        condition = replace(condition, takes_the_limit=not said.keys().isdisjoint({"or_at", "or_less", "or_more"}))
        if re.fullmatch(AMOUNT, limit):
            amount = amounts_in(limit)[0]
            return replace(condition, limit=amount.value, currency=amount.currency)
        if re.fullmatch(r"\d[\d.,]*", limit):
            return replace(condition, limit=number_of(limit))
    return None
