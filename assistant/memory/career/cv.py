"""Finding the jobs and the education in a CV's text. Each is anchored on its dates, and named by the lines around."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.memory.career.entries import CareerEntry, Kind
from assistant.memory.career.headings import is_name, is_town, named, pieces_of
from assistant.memory.career.periods import Period, period_in
from assistant.memory.career.words import CV_WORDS, LEVELS
from assistant.text import folded

_HEADINGS: dict[str, Kind | None] = {"other_headings": None, "study_headings": "education", "job_headings": "job"}
_BULLET = re.compile(r"^(?:[•●○◦▪■□‣⁃∙·*>➢➤✓\uf000-\uf8ff\x7f]\s*|[-–—o] )")
# A narrow column wraps "Mar 2017 - Dec 2019" after its dash.
_BROKEN_PERIOD = re.compile(r"(?im)(\d{4} ?[-–—]) *\r?\n(?=(?:\w{3,9}\.? |\d\d?/)?\d{4}\b|present\b)")
_MOST_LINES_OF_NAMES = 3


@dataclass(frozen=True)
class _Line:
    pieces: list[str]
    period: Period | None
    names: bool
    """It may hold an employer, a title, a school or a degree, and is no description."""


def entries_in_cv(text: str) -> list[CareerEntry]:
    text = _BROKEN_PERIOD.sub(r"\1 ", text)
    found = (entry for kind, lines in _sections(text) for entry in _entries(kind, _read(lines)))
    return list(dict.fromkeys(found))


def _sections(text: str) -> list[tuple[Kind, list[str]]]:
    sections: list[tuple[Kind | None, list[str]]] = [(None, [])]
    for line in filter(None, map(str.strip, text.splitlines())):
        opening, _, rest = line.partition(" | ")  # A table may have the headings in its first column.
        if heading := _heading(opening):
            sections.append((_HEADINGS[heading], [rest] if rest else []))
        else:
            sections[-1][1].append(line)
    return [(kind, lines) for kind, lines in sections if kind]


def _heading(line: str) -> str | None:
    if _BULLET.match(line) or line[:1].islower():
        return None
    if re.fullmatch(r"(?:\w +)+\w", line):  # E D U C A T I O N
        line = re.sub(r"(?i)^(work|professional)", r"\1 ", line.replace(" ", ""))
    text = left = re.sub(r"^\d ", "", folded(line))
    for kind in (*_HEADINGS, "heading_fillers"):
        left = CV_WORDS.pattern(kind).sub("", left)
    if left.strip():
        return None
    # "Volunteer experience" is no employment, and "Education and certifications" is education.
    places = {kind: found.start() for kind in _HEADINGS if (found := CV_WORDS.pattern(kind).search(text))}
    return min(places, key=places.__getitem__, default=None)


def _read(texts: Sequence[str]) -> list[_Line]:
    lines = []
    for text in texts:
        plain = _BULLET.sub("", text)
        period, before, after = period_in(plain) or (None, plain, "")
        pieces = pieces_of(before) + pieces_of(after)
        # A list's item is a job only if it has a span of time. Otherwise it tells what was done in one.
        listed = plain != text and not (period and period.start)
        names = not listed and all(map(is_name, pieces[:2]))
        lines.append(_Line([piece for piece in pieces if is_name(piece)], period if names else None, names))
    return lines


def _entries(kind: Kind, lines: list[_Line]) -> Iterator[CareerEntry]:
    entries = list(_dated(lines)) or (list(_undated(lines)) if kind == "education" else [])
    place = ""
    for (role, own_place), (_, period) in zip(named(kind, [pieces for pieces, _ in entries]), entries, strict=True):
        place = own_place or place  # Several roles may stand under one employer.
        if kind == "job" and period.end and not period.start:
            period = replace(period, start=period.end)
        is_study = CV_WORDS.mentions(f"{role} {own_place}", "schools", "other_degrees", *LEVELS) or (
            role and period.start != period.end
        )
        if place and (role if kind == "job" else is_study):
            yield CareerEntry(kind, place, role, period)


def _dated(lines: list[_Line]) -> Iterator[tuple[list[str], Period]]:
    """The first entry shows how many lines of names stand above the dates. The others are taken to be alike."""
    anchors = [index for index, line in enumerate(lines) if line.period]
    above = min(sum(line.names for line in lines[: anchors[0]]), _MOST_LINES_OF_NAMES) if anchors else 0
    taken = 0
    for anchor, following in zip(anchors, [*anchors[1:], len(lines) + above], strict=False):
        first = anchor
        while first > max(taken, anchor - above) and lines[first - 1].names:
            first -= 1
        is_bare = not lines[anchor].pieces and lines[anchors[0]].pieces  # Unlike the first, its dates stand alone.
        while is_bare and first > max(taken, anchor - 2) and lines[first - 1].names:
            first -= 1
        pieces = [piece for line in lines[first : anchor + 1] for piece in line.pieces]
        taken = anchor + 1
        while len(_surest(pieces)) < 2 and taken < min(following - above, len(lines)) and lines[taken].names:
            pieces += lines[taken].pieces
            taken += 1
        yield _surest(pieces) if len(_surest(pieces)) > 1 else pieces, lines[anchor].period or Period()


def _surest(pieces: list[str]) -> list[str]:
    return [piece for piece in pieces if not is_town(piece)]


def _undated(lines: list[_Line]) -> Iterator[tuple[list[str], Period]]:
    """Many leave the years of their education out."""
    pieces: list[str] = []
    for line in lines:
        pieces += [piece for piece in line.pieces if CV_WORDS.mentions(piece, "schools", "other_degrees", *LEVELS)]
        if len(pieces) > 1 or (pieces and all(named("education", [pieces])[0])):
            yield pieces, Period()
            pieces = []
