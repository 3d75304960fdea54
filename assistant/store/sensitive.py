"""Spotting passwords and card numbers, which belong in the keyring and nowhere in the ledger."""

import re
from collections.abc import Callable

MASK = "••••••"
_STORED_MASK = "[secret]"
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
_CARD = re.compile(
    r"(?<![\w+/=])(?=[2-6])(?P<secret>\d{14,19}|\d{4}(?:[ .-]\d{4}){3}|\d{4}[ .-]\d{6}[ .-]\d{4,5})(?!\d)"
)

# The patterns above take too much rather than too little. In a request the secret must be cut out exactly.
_QUOTED = r"""(?:"(?P<double>[^"\n]+)"|“(?P<curly>[^”\n]+)”|'(?P<single>[^'\n]+)'(?!\w))"""
_TYPE = r"\b(?:type|enter|put|write|input) (?!my |the |an? )"
_INTO_PASSWORD = rf" (?:in|into) (?:the )?[\"“']?(?:\w+ ){{0,2}}{_NAME}\b"
_OF_A_SITE = r"(?: (?:for|on|at) \S+)?"
_NO_VALUE = (
    r"(?:field|box|input|into|in|on|for|from|to|of|and|or|then|is|with|reset|manager|again|that|which|link|button"
    r"|page|please|here|now|the|a|my|it|i|you|as|at|if|was|has|but|so|policy|change|recovery|confirmation|code)"
    r"[.,?!]?(?:\s|$)"
)
_IN_A_REQUEST = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        _TYPE + _QUOTED + _INTO_PASSWORD,
        _TYPE + r"(?P<secret>[^\s\"“'](?:(?! in | into ).){0,80})" + _INTO_PASSWORD,
        rf"\b{_NAME}{_OF_A_SITE}(?: field| box)?(?:\s*[:=]\s*| (?:is|to|with|as) | ){_QUOTED}",
        rf"\b{_NAME}(?:{_OF_A_SITE}(?:\s*[:=]\s*| is )|(?: field| box)? (?:to|with) | )"
        rf"(?!{_NO_VALUE})(?P<secret>[^\s\"“]+?)(?=[.,]?(?:\s|$))",
    )
]


def replace_secrets(request: str, replacement: Callable[[str], str] = lambda _: MASK) -> str:
    """The request with each password and card number exchanged, and every other word as it was."""

    def exchange(found: re.Match[str]) -> str:
        group = next(name for name, text in found.groupdict().items() if text)
        secret, (start, end) = found[group], found.span(group)
        if secret in exchanged or (found.re is _CARD and not _passes_luhn(secret)):
            return found[0]
        exchanged.add(new := replacement(secret))
        return found.string[found.start() : start] + new + found.string[end : found.end()]

    exchanged = {MASK}
    for pattern in (*_IN_A_REQUEST, _CARD):
        request = pattern.sub(exchange, request)
    return request


def without_secrets(text: str) -> str:
    """The text with a mask in place of whatever looks like a password or a card number."""
    text = _CARD.sub(lambda found: _STORED_MASK if _passes_luhn(found[0]) else found[0], text)
    for pattern in _PASSWORDS:
        text = pattern.sub(_masked, text)
    return text


def holds_secret(text: str) -> bool:
    return without_secrets(text) != text


def _masked(found: re.Match[str]) -> str:
    start, end = found.span("secret")
    return found.string[found.start() : start] + _STORED_MASK + found.string[end : found.end()]


def _passes_luhn(number: str) -> bool:
    digits = [int(character) for character in reversed(number) if character.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
