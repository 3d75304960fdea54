"""What a file was understood to say, whatever its format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice

from assistant.errors import InputError
from assistant.language.facts.about_others import statements_in
from assistant.language.facts.statements import Statement, keyed, understand
from assistant.language.keys import VOCABULARY, labels_in, meaning_of, word_list
from assistant.secret_patterns import holds_secret
from assistant.text import printable, words
from assistant.threads import stop_if_given_up

MOST_ENTRIES = 100_000
_ENTRIES = f"{MOST_ENTRIES:,} entries"
HEADING_WORDS = word_list(VOCABULARY["headings"])
_DAY_OR_MONTH_FIRST = re.compile(
    r"0?([1-9]|1[0-2])(?P<gap> ?[/.-] ?)0?(?!\1(?P=gap))(?:[1-9]|1[0-2])(?P=gap)(?:(?:19|20)\d\d|\d\d)(?: 0?0:00\S*)?"
)
_SPELT_FOR_A_PROGRAM = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z])")


class TooMuchError(Exception):
    """Its text is the limit that the file is over."""


def require_few(entries: Iterable[object]) -> None:
    """Counting comes first, as it is far quicker than understanding."""
    for _ in islice(entries, MOST_ENTRIES, None):
        raise TooMuchError(_ENTRIES)


@dataclass
class Findings:
    """Statements by slot, and notes on whatever was not taken as it stood. A place is such as "Line 3"."""

    statements: dict[str, Statement] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add_text(self, place: str, text: str, heading: str = "") -> None:
        for statement in self._understood(place, text, heading):
            self._add(place, _under(heading, statement))

    def add_pair(self, place: str, key: str, value: str, heading: str = "") -> None:
        """A value that the file's own structure gives a key to. A blank one says nothing."""
        key, value = plain_key(key), re.sub(r",?(?<!\s)\s*[\r\n]\s*", ", ", value.strip())
        if not value:
            return
        statements = self._understood(place, f"{key}: {value}" if key else value, heading)
        # In a note on someone else, "my email is…" is not the user's. And with a long name, a key looks like prose.
        if (len(statements) > 1 and key) or (statements and not statements[0].key and meaning_of(key).person):
            statements = [keyed(key, printable(value))]
        for statement in statements:
            self._add(place, _under(heading, statement))

    def _understood(self, place: str, text: str, heading: str) -> list[Statement]:
        stop_if_given_up()
        try:
            statements = understand(text) if ":" in text else statements_in(text)
            if holds_secret(f"{heading}: x1") and any(statement.key for statement in statements):
                raise InputError(f"It stands under “{heading}”.", "Keep it with `assistant secret add`.")
        except InputError as error:
            self.notes.append(f"{place} was skipped. {error}")
            return []
        return statements

    def _add(self, place: str, statement: Statement) -> None:
        first = self.statements.get(statement.slot)
        if first and first.value != statement.value:
            self.notes.append(f"{place} gives {statement.key} again. The first is used, and this is kept as text.")
            statement = Statement(statement.text)
        elif doubt := _doubt_about_date(statement):
            advice = "so it is kept as text and fills no form. Write it as YYYY-MM-DD."
            self.notes.append(f"{place}: {statement.value} {doubt}, {advice}")
            statement = replace(statement, key=None, value=None, kind=None, label=None)
        self.statements.setdefault(statement.slot, statement)
        if len(self.statements) > MOST_ENTRIES:  # One line can say many things.
            raise TooMuchError(_ENTRIES)


def plain_key(key: str) -> str:
    """A key such as firstName, first_name or an autocomplete token, as a person would write it."""
    key = printable(key).strip().rstrip(":= ")
    if key in VOCABULARY["kinds"] and meaning_of(key).kind != key:
        return str(VOCABULARY["kinds"][key].partition(",")[0])
    return " ".join(_SPELT_FOR_A_PROGRAM.sub(" ", key).split())


def _doubt_about_date(statement: Statement) -> str | None:
    if _DAY_OR_MONTH_FIRST.fullmatch(statement.value or ""):
        return "could be day or month first"
    if statement.kind == "bday" and re.fullmatch(r"\d{5,6}", statement.value or ""):
        return "may be a spreadsheet's number for a date"
    return None


def _under(heading: str, statement: Statement) -> Statement:
    """Under "Work", "Email: …" is the work email. Under "Sister", it is not the user's at all."""
    if statement.key is None or statement.value is None or statement.person:
        return statement
    if not statement.text.startswith(f"{statement.key}:"):
        return statement  # A sentence says for itself whom it is about.
    terms = [term for term in words(heading) if term not in HEADING_WORDS and term != "s"]
    if person := meaning_of(heading).person or meaning_of(" ".join(terms)).person:
        return keyed(f"{person.capitalize()}'s {statement.key}", statement.value)
    labels = labels_in(terms)
    if labels and statement.kind and statement.label in (None, "mobile") and "organization" not in statement.kind:
        return keyed(f"{labels[0].capitalize()} {statement.key}", statement.value)
    return statement
