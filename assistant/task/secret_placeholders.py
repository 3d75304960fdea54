"""Secrets in a request become placeholders before anything else sees it, and stay out of all that is shown."""

import re
from dataclasses import dataclass
from urllib.parse import quote, quote_plus

from assistant.errors import StepError
from assistant.secret_patterns import MASK, replace_secrets

PLACEHOLDER = re.compile(r"\{secret\d+\}")
_LEAST_HIDDEN = 4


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
        return replace_secrets(request, lambda secret: self.hold(secret, sites))

    def hold(self, secret: str, sites: set[str]) -> str:
        """A placeholder for one secret."""
        placeholder = f"{{secret{len(self._held) + 1}}}"
        self._held[placeholder] = _Held(secret, set(sites))
        self.hide(secret)
        return placeholder

    def holds_one(self, text: str) -> bool:
        return any(placeholder in self._held for placeholder in PLACEHOLDER.findall(text))

    def reveal(self, text: str, site: str) -> str:
        def value(match: re.Match[str]) -> str:
            held = self._held.get(match[0])
            if not held:
                return match[0]
            if held.sites and site not in held.sites:
                raise StepError(
                    f"That secret was not given for {site}.", "Name the site in the same request as the secret."
                )
            held.sites = held.sites or {site}
            return held.value

        return PLACEHOLDER.sub(value, text)

    def for_keyring(self, text: str) -> str:
        """The secret itself, whatever site it was given for. It must not go to a page."""
        return PLACEHOLDER.sub(lambda match: held.value if (held := self._held.get(match[0])) else match[0], text)

    def hide(self, secret: str) -> None:
        """From now on, mask this wherever a page echoes it."""
        if len(secret.strip()) >= _LEAST_HIDDEN:
            self._hidden |= {
                secret,
                secret.upper(),
                " ".join(secret.split()),
                quote(secret, safe=""),
                quote_plus(secret),
            }

    def scrub(self, text: str) -> str:
        for secret in sorted(self._hidden, key=len, reverse=True):
            digits = re.sub(r"[ -]", "", secret)
            # A card field regroups its digits.
            text = re.sub("[ -]?".join(digits), MASK, text) if digits.isdigit() else text.replace(secret, MASK)
            if "…" in text:  # A long line is clipped before it comes here, perhaps in the middle of a secret.
                for length in reversed(range(_LEAST_HIDDEN, len(secret))):
                    text = text.replace(f"{secret[:length]}…", f"{MASK}…")
        return text
