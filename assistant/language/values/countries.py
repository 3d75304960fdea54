"""Countries and their regions, by code and by name in many languages."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from babel import Locale

from assistant.language.values import postal_rules
from assistant.language.values.languages import LANGUAGES
from assistant.text import folded

_EVERYDAY_NAMES = {
    "US": ("U.S.A.", "U.S.", "America", "Vereinigte Staaten von Amerika", "Estados Unidos de América"),
    "GB": ("UK", "U.K.", "Great Britain", "England", "Scotland", "Wales", "Northern Ireland", "Großbritannien"),
    "NL": ("The Netherlands", "Holland"),
    "AE": ("UAE",),
    "RU": ("Russia",),
    "TR": ("Turkey",),
    "IE": ("Republic of Ireland",),
}
_TELLING = 5  # This many known names in a list say what it lists.


def country_code(text: str) -> str | None:
    """The two-letter code: "DE" for "Germany", "Deutschland" or "DEU"."""
    name = folded(text)
    return next((code for language in LANGUAGES if (code := _countries(language).get(name))), None)


def country_name(code: str) -> str:
    return str(Locale("en").territories.get(code, code))


def country_names(code: str) -> Iterator[str]:
    """Every name of a country, then its codes. Lazy, because later languages are seldom needed."""
    yield country_name(code)
    yield from _formal_names(code)
    for language in LANGUAGES[1:]:
        yield Locale.parse(language).territories.get(code, code)
    yield from country_codes(code)


def country_codes(code: str) -> list[str]:
    country = _iso().countries.get(alpha_2=code)
    return [code, country.alpha_3] if country else [code]


def region_forms(text: str, country: str | None) -> tuple[str, str] | None:
    """The name and short code of a state or province: ("Oregon", "OR") for either of them."""
    for code in [country] if country else ["US", "CA", "AU"]:
        if found := _regions(code).get(folded(text)):
            return found
    return None


def region_names(text: str, country: str | None) -> tuple[str, ...]:
    """A region's names as the post writes them, in its own script and in Latin letters: 東京都 and Tokyo."""
    for area in postal_rules.areas(country):
        if folded(text) in map(folded, area.names):
            return tuple(name for name in area.names if not name.isupper())
    return ()


def country_of_region(text: str) -> str | None:
    """The country, among those that write a state in their addresses, if only one has this state."""
    having = [code for code in ("US", "CA", "AU") if folded(text) in _regions(code)]
    return having[0] if len(having) == 1 else None


def is_british_county(name: str) -> bool:
    counties = {region.name for region in _subdivisions("GB") if "county" in region.type}
    return name in counties or name.endswith("shire") or name.startswith(("Greater ", "County "))


def looks_like_countries(labels: Sequence[str]) -> bool:
    known = sum(len(label) > 3 and folded(label) in _countries("en") for label in labels)
    return known >= _TELLING and known > len(labels) / 5


def looks_like_regions(labels: Sequence[str]) -> bool:
    if len(labels) < _TELLING:
        return False
    names = {folded(label) for label in labels if len(label) > 2}
    return any(len(names & _regions(code).keys()) >= _TELLING for code in ("US", "CA", "AU"))


def _iso() -> Any:
    import pycountry  # It is slow to load, and most commands never need it.

    return pycountry


def _formal_names(code: str) -> list[str]:
    country = _iso().countries.get(alpha_2=code)
    names = [getattr(country, form, None) for form in ("name", "official_name", "common_name")]
    return [*filter(None, names), *_EVERYDAY_NAMES.get(code, ())]


@cache
def _countries(language: str) -> dict[str, str]:
    territories = Locale.parse(language).territories
    names: dict[str, str] = {}
    for country in _iso().countries:
        code = country.alpha_2
        extra = [code, country.alpha_3, *_formal_names(code)] if language == "en" else []
        names |= {folded(name): code for name in [territories.get(code, code), *extra]}
    return names


def _subdivisions(country: str) -> list[Any]:
    found = _iso().subdivisions.get(country_code=country)
    return sorted(found or (), key=lambda region: region.code)


@cache
def _regions(country: str) -> dict[str, tuple[str, str]]:
    regions = {}
    for region in _subdivisions(country):
        name, code = re.sub(r"\s*\[.*", "", region.name), region.code.partition("-")[2]
        regions[folded(name)] = regions[folded(code)] = (name, code)
    return regions
