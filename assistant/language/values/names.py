"""A person's full name, taken apart and put together, in the order that its script and country write it."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

import regex

from assistant.text import folded

if TYPE_CHECKING:
    from nameparser import Parser

_SPANISH = ("ES", "MX", "CO", "PE", "CL", "VE", "EC", "BO", "UY", "PY", "CU", "CR", "GT", "DO", "PR", "HN", "NI", "SV")
# nameparser's locale packs. Some go by the country, and some by letters that only their language has.
_PACK_OF_COUNTRY = {
    **dict.fromkeys(_SPANISH, "es"),
    **dict.fromkeys(("CN", "TW", "HK", "MO", "SG"), "zh"),
    **{"AR": "es_ar", "BR": "pt_br", "PT": "pt_pt", "MY": "ms", "IE": "ga"},
}
_PACK_OF_LETTERS = {
    "es": regex.compile(r"^(?=.*[áéíóúñ]).*ez\b"),
    "ru": regex.compile(r"\p{Cyrillic}"),
    "vi": regex.compile(r"(?i)[ơư\u1ea0-\u1ef9]"),
}
_FAMILY_FIRST_IN = tomllib.loads(files(__package__).joinpath("names.toml").read_text(encoding="utf-8"))
_EAST_ASIAN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Hangul}]")


def split_name(full: str, country: str | None = None) -> dict[str, str]:
    """The parts by kind. There are none for 森川葵, since nothing shows where its family name ends."""
    pack = next((pack for pack, letters in _PACK_OF_LETTERS.items() if letters.search(full)), None)
    if _opens_with_family_name(full, country) and pack != "vi":
        if country == "VN":
            pack = "vi"
        else:
            full = ", ".join(full.split(maxsplit=1))
    name = _parser(pack or _PACK_OF_COUNTRY.get(country or "")).parse(full)
    if is_family_first(full) and not name.given:
        return {}
    given, middle, family = name.given, name.middle.split(), name.family
    while middle and middle[-1].islower() and not full.islower():  # The "in" of "in 't Veld".
        family = f"{middle.pop()} {family}"
    if len(given) > 3 and given.isupper() and family.istitle():  # Capitals mark the family name: "TAMURA Yoko".
        given, family = family, given
    parts = {"honorific-prefix": name.title, "given-name": given, "additional-name": " ".join(middle)}
    return {kind: part for kind, part in {**parts, "family-name": family}.items() if part}


def _opens_with_family_name(full: str, country: str | None) -> bool:
    """In Latin letters, people from such a country write their name either way, so a well-known half must show it."""
    names = folded(full).split()
    if country not in _FAMILY_FIRST_IN or len(names) < 2 or "," in full:
        return False
    family, given = (_FAMILY_FIRST_IN[country].get(half, "").split() for half in ("family", "given"))
    first, last = names[0], names[-1]
    return (first in family and last not in family) or (last in given and first not in given)


def join_name(given: str, family: str) -> str:
    return f"{family} {given}" if is_family_first(family) else f"{given} {family}"


def is_family_first(text: str) -> bool:
    """Is it in a script whose names begin with the family's?"""
    return bool(_EAST_ASIAN.search(text))


def has_no_middle_name(country: str | None) -> bool:
    """There, "María José" is one given name."""
    return country in (*_SPANISH, "AR")


def split_particles(family: str) -> tuple[str, str]:
    """The "van den" and the "Oever" of a family name."""
    words = family.split()
    count = next((place for place, word in enumerate(words[:-1]) if not _is_particle(word)), len(words) - 1)
    return " ".join(words[:count]), " ".join(words[count:])


def split_surnames(family: str) -> tuple[str, str]:
    """The first and the second of two surnames. The second is empty unless there are just two."""
    surnames = []
    while family:
        particles, rest = split_particles(family)
        word, _, family = rest.partition(" ")
        surnames.append(f"{particles} {word}".strip())
    if len(surnames) == 3 and _is_particle(surnames[1].split()[0]):  # "Ruiz de Azúa Pérez".
        surnames[:2] = [" ".join(surnames[:2])]
    if len(surnames) != 2:
        return " ".join(surnames), ""
    return surnames[0], surnames[1].removeprefix("y ").removeprefix("i ")


def is_surname(text: str) -> bool:
    """One word, with any particles before it."""
    return all(_is_listed_particle(word) for word in text.split()[:-1])


def _is_particle(word: str) -> bool:
    return _is_listed_particle(word) or word in ("in", "y", "i")


def _is_listed_particle(word: str) -> bool:
    return any("particle" in token.tags for token in _parser(None).parse(f"Ann {word} Smith").tokens)


@cache
def _parser(pack: str | None) -> Parser:
    from nameparser import locales, parser_for

    return parser_for(locales.get(pack or "nl"))  # The Dutch pack only adds the particle "ten".
