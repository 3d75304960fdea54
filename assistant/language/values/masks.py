"""What an input mask may do to a value and leave it the same, and other ways to type a value that it refuses."""

import re
from decimal import Decimal

_AMOUNT = re.compile(r"[^\w.,]{0,3}(?P<whole>\d{1,3}(?:[\s,.']?\d{3})*)(?:[.,](?P<cents>\d\d?))?[^\w.,]{0,3}")
_PHONE = re.compile(r"\(?\+?[\d\s().-]{7,}")


def has_blanks(held: str, typed: str) -> bool:
    """A mask shows "_" where it wants more."""
    return held.count("_") > typed.count("_")


def is_blank_mask(text: str) -> bool:
    """Such as "+1 (___) ___-____", which holds nothing."""
    return "__" in text and re.fullmatch(r"(\+\d{1,3})?[\W_]*", text) is not None


def is_same_amount(one: str, other: str) -> bool | None:
    """None unless both are amounts and one has decimals: "1,250.50" is "1250.5", and "1,250" is not "12.50"."""
    first, second = _AMOUNT.fullmatch(one.strip()), _AMOUNT.fullmatch(other.strip())
    if not (first and second and (first["cents"] or second["cents"])):
        return None
    return _amount(first) == _amount(second) and ("-" in one) == ("-" in other)


def is_same_phone(held: str, typed: str) -> bool:
    """The mask has put a dialling code before the number, or holds it as it is dialled at home.

    Merely leaving the code off would pass a London number for one in Maine.
    """
    if not (_PHONE.fullmatch(held.strip()) and _PHONE.fullmatch(typed)):
        return False
    shown, meant = _digits(held), _digits(typed)
    code = re.match(r"\s*\(?(?:\+\d{1,3}|\d(?!\d))", held)
    if code and len(shown) - len(meant) <= len(_digits(code[0])) and shown.endswith(meant):
        return True
    return shown in _at_home(typed)[:1] or meant in _at_home(held)


def keystrokes(text: str) -> list[str]:
    """The ways to type a value key by key, best first. A mask supplies punctuation itself, and often a country code."""
    if not _PHONE.fullmatch(text):
        return [text]
    digits = _digits(text)
    ways = [text, *_at_home(text), digits, digits.removeprefix("0")]
    return list(dict.fromkeys(ways))


def _at_home(text: str) -> list[str]:
    """The digits of an international number within its country: with any trunk prefix, and without."""
    if not (text.startswith("+") and _PHONE.fullmatch(text)):
        return []
    import phonenumbers

    try:
        number = phonenumbers.parse(text)
    except phonenumbers.NumberParseException:
        return []
    national = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
    return [_digits(national), phonenumbers.national_significant_number(number)]


def _amount(found: re.Match[str]) -> Decimal:
    return Decimal(f"{_digits(found['whole'])}.{found['cents'] or 0}")


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)
