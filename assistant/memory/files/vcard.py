"""Reading vCards, versions 2.1 to 4."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from assistant.language.keys import labels_in
from assistant.memory.files.contacts import Card, add_cards
from assistant.memory.files.findings import Findings, UnreadableError, require_few
from assistant.memory.record import Memory
from assistant.text import words
from assistant.threads import until_given_up

_KEYS = {
    "FN": "Name",
    "NICKNAME": "Nickname",
    "EMAIL": "Email",
    "TEL": "Phone",
    "ORG": "Company",
    "TITLE": "Job title",
    "BDAY": "Date of birth",
    "ANNIVERSARY": "Anniversary",
    "URL": "Website",
    "NOTE": "Note",
}
_PARTS = {
    "N": {"prefix": "Title", "given": "First name", "additional": "Middle name", "family": "Last name"},
    "ADR": {
        "street": "Street",
        "extended": "Address line 2",
        "box": "PO box",
        "city": "City",
        "region": "Region",
        "code": "Postal code",
        "country": "Country",
    },
}
_BEGIN = re.compile(r"^BEGIN:VCARD", re.IGNORECASE | re.MULTILINE)
_END = re.compile(r"^END:VCARD", re.IGNORECASE | re.MULTILINE)
_DETAIL = re.compile(r"^(?!END:|VERSION:)[\w.-]+[:;]", re.IGNORECASE | re.MULTILINE)
# Before a folded line, a space is part of the value.
_PADDING = re.compile(r"(?<![ \t])[ \t]+$(?!\n[ \t])", re.MULTILINE)
_COMPACT_DATE = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)(?:T.*)?")


def holds_vcards(text: str) -> bool:
    return bool(_BEGIN.search(text))


def read_vcards(text: str, known: Sequence[Memory]) -> Findings:
    require_few(_DETAIL.finditer(text))
    findings = Findings()
    starts = [found.start() for found in _BEGIN.finditer(text)]
    cards, line = [], 1
    for previous, start, end in until_given_up(zip([0, *starts], starts, [*starts[1:], len(text)], strict=False)):
        line += text.count("\n", previous, start)
        cards.append(_card(text[start:end], line))
    add_cards(findings, cards, known)
    return findings


def _card(text: str, line: int) -> Card:
    import vobject  # type: ignore[import-untyped]

    if not (end := _END.search(text)):
        raise UnreadableError(f"the card at line {line} has no END:VCARD")
    try:
        card = vobject.readOne(_PADDING.sub("", text[: end.end()]), allowQP=True)
    except (vobject.base.VObjectError, ValueError, LookupError) as error:
        # The library's message quotes the line, which may hold anything.
        offset = getattr(error, "lineNumber", None) or 1
        raise UnreadableError(f"line {line + offset - 1} is not valid in a vCard") from None
    return Card(f"The card at line {line}", [detail for entry in card.getChildren() for detail in _details(entry)])


def _details(entry: Any) -> Iterator[tuple[str, str]]:
    types = words(" ".join([*entry.params.get("TYPE", []), *entry.singletonparams]))
    label = " ".join(labels_in(types)).capitalize()
    for part, key in _PARTS.get(entry.name, {}).items():
        yield f"{label} {key}", _joined(getattr(entry.value, part))
    if key := _KEYS.get(entry.name, ""):
        value = _joined(entry.value[:1] if entry.name == "ORG" else entry.value)
        if entry.name in ("BDAY", "ANNIVERSARY") and (date := _COMPACT_DATE.fullmatch(value)):
            value = "-".join(date.groups())
        yield f"{label} {'Fax' if 'fax' in types else key}", value.removeprefix("tel:").removeprefix("mailto:")


def _joined(value: str | list[str]) -> str:
    return value if isinstance(value, str) else ", ".join(value)
