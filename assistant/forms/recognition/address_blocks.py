"""Telling a form's addresses apart: the current one, the previous one, the new one."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files

from assistant.browser.fields import Field
from assistant.forms import kinds
from assistant.forms.recognition.whole_form import recognise
from assistant.language.field_words import split

_PATTERNS = {
    table: {name: re.compile(rf"\b(?:{''.join(pattern.splitlines())})\b") for name, pattern in patterns.items()}
    for table, patterns in tomllib.loads(
        files(__package__).joinpath("address_blocks.toml").read_text(encoding="utf-8")
    ).items()
}
_LINES = {"street-address", "street-name"}


@dataclass
class Block:
    """The fields of one address."""

    time: str | None
    """ "previous", "current" or "new", if the form says."""
    fields: list[Field] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)

    @property
    def has_street(self) -> bool:
        return bool(self.kinds & kinds.STREET)


def address_blocks(fields: Sequence[Field]) -> list[Block]:
    kind_of = recognise(fields)
    blocks: list[Block] = []
    for one in (one for one in fields if kind_of[one.id] in kinds.ADDRESS):
        time, kind = time_of(one), kind_of[one.id]
        if not (blocks and _continues(blocks[-1], one, time, kind)):
            blocks.append(Block(time))
        blocks[-1].fields.append(one)
        blocks[-1].kinds.add(kind)
    return blocks


def time_of(one: Field) -> str | None:
    """The closest words decide. "Previous employer" is no heading for a previous address."""
    headings = (text for text in (one.group, one.section) if _says("home", text) or len(split(text)) == 1)
    for text in (one.label, *_identifiers(one), *headings):
        if not _says("not_home", text) and (time := time_in(text)):
            return time
    return None


def time_in(text: str) -> str | None:
    return _first(_PATTERNS["times"], text)


def day_asked(one: Field) -> str | None:
    """ "in", "out" or "move", for a field that asks when someone moved."""
    if one.is_choice or one.type == "checkbox":
        return None
    return _first(_PATTERNS["days"], one.label) or _first(_PATTERNS["days"], one.name)


def is_change_of_address(blocks: Sequence[Block], fields: Sequence[Field]) -> bool:
    """A shop's "Add a new address" is not: it wants the one that holds today."""
    times = {block.time for block in blocks if block.has_street}
    texts = {text for one in fields for text in (one.section, one.group, one.form_purpose)}
    is_about_moving = any(_says("changing", text) for text in texts) or any(map(day_asked, fields))
    return "new" in times and (bool(times & {"previous", "current"}) or is_about_moving)


def _continues(block: Block, one: Field, time: str | None, kind: str) -> bool:
    """A bare "City" under "Previous address" belongs to it. A second "City" does not."""
    last = block.fields[-1]
    if one.form != last.form or (time and time != block.time):
        return False
    is_repeat = kind in block.kinds or (kind in _LINES and bool(block.kinds & _LINES))
    has_new_heading = one.section != last.section and block.time is not None and time is None
    return not is_repeat and not has_new_heading


def _identifiers(one: Field) -> Iterator[str]:
    yield from (one.name, one.html_id)
    yield from (token for token in one.autocomplete.split() if token.startswith("section-"))


def _says(idea: str, text: str) -> bool:
    return bool(_PATTERNS["words"][idea].search(" ".join(split(text))))


def _first(patterns: Mapping[str, re.Pattern[str]], text: str) -> str | None:
    plain = " ".join(split(text))
    return next((name for name, pattern in patterns.items() if pattern.search(plain)), None)
