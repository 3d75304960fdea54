"""What the gate knows of the document in one tab: who touched it last, and what it sends when left alone."""

import re
import time
from collections import Counter
from dataclasses import dataclass, field

from assistant.approval.intent import Intent
from assistant.approval.outgoing import Outgoing

_MOST_HABITS = 300
_ANSWER_S = 3
_MOMENT, _WORD = re.compile(rb"\d{10,}|0\.\d{6,}"), re.compile(rb"[A-Za-z\d]+(?:-[A-Za-z\d]+)*")


@dataclass
class Driving:
    site: str = ""
    is_driven: bool = False
    """The assistant, not the user, was the last to act in the tab."""
    is_untouched: bool = True
    intent: Intent | None = None
    """The assistant's last action in this document."""
    opening: Intent | None = None
    """Set while the assistant opens another address here."""
    acted_in: set[str] = field(default_factory=set)
    """The sites of the frames that the assistant has acted in."""
    usual_tokens: set[str] = field(default_factory=set)
    usual_sites: set[str] = field(default_factory=set)
    """Those that it calls by itself."""
    takes_drafts: bool = False
    """The user has let the site have what is typed into this document."""
    refused: set[tuple[object, ...]] = field(default_factory=set)
    """The fingerprints of what the user said no to. A page that tries again is not asked about again."""
    unsaved: set[str] = field(default_factory=set)
    """The controls whose change was declined, and which may still show it."""
    acted_until: float = 0
    _habits: Counter[int] = field(default_factory=Counter)

    @property
    def sites(self) -> set[str]:
        """The page's own."""
        return {self.site, *self.acted_in}

    @property
    def is_answering(self) -> bool:
        """What the page sends now may well be its answer to the last action."""
        return time.monotonic() < self.acted_until + _ANSWER_S

    @property
    def is_typed_into(self) -> bool:
        return bool(self.intent and self.intent.gesture == "type")

    def note_habit(self, request: Outgoing) -> None:
        if self.is_untouched and len(self._habits) < _MOST_HABITS:
            self._habits.update((*_likenesses(request), hash(request.shape)))

    def keeps_by_itself(self, request: Outgoing) -> bool:
        """Is this no direct answer to an action, and of a kind that the page sent unprovoked, as with its layout?"""
        return request.kind == "data" and not request.prompted and self._habits[hash(request.shape)] > 0

    def has_habit(self, request: Outgoing) -> bool:
        """Did the page send this before anybody touched it? In one that it repeats, numbers and ids may vary."""
        exact, loose = _likenesses(request)
        return request.kind != "page" and (self._habits[exact] > 0 or self._habits[loose] > 1)


def _likenesses(request: Outgoing) -> tuple[int, int]:
    whole = f"{request.method} {request.url} ".encode(errors="replace") + request.body
    loose = _WORD.sub(lambda word: word[0] if word[0].isalpha() else b"", whole)
    return hash(("exact", _MOMENT.sub(b"", whole))), hash(("loose", request.shape, loose))
