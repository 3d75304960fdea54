"""Telling what kind of place "I live in…" names."""

from functools import cache

from assistant.memory.keys import VOCABULARY, word_list
from assistant.text import folded


def key_of_place(place: str) -> str:
    name = folded(place).removeprefix("the ")
    countries, states = _known_places()
    return "Country" if name in countries else "State" if name in states else "City"


@cache
def _known_places() -> tuple[set[str], set[str]]:
    import pycountry

    countries = {folded(getattr(country, "common_name", country.name)) for country in pycountry.countries}
    states = {folded(state.name) for state in pycountry.subdivisions if state.country_code in ("US", "CA", "AU")}
    return countries | word_list(VOCABULARY["countries"]), states - word_list(VOCABULARY["cities"])
