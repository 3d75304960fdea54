"""Handling text that came from a user, a page or a model."""

import os
import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime

LONGEST_REQUEST = 20_000
"""In characters, at every door."""
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


def printable(text: str) -> str:
    """Drop what would steer a terminal or reorder what it shows. Tabs and line feeds stay."""
    return _CONTROLS.sub("", text)


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))


def words(text: str) -> list[str]:
    """The runs of letters and digits, without case or accents."""
    return _WORD.findall(unaccented(text).casefold())


def folded(text: str) -> str:
    """The form in which two wordings are compared: "E-Mail *" and "e mail" are the same."""
    return " ".join(words(text))


def holds(text: str, phrase: str) -> bool:
    """Are the phrase's words in the text, whole and in order? No text holds a phrase without words."""
    return bool(wanted := folded(phrase)) and f" {wanted} " in f" {folded(text)} "


def clipped(text: str, most: int) -> str:
    """One line of at most `most` characters."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join as in a sentence: "a, b and c"."""
    *first, final = list(items) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def unescaped(path: str) -> str:
    """A file that is dropped on a terminal may arrive with its spaces and brackets escaped, as for a shell."""
    return re.sub(r"\\(\W)", r"\1", path) if os.sep == "/" and "\\ " in path else path


def spelled(day: date) -> str:
    """As in "3 March 2027", which no country reads another way."""
    return f"{day.day} {day:%B %Y}"


def to_the_minute(moment: datetime) -> str:
    """In this machine's time zone."""
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"
