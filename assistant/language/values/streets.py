"""Comparing addresses as people do: "12 Elm St" is "12 Elm Street", and "12 Elm Stret" is a slip of the finger."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from assistant.language.keys import word_list
from assistant.language.values.addresses import split_address, street_line
from assistant.language.values.house_numbers import STREET_WORDS
from assistant.text import folded, words

_WAYS, _OPTIONAL, _ENDINGS = (word_list(STREET_WORDS[name]) for name in ("ways", "optional", "endings"))
_ALIKE = 0.75


def terms(text: str) -> list[str]:
    """The words of an address, each in one spelling."""
    joined = re.sub(r"(?<=\w) ?str(?:asse)?\b", "strasse", folded(text))
    return [STREET_WORDS["abbreviations"].get(word, word) for word in joined.split() if word not in _OPTIONAL]


def piece_named(key: str) -> str | None:
    """The piece of an address that a key such as "House number" holds."""
    plain = re.sub(r"^(?:.+ s )?(?:(?:my|home|work|billing|shipping) )*", "", folded(key))
    return next((piece for piece, keys in STREET_WORDS["pieces"].items() if re.fullmatch(keys, plain)), None)


def is_address(text: str) -> bool:
    """ "3 Oak Road" and "Hauptstraße 5" are. "2 monitors" and "Windows 11" are not."""
    if not (_has_digit(text) and any(map(str.isalpha, text))):
        return False
    names_a_way = any(term in _WAYS or term.endswith(tuple(_ENDINGS)) for term in terms(text))
    if re.search(r"[都道府県省市区]\D*\d", text):
        return True
    return names_a_way or bool(re.match(r"\d\S* [A-Z]\w+,? [A-Z]|[^,]*\d[^,]*, *(?:\d{3,}|[A-Z])", text))


def street_of(address: str) -> list[str]:
    """The terms of the street and the house number alone."""
    street = terms(street_line(address))
    ways = [n for n, term in enumerate(street) if n > 1 and term in _WAYS]
    return street[: ways[-1] + 1] if ways and street[0][0].isdigit() else street  # The town may follow with no comma.


def likeness(address: str, shown: Iterable[str]) -> float:
    """How nearly some boxes spell this address, from 0 to 1. It is 0 unless they hold its street and number."""
    own, seen = set(terms(address)), {term for text in shown for term in terms(text)}
    street = street_of(address)
    return len(own & seen) / len(own | seen) if street and seen.issuperset(street) else 0


def is_elsewhere(old: str, new: str, *, said_to_move: bool) -> bool:
    """Is `new` another home? One changed number is a correction, unless the user speaks of a move."""
    before, after = terms(old), terms(new)
    gone, came = _unmatched(before, after), _unmatched(after, before)
    if not gone or not came:
        return False
    street_gone = _unmatched(street_of(old), after)
    if any(term.isalpha() for term in street_gone):
        return True
    numbers_only = not any(term.isalpha() for term in came) or not any(term.isalpha() for term in gone)
    return said_to_move or (bool(street_gone) and not (numbers_only and min(len(gone), len(came)) == 1))


def names_place(address: str, place: str) -> bool:
    """Is this the address's town, region or country? York Road is not in York, and neither is New York."""
    pieces = [words(piece) for piece in address.split(",")[1:]]
    return any(words(place) in (piece, [word for word in piece if not _has_digit(word)]) for piece in pieces)


def overrules(address: str, kind: str | None) -> bool:
    """Does an address on one line give this part itself?"""
    return kind in ("address-line2", "postal-code", "address-level2") and kind in split_address(address)


def _unmatched(these: list[str], those: list[str]) -> list[str]:
    return [term for term in these if not any(_is_same_word(term, other) for other in those)]


def _is_same_word(one: str, other: str) -> bool:
    if not (one.isalpha() and other.isalpha()):
        return one == other
    return sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() >= _ALIKE


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
