"""Hiding sensitive facts in any text: on the screen, and in what goes to a remote model."""

import asyncio
import re
from collections.abc import Callable, Sequence

from assistant.memory.record import Memory, select
from assistant.memory.sensitivity import is_remarkable, names_sensitive, sensitive_among, stated_in
from assistant.secret_patterns import MASK
from assistant.store.database import Database

_LEAST_CLIPPED = 4
_GAP = r"(?:[\s.+/_-]|%20){0,2}"


class Masker:
    """The sensitive values that this run has seen. Unlike a secret, such a value is remembered and filled in."""

    def __init__(self) -> None:
        self._values: dict[str, str] = {}
        """Each with its bare letters and digits, by which most texts are ruled out at a glance."""
        self._ledger_mark = ""

    async def catch_up(self, db: Database) -> None:
        """Take in the sensitive memories, if any memory has changed."""

        def changed() -> list[str]:
            if (mark := db.rows("SELECT mark FROM memory_state")[0]["mark"]) == self._ledger_mark:
                return []
            found = sensitive_among(select(db))
            self._ledger_mark = mark
            return [part for parts in found.values() for part in parts]

        self._add(*await asyncio.to_thread(changed))

    def note_memories(self, memories: Sequence[Memory]) -> None:
        self._add(*(part for parts in sensitive_among(memories).values() for part in parts))

    def note_said(self, text: str) -> None:
        """What the user states is hidden from then on, even if it is not remembered."""
        self._add(*(text[start:end] for start, end in stated_in(text)))

    def note_value(self, name: str, value: str) -> None:
        """A value that was given for a field or a question."""
        if names_sensitive(name):
            self._add(value)
        self.note_said(value)

    def mask(self, text: str, stand_in: Callable[[str], str] = lambda _: MASK) -> str:
        bare = _bare(text) if self._values else ""
        present = (value for value, core in self._values.items() if core in bare)
        known = [found.span() for value in present for found in re.finditer(_spellings(value), text, re.I)]
        pieces, done = [], 0
        for start, end in _merged([*stated_in(text), *known, *self._clipped(text)]):
            pieces += [text[done:start], stand_in(text[start:end])]
            done = end
        return "".join([*pieces, text[done:]])

    def _add(self, *values: str) -> None:
        items = (item for value in values for item in (value, *re.split(r",\s+(?:and )?| and ", value)))
        new = {
            item.strip(): _bare(item).removesuffix("s") for item in items if is_remarkable(item) and MASK not in item
        }
        self._values = self._values | new  # A new one, since another thread may be reading the old.

    def _clipped(self, text: str) -> list[tuple[int, int]]:
        """A long line is shortened before it comes here, perhaps in the middle of a value."""
        return [
            (cut.start() - length, cut.start())
            for cut in re.finditer("…", text)
            for value in self._values
            for length in range(_LEAST_CLIPPED, min(len(value), cut.start() + 1))
            if text[cut.start() - length : cut.start()].casefold() == value[:length].casefold()
        ]


def _bare(text: str) -> str:
    return re.sub(r"%20|[\W_]", "", text).lower()


def _spellings(value: str) -> str:
    """Pages regroup the characters of a number, and put "+" or "%20" between words."""
    parts = re.findall(r"[^\W_]+", value)
    if sum(map(str.isdigit, value)) > _LEAST_CLIPPED:
        return _GAP.join("".join(parts))
    return r"(?:(?<![^\W_])|(?<=%20))" + r"(?:[\W_]|%20){1,3}".join(parts).removesuffix("s") + r"s?(?![^\W_])"


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
