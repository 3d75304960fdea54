"""Reading vCards, versions 2.1 to 4. They are read line by line, so that one odd line costs nothing else."""

import io
import quopri
import re
from collections.abc import Iterator, Sequence
from typing import Any

from assistant.memory.files.cards import UNRANKED, Card, Detail
from assistant.memory.files.contacts import add_cards
from assistant.memory.files.findings import Findings, require_few
from assistant.memory.record import Memory
from assistant.text import words
from assistant.threads import until_given_up
from assistant.user_files import UnreadableError

_KEYS = {
    "FN": "Name",
    "NICKNAME": "Nickname",
    "EMAIL": "Email",
    "TEL": "Phone",
    "TITLE": "Job title",
    "BDAY": "Date of birth",
    "ANNIVERSARY": "Anniversary",
    "URL": "Website",
    "NOTE": "Note",
}
_LABELLED = ("EMAIL", "TEL", "URL", "ADR", "LABEL")
_READ = {*_KEYS, *_LABELLED, "N", "ORG", "KIND", "X-ABLABEL", "X-ABSHOWAS", "X-ADDRESSBOOKSERVER-KIND"}
# By their places in the property.
_NAME_PARTS = {"Title": 3, "First name": 1, "Middle name": 2, "Last name": 0}
_ADDRESS_PARTS = {"Street": 2, "Address line 2": 1, "PO box": 0, "City": 3, "Region": 4, "Postal code": 5, "Country": 6}
_BEGIN = re.compile(r"^[ \t]*BEGIN:VCARD", re.IGNORECASE | re.MULTILINE)
_DETAIL = re.compile(r"^(?!END:|VERSION:)[\w.-]+[:;]", re.IGNORECASE | re.MULTILINE)
_PROPERTY = re.compile(r"(?:[\w-]+\.)?([\w-]+)[:;]")
_ANDROIDS_LABEL = re.compile(r";X-CUSTOM\([^)]*,([^,)]*)\)")


def holds_vcards(text: str) -> bool:
    return bool(_BEGIN.search(text))


def read_vcards(text: str, known: Sequence[Memory]) -> Findings:
    require_few(_DETAIL.finditer(text))
    findings = Findings()
    cards = [_card(line, entries) for line, entries in _cards(text, findings.notes)]
    add_cards(findings, cards, known, are_contacts=True)
    return findings


def _cards(text: str, notes: list[str]) -> Iterator[tuple[int, list[Any]]]:
    """Each card's first line, and those of its entries that are of use."""
    start, entries, in_a_photo = 0, list[Any](), False
    for number, line in until_given_up(_lines(text)):
        # A file that has no last line end, joined to another, has END and BEGIN on one line.
        if line.upper().startswith("END:VCARD") and start:
            yield start, entries
            start, line = 0, line[len("END:VCARD") :]
        if words(line[:20]) == ["begin", "vcard"]:
            if start:
                break
            start, entries = number, []
        elif start and (named := _PROPERTY.match(line)):
            in_a_photo = named[1].upper() in ("PHOTO", "LOGO", "SOUND", "KEY")
            if named[1].upper() in _READ:
                entries.append(_entry(number, line))
        elif start and not in_a_photo:
            notes.append(f"Line {number} was skipped. It is not part of a vCard.")
    if start:
        raise UnreadableError(f"the card at line {start} has no END:VCARD")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Unfolded, each with the number of its first line."""
    from vobject.base import getLogicalLines

    is_blank = [not line for line in text.split("\n")]
    for line, number in getLogicalLines(io.StringIO(text), allowQP=True):
        if line.strip():
            yield is_blank.index(False, number - 1) + 1, line.strip()  # The library counts from a blank line above.


def _entry(number: int, line: str) -> Any:
    from vobject.base import VObjectError, textLineToContentLine

    def as_a_type(label: re.Match[str]) -> str:
        return f';TYPE="{quopri.decodestring(label[1].encode()).decode().replace(chr(34), "")}"'

    try:
        return textLineToContentLine(_ANDROIDS_LABEL.sub(as_a_type, line), number)
    except (VObjectError, ValueError, LookupError):  # The library's message quotes the line, which may hold anything.
        raise UnreadableError(f"line {number} is not valid in a vCard") from None


def _card(line: int, entries: Sequence[Any]) -> Card:
    labels = {entry.group.lower(): _text(entry.value) for entry in entries if entry.name == "X-ABLABEL" and entry.group}
    details = [detail for entry in entries for detail in _details(entry, labels.get((entry.group or "").lower(), ""))]
    if not any(detail.is_address for detail in details):  # LABEL is an address as on an envelope.
        details += [_labelled({"Address": _text(one.value)}, one, "") for one in entries if one.name == "LABEL"]
    shown_as = {entry.value.lower() for entry in entries if entry.name.endswith(("KIND", "SHOWAS"))}
    return Card(f"The card at line {line}", details, is_company=bool(shown_as - {"individual", "person"}))


def _details(entry: Any, label: str) -> Iterator[Detail]:
    if entry.name == "N":
        yield from (Detail({key: value}) for key, value in _parts(entry, _NAME_PARTS).items())
    elif entry.name == "ORG":
        yield Detail(_parts(entry, {"Company": 0}) or {"Company": ""})
    elif entry.name == "ADR":
        on_envelope = _text(",".join(entry.params.get("LABEL", []))).replace("^n", "\n")
        if (parts := _parts(entry, _ADDRESS_PARTS)) or on_envelope:
            yield _labelled(parts or {"Address": on_envelope}, entry, label)
    elif entry.name in _KEYS:
        parts = {_KEYS[entry.name]: _text(entry.value).removeprefix("tel:").removeprefix("mailto:")}
        yield _labelled(parts, entry, label) if entry.name in _LABELLED else Detail(parts)


def _labelled(parts: dict[str, str], entry: Any, label: str) -> Detail:
    types = ",".join([*entry.params.get("TYPE", []), *entry.singletonparams]).split(",")
    types = [re.sub(r"(?i)^x-", "", one.strip()) for one in types]
    rank = "".join(entry.params.get("PREF", [])) or ("1" if "pref" in map(str.lower, types) else "")
    said = " ".join([label, *types])
    return Detail(parts, said, int(rank) if rank.isdecimal() else UNRANKED, entry.name in ("ADR", "LABEL"))


def _parts(entry: Any, places: dict[str, int]) -> dict[str, str]:
    from vobject.vcard import splitFields

    fields = [field if isinstance(field, str) else ", ".join(field) for field in splitFields(entry.value)]
    return {key: fields[place] for key, place in places.items() if place < len(fields) and fields[place].strip()}


def _text(escaped: str) -> str:
    from vobject.icalendar import stringToTextValues

    # Google and Apple also escape colons, which the standard does not.
    return str(stringToTextValues(escaped, listSeparator=None, charList='\\;,Nn":')[0])
