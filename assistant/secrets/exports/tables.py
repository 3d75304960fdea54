"""Exports as CSV, which every password manager can write."""

import re
from contextlib import suppress
from itertools import islice

from assistant.secrets.exports.items import WORDS, Item, card_parts_in, name_a_secret, parts_in
from assistant.text import folded
from assistant.user_files import DELIMITERS, Row, UnreadableError, csv_rows

_ROWS_ABOVE = 20
_OF_A_SENTENCE = re.compile(r"[.!?]\s*$|:|\b(?:and|or)\b")
_LASTPASS_NOTE, _LASTPASS_CARD = "http://sn", "NoteType:Credit Card"


def read(text: str) -> list[Item] | None:
    """None unless one of the first rows names the columns of logins or cards."""
    for delimiter in DELIMITERS:
        if not (header := _header(text, delimiter)):
            continue
        line = text.split("\n", header.line)[header.line - 1]
        is_spaced = f"{delimiter} " in line
        if is_spaced and _OF_A_SENTENCE.search(line):  # "It asks for a username, password, and email."
            continue
        # A password may begin with a space, unless every value has been given one.
        rows = (row for row in csv_rows(text, delimiter, exactly=not is_spaced) if row.line > header.line)
        return [_item(header, row) for row in rows if row.filled and row.stripped != header.stripped]
    return None


def _header(text: str, delimiter: str) -> Row | None:
    with suppress(UnreadableError):  # That is what the wrong delimiter makes of quotation marks.
        return next((row for row in islice(csv_rows(text, delimiter), _ROWS_ABOVE) if name_a_secret(row.cells)), None)
    return None


def _item(header: Row, row: Row) -> Item:
    header.require_room_for(row)
    parts = parts_in(zip(header.cells, row.cells, strict=False))
    if parts.get("url") == _LASTPASS_NOTE:
        del parts["url"]
    if parts.get("notes", "").startswith(_LASTPASS_CARD):
        lines = (line.partition(":") for line in parts.pop("notes").split("\n"))
        parts |= card_parts_in((name, value) for name, _, value in lines)
    if "url" in parts:  # Bitwarden puts commas between several.
        parts["url"] = parts["url"].replace(",http", "\nhttp").replace(",android", "\nandroid")
    in_bin = any(folded(group) in WORDS["bins"]["groups"] for group in parts.get("group", "").split("/"))
    return Item(row.place, parts, in_bin or folded(parts.get("archived", "")) not in ("", "false", "no", "0"))
