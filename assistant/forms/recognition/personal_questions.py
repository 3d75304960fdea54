"""Questions about pay, the right to work, and diversity. Only the user's own answer to that very question will do."""

from pathlib import Path

from assistant.browser.fields import Field
from assistant.word_lists import WordLists

_WORDS = WordLists(Path(__file__).with_suffix(".toml"))


def is_delicate(field: Field) -> bool:
    """A checkbox or a bare list is often only one part of the question that stands above it."""
    above = field.group if field.type == "checkbox" or not (field.caption or field.nearby) else ""
    is_surveyed = bool(field.is_choice or field.type == "checkbox") and _WORDS.mentions(field.section, "surveys")
    return is_surveyed or any(map(asks_delicately, (field.label, field.caption, field.nearby, above)))


def asks_delicately(question: str) -> bool:
    return _WORDS.mentions(question, "pay", "permission", "diversity")


def narrows(question: str, key: str) -> bool:
    """Whether the question asks for something other than the key says: "salary" is not "Current salary"."""
    return _WORDS.mentions(question, "past") != _WORDS.mentions(key, "past")
