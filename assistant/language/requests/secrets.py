"""What a request says about secrets: "with password {secret1}", "with a new password", "with my Visa card"."""

import re
from dataclasses import dataclass, field

from assistant.secret_patterns import SITELESS

_HELD = r"""["“'`]?(?P<value>\{secret\d+\})["”'`]?"""
_LEAD = r"(?:[,;]\s*)?(?:\band )?(?:\b(?:with|using|use) )?(?:\b(?:the|an?|my) )?"
_FOR = r"(?: (?:for|on|at|of) [^{}]{1,60}?)?"
_IS = rf"{_FOR}(?:\s*[:=]| is:?| to)?\s*"
_PASSWORD = r"(?:pass ?(?:word|code|phrase)?|passwd|pwd?|pin)"
_PARTS = {
    "new password": rf"new {_PASSWORD}{_IS}{_HELD}",
    "password": rf"(?:current |old )?{_PASSWORD}{_IS}{_HELD}",
    "totp": rf"(?:totp|2fa|otp|authenticator)(?: key| seed| secret)?{_IS}{_HELD}",
    "cvc": rf"(?:cv[vc]2?|csc|security code){_IS}{_HELD}",
    "number": rf"(?:(?:credit |debit )?card|visa|mastercard|amex)(?: number| no\.?)?{_IS}{_HELD}",
    "expiry": rf"(?:exp\.?|expiry|expires|expiring|expiration)(?: date)?{_IS}(?P<value>\d\d? ?/ ?\d\d(?:\d\d)?)",
    "generated": r"(?P<value>(?:(?:new|newly|generated|random|strong|fresh),? )+password)",
    "card": r"(?<=my )(?P<value>(?:[\w-]+ )?)card\b(?= *(?:[,;]|and\b|$))",
}


@dataclass
class Confided:
    rest: str
    """The other words."""
    parts: dict[str, str] = field(default_factory=dict)
    """By the names of `_PARTS`. Secrets are still placeholders."""


def siteless_secret(text: str) -> tuple[str, str] | None:
    """The name and the placeholder in "my wifi key for the cottage is {secret1}"."""
    name = rf"(?P<name>(?:(?!(?:my|our|the|that|remember|save|store|keep|note)\b)\w+ )?{SITELESS}{_FOR})"
    found = re.search(rf"\b{name}(?:\s*[:=]| (?:is|are):?| to)?\s*{_HELD}", text, re.I)
    return (found["name"], found["value"]) if found else None


def read_confided(text: str) -> Confided:
    parts = {}
    for name, pattern in _PARTS.items():
        if found := re.search(rf"{_LEAD}\b{pattern}", text, re.I):
            parts[name] = found["value"].strip()
            text = f"{text[: found.start()].rstrip()}{text[found.end() :]}"
    return Confided(re.sub(r"^[\s,;]*(and )?", "", text) if parts else text, parts)
