"""Spotting passwords and card numbers, which belong in the keyring and nowhere in the ledger."""

import re
from collections.abc import Callable

MASK = "••••••"
_STORED_MASK = "[secret]"
SITELESS = (
    r"(?:(?:wi-?fi|wlan|wireless|wpa[23]?|wep)(?: network)?(?: security)? (?:key|code|pass ?(?:word|code|phrase))"
    r"|network (?:security )?key|(?:recovery|backup) (?:phrase|words|codes?|keys?|seed)|mnemonic phrase"
    r"|seed (?:phrase|words)|wallet (?:seed|phrase|words|mnemonic)|secret (?:key|phrase)|private key)"
)
"""The names of secrets that are no login and no card."""
_NAME = rf"(?:pass ?(?:word|code|phrase)s?|passwd|pwd|pw|pin(?: number)?|cv[vc]2?|security code|api key|{SITELESS})"
_SEED = r"(?:totp|2fa|otp|authenticator)(?: key| seed| secret)?"
_PASSWORDS = (
    re.compile(r"(?P<secret>otpauth(?:-migration)?://\S+)", re.IGNORECASE),
    re.compile(rf"\b{_SEED}(?: is|:) (?P<secret>(?-i:[A-Z2-7]{{16,}}))", re.IGNORECASE),
    # "my password for the bank is …", "PIN: …"
    re.compile(
        rf"(?<![^\W_]){_NAME}(?: (?:for|on|at|to|of) .{{1,60}}?| \(.{{1,60}}?\))?"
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
_QUOTED = r"""(?:"(?P<double>[^"\n]+)"|“(?P<curly>[^”\n]++)”|'(?P<single>[^'\n]+)'(?!\w)|`(?P<ticked>[^`\n]+)`)"""
_PASSWORD = r"(?:pass ?(?:word|code|phrase)|passwd|pwd|pw|api key)"
_TYPE = r"\b(?:type|enter|put|write|input|paste) (?!my |the |an? )"
_INTO_PASSWORD = rf" (?:in|into) (?:the )?[\"“']?(?:\w+ ){{0,2}}{_NAME}\b"
_SENT_CODE = r"(?:(?:verification|authentication|authenticator|sms|log-?in|one[- ]time|2fa|mfa) code|otp)\b"
_DIGITS = r"(?P<secret>\d{3,4}[ -]\d{3,4}|\d{4,8})\b"
_OF_A_SITE = r"(?: (?:for|on|at|of) \S+?(?: [\w.-]+){0,3}?)?"
_IS = r"(?:\s*(?:=>|->|[:=](?!//))\s*|(?:'s| is| was| will be| should be):? | [-–—] )"
_NO_VALUE = (
    r"(?:field|box|input|into|in|on|for|from|to|of|and|or|then|is|with|reset|manager|again|that|which|link|button"
    r"|page|please|here|now|the|an?|my|it|i|you|as|at|if|was|has|but|so|policy|change|recovery|confirmation|code"
    r"|wrong|incorrect|invalid|correct(?! \w)|required|not|too|still|no|empty|blank|missing|expired|weak|strong|stored"
    r"|saved|fields|boxes|strength|rules|requirements|generator|protection|protected|hint|continue|log|sign|something)"
    r"[.,?!]?(?:\s|$)"
)
_WHEREABOUTS = (
    r"(?:in|on|at|the|an?|my|not|no|too|stored|saved|kept|written|printed|lost|missing|required|invalid|incorrect)"
    r"(?:[.,?!]?(?:\s|$))|wrong\W*$"
)
_END = r"(?=[.,;]?(?:\s|$))"
_RESUMES = (
    r"(?:and|then|on|at|to|for|in|into|as|with|using|from|but|so|if|please|thanks|now|this|that|the|my|again|instead|user|username|e-?mail|account"
    r"|click|press|hit|tick|type|enter|select|submit|go|open|log|sign|card|code|pin|remember|keep|stay|save|fill"
    r"|confirm|search|find|show|check|download|when|because|after|before|first)\b"
)
# Three words or more that end the clause, and that are no part of a request, are a passphrase.
_PHRASE = rf"[^\W\d_]+(?: (?!{_RESUMES})\w+){{2,11}}(?=[.,;](?:\s|$)|\n|$| {_RESUMES})"
_WORD = rf"(?!{_NO_VALUE})(?P<secret>{_PHRASE}|[^\s\"“]\S*?){_END}"
# No ordinary word has a digit, a symbol, or a capital after a small letter.
_ODD_WORD = rf"(?=\S*?(?:[\d@#$%^&*_+=~]|[!?]\w|(?-i:[a-z][A-Z])))(?P<secret>[^\s\"“]\S*?){_END}"
_IN_A_REQUEST = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<secret>otpauth(?:-migration)?://[^\s\"”'`]+?)(?=[.,;]?(?:[\s\"”'`]|$))",
        rf"\b{_SEED}{_OF_A_SITE}(?:{_IS}| )"
        r"(?P<secret>[A-Z2-7]{16,}=*|(?:[A-Z2-7]{4}[ -]){3,}[A-Z2-7]{4})(?!\w)",
        rf"(?:\b{_SENT_CODE}|^(?:the |my )?(?:email )?code(?=[is: ]+[\d -]+\.?$)"
        r"|\b(?:log|sign)[ -]?in\b.{0,80} (?:with|using) (?:the )?code)"
        rf"(?:{_IS}| ){_DIGITS}",
        rf"{_TYPE}[\"“]?{_DIGITS}[\"”]? (?:in|into|as) (?:the )?[\"“']?{_SENT_CODE}",
        _QUOTED + _INTO_PASSWORD,
        r"(?:,| and) (?!my |the )(?P<secret>[^\s\"“']+)" + _INTO_PASSWORD,
        _TYPE + r"(?P<secret>[^\s\"“'](?:(?! in | into ).){0,80})" + _INTO_PASSWORD,
        rf"\b{_NAME}{_OF_A_SITE}(?: field| box)?(?:{_IS}| (?:to|with|as) | ){_QUOTED}",
        # A phrase may be numbered, or have commas between its words. No list of such words has "and".
        rf"\b{SITELESS}{_OF_A_SITE}(?:{_IS}| are:? )\s*(?!{_WHEREABOUTS})"
        r"(?P<secret>[^\s\"“'`](?s:.*?))(?=,? and (?:my|i|then)\b|, then |\.?\s*\Z)",
        rf"\b{SITELESS} {_ODD_WORD}",
        rf"{_QUOTED} (?:is|as|for) (?:my |the )?(?:\S+ )?{_PASSWORD}\b(?! manager| field| box)",
        rf"(?<!\S)(?!{_PASSWORD}){_ODD_WORD} (?:is|as) (?:my |the )?(?:\S+ )?{_PASSWORD}\b(?! manager)",
        # Only where the sentence has nothing else to say can a secret of several words be told from what follows.
        rf"(?:^(?:please )?(?:(?:remember|note|save|store)\b.{{0,20}}?|my )(?:\S+ )?{_PASSWORD}|\bpass ?phrase)"
        rf"{_OF_A_SITE}{_IS}(?!{_NO_VALUE})(?P<secret>[^\s\"“'`].*?)(?=[.,;] | and | then |\.?$)",
        # These may end a routine's parameter, as in "card_pin: 1234".
        rf"(?<![^\W_]){_PASSWORD}{_OF_A_SITE}{_IS}{_WORD}",
        rf"(?<![^\W_])(?:pass|pin|cv[vc]2?|security code)\s*[:=]\s*{_WORD}",
        rf"\b(?:pin(?: number)?|cv[vc]2?|csc|security code)(?:{_OF_A_SITE}{_IS}|(?: field| box)? (?:to|with) | )"
        r"(?P<secret>\d{3,8})\b",
        rf"\b{_PASSWORD} from {_WORD}(?= to )",
        rf"\b{_PASSWORD}(?: from \S+|{_OF_A_SITE})(?: field| box)? (?:to|with) {_ODD_WORD}",
        rf"\b(?:set|change|update|reset|fill)(?: \w+){{0,3}} {_PASSWORD}"
        rf"(?: from \S+| field| box)? (?:to|with) {_WORD}",
        rf"(?:\b(?:with|using|use|and|enter|type)|,|\b(?:as|user|username|email) \S+) "
        rf"(?:the |new )*{_PASSWORD} {_WORD}",
        rf"\b(?:{_PASSWORD}|(?<=and )pass|(?<=with )pass) {_ODD_WORD}",
        # "log in as ada / hunter2"
        rf"\b(?:(?:log|sign)[ -]?in(?:to| to| at| on)?(?: \S+)? (?:as|with|using)|credentials(?: are|:)?) "
        rf"(?!{_NAME}|https?:|e-?mail:|user(?:name)?:)[\w.@+-]+(?: / |[/:]| and (?=\S+\.?$)){_ODD_WORD}",
    )
]
# "4242 4242 4242 4242 12/29 123"
_AFTER_EXPIRY = re.compile(r"\b\d\d ?/ ?\d\d(?:\d\d)?,? (?P<secret>\d{3,4})\b")


