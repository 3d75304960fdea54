"""Reading a preferences file: `Key: value` lines, sentences, headings and # comments."""

import re
from collections.abc import Iterator
from itertools import takewhile

from assistant.language.facts.statements import MOST_CHARACTERS
from assistant.language.keys import labels_in, meaning_of
from assistant.memory.files.findings import HEADING_WORDS, Findings, require_few
from assistant.secret_patterns import holds_secret
from assistant.text import printable, words

_MOST_ADDRESS_LINES = 6
_FILLED_LINE = re.compile(r"\S[^\n\v\f\x1c-\x1e\x85\u2028\u2029]*")
_BULLET = re.compile(r"^(?:[-*+–—]\s+|[•·▪◦‣]\s*|\d{1,3}[.)]\s+)")
_RULE = re.compile(r"[-=_*~]{3,}")
_MARKED_HEADING = re.compile(r"\[[^]]+\]|\*\*[^*]+\*\*|[=-]{2,}.+[=-]{2,}|#+[\w\s'’&]+")
_UNFILLED = re.compile(r"[^:=]+[:=]")


def read_prose(text: str) -> Findings:
    require_few(_FILLED_LINE.finditer(text))
    findings = Findings()
    lines = [printable(line).strip().strip(";").strip() for line in text.splitlines()]
    for number, heading, entry in _entries(lines):
        findings.add_text(f"Line {number}", entry, heading)
    return findings


def _entries(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    """Each thing that the lines say, with its line number and the heading that it stands under."""
    heading = ""
    number = 0
    while number < len(lines):
        line = lines[number]
        number += 1
        if not line:
            continue
        if len(line) > MOST_CHARACTERS and not line.startswith(("#", "//")):
            yield number, heading, line  # It will be skipped, whatever it is.
        elif value := _value_below(line, lines[number : number + _MOST_ADDRESS_LINES]):
            yield number, heading, f"{line} {', '.join(value)}"
            number += len(value)
        elif is_heading(line, following="".join(lines[number : number + 1])):
            heading = line.strip("#[]*=-: ")
        elif words(line) and not line.startswith(("#", "//")) and not _UNFILLED.fullmatch(line):
            yield number, heading, _BULLET.sub("", line)


def _value_below(line: str, below: list[str]) -> list[str]:
    """The lines under a bare "Email:" or "Address:" that are its value, and not just the next thing in the file."""
    if line.startswith("#") or not _UNFILLED.fullmatch(line):
        return []
    if holds_secret(f"{line} …"):
        return below[:1]  # Joined to its key, a password is recognised and refused.
    value = list(takewhile(_could_be_value, below))[: None if meaning_of(line).kind == "street-address" else 1]
    return value if meaning_of(line, ", ".join(value)).kind else []


def _could_be_value(line: str) -> bool:
    is_entry = re.search(r":(?!//)|[=\t;#]|^(?:i|my|we)\b", line, re.IGNORECASE) or _BULLET.match(line)
    return bool(words(line)) and not is_entry and not is_heading(line, following="")


def is_heading(line: str, following: str) -> bool:
    if _BULLET.match(line) or not words(line):
        return False
    if _UNFILLED.fullmatch(line) and meaning_of(line).kind:
        return _is_known_heading(line)  # "Work address:" heads its parts, but "Phone:" was only left blank.
    if _MARKED_HEADING.fullmatch(line) or _UNFILLED.fullmatch(line):
        return len(words(line)) <= 4
    return ":" not in line and (_is_known_heading(line) or (len(words(line)) <= 4 and bool(_RULE.fullmatch(following))))


def _is_known_heading(line: str) -> bool:
    """Such as "Travel preferences", "Work address" or "My sister"."""
    rest = [term for term in words(line) if term not in HEADING_WORDS and term != "s" and not labels_in([term])]
    if not re.fullmatch(r"[\w '’&]+:?", line) or labels_in(words(line)) == ("mobile",):
        return False
    return not rest or not meaning_of(" ".join(rest)).topic or not meaning_of(line).topic
