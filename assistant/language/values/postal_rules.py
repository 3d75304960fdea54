"""How each country writes its addresses, from the data that Google keeps for its address forms."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from i18naddress import load_validation_data

_KINDS = {
    "A": "street-address",
    "D": "address-level3",
    "C": "address-level2",
    "S": "address-level1",
    "Z": "postal-code",
}


@dataclass(frozen=True)
class Area:
    """A region, or in a few countries also a city or a district."""

    key: str
    names: tuple[str, ...]
    """In the country's own script first."""
    postcodes: str
    """A pattern for how its postcodes begin. Empty if that is not known."""


def postcode_pattern(country: str | None) -> str:
    """Empty for a country that is unknown or has no postcodes."""
    return str(_rules(country).get("zip", ""))


def is_postcode(text: str, country: str | None) -> bool:
    return bool(text and re.fullmatch(postcode_pattern(country), text.upper()))


def layout(country: str | None, *, latin: bool) -> list[list[str]]:
    """The kinds on each line of an address."""
    rules = _rules(country) if "fmt" in _rules(country) else _rules("US")
    lines = (rules.get("lfmt", rules["fmt"]) if latin else rules["fmt"]).split("%n")
    # A comma within a line parts it as a line break does.
    pieces = (re.findall("%([ADCSZ])", piece) for line in lines for piece in line.split(","))
    return [[_KINDS[letter] for letter in piece] for piece in pieces if piece]


def areas(country: str | None, *within: Area) -> list[Area]:
    """The country's regions, or the parts of the last area in `within`."""
    path = "/".join([country or "", *(area.key for area in within)])
    found = []
    for key in filter(None, _data(country).get(path, {}).get("sub_keys", "").split("~")):
        own = _data(country).get(f"{path}/{key}", {})
        names = dict.fromkeys(filter(None, (own.get("name"), key, own.get("lname"))))
        found.append(Area(key, tuple(names), own.get("zip", "")))
    return found


def region_of_postcode(code: str, country: str | None) -> str | None:
    """Where addresses must name their region, and only one region has this postcode."""
    if "S" not in _rules(country).get("require", "") or not is_postcode(code, country):
        return None
    having = [area for area in areas(country) if area.postcodes and re.match(area.postcodes, code.upper())]
    return having[0].names[0] if len(having) == 1 else None


def _rules(country: str | None) -> dict[str, str]:
    return dict(_data(country).get(country or "", {}))


@cache
def _data(country: str | None) -> dict[str, Any]:
    try:
        return dict(load_validation_data(country or ""))
    except ValueError:
        return {}