def replace_secrets(request: str, replacement: Callable[[str], str] = lambda _: MASK) -> str:
    """The request with each password, card number, one-time code and key exchanged, and all else as it was."""

    def exchange(found: re.Match[str]) -> str:
        group = next(name for name, text in found.groupdict().items() if text)
        secret, (start, end) = found[group], found.span(group)
        if any(new in secret for new in exchanged) or (found.re is _CARD and not _passes_luhn(secret)):
            return found[0]
        exchanged.add(new := replacement(secret))
        return found.string[found.start() : start] + new + found.string[end : found.end()]

    exchanged = {MASK}
    for pattern in _IN_A_REQUEST:
        request = pattern.sub(exchange, request)
    without_cards = _CARD.sub(exchange, request)
    return request if without_cards == request else _AFTER_EXPIRY.sub(exchange, without_cards)


def without_secrets(text: str) -> str:
    """The text with a mask in place of whatever looks like a password or a card number."""
    text = _CARD.sub(lambda found: _STORED_MASK if _passes_luhn(found[0]) else found[0], text)
    for pattern in _PASSWORDS:
        text = pattern.sub(_masked, text)
    return text


def names_secret(text: str) -> bool:
    """Does a question or a label speak of a password, a one-time code or a card?"""
    others = r"card (?:number|details)|(?:credit|debit) card|token"
    return bool(re.search(rf"\b(?:{_NAME}|{_SENT_CODE}|{others})s?\b", text, re.IGNORECASE))


def holds_secret(text: str) -> bool:
    return without_secrets(text) != text


def _masked(found: re.Match[str]) -> str:
    start, end = found.span("secret")
    return found.string[found.start() : start] + _STORED_MASK + found.string[end : found.end()]


def _passes_luhn(number: str) -> bool:
    digits = [int(character) for character in reversed(number) if character.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
