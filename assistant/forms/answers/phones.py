"""A phone number in the forms that fields ask for."""

import re

import phonenumbers
from phonenumbers import PhoneNumber, PhoneNumberFormat, format_number

from assistant.browser.fields import Field

_BLANK = re.compile(r"[_#9xX0]")


def read_phone(text: str, country: str | None) -> PhoneNumber | None:
    try:
        return phonenumbers.parse(text, country)
    except phonenumbers.NumberParseException:
        return None


def country_of_phone(number: PhoneNumber) -> str:
    code = number.country_code or 0
    return phonenumbers.region_code_for_number(number) or phonenumbers.region_code_for_country_code(code)


def written(text: str, kind: str, field: Field, country: str | None, *, code_apart: bool) -> list[str]:
    """The ways to type the number, or the part of it that `kind` names, best first.

    With `code_apart` the country code has a field of its own, after which no leading 0 is dialled.
    """
    number = read_phone(text, country)
    if number is None:
        return [text, _digits(text)] if kind in {"tel", "tel-national"} else []
    significant = phonenumbers.national_significant_number(number)
    national = format_number(number, PhoneNumberFormat.NATIONAL)
    compact = format_number(number, PhoneNumberFormat.E164)
    area, *local = re.findall(r"\d+", national)
    match kind:
        case "tel-country-code":
            return [f"+{number.country_code}", str(number.country_code)]
        case "tel-area-code":
            return [area] if local else []
        case "tel-local":
            return ["".join(local)]
        case "tel-local-prefix":
            return local[:1]
        case "tel-local-suffix":
            return ["".join(local[1:])]
    abroad = [compact, format_number(number, PhoneNumberFormat.INTERNATIONAL)]
    at_home = [_digits(national), national, "-".join([area, *local]), significant]
    masked = [filled for digits in (_digits(national), significant) if (filled := _in_mask(digits, field))]
    if kind == "tel-national":
        return [*masked, significant, *at_home] if code_apart else [*masked, *at_home]
    example = field.placeholder or field.value
    if example.lstrip("( ").startswith("+"):
        return [*abroad, *at_home, compact[1:]]
    if len(_digits(example)) == len(_digits(national)) and example.startswith("0") == national.startswith("0"):
        return [*masked, *at_home, *abroad]
    return [*masked, text, *abroad, *at_home, compact[1:]]


def _in_mask(digits: str, field: Field) -> str | None:
    """The digits laid into a mask such as "(___) ___-____", if it has room for exactly these."""
    mask = field.mask or field.placeholder
    if len(_BLANK.findall(mask)) != len(digits) or re.search(r"\w", _BLANK.sub("", mask)):
        return None
    remaining = iter(digits)
    return _BLANK.sub(lambda _: next(remaining), mask)


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
