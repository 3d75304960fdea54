"""Password managers' exports: telling one by its columns or keys, and reading the logins and cards in it."""

import json
import zipfile
import zlib
from io import BytesIO
from pathlib import Path, PurePath

from assistant.errors import InputError
from assistant.secrets.exports import documents, keepass, tables
from assistant.secrets.exports.items import Export, Item
from assistant.user_files import MB, UnreadableError, decode, read_bytes

__all__ = ["Export", "Item", "is_export", "read_export"]

_MOST_BYTES = 50 * MB
_ZIP, _KEEPASS_DATABASE = b"PK\x03\x04", b"\x03\xd9\xa2\x9a"
_IN_AN_ARCHIVE = (".csv", ".json", ".data")
_REMEDY = "Export it, unencrypted, from Chrome, Firefox, Safari, Bitwarden, 1Password, LastPass or KeePassXC."


def is_export(text: str) -> bool:
    """True also for one that is damaged or encrypted."""
    try:
        return _items(text) is not None
    except UnreadableError:
        return True


def read_export(path: Path) -> Export:
    content = read_bytes(path, _MOST_BYTES)
    if content.startswith(_KEEPASS_DATABASE):
        raise InputError(f"{path} is an encrypted KeePass database.", "In KeePassXC, choose Database, Export, CSV.")
    try:
        files = _unpacked(content) if content.startswith(_ZIP) else [content]
        texts = [decode(file, str(path)) for file in files]
        found = [items for text in texts if (items := _items(text.text)) is not None]
        if not found and len(texts) == 1:
            _require_sound_json(texts[0].text)
    except UnreadableError as error:
        raise InputError(f"{path} cannot be imported: {error}.", f"{_REMEDY} Nothing changed.") from None
    if not found:
        raise InputError(f"{path} is not a password manager's export: no logins or cards can be found in it.", _REMEDY)
    return Export([item for items in found for item in items], [text.caution for text in texts if text.caution])


def _items(text: str) -> list[Item] | None:
    """None if the text is no export."""
    if keepass.wrote(text):
        return keepass.read(text)
    try:
        document = json.loads(text, parse_int=str, parse_float=str, strict=False)
    except (ValueError, RecursionError):
        return tables.read(text)
    return documents.read(document)


def _require_sound_json(text: str) -> None:
    try:
        if text.lstrip().startswith(("{", "[")):
            json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"line {error.lineno}, column {error.colno} is not JSON ({error.msg})") from None
    except RecursionError:
        raise UnreadableError("it is nested too deeply") from None


def _unpacked(content: bytes) -> list[bytes]:
    """1Password, Safari and Bitwarden can each pack their export, beside attachments or browsing history."""
    files, room = [], _MOST_BYTES
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            for member in sorted(archive.infolist(), key=lambda member: member.file_size):
                name = PurePath(member.filename)
                is_attached = name.parts[0] in ("files", "attachments", "__MACOSX")
                if name.suffix.lower() in _IN_AN_ARCHIVE and not is_attached:
                    if (room := room - member.file_size) < 0:
                        raise UnreadableError("it is over 50 MB unpacked")
                    files.append(archive.read(member))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise UnreadableError("the archive is damaged or has a password") from None
    return files
