"""Telling whether "I moved to…" names a place, and of what kind."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from assistant.language.keys import VOCABULARY, word_list
from assistant.language.values import postal_rules
from assistant.text import folded, words

_COUNTRY_CODES = {
    **dict.fromkeys(("uk", "gb", "britain", "great britain", "england", "scotland", "wales"), "GB"),
    **dict.fromkeys(("us", "usa", "america", "united states of america"), "US"),
    **dict.fromkeys(("holland", "netherlands"), "NL"),
    "deutschland": "DE",
}


class _Country(NamedTuple):
    code: str
    name: str
    towns: set[str]
    """Those of 15,000 people or more."""


def key_of_place(place: str) -> str:
    name = folded(place).removeprefix("the ")
    countries, states = _known_places()
    if name in countries:
        return "Country"
    return "State" if name in states else "City"


def is_place(text: str) -> bool:
    """Leeds is one, and so is "Little Snoring, England". Gmail is not."""
    names = {folded(part).removeprefix("the ") for part in text.split(",")}
    return any(key_of_place(name) != "City" for name in names) or not names.isdisjoint(_towns())


def lies_in(address: str, country: str) -> bool:
    """Does an address that names no country name a town of this one, with a postcode of its kind if with any?"""
    name, area = folded(country), address.split(",")[1:]
    known = next((one for one in _countries() if one.code == _COUNTRY_CODES.get(name) or one.name == name), None)
    if not known or not area:
        return False
    if re.search(r"\b[A-Z]{2},? \d{5}\b", address):
        return known.code == "US"
    if any(key_of_place(piece) != "City" for piece in area[1:]):
        return False
    named = {" ".join(word for word in words(piece) if word.isalpha()) for piece in area}
    postcode = rf"\b(?:{postal_rules.postcode_pattern(known.code)})\b"
    has_its_postcode = not re.search(r"\d", "".join(area[-2:])) or re.search(postcode, ",".join(area), re.IGNORECASE)
    return bool(has_its_postcode) and not named.isdisjoint(known.towns)


def country_of_town(town: str, postcode: str) -> str | None:
    """The only country that has both a town of this name and postcodes of this shape."""
    named = (country.code for country in _countries() if folded(town) in country.towns)
    fitting = [code for code in named if postal_rules.is_postcode(postcode, code)]
    return fitting[0] if len(fitting) == 1 else None


@cache
def _countries() -> list[_Country]:
    lines = Path(__file__).with_name("towns.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [_Country(code, name, {*towns.split(",")} - {""}) for code, name, towns in rows]


@cache
def _towns() -> set[str]:
    return {town for country in _countries() for town in country.towns}


@cache
def _known_places() -> tuple[set[str], set[str]]:
    import pycountry

    countries = {folded(getattr(country, "common_name", country.name)) for country in pycountry.countries}
    states = {folded(state.name) for state in pycountry.subdivisions if state.country_code in ("US", "CA", "AU")}
    return countries | word_list(VOCABULARY["countries"]), states - word_list(VOCABULARY["cities"])
