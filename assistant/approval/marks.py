"""Recognising a value inside a request, through the encodings and spellings that pages use as a matter of course.

A mark is a string whose first character says how it is looked for: as whole words, as a digest, as several words
in any order, or else as a run of letters and digits anywhere.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache

from assistant.approval.unpacking import Unpacked
from assistant.approval.wording import is_exactly
from assistant.text import words

_WORDS, _DIGEST, _ALL_OF, _CLOSE_TOGETHER = " ", "#", "&", "~"
_DISTINCT = 8
"""A run of this many letters and digits is looked for anywhere; a shorter one only as whole words."""
_EXCERPT = 24
_NEARBY = 10
"""How many words may lie between the parts of a date."""
_HEX_DIGEST = re.compile(r"(?:[0-9a-f]{64}|[0-9a-f]{40}|[0-9a-f]{32})(?![0-9a-f])")
_HEX_RUN = re.compile(r"[0-9a-f]{16}")
_MONTHS = {f"{date(2001, month, 1):%b}".lower(): str(month) for month in range(1, 13)}
_PHONE = re.compile(r"\+?[\d\s().-]+")


def identifies(value: str) -> bool:
    """Is it long and rare enough to say something about a person?"""
    letters = "".join(words(value))
    least = 4
    if letters.isdigit():
        least = 5
    elif max(letters, default="") >= "\u3040":  # In Chinese, Japanese and Korean, two characters make a name.
        least = 2
    return len(letters) >= least and not is_exactly(value, "common_values")


def words_of(value: str) -> frozenset[str]:
    """The one mark that finds a value as it stands."""
    return frozenset({f" {' '.join(parts)} "}) if (parts := words(value)) else frozenset()


@lru_cache(maxsize=256)
def marks_of(value: str) -> frozenset[str]:
    """The strings whose presence in `Contents` gives the value away."""
    parts = words(value)
    run = "".join(parts)
    marks, spellings = set(), {value, value.strip().lower()}
    if len(run) >= _DISTINCT or not run.isascii():
        marks |= {run[:_EXCERPT], run[-_EXCERPT:]}
    elif run:
        marks |= {*words_of(value), f" {run} "}
    marks |= {text.encode(errors="replace")[:_EXCERPT].hex() for text in spellings if len(text) >= _DISTINCT}

    days = list(_days(parts))
    for day in days:
        marks |= set(_date_marks(day))
        spellings |= {f"{day:%Y%m%d}", f"{day:%Y-%m-%d}", f"{day:%d/%m/%Y}", f"{day:%m/%d/%Y}"}
    if run.isdigit() and len(run) >= 9:
        marks.add(run[-9:])  # A phone number, with any country code or none.
        spellings.add(run)
    if not days and _PHONE.fullmatch(value.strip()) and 7 <= len(run) <= 14:
        spellings |= set(_phone_spellings(value.strip(), run))
    if _is_a_name(value):
        marks.add(_ALL_OF + " ".join(parts))
        spellings |= {spelling for part in value.split() for spelling in (part, part.lower()) if len(part) > 2}
    return frozenset(marks | {_DIGEST + digest for spelling in spellings for digest in _digests(spelling)})


def hints_of(value: str) -> set[str]:
    """Far quicker than `marks_of`. Whatever holds one of those marks has one of these in it, or else hexadecimal."""
    parts = words(value)
    run = "".join(parts)
    hints = {run[:_EXCERPT], run[-9:]}
    if len(parts) == 3:
        hints |= {part for part in parts if len(part) == 4 and part.isdigit()}  # The year of a date.
    return hints | {max(parts, key=len)} if _is_a_name(value) else hints


def _digests(text: str) -> Iterator[str]:
    for name in ("md5", "sha1", "sha256"):
        yield hashlib.new(name, text.encode(errors="replace"), usedforsecurity=False).hexdigest()


def _is_a_name(value: str) -> bool:
    parts = value.split()
    capitalised = all(not part[0].islower() for part in (parts[:1] + parts[-1:]))
    return 2 <= len(parts) <= 5 and capitalised and "".join(words(value)).isalpha()


def _days(parts: list[str]) -> Iterator[date]:
    """Each day that three words can stand for."""
    if len(parts) != 3:
        return
    first, second, third = (_MONTHS.get(part[:3], part) for part in parts)
    for year, month, day in {(first, second, third), (third, second, first), (third, first, second)}:
        try:
            if len(year) == 4:
                yield date(int(year), int(month), int(day))
        except (ValueError, OverflowError):
            continue


def _date_marks(day: date) -> Iterator[str]:
    yield from (f"{day:%Y%m%d}", f"{day:%d%m%Y}", f"{day:%m%d%Y}")
    for month in (f"{day:%m}", str(day.month), f"{day:%b}".lower(), f"{day:%B}".lower()):
        for number in (f"{day:%d}", str(day.day)):
            yield f"{_CLOSE_TOGETHER}{day.year} {month} {number}"


def _phone_spellings(value: str, digits: str) -> Iterator[str]:
    """Trackers hash a number in its international form, and the page may take it for any country's."""
    from phonenumbers import COUNTRY_CODE_TO_REGION_CODE

    codes = [str(code) for code in COUNTRY_CODE_TO_REGION_CODE]
    yield from (digits, f"+{digits}")
    if value.startswith(("+", "00")):
        whole = digits.removeprefix("00")
        national = next((whole.removeprefix(code) for code in codes if whole.startswith(code)), whole)
        yield from (whole, f"+{whole}", national, f"0{national}")
    else:
        national = digits.removeprefix("0")
        yield national
        yield from (f"{plus}{code}{national}" for code in codes for plus in ("", "+"))


class Contents:
    """Everything that can be read out of a request, ready to be searched."""

    def __init__(self, text: str, body: bytes = b"") -> None:
        unpacked = Unpacked(text, body)
        self.is_opaque = unpacked.is_opaque
        """Part of it could not be read."""
        self._spaced = " | ".join(f" {' '.join(words(reading))} " for reading in unpacked.readings)
        self._run = self._spaced.replace(" ", "")
        self._digests = {_DIGEST + digest for digest in _HEX_DIGEST.findall(self._spaced)}
        self._has_hexadecimal = bool(_HEX_RUN.search(self._run))

    def may_hold(self, hints: Iterable[str]) -> bool:
        return self._has_hexadecimal or any(hint in self._run for hint in hints)

    def hold(self, marks: frozenset[str]) -> bool:
        return not marks.isdisjoint(self._digests) or any(self._holds(mark) for mark in marks if mark[0] != _DIGEST)

    def _holds(self, mark: str) -> bool:
        if mark[0] == _ALL_OF:
            return all(f" {word} " in self._spaced for word in mark[1:].split())
        if mark[0] == _CLOSE_TOGETHER:
            return self._holds_together(*mark[1:].split())
        return mark in (self._spaced if mark[0] == _WORDS else self._run)

    def _holds_together(self, anchor: str, *others: str) -> bool:
        for found in re.finditer(f"(?<= ){anchor}(?= )", self._spaced):
            before = self._spaced[max(0, found.start() - 200) : found.start()].split()[-_NEARBY:]
            after = self._spaced[found.end() : found.end() + 200].split()[:_NEARBY]
            if not Counter(others) - Counter(before + after):
                return True
        return False
