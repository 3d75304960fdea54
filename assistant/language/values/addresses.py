"""Postal addresses: one line into parts, and parts into one line."""

import re
from collections.abc import Mapping

from assistant.language.field_words import ideas
from assistant.language.keys import word_list
from assistant.language.values import postal_rules
from assistant.language.values.countries import (
    country_code,
    country_name,
    country_of_region,
    is_british_county,
    region_forms,
)
from assistant.language.values.house_numbers import HOUSE, STREET_WORDS, begins_with_number
from assistant.text import folded, holds

# For an address that does not name its country.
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
_TELLING_POSTCODES = ("GB", "CA", "NL")
_WAYS = word_list(STREET_WORDS["ways"])
_SHORT_WAYS = {short for short, whole in STREET_WORDS["abbreviations"].items() if whole in _WAYS}
_UNIT = r"(?:(?:apt|apartment|suite|ste|unit|flat|bus|piso)\b\.?|#)\s*#?\w+"
_FLOOR = r"\d{1,2}\.?[º°ª].*"
_TRAILING_UNIT = re.compile(rf"(.*\d.*?)\s+({_UNIT}|{_FLOOR})", re.IGNORECASE)
_LEADING_UNIT = re.compile(rf"({_UNIT})\s+(\d.+)", re.IGNORECASE)
_RUN_ON = re.compile(
    rf"(?P<street>\d\S*\s.+?\s(?:{'|'.join(_WAYS | _SHORT_WAYS)})\b\.?(?:\s(?:{'|'.join(_WAYS | _SHORT_WAYS)})\b\.?)*"
    rf"(?:\s{_UNIT})?)\s(?P<place>\D.+)",
    re.IGNORECASE,
)
_CITY_AND_REGION = re.compile(r"(.+?)(?:[\s/-]+([A-Z]{2,3})| ?\((.+)\))")

# These countries write from the region down to the house, with little or nothing between the parts.
_LARGEST_FIRST = ("JP", "KR", "TW", "CN")
_EAST_ASIAN = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]")
_OUTER_POSTCODE = re.compile(
    r"^(?:日本|中国|대한민국)?[\s,〒]*(\d{3}-\d{4}|\d{3,7})?[\s,]*|[\s,]+〒?(\d{3}-\d{4}|\d{5,7})$"
)
_JAPANESE_TOWN = re.compile(r"[^区]{1,6}?市+(?:\D{1,4}?区)?|\D+?郡\D+?[町村]|\D+?[区町村]")
_BLOCK_AND_BUILDING = re.compile(r"(\D*(?:\d+(?:\D{1,3}(?=\d+丁目)|丁目|番地?|[号號段巷弄]|[-−－ー])?)+)[\s,、]*(.*)")


def split_address(text: str, country: str | None = None) -> dict[str, str]:
    """The parts of an address, by kind. A bare street line stays as it is."""
    if _EAST_ASIAN.search(text) and (parts := _split_largest_first(text)):
        return parts
    pieces, parts = _pieces(text), {}
    if len(pieces) > 1 and _ends_with_country(pieces):
        parts["country"] = pieces.pop()
        country = country_code(parts["country"])
    street, unit, place = _divide(pieces)
    parts["street-address"] = street
    if unit:
        parts["address-line2"] = unit
    return parts | _place(place, country)


def street_line(text: str) -> str:
    """The street and the house number alone. It needs no country's data, and so is quick."""
    return _divide(_pieces(text))[0]


def _pieces(text: str) -> list[str]:
    pieces = [piece.strip() for piece in re.split(r"[,\n]", text) if piece.strip()]
    if len(pieces) == 1 and (found := _RUN_ON.fullmatch(pieces[0])) and _POSTCODE.search(found["place"]):
        return [found["street"], found["place"]]
    if pieces and (found := _LEADING_UNIT.fullmatch(pieces[0])):
        return [found[1], found[2], *pieces[1:]]
    return pieces


def _split_largest_first(text: str) -> dict[str, str]:
    """Empty unless the address begins with a region of such a country."""
    codes = [code for found in _OUTER_POSTCODE.findall(text) for code in found if code]
    whole = _OUTER_POSTCODE.sub("", text)
    for country in _LARGEST_FIRST:
        parts, rest = _leading_areas(whole, country)
        if not parts:
            continue
        if country == "JP" and (town := _JAPANESE_TOWN.match(rest)):  # The data lists no towns for Japan.
            parts["address-level2"], rest = town[0], rest[town.end() :].strip(" ,")
        block = _BLOCK_AND_BUILDING.fullmatch(rest)
        parts["street-address"], parts["address-line2"] = block.groups() if block else (rest, "")
        parts |= {"postal-code": codes[0] if codes else "", "country": country_name(country)}
        return {kind: part for kind, part in parts.items() if part}
    return {}


