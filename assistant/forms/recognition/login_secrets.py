"""Boxes of a login that want something other than the whole password: a PIN, or "characters 2, 5 and 7"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from assistant.browser.fields import Field
from assistant.text import folded
from assistant.word_lists import WordLists

PASSWORD = "password"
_WORDS = WordLists(Path(__file__).with_suffix(".toml"))
# "The first 3 characters" and "your 6 digit PIN" count characters, and name no place.
_COUNT = re.compile(r"\b(?:(?:first|last) )?(?<!and )(?<!\d )\d+ (?:digit|character|letter)s?\b")


@dataclass(frozen=True)
class SecretBox:
    field: Field
    secret: str
    """PASSWORD, or the page's words for another secret."""
    places: tuple[int, ...] = ()
    """Which of its characters the box takes, from 1, or from the end if negative. All of them if there are none."""

    def text_from(self, whole: str) -> str | None:
        """None if the secret is too short to have these places."""
        if any(abs(place) > len(whole) for place in self.places):
            return None
        return "".join(whole[place - 1 if place > 0 else place] for place in self.places) if self.places else whole


def character_boxes(fields: Sequence[Field], sentences: Sequence[str], *, password_sent: bool) -> list[SecretBox]:
    """The boxes of one form that take single characters. Their own labels say which, or else a sentence does."""
    asking = [text for text in sentences if _WORDS.mentions(text, "character")]
    of_page = next(filter(None, map(_secret_in, asking)), None)
    singles = [field for field in fields if field.max_length == 1 or _offers_characters(field)]
    if not singles:
        singles = [f for f in fields if f.type == "password" and _WORDS.mentions(f.label, "character")]
    if not singles:
        singles = [f for f in fields if f.type == "password" and any(len(_places(s)) == f.max_length for s in asking)]
    found: list[SecretBox] = []
    for named, members in groupby(singles, key=lambda field: _secret_around(field) or of_page):
        boxes = list(members)
        places = _places_of(boxes, [text for text in asking if _secret_in(text) in (named, None)])
        is_whole = [place for own in places for place in own] == list(range(1, len(boxes) + 1))
        if places and (named or not is_whole):  # "Digit 1" to "Digit 6" of nothing that is named are a one-time code.
            secret = named or ("secret" if password_sent else PASSWORD)
            found += [SecretBox(box, secret, own) for box, own in zip(boxes, places, strict=True)]
    return found


def names_second_secret(field: Field) -> bool:
    return _WORDS.mentions(field.label, "second_secret") and not _offers_either(field.label)


def names_password(field: Field) -> bool:
    return _WORDS.mentions(field.label, "password") and not names_second_secret(field)


def _offers_either(label: str) -> bool:
    """ "Password or PIN" is one secret with two names."""
    return _WORDS.mentions(_WORDS.without(label, "second_secret"), "password")


def _places_of(boxes: Sequence[Field], sentences: Sequence[str]) -> list[tuple[int, ...]]:
    own = [_places(box.label) if box.caption or box.nearby or box.placeholder else () for box in boxes]
    is_labelled = all(len(places) == 1 for places in own) and len(set(own)) == len(boxes)
    stated = {places for text in sentences if len(places := _places(text)) == len(boxes) > 1}
    # Labels such as "First character" may only count the boxes, where a sentence says which characters go in.
    if len(stated) == 1 and (not is_labelled or own == [(n,) for n in range(1, len(boxes) + 1)]):
        return [(place,) for place in stated.pop()]
    if len(boxes) > 1:
        return own if is_labelled else []
    lists = [places for places in (*own, *map(_places, sentences)) if len(places) > 1]
    return lists[:1] if boxes[0].max_length != 1 else []


def _places(text: str) -> tuple[int, ...]:
    words = _WORDS.entries["places"]
    plain = _COUNT.sub("", re.sub(r"\bof \d+\b", "", folded(text)))
    found = re.findall(
        rf"\b(?:(\d\d?)(?:st|nd|rd|th|e|er|o|a)?|({'|'.join(sorted(words, key=len, reverse=True))}))\b", plain
    )
    return tuple(int(number) if number else words[word] for number, word in found if number not in ("0", "00"))


def _secret_around(field: Field) -> str | None:
    """A link such as "Forgot your password?" may stand near any box, and names the secret of none."""
    titles = (title for title in (field.group, *field.outline) if not title.endswith("?"))
    telling = (title for title in titles if title == field.section or _WORDS.mentions(title, "character"))
    return next(filter(None, map(_secret_in, (field.label, *telling))), None)


def _secret_in(text: str) -> str | None:
    if found := _WORDS.pattern("second_secret").search(folded(text)):
        return "PIN" if found[0] == "pin" else found[0]
    return PASSWORD if _WORDS.mentions(text, "password") else None


def _offers_characters(field: Field) -> bool:
    labels = [option.label.strip() for option in field.options if option.value]
    return field.type == "select" and sum(len(label) == 1 for label in labels) >= max(len(labels) - 1, 10)
