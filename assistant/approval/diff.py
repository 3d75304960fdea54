"""How a text changes, in few enough lines for a review."""

from difflib import SequenceMatcher

from assistant.text import counted

_LONG_LINE = 160
_CONTEXT_WORDS = 6


def diff_of(before: str, after: str) -> tuple[str, ...]:
    """Every line that goes or comes, and one that stays on either side. Empty if only white space changes."""
    if before.split() == after.split():
        return ()
    old, new = before.strip().splitlines(), after.strip().splitlines()
    lines: list[str] = []
    for change, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        gone, come = old[old_start:old_end], new[new_start:new_end]
        if change == "equal":
            lines += _staying(gone, is_first=not lines, is_last=(old_end, new_end) == (len(old), len(new)))
            continue
        if len(gone) == len(come) == 1 and len(gone[0]) > _LONG_LINE:
            gone, come = _around_the_change(gone[0], come[0])
        lines += [*(f"- {line}" for line in gone), *(f"+ {line}" for line in come)]
    return tuple(lines)


def _staying(lines: list[str], *, is_first: bool, is_last: bool) -> list[str]:
    start = [] if is_first else lines[:1]
    end = [] if is_last else lines[-1:]
    left_out = len(lines) - len(start) - len(end)
    shown = [*start, f"… {counted(left_out, 'line')} unchanged", *end] if left_out > 1 else lines
    return [f"  {line[:_LONG_LINE]}{'…' * (len(line) > _LONG_LINE)}" for line in shown]


def _around_the_change(old: str, new: str) -> tuple[list[str], list[str]]:
    """In a long paragraph, one changed word would be lost among the rest."""
    was, now = old.split(), new.split()
    start = max(_shared(was, now) - _CONTEXT_WORDS, 0)
    end = max(_shared(was[start:][::-1], now[start:][::-1]) - _CONTEXT_WORDS, 0)

    def excerpt(said: list[str]) -> list[str]:
        return [" ".join(["…"] * bool(start) + said[start : len(said) - end] + ["…"] * bool(end))]

    return excerpt(was), excerpt(now)


def _shared(one: list[str], other: list[str]) -> int:
    differing = (place for place, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))