def _leading_areas(text: str, country: str) -> tuple[dict[str, str], str]:
    """The region, city and district with which a text begins, and the rest of it."""
    parts, within = {}, list[postal_rules.Area]()
    for kind in ("address-level1", "address-level2", "address-level3"):
        named = {name: area for area in postal_rules.areas(country, *within) for name in area.names}
        name = max(filter(text.startswith, named), key=len, default="")
        if not name:
            break
        parts[kind], text = name, text.removeprefix(name).strip(" ,")
        within.append(named[name])
    return parts, text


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
    if len(units) == 1 and holds(units[0], "box") and (unnumbered or len(rest) == 1):
        return units[0], "", rest  # A post office box stands in for the street.
    if unnumbered and len(rest) > 2 and begins_with_number(rest[1]) and not _POSTCODE.match(rest[1]):
        units.append(rest.pop(0))  # A building's name.
    street = rest.pop(0)
    if rest and (re.fullmatch(HOUSE, street) or (unnumbered and _is_house_number(rest[0]))):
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


def _is_house_number(piece: str) -> bool:
    found = re.fullmatch(rf"(?i:n[ºo°r]\.? ?)?({HOUSE})|s/n", piece)
    return bool(found) and not re.search(r"\d{5}", piece)


def _is_unit(piece: str) -> bool:
    said = ideas(piece)
    is_named = len(said) <= 2 and bool({"unit", "building-part"} & set(said))
    return is_named or bool(re.fullmatch(f"#.*|{_FLOOR}", piece))


def _postcode_in(piece: str, country: str | None) -> re.Match[str] | None:
    own = postal_rules.postcode_pattern(country)
    found = re.search(rf"(?<![\w-])({own})(?![\w-])", piece, re.IGNORECASE) if own else None
    # Ireland's pattern also fits any word of seven letters.
    return found if found and any(map(str.isdigit, found[1])) else _POSTCODE.search(piece)


def _place(pieces: list[str], country: str | None) -> dict[str, str]:
    parts = {}
    for index in reversed(range(len(pieces))):
        if found := _postcode_in(pieces[index], country):
            parts["postal-code"] = found[1].upper()
            sides = (pieces[index][: found.start()], pieces[index][found.end() :])
            pieces[index : index + 1] = [side.strip(" -") for side in sides if side.strip(" -")]
            break
    # British addresses name a district before the town as often as a county after it.
    if len(pieces) > 1 and (country != "GB" or is_british_county(pieces[-1])):
        parts["address-level1"] = pieces.pop()
    elif pieces and (found := _CITY_AND_REGION.fullmatch(pieces[-1])):
        # "Fuengirola (Málaga)" names its province, and "Frankfurt (Oder)" does not.
        region = found[2] or found[3]
        if region_forms(region, country) or (found[3] and not country and region_forms(region, "ES")):
            pieces[-1], parts["address-level1"] = found[1], region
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
    return next((country for country in _TELLING_POSTCODES if postal_rules.is_postcode(code, country)), None)


def join_address(parts: Mapping[str, str], country: str | None) -> str:
    street, unit = parts.get("street-address", ""), parts.get("address-line2", "")
    if country in _LARGEST_FIRST and _EAST_ASIAN.search(street):
        kinds = ("address-level1", "address-level2", "address-level3", "street-address")
        place = (" " if country == "KR" else "").join(parts[kind] for kind in kinds if kind in parts)
        code = parts.get("postal-code", "")
        return " ".join(filter(None, (f"〒{code}" if code and country == "JP" else code, place, unit)))
    shown = {**parts, "street-address": ", ".join(filter(None, (street, unit)))}
    if folded(shown.get("address-level1", "")) == folded(shown.get("address-level2", "")) and country != "US":
        shown.pop("address-level1", None)  # "28013 Madrid" names its province already.
    layout = postal_rules.layout(country, latin=True)
    if not any("address-level2" in line for line in layout):
        layout.insert(1, ["address-level2"])
    lines = (" ".join(shown[kind] for kind in line if shown.get(kind)) for line in layout)
    return ", ".join(filter(None, lines))
