"""Secrets in a request become placeholders before anything else sees it, and stay out of all that is shown."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote, quote_plus

from assistant.errors import StepError

MASK = "••••••"
_PLACEHOLDER = re.compile(r"\{secret\d+\}")
_NAME = r"(?:pass(?:word|code|phrase)|pwd|pin|cv[cv]|security code)"
_QUOTED = r"""(?:"(?P<a>[^"\n]+)"|“(?P<b>[^”\n]+)”|'(?P<c>[^'\n]+)'(?!\w))"""
# What follows "password" in a sentence that does not give one.
_NOT_A_VALUE = (
    r"(?:field|box|input|into|in|on|for|from|to|of|and|or|then|is|with|reset|manager|again|that|which|link|button|page"
    r"|please|here|now|the|a|my|it|i|you|as|at|if|was|has|but|so|policy|change|recovery|confirmation)\b[.,?!]?(?:\s|$)"
)
_SPOKEN = [
    re.compile(
        rf"\b(?:type|enter|put|write|input) (?!my |the |an? ){value} (?:in|into) (?:the )?[\"“']?(?:\w+ ){{0,2}}{_NAME}\b",
        re.I,
    )
    for value in (_QUOTED, r"(?P<a>[^\s\"“'](?:(?! in | into ).){0,80})")
] + [
    re.compile(rf"\b{_NAME}(?: (?:for|on|at) \S+)?(?: field| box)?(?:\s*[:=]\s*| (?:is|to|with|as) | ){_QUOTED}", re.I),
    re.compile(
        rf"\b{_NAME}(?:(?: (?:for|on|at) \S+)?(?:\s*[:=]\s*| is )|(?: field| box)? (?:to|with) (?=\S*[^\sa-z.,])| )"
        rf"(?!{_NOT_A_VALUE})(?P<a>[^\s\"“]+?)(?=[.,]?(?:\s|$))",
        re.I,
    ),
]
_CARD = re.compile(r"(?<![\w/=.-])(?P<a>[2-6](?:[ -]?\d){12,18})(?![\w/-])")


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def replace_secrets(request: str, replacement: Callable[[str], str] = lambda _: MASK) -> str:
    def swap(match: re.Match[str]) -> str:
        group = next(name for name, text in match.groupdict().items() if text)
        secret = match[group]
        if secret == MASK or _PLACEHOLDER.fullmatch(secret) or (match.re is _CARD and not _passes_luhn(secret)):
            return match[0]
        return (
            match.string[match.start() : match.start(group)]
            + replacement(secret)
            + match.string[match.end(group) : match.end()]
        )

    for pattern in (*_SPOKEN, _CARD):
        request = pattern.sub(swap, request)
    return request


@dataclass
class _Held:
    value: str
    sites: set[str]


class Placeholders:
    """The secrets that this run has seen. They are held in memory only."""

    def __init__(self) -> None:
        self._held: dict[str, _Held] = {}
        self._hidden: set[str] = set()

    def take_from(self, request: str, sites: set[str]) -> str:
        """The request with placeholders, good on `sites`; with none, on the first site where they are used."""

        def hold(secret: str) -> str:
            placeholder = f"{{secret{len(self._held) + 1}}}"
            self._held[placeholder] = _Held(secret, set(sites))
            self.hide(secret)
            return placeholder

        return replace_secrets(request, hold)

    def holds_one(self, text: str) -> bool:
        return any(placeholder in self._held for placeholder in _PLACEHOLDER.findall(text))

    def reveal(self, text: str, site: str) -> str:
        def value(match: re.Match[str]) -> str:
            if not (held := self._held.get(match[0])):
                return match[0]
            if held.sites and site not in held.sites:
                raise StepError(
                    f"That secret was not given for {site}.", "Name the site in the same request as the secret."
                )
            held.sites = held.sites or {site}
            return held.value

        return _PLACEHOLDER.sub(value, text)

    def hide(self, secret: str) -> None:
        """From now on, mask this wherever a page echoes it."""
        if len(secret) >= 4:
            self._hidden |= {secret, quote(secret, safe=""), quote_plus(secret)}

    def scrub(self, text: str) -> str:
        for secret in sorted(self._hidden, key=len, reverse=True):
            digits = re.sub(r"[ -]", "", secret)
            # A card field regroups its digits.
            text = re.sub("[ -]?".join(digits), MASK, text) if digits.isdigit() else text.replace(secret, MASK)
        return text
