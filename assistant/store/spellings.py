"""Finding a phrase again, however it was spaced or encoded."""

import re
from collections.abc import Collection
from urllib.parse import quote

_GAP = r"(?:[\s+_-]|%20)+"
_BETWEEN_FIGURES = r"(?:[\s+_()./,-]|%2[0-9b-f]){0,4}"
_COUNTRY_CODE = r"(?:(?:\+|%2b|00)?\d{1,3}" + _BETWEEN_FIGURES + ")?"
_DIGITS_OF_A_PHONE = 9


def any_of(phrases: Collection[str]) -> re.Pattern[str]:
    # Answers quote addresses, where a phrase is percent-encoded.
    forms = {form for phrase in phrases for form in (phrase, quote(phrase, safe=" ")) if form.strip()}
    spellings = map(_spelled, sorted(forms, key=len, reverse=True))
    return re.compile(rf"(?<!\w)(?:{'|'.join(spellings) or '(?!)'})(?!\w)", re.IGNORECASE)


def _spelled(phrase: str) -> str:
    """A number, a day or a postcode is the same however its parts are set apart."""
    parts = re.findall(r"[^\W_]+", phrase)
    digits = "".join(re.findall(r"\d", phrase))
    if "".join(parts) == digits and len(digits) >= _DIGITS_OF_A_PHONE:
        return rf"\+?\(?{_COUNTRY_CODE}{_BETWEEN_FIGURES.join(digits)}"
    if len(digits) > 1 and 1 < len(parts) <= 4 and re.fullmatch(r"\w[\w ./,-]*\w", phrase) and len(phrase) > 5:
        return _BETWEEN_FIGURES.join(parts)
    return _GAP.join(map(re.escape, phrase.split()))
