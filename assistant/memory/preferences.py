"""Reading a preferences file: `Key: value` lines, sentences, headings and # comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from assistant.errors import InputError
from assistant.memory.keys import VOCABULARY, labels_in, meaning_of, word_list
from assistant.memory.statements import Statement, keyed, understand
from assistant.store.sensitive import holds_secret
from assistant.text import printable, words

_MOST_BYTES = 5_000_000
_MOST_ADDRESS_LINES = 6
_HEADING_WORDS = word_list(VOCABULARY["headings"])
_BULLET = re.compile(r"^(?:[-*+–—]\s+|[•·▪◦‣]\s*|\d{1,3}[.)]\s+)")
_RULE = re.compile(r"[-=_*~]{3,}")
_MARKED_HEADING = re.compile(r"\[[^]]+\]|\*\*[^*]+\*\*|[=-]{2,}.+[=-]{2,}|#+[\w\s'’&]+")
_UNFILLED = re.compile(r"[^:=]+[:=]")
_DAY_OR_MONTH_FIRST = re.compile(r"0?([1-9]|1[0-2])[/.-]0?(?!\1[/.-])(?:[1-9]|1[0-2])[/.-]\d{2,4}")


@dataclass
class Preferences:
    """What a file says, and notes on whatever was not taken as it stood."""

    statements: dict[str, Statement] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add(self, statement: Statement, line: int) -> None:
        first = self.statements.get(statement.slot)
        if first and first.value != statement.value:
            self.notes.append(f"Line {line} gives {statement.key} again. The first is used, and this is kept as text.")
            statement = Statement(statement.text)
        if statement.kind == "bday" and _DAY_OR_MONTH_FIRST.fullmatch(statement.value or ""):
            self.notes.append(f"Line {line}: {statement.value} could be day or month first. Write it as YYYY-MM-DD.")
        self.statements.setdefault(statement.slot, statement)


def read_preferences(path: Path) -> Preferences:
    preferences = Preferences()
    lines = [printable(line).strip().strip(";").strip() for line in _read_text(path).splitlines()]
    for number, heading, entry in _entries(lines):
        try:
            for statement in understand(entry):
                preferences.add(_under(heading, statement), number)
        except InputError as error:
            preferences.notes.append(f"Line {number} was skipped. {error}")
    return preferences


def _entries(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    """Each thing that the lines say, with its line number and the heading that it stands under."""
    heading = ""
    number = 0
    while number < len(lines):
        line = lines[number]
        number += 1
        if value := _value_below(line, lines[number : number + _MOST_ADDRESS_LINES]):
            yield number, heading, f"{line} {', '.join(value)}"
            number += len(value)
        elif _is_heading(line, following="".join(lines[number : number + 1])):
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
    return bool(words(line)) and not is_entry and not _is_heading(line, following="")


def _read_text(path: Path) -> str:
    from charset_normalizer import from_bytes

    remedy = "Give a text file with lines such as `Email: ada@example.com`."
    if path.suffix.lower() in (".json", ".csv", ".vcf", ".rtf"):
        raise InputError(f"{path} cannot be imported: {path.suffix} files are not read.", remedy)
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.", remedy) from None
    if len(content) > _MOST_BYTES:
        raise InputError(f"{path} is over {_MOST_BYTES // 1_000_000} MB.", remedy)
    # A few short lines are too little to tell one legacy code page from another.
    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=0.5).best()
    if text is None or "\0" in str(text):
        raise InputError(f"{path} is not plain text.", f"{remedy} Save it as UTF-8.")
    return str(text).lstrip("\ufeff")


def _is_heading(line: str, following: str) -> bool:
    if _BULLET.match(line) or not words(line):
        return False
    if _UNFILLED.fullmatch(line) and meaning_of(line).kind:
        return _is_known_heading(line)  # "Work address:" heads its parts, but "Phone:" was only left blank.
    if _MARKED_HEADING.fullmatch(line) or _UNFILLED.fullmatch(line):
        return len(words(line)) <= 4
    return ":" not in line and (_is_known_heading(line) or (len(words(line)) <= 4 and bool(_RULE.fullmatch(following))))


def _is_known_heading(line: str) -> bool:
    """Such as "Travel preferences", "Work address" or "My sister"."""
    rest = [term for term in words(line) if term not in _HEADING_WORDS and term != "s" and not labels_in([term])]
    if not re.fullmatch(r"[\w '’&]+:?", line) or labels_in(words(line)) == ("mobile",):
        return False
    return not rest or not meaning_of(" ".join(rest)).topic or not meaning_of(line).topic


def _under(heading: str, statement: Statement) -> Statement:
    """Under "Work", "Email: …" is the work email. Under "Sister", it is not the user's at all."""
    if statement.key is None or statement.value is None or statement.person:
        return statement
    if not statement.text.startswith(f"{statement.key}:"):
        return statement  # A sentence says for itself whom it is about.
    terms = [term for term in words(heading) if term not in _HEADING_WORDS and term != "s"]
    if person := meaning_of(heading).person or meaning_of(" ".join(terms)).person:
        return keyed(f"{person.capitalize()}'s {statement.key}", statement.value)
    labels = labels_in(terms)
    if labels and statement.kind and statement.label in (None, "mobile") and "organization" not in statement.kind:
        return keyed(f"{labels[0].capitalize()} {statement.key}", statement.value)
    return statement
