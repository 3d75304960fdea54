"""The model-labelled requests. A line is `label | words, with [role some of them] marked`.

A phrase has no article or preposition at its ends, and each thing is marked once. Reasons and pronouns stay unmarked,
unless a reason is the only place that names the record or a value. An action is `set` wherever a field of a record or
of the account gets a value, and `comment` for a reply. `other` is for bookings, uploads, gestures and looking around.

`then` marks the word or the mark before a further request, and the label is that of the first. A request is a further one
if it needs a button or a form of its own, or asks about another record. Finding a record in order to act on it, a detail
of what is being made, and a question that only sharpens the first are none.
"""

import re
import zlib
from pathlib import Path

from assistant.language.requests.roles import LABELS, WORD, Action, Role

_MARKED = re.compile(r"\[(\w+) ([^\]]+)\]")
_PIECE = re.compile(rf"{_MARKED.pattern}|.")
_ONE_IN = 16


class Labelled:
    def __init__(self, line: str) -> None:
        label, _, marked = line.partition(" | ")
        self.label, self.text = LABELS[LABELS.index(label)], _MARKED.sub(r"\2", marked)
        self.action = self.label if isinstance(self.label, Action) else Action.PRESS
        by_letter: list[Role] = []
        for piece in _PIECE.finditer(marked):
            by_letter += [Role(piece[1] or Role.NONE)] * len(piece[2] or piece[0])
        found = list(WORD.finditer(self.text))
        self.words, self.roles = [word[0] for word in found], [by_letter[word.start()] for word in found]

    @property
    def count(self) -> int:
        """Of the requests that it holds."""
        return 1 + self.roles.count(Role.THEN)

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.text.encode()) % _ONE_IN == 0


def requests() -> list[Labelled]:
    files = sorted(Path(__file__).parent.glob("requests/*.txt"))
    return [Labelled(line) for file in files for line in file.read_text("utf-8").splitlines()]
