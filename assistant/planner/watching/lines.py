"""Comparing a page's lines with those of an earlier look, apart from its clocks and whatever differs at each load."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from assistant.browser.content import ContentLine
from assistant.planner.watching.sight import Sight
from assistant.secret_patterns import MASK
from assistant.store.routines import FORGOTTEN

_BLANKED = re.compile(f"{re.escape(MASK)}|{re.escape(FORGOTTEN)}")


@dataclass(frozen=True)
class Kept:
    """A line as it is stored."""

    text: str
    record: str
    """The name of its row or card. "Sold out" beside another product is another line."""
    steady: str
    """Both of those, without their clocks."""
    path: str
    check: str = ""
    """Where something is masked: enough to see that it has changed, and too little to tell what it was."""

    def is_still(self, text: str) -> bool:
        """That something was masked, or has been forgotten since, is no change."""
        if self.check and self.check != _check(text):
            return False
        pieces = map(re.escape, _BLANKED.split(self.steady))
        return bool(_BLANKED.search(self.steady) and re.fullmatch(".+".join(pieces), text))


@dataclass(frozen=True)
class Difference:
    gone: list[Kept]
    come: list[ContentLine]

    def __bool__(self) -> bool:
        return bool(self.gone or self.come)


def kept(sight: Sight, lines: Sequence[ContentLine], mask: Callable[[str], str] = str) -> list[Kept]:
    found = []
    for line in lines:
        steady = _steady(sight, line)
        masked = mask(steady)
        found.append(
            Kept(mask(line.text), mask(_record(line)), masked, line.path, _check(steady) if masked != steady else "")
        )
    return found


def difference(
    before: Sequence[Kept], sight: Sight, lines: Sequence[ContentLine], restless: Collection[str]
) -> Difference:
    """Order does not count. `restless` are the paths of lines that are never the same twice."""
    then, now = Counter(old.path for old in before), Counter(line.path for line in lines)
    ignored = {path for path in restless if then[path] == now[path]}  # One more line there is something else.
    gone = [old for old in before if old.path not in ignored]
    come = [line for line in lines if line.path not in ignored]
    gone, come = _unmatched(gone, come, lambda old: old.record + old.text, lambda line: _record(line) + line.text)
    gone, come = _unmatched(gone, come, lambda old: old.steady, lambda line: _steady(sight, line))
    for old in [old for old in gone if _BLANKED.search(old.steady)]:
        if same := next((line for line in come if old.is_still(_steady(sight, line))), None):
            gone.remove(old)
            come.remove(same)
    return Difference(gone, come)


def restless_between(first: Sight, second: Sight) -> set[str]:
    """The paths whose every line differs between two loads. Where steady lines share one, it is left in."""
    changed = difference(kept(first, first.lines), second, second.lines, ())
    steady = Counter(line.path for line in second.lines) - Counter(line.path for line in changed.come)
    return {old.path for old in changed.gone} & {line.path for line in changed.come} - set(steady)


def _check(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:3]


def _record(line: ContentLine) -> str:
    return line.owner if line.in_record else ""


def _steady(sight: Sight, line: ContentLine) -> str:
    return f"{sight.steady(_record(line))} | {sight.steady(line.text)}"


def _unmatched(
    gone: list[Kept], come: list[ContentLine], of_old: Callable[[Kept], str], of_new: Callable[[ContentLine], str]
) -> tuple[list[Kept], list[ContentLine]]:
    shared = Counter(map(of_old, gone)) & Counter(map(of_new, come))
    for_old, for_new = shared.copy(), shared.copy()

    def is_left(counts: Counter[str], text: str) -> bool:
        counts[text] -= 1
        return counts[text] < 0

    return [old for old in gone if is_left(for_old, of_old(old))], [
        new for new in come if is_left(for_new, of_new(new))
    ]
