"""Holding a page to the values that were approved, where the user has said yes to many rows and looks at only one.

The first request shows which of its fields carries which value. Each later one must carry its own row's there.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto

from assistant.approval.marks import Contents, identifies, marks_of
from assistant.approval.outgoing import Outgoing


class Spelling(Enum):
    SAME = auto()
    HUNDREDTHS = auto()
    """12.50 as 1250."""
    REWRITTEN = auto()
    """Inside markup, or as a day or a phone number in another form."""


@dataclass(frozen=True)
class Promised:
    label: str
    text: str
    is_typed: bool
    """Typed text has to be in the request. A choice may go as a code, and is checked only if it once went as it is."""


@dataclass
class Layout:
    """Where a kind of request was seen to carry each value, by the value's position."""

    shape: str = ""
    places: dict[int, dict[str, Spelling]] = field(default_factory=dict)

    def fits(self, request: Outgoing) -> bool:
        names = {name for places in self.places.values() for name in places}
        return request.shape == self.shape and any(name in names for name, _ in request.fields)


@dataclass
class Promise:
    values: Mapping[int, Promised]
    """By their positions in the review."""
    layout: Layout
    is_kept: bool = False
    """A request has gone that carried them all."""

    @property
    def typed(self) -> list[str]:
        return [value.text for value in self.values.values() if value.is_typed and value.text]

    def missing_from(self, request: Outgoing) -> list[Promised]:
        """The values that it should carry, and does not."""
        if not self._is_about(request):
            return []
        return [value for position, value in self.values.items() if not self._is_in(request, position)]

    def note_sent(self, request: Outgoing) -> None:
        if self.is_kept or not self._is_about(request):
            return
        self.is_kept, self.layout.shape = True, self.layout.shape or request.shape
        for position, value in self.values.items():
            if value.text and (places := _places_of(value.text, request)):
                self.layout.places.setdefault(position, places)

    def _is_about(self, request: Outgoing) -> bool:
        """Beside the sending itself, a page may fetch a token or refresh a list."""
        if self.layout.fits(request):
            return True
        if self.is_kept:
            return False
        return request.kind == "page" or any(_places_of(text, request) for text in self.typed)

    def _is_in(self, request: Outgoing, position: int) -> bool:
        value, known = self.values[position], self.layout.places.get(position)
        if not value.text:
            sent = dict(request.fields)
            return not known or any(not sent.get(name, "").strip() for name in known)
        found = _places_of(value.text, request)
        if not known:
            return bool(found) or not value.is_typed
        return any(name in known and spelling in (known[name], Spelling.SAME) for name, spelling in found.items())


def _places_of(text: str, request: Outgoing) -> dict[str, Spelling]:
    found = {name: spelling for name, sent in request.fields if (spelling := _spelling(text, sent))}
    return {name: spelling for name, spelling in found.items() if spelling is Spelling.SAME} or found


def _spelling(text: str, sent: str) -> Spelling | None:
    if text.casefold().split() == sent.casefold().split():
        return Spelling.SAME
    number, sent_number = _number(text), _number(sent)
    if number is not None and number == sent_number:
        return Spelling.SAME
    if number is not None and 100 * number == sent_number:
        return Spelling.HUNDREDTHS
    if number is None and identifies(text) and Contents(sent).hold(marks_of(text)):
        return Spelling.REWRITTEN
    return None


def _number(text: str) -> Decimal | None:
    """Not one with a leading zero, which is a code or a phone number."""
    found = re.fullmatch(r"[$€£]?(-?(?:0|[1-9][0-9]*))(?:[.,]([0-9]{1,2}))?", text.strip())
    return Decimal(f"{found[1]}.{found[2] or 0}") if found else None
