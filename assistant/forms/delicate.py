"""Questions about pay, the right to work, and diversity. Only the user's own answer to that very question will do."""

from pathlib import Path

from assistant.approval.wording import pattern_of
from assistant.browser.fields import Field
from assistant.text import folded

_WORDING = Path(__file__).with_suffix(".toml")


def is_delicate(field: Field) -> bool:
    """A checkbox or a bare list is often only one part of the question that stands above it."""
    above = field.group if field.type == "checkbox" or not (field.caption or field.nearby) else ""
    is_surveyed = bool(field.is_choice or field.type == "checkbox") and _says(field.section, "surveys")
    return is_surveyed or any(map(asks_delicately, (field.label, field.caption, field.nearby, above)))


def asks_delicately(question: str) -> bool:
    return any(_says(question, kind) for kind in ("pay", "permission", "diversity"))


def narrows(question: str, key: str) -> bool:
    """Whether the question asks for something other than the key says: "salary" is not "Current salary"."""
    return _says(question, "past") != _says(key, "past")


def _says(text: str, kind: str) -> bool:
    return bool(pattern_of(kind, _WORDING).search(folded(text)))
