"""A person's standard details in the shape that one field wants."""

from __future__ import annotations

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from itertools import chain

from assistant.browser.fields import Field, Option
from assistant.forms import dates, kinds
from assistant.forms.answers import phones
from assistant.forms.answers.details import Details, Fact, combined
from assistant.forms.answers.fitting import fitting_text, matching_option
from assistant.language.field_words import ideas, mentions
from assistant.language.values import countries, names
from assistant.language.values.addresses import join_address
from assistant.language.values.days import month_names, read_date
from assistant.language.values.house_numbers import split_number, split_street
from assistant.text import holds

Spellings = tuple[Fact, Iterable[str]]

# Elsewhere a region's ISO code is not what people write in an address.
_WRITE_REGION_CODES = {"US", "CA", "AU", "BR", "IT", "CH", None}


@dataclass(frozen=True)
class Answer:
    fact: Fact
    text: str
    option: Option | None = None


def answer(field: Field, kind: str, details: Details, asked: Set[str]) -> Answer | None:
    """What to put in `field`. `asked` holds the kinds that the rest of its form takes care of."""
    if kind == "tel-country-code" and field.options:
        return _dial_code(field, details)
    found = _spellings(field, kind, details, asked)
    return fitted(field, *found) if found else None


def fitted(field: Field, fact: Fact, spellings: Iterable[str]) -> Answer | None:
    if field.options:
        option = matching_option(field.options, spellings)
        return Answer(fact, option.label, option) if option else None
    text = None if field.type == "select" else fitting_text(field, spellings)
    return Answer(fact, text) if text else None


def _spellings(field: Field, kind: str, details: Details, asked: Set[str]) -> Spellings | None:
    if kind == "name":
        return _full_name(details)
    if kind in {"family-name", "family-name-prefix", "second-family-name"}:
        return _family_name(kind, details, asked)
    takes_both = "additional-name" not in asked and not holds(field.label, "first")
    if kind == "given-name" and takes_both and names.has_no_middle_name(details.names_as_in):
        return _given_names(details)
    if kind in kinds.POSTCODE_PARTS:
        return _postcode_part(kind, details)
    if kind in {"street-address", *kinds.STREET_PARTS}:
        return _street(kind, details, asked)
    if kind == "nickname" and not details.get(kind):
        kind = "username"
    if kind in kinds.PHONE:
        fact = details.get("tel")
    elif kind in kinds.BIRTH:
        fact = details.get("bday")
    else:
        fact = details.get(kind)
    if fact is None:
        return None
    value = fact.value
    if kind in kinds.PHONE:
        return fact, phones.written(value, kind, field, details.country, code_apart="tel-country-code" in asked)
    if kind in kinds.BIRTH:
        return fact, _birthday(value, kind, field, details.country)
    if kind == "country" and (code := countries.country_code(value)):
        if field.options:
            return fact, chain([value], countries.country_names(code))
        return fact, [value, *countries.country_codes(code)]
    if kind == "address-level1":
        posted = countries.region_names(value, details.country)
        forms = next(filter(None, (countries.region_forms(name, details.country) for name in (value, *posted))), None)
        return fact, [*(_region(value, *forms, field, details.country) if forms else [value]), *posted]
    if kind == "additional-name":
        return fact, [value[0]] if mentions("initial", *field.label.split()) else [value, value[0]]
    if kind == "postal-code":
        return fact, [value, re.sub(r"[ -]", "", value), *re.findall(r"^(\d{5})-\d{4}$", value)]
    if kind == "sex" and (said := {"male", "female"} & set(ideas(value))):
        return fact, [value, *(option.label for option in field.options if set(ideas(option.label)) == said)]
    if kind == "url" and field.type == "url" and "://" not in value:
        return fact, [f"https://{value}"]
    return fact, [value]


def _full_name(details: Details) -> Spellings | None:
    given, family = details.get("given-name"), details.get("family-name")
    short = [names.join_name(given.value, family.value)] if given and family else []
    if whole := details.get("name"):
        return whole, [whole.value, *short]
    return (combined(short[0], [given, family]), short) if given and family else None


