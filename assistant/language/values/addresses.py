"""Postal addresses: one line into parts, and parts into one line."""

import re
from collections.abc import Mapping

from assistant.language.field_words import ideas
from assistant.language.values.countries import country_code, country_of_region, is_british_county, region_forms

_POSTCODE = re.compile(
    r"""(?<![\w-])(
        (?i:[A-Z]{1,2}\d[A-Z\d]?\ ?\d[A-Z]{2})   # United Kingdom
      | [A-Z]\d[A-Z]\ ?\d[A-Z]\d                 # Canada
      | [A-Z]\d[\dW]\ ?[A-Z\d]{4}                # Ireland
      | \d{4}\ ?[A-Z]{2}(?=\ \w|$)               # Netherlands
      | \d{2,5}-\d{3,4} | \d{3}\ \d{2,3} | \d{4,7}
    )(?![\w-])""",
    re.VERBOSE,
)
_OWN_POSTCODES = {"GB": r"[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}", "CA": r"[A-Z]\d[A-Z] ?\d[A-Z]\d", "NL": r"\d{4} ?[A-Z]{2}"}
_HOUSE = r"\d+\s?[A-Za-z]?(?:[-/]\d+[A-Za-z]?)?(?:\s(?:bis|ter))?"
_NUMBER_FIRST = re.compile(rf"(?P<number>{_HOUSE}),?\s+(?P<street>.+)")
_NUMBER_LAST = re.compile(rf"(?P<street>.+?),?\s+(?P<number>{_HOUSE})")
_TRAILING_UNIT = re.compile(r"(.*\d.*?)\s+((?:(?:apt|apartment|suite|ste|unit|flat)\b\.?|#)\s*\w+)", re.IGNORECASE)
_RUN_ON = re.compile(
    r"(?P<street>\d.+?\s(?:st|street|rd|road|ave|avenue|blvd|lane|ln|drive|dr|way"
    r"|row|close|court|ct|place|pl|crescent|terrace|gardens|square|parkway|pkwy|circle)\b\.?"
    r"(?:\s(?:apt|suite|unit|flat)\.?\s\w+)?)\s(?P<place>\D.+)",
    re.IGNORECASE,
)
_CITY_AND_REGION = re.compile(r"(.+?)[\s/-]+\(?([A-Z]{2,3})\)?")
_POSTCODE_AFTER_CITY = {"US", "CA", "AU", "GB", "IE", "NZ", "IN", "ZA", "SG", None}


def split_address(text: str, country: str | None = None) -> dict[str, str]:
    """The parts of an address, by kind. A bare street line stays as it is."""
    pieces = [piece.strip() for piece in re.split(r"[,\n]", text) if piece.strip()]
    parts: dict[str, str] = {}
    if len(pieces) == 1 and (found := _RUN_ON.fullmatch(pieces[0])) and _POSTCODE.search(found["place"]):
        pieces = [found["street"], found["place"]]
    if len(pieces) > 1 and _ends_with_country(pieces):
        parts["country"] = pieces.pop()
        country = country_code(parts["country"])
    street, unit, place = _divide(pieces)
    parts["street-address"] = street
    if unit:
        parts["address-line2"] = unit
    return parts | _place(place, country)


def _ends_with_country(pieces: list[str]) -> bool:
    *_, before, last = pieces
    # "CA" and "Georgia" are states, unless the postcode has already closed the address.
    could_be_state = region_forms(last, "US") and not (len(pieces) > 2 and _POSTCODE.search(before))
    return not could_be_state and not any(map(str.isdigit, last)) and bool(country_code(last))


def _divide(pieces: list[str]) -> tuple[str, str, list[str]]:
    """The street, the flat or floor, and what is left to name the place."""
    units = [piece for piece in pieces[:3] if _is_unit(piece)]
    rest = [piece for piece in pieces if piece not in units]
    if not rest:
        return ", ".join(pieces), "", []
    unnumbered = not any(map(str.isdigit, rest[0]))
    if unnumbered and len(rest) > 2 and _NUMBER_FIRST.fullmatch(rest[1]) and not _POSTCODE.match(rest[1]):
        units.append(rest.pop(0))  # A building's name.
    street = rest.pop(0)
    if rest and (re.fullmatch(_HOUSE, street) or (re.fullmatch(_HOUSE, rest[0]) and len(rest[0]) < 5)):
        street += f", {rest.pop(0)}"
    if not units and (found := _TRAILING_UNIT.fullmatch(street)):
        street, units = found[1], [found[2]]
    while (
        len(rest) > 1
        and not _POSTCODE.fullmatch(rest[1])
        and any(map(str.isdigit, rest[0]))
        and not _POSTCODE.search(rest[0])
    ):
        units.append(rest.pop(0))
    return street, ", ".join(units), rest


def _is_unit(piece: str) -> bool:
    said = ideas(piece)
    return piece.startswith("#") or (len(said) <= 2 and bool({"unit", "building-part"} & set(said)))


def _place(pieces: list[str], country: str | None) -> dict[str, str]:
    parts = {}
    for index in reversed(range(len(pieces))):
        if found := _POSTCODE.search(pieces[index]):
            parts["postal-code"] = found[1].upper()
            sides = (pieces[index][: found.start()], pieces[index][found.end() :])
            pieces[index : index + 1] = [side.strip(" -") for side in sides if side.strip(" -")]
            break
    # British addresses name a district before the town as often as a county after it.
    if len(pieces) > 1 and (country != "GB" or is_british_county(pieces[-1])):
        parts["address-level1"] = pieces.pop()
    elif pieces and (found := _CITY_AND_REGION.fullmatch(pieces[-1])) and region_forms(found[2], country):
        pieces[-1], parts["address-level1"] = found[1], found[2]
    if pieces:
        parts["address-level2"] = pieces.pop()
    if pieces:
        parts["address-level3"] = ", ".join(pieces)
    return parts


def country_of(parts: Mapping[str, str]) -> str | None:
    if "country" in parts:
        return country_code(parts["country"])
    return country_of_region(parts["address-level1"]) if "address-level1" in parts else None


def country_of_postcode(code: str) -> str | None:
    """Few countries have postcodes that no other could."""
    return next((country for country, shape in _OWN_POSTCODES.items() if re.fullmatch(shape, code.upper())), None)


def split_street(line: str) -> tuple[str, str] | None:
    """The street's name and the house number."""
    found = _NUMBER_FIRST.fullmatch(line) or _NUMBER_LAST.fullmatch(line)
    return (found["street"], found["number"]) if found else None


def join_street(street: str, number: str, country: str | None) -> str:
    return f"{number} {street}" if country in _POSTCODE_AFTER_CITY | {"FR"} else f"{street} {number}"


def join_address(parts: Mapping[str, str], country: str | None) -> str:
    city, region, code = (parts.get(kind, "") for kind in ("address-level2", "address-level1", "postal-code"))
    place = [city, f"{region} {code}"] if country in _POSTCODE_AFTER_CITY else [f"{code} {city}", region]
    lines = [parts.get("street-address", ""), parts.get("address-line2", ""), *place]
    return ", ".join(line.strip() for line in lines if line.strip())
