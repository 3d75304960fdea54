"""Spotting passwords and card numbers, which belong in the keyring and nowhere in the ledger."""

import re

_MASK = "[secret]"
_NAME = r"(?:pass ?(?:word|code|phrase)s?|passwd|pwd|pw|pin(?: number)?|cv[vc]2?|security code|api key)"
_PASSWORDS = (
    # "my password for the bank is …", "PIN: …"
    re.compile(
        rf"\b{_NAME}(?: (?:for|on|at|to|of) .{{1,60}}?| \(.{{1,60}}?\))?"
        r"(?:(?:'s| is| are| was)\b:?|\s*[:=\t;]| [-–—] )\s*(?P<secret>\S.*)",
        re.IGNORECASE,
    ),
    # "with password hunter2", but not "the password field"
    re.compile(rf"\b{_NAME} (?:to )?(?P<secret>[\"'“].+|\S*[\d!@#$%^&*_]\S*)", re.IGNORECASE),
    re.compile(rf"(?<!\S)(?P<secret>\S+) (?:is|as) (?:my|the) (?:\S+ )?{_NAME}\b(?! manager| code)", re.IGNORECASE),
)
_CARD = re.compile(r"(?<![\w+])(?=[2-6])(?:\d{14,19}|\d{4}(?:[ .-]\d{4}){3}|\d{4}[ .-]\d{6}[ .-]\d{4,5})(?!\d)")


def without_secrets(text: str) -> str:
    """The text with a mask in place of whatever looks like a password or a card number."""
    text = _CARD.sub(lambda found: _MASK if _passes_luhn(found[0]) else found[0], text)
    for pattern in _PASSWORDS:
        text = pattern.sub(_masked, text)
    return text


def holds_secret(text: str) -> bool:
    return without_secrets(text) != text


def _masked(found: re.Match[str]) -> str:
    start, end = found.span("secret")
    return found.string[found.start() : start] + _MASK + found.string[end : found.end()]


def _passes_luhn(number: str) -> bool:
    digits = [int(character) for character in reversed(number) if character.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
