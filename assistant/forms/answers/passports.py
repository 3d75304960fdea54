"""The fields of a passport, which forms label loosely ("Expiry date") and want in shapes of their own."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from assistant.browser.fields import Field
from assistant.forms import dates
from assistant.forms.answers.details import Fact
from assistant.forms.answers.values import Answer, fitted
from assistant.language.values import countries
from assistant.language.values.days import days_in, month_names, read_date
from assistant.language.values.id_numbers import number_in
from assistant.language.values.nationalities import country_of_nationality, nationalities_of
from assistant.text import folded
from assistant.word_lists import WordLists

NUMBER, EXPIRY, ISSUED, ISSUER = "Passport number", "Passport expiry", "Passport issue date", "Passport issuing country"
NATIONALITY = "Nationality"


def spaced(name: str) -> str:
    """The words of a label, or of a name such as "pax2PassportNo"."""
    return folded(re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Z])", " ", name))


WORDS = WordLists(Path(__file__).with_suffix(".toml"), spaced)


def details_asked(fields: Sequence[Field]) -> dict[str, str]:
    """Which detail of a passport each field asks for, by its id. An "Expiry date" is known by what it follows."""
    asked: dict[str, str] = {}
    in_passport = False
    for field in fields:
        if field.type == "checkbox":
            continue
        own = f"{field.group} {field.label}" if date_part(field) else field.label
        around = f"{field.group} {field.section} {field.name}"
        if WORDS.mentions(own, "other_papers") and not WORDS.mentions(own, "passport"):
            in_passport = False
        elif detail := _detail(own, is_of_passport=in_passport or _names_passport(around)):
            asked[field.id] = detail
            in_passport = in_passport or detail != NATIONALITY
        else:
            in_passport = False
    return asked


def date_part(field: Field) -> str | None:
    return dates.part_offered(field.options) or next(
        (
            part
            for part, short in (("day", "dd"), ("month", "mm"), ("year", "yyyy"))
            if folded(field.label) in (part, short)
        ),
        None,
    )


def answer(field: Field, detail: str, facts: Sequence[Fact], country: str | None) -> Answer | None:
    """From the first fact that gives the detail. `country` says how its owner writes dates."""
    fact = next((fact for fact in facts if not fact.kind and _detail(fact.key, is_of_passport=False) == detail), None)
    return fitted(field, fact, _spellings(field, detail, fact.value, country)) if fact else None


def _names_passport(text: str) -> bool:
    return WORDS.mentions(text, "passport") and not WORDS.mentions(text, "other_papers")


def _detail(text: str, *, is_of_passport: bool) -> str | None:
    if len(text.split()) > 8:
        return None
    if WORDS.mentions(text, "nationality"):
        return None if re.search(r"\b(?:second|other|dual|previous)\b", folded(text)) else NATIONALITY
    if not (is_of_passport or WORDS.mentions(text, "passport", "passport_number")):
        return None
    if re.search(r"\b(?:old|previous|second|other)\b", folded(text)):
        return None
    if WORDS.mentions(text, "expiry"):
        return EXPIRY
    if WORDS.mentions(text, "issue"):
        if WORDS.mentions(text, "country"):
            return ISSUER
        return None if re.search("place|authority", folded(text)) else ISSUED
    if WORDS.mentions(text, "passport") and WORDS.mentions(text, "country"):
        return ISSUER
    rest = WORDS.without(text, "number")
    is_number = rest != spaced(text) and (WORDS.mentions(text, "passport") or not rest)
    return NUMBER if is_number or WORDS.is_exactly(rest.removeprefix("my "), "passport_number") else None


def _spellings(field: Field, detail: str, value: str, country: str | None) -> Iterable[str]:
    if detail == NUMBER:
        number = number_in(value)  # An imported line may go on to the expiry.
        return [number, re.sub(r"\W", "", number).upper()]
    if detail in (NATIONALITY, ISSUER):
        code = country_of_nationality(value) or countries.country_code(value)
        return chain([value], nationalities_of(code), countries.country_names(code)) if code else [value]
    # With no country to go by, 03/06/2032 is read as this machine writes dates.
    as_here = (day for said, day in days_in(value) if said == value and str(day.year) in value)
    if not (day := read_date(value, country, past=detail == ISSUED) or next(as_here, None)):
        return []
    match date_part(field):
        case "year":
            return [str(day.year), f"{day:%y}"]
        case "month":
            return chain([f"{day:%m}", str(day.month)], month_names(day.month))
        case "day":
            return [f"{day:%d}", str(day.day)]
    return dates.written(day, field, country)