def _given_names(details: Details) -> Spellings | None:
    facts = [fact for kind in ("given-name", "additional-name") if (fact := details.get(kind))]
    if not details.get("given-name"):
        return None
    both = " ".join(fact.value for fact in facts)
    # A middle name that was told on its own is one, whatever the country.
    is_one_name = len({(fact.key, fact.source) for fact in facts}) == 1
    return facts[0], [both, facts[0].value] if is_one_name else [facts[0].value]


def _family_name(kind: str, details: Details, asked: Set[str]) -> Spellings | None:
    """The box for the family name gets what the boxes beside it do not take."""
    fact = details.get("family-name")
    if fact is None:
        return None
    parts = {"family-name": fact.value}
    if "second-family-name" in asked:
        parts["family-name"], parts["second-family-name"] = names.split_surnames(fact.value)
    if "family-name-prefix" in asked:
        parts["family-name-prefix"], parts["family-name"] = names.split_particles(parts["family-name"])
    return fact, [parts[kind]]


def _postcode_part(kind: str, details: Details) -> Spellings | None:
    fact = details.get("postal-code")
    if fact is None:
        return None
    parts = re.split("[ -]", fact.value, maxsplit=1)
    if len(parts) == 1 and details.country == "JP":
        parts = [fact.value[:3], fact.value[3:]]
    return fact, parts[:1] if kind == "postal-code-start" else parts[1:]


def _street(kind: str, details: Details, asked: Set[str]) -> Spellings | None:
    line = details.get("street-address")
    if line is None:
        return None
    if kind != "street-address":
        street, number = split_street(line.value, details.country) or (line.value, "")
        number, addition = split_number(number) if "house-number-addition" in asked else (number, "")
        unit = details.get("address-line2")
        if kind == "house-number-addition" and not addition and unit and "address-line2" not in asked:
            return unit, [unit.value]
        return line, [{"street-name": street, "house-number": number, "house-number-addition": addition}[kind]]
    if not asked & {"address-level2", "postal-code", "postal-code-start", "address-level1", "address-line2", "country"}:
        whole = join_address(details.values(), details.country)
        used = ("street-address", "address-line2", "address-level2", "address-level1", "postal-code")
        return combined(whole, [fact for each in used if (fact := details.get(each))]), [whole, line.value]
    if "address-line2" not in asked and (unit := details.get("address-line2")):
        both = f"{line.value}, {unit.value}"
        return combined(both, [line, unit]), [both, line.value]
    return line, [line.value]


def _region(value: str, name: str, code: str, field: Field, country: str | None) -> list[str]:
    if not field.options:
        return [value, name, code] if country in _WRITE_REGION_CODES else [value, name]
    # "WA" is Washington in one country's list and Western Australia in another's.
    known = sum(bool(countries.region_forms(option.label, country)) for option in field.options)
    codes = [code, f"{country}-{code}"] if known > len(field.options) / 2 else []
    return [name, f"{code} {name}", f"{name} {code}", *([value] if value != code else []), *codes]


def _birthday(value: str, kind: str, field: Field, country: str | None) -> Iterable[str]:
    day = read_date(value, country)
    if day is None:
        return []
    if kind == "bday":
        return dates.written(day, field, country)
    if kind == "bday-year":
        return [str(day.year), f"{day.year}年", f"{day:%y}"]
    number = day.day if kind == "bday-day" else day.month
    numerals = [f"{number:02}", str(number)]
    if not field.options:
        return numerals
    return chain(numerals, month_names(number) if kind == "bday-month" else [f"{number}日"])


def _dial_code(field: Field, details: Details) -> Answer | None:
    fact = details.get("tel")
    number = phones.read_phone(fact.value, details.country) if fact else None
    if fact is None or number is None:
        return None
    code = re.compile(rf"(?<![\d-])(00)?{number.country_code}(?![\d-]| \d)")
    sharing = [option for option in field.options if code.search(option.label)]
    # Several countries share +1 and +44, so the name decides among them.
    named = [
        Option(code.sub("", option.label).replace("+", ""), option.value, str(i)) for i, option in enumerate(sharing)
    ]
    called = countries.country_names(phones.country_of_phone(number))
    if not sharing:
        return fitted(field, fact, called)
    chosen = matching_option(named, called) if len(sharing) > 1 else None
    option = sharing[named.index(chosen) if chosen else 0]
    return Answer(fact, option.label, option)
