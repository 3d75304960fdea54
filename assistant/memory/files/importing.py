"""Importing a file: all of it, or with a fault none of it."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.errors import InputError
from assistant.memory.changes import Change
from assistant.memory.files import export
from assistant.memory.files.csv_file import read_table
from assistant.memory.files.findings import TooMuchError
from assistant.memory.files.json_file import read_document
from assistant.memory.files.text_file import read_prose
from assistant.memory.files.vcard import holds_vcards, read_vcards
from assistant.memory.ledger import Ledger
from assistant.memory.record import Memory
from assistant.secrets.exports import is_export
from assistant.store.database import Database
from assistant.text import counted, listed, printable
from assistant.user_files import MB, Decoded, GivenTwiceError, UnreadableError, decode, json_as_written, read_bytes

MOST_BYTES = 50 * MB
MOST_CHARACTERS = 10_000_000
_NOTES_SHOWN = 200
_REPLACEMENTS_SHOWN = 12
_REMEDY = "Give a text file with lines such as `Email: ada@example.com`, or a JSON, CSV or vCard file."
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # Around text that was copied from a chat.
_OPENS_AS_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')


@dataclass(frozen=True)
class Imported:
    """What a file was understood to say."""

    path: Path
    memories: list[Memory]
    changed: int
    """How many of them were new, or superseded another value."""
    notes: list[str]

    def __str__(self) -> str:
        found = f"{len(self.memories)} {'memory' if len(self.memories) == 1 else 'memories'}"
        known = len(self.memories) - self.changed
        summary = f"Read {found} from {self.path.name}: {self.changed} new or changed, {known} already known."
        more = len(self.notes) - _NOTES_SHOWN
        return "\n".join([summary, *self.notes[:_NOTES_SHOWN], *[f"And {counted(more, 'more note')}."] * (more > 0)])


def import_file(db: Database, path: Path) -> Imported:
    return keep_file(db, path, read_file(path), may_replace=True)


def read_file(path: Path) -> Decoded:
    with _explaining(path):
        return _read_text(path)


def keep_file(db: Database, path: Path, read: Decoded, *, may_replace: bool) -> Imported:
    """Unless it `may_replace` what is known, that is a `ReplacingError`."""
    before = {(memory.id, memory.text) for memory in Ledger(db).all()}
    with _explaining(path):
        memories, notes = _keep(db, path, read.text, may_replace)
    changed = sum((memory.id, memory.text) not in before for memory in memories)
    return Imported(path, memories, changed, [read.caution, *notes] if read.caution else notes)


def replacements(path: Path, changes: Sequence[Change]) -> str:
    """What an import would replace, for the user to judge."""
    lines = [f"“{old.text}” with “{change.memory.text}”" for change in changes for old in change.replaced]
    if len(lines) > _REPLACEMENTS_SHOWN:
        lines[_REPLACEMENTS_SHOWN:] = [f"and {len(lines) - _REPLACEMENTS_SHOWN} more"]
    return "\n".join([f"Importing {printable(path.name)} replaces:", *lines])


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise InputError(
            f"{path} cannot be imported: {error}.", "Correct that and try again. Nothing changed."
        ) from None
    except TooMuchError as limit:
        raise InputError(f"{path} has over {limit}.", "Split it into smaller files. Nothing changed.") from None


def _keep(db: Database, path: Path, text: str, may_replace: bool) -> tuple[list[Memory], list[str]]:
    ledger, suffix = Ledger(db), path.suffix.lower()
    if suffix == ".json" or _OPENS_AS_JSON.match(text):
        document = _parsed(text)
        if export.is_export(document):
            ids = set(export.restore(db, document))
            return [memory for memory in ledger.all() if memory.id in ids], []
        findings = read_document(document, ledger.facts())
    elif suffix in (".vcf", ".vcard") or holds_vcards(text):
        findings = read_vcards(text, ledger.facts())
    elif suffix in (".csv", ".tsv"):
        findings = read_table(text, ledger.facts())
    else:
        findings = read_prose(text)
    source = f"imported from {printable(path.name)}"
    changes = ledger.learn(findings.statements.values(), source, may_replace=may_replace)
    if replaced := [f"“{old.key or old.text}”" for change in changes for old in change.replaced]:
        named = listed([*replaced[:_REPLACEMENTS_SHOWN], *["more"] * (len(replaced) > _REPLACEMENTS_SHOWN)])
        findings.notes.insert(0, f"It replaced {named}. `assistant memory history` shows what was known before.")
    return [change.memory for change in changes], findings.notes


def _parsed(text: str) -> Any:
    try:
        return json_as_written(text, strict=False)
    except GivenTwiceError as error:
        raise UnreadableError(f"one object gives {str(error)!r} two values") from None
    except json.JSONDecodeError as error:
        raise UnreadableError(f"line {error.lineno}, column {error.colno} is not JSON ({error.msg})") from None
    except RecursionError:
        raise UnreadableError("it is nested too deeply") from None


def _read_text(path: Path) -> Decoded:
    content = read_bytes(path, MOST_BYTES, unless=export.opens_as_export)
    if content.startswith((b"{\\rtf", b"%PDF")):
        raise InputError(f"{path} is not plain text.", _REMEDY)
    if content.startswith(b"PK\x03\x04"):
        raise InputError(f"{path} is not plain text.", f"{_REMEDY} For passwords, use `assistant secret import`.")
    text, encoding = decode(content, str(path))
    if export.opens_as_export(content) and text.startswith("{"):
        return Decoded(text, encoding)  # Its memories come back letter for letter.
    if len(text) > MOST_CHARACTERS and not holds_vcards(text[:1000]):  # Their photos make them long, and are skipped.
        raise TooMuchError(f"{MOST_CHARACTERS:,} characters")
    text = _FENCE.sub("", unicodedata.normalize("NFC", text))
    if is_export(text):
        raise InputError(
            f"{path} holds passwords or cards, and memory is not the place for those. Nothing was remembered.",
            "Take them into the keyring with `assistant secret import FILE`.",
        )
    return Decoded(text, encoding)
