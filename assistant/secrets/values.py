"""What a secret holds, and reading its one-time code key and its expiry."""

import re
import time
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from assistant.errors import InputError

if TYPE_CHECKING:
    from pyotp import TOTP

SecretKind = Literal["login", "card", "other"]


class Label(NamedTuple):
    """All that may be shown of a secret."""

    name: str
    kind: SecretKind
    site: str | None


@dataclass(frozen=True)
class Secret:
    """A login has username, password and perhaps totp; a card has number, expiry, cvc and holder; others, a value.

    A login's `scheme` is "http" if it may go over plain http. It is `unconfirmed` until its site has accepted it.
    """

    name: str
    kind: SecretKind
    site: str | None
    fields: Mapping[str, str] = field(repr=False, hash=False)

    @property
    def label(self) -> Label:
        return Label(self.name, self.kind, self.site)


def one_time_code(seed: str) -> str:
    """The code of this moment, from a Base32 key or an otpauth:// address."""
    return _code_maker(seed).now()


def seconds_left(seed: str, at: float | None = None) -> float:
    """How long the code of this moment lasts, or that of the Unix time `at`."""
    period = _code_maker(seed).interval
    return period - (time.time() if at is None else at) % period


def _code_maker(seed: str) -> "TOTP":
    import pyotp

    # The site chose the key's length, so pyotp's warning about short ones is of no use to anyone here.
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        is_address = seed.lower().startswith("otpauth:")
        maker = pyotp.parse_uri(_tidied(seed)) if is_address else pyotp.TOTP(re.sub(r"[\s-]", "", seed))
        if isinstance(maker, pyotp.TOTP) and maker.interval > 0 and maker.now():
            return maker
    raise InputError("That one-time code key cannot be read.", "Give the Base32 key, or its otpauth://totp address.")


def _tidied(address: str) -> str:
    """pyotp refuses what real sites write: a lower-case algorithm, or an issuer that differs from the label's."""
    parts = urlsplit(address.strip())
    query = [(key, text.upper() if key == "algorithm" else text) for key, text in parse_qsl(parts.query)]
    return parts._replace(netloc=parts.netloc.lower(), path="/key", query=urlencode(query)).geturl()


def expiry_of(text: str) -> tuple[int, int]:
    """The month and four-digit year of a card."""
    found = re.fullmatch(r"(0?[1-9]|1[0-2])\s*[/.-]?\s*(?:20)?(\d\d)", text.strip())
    if not found:
        raise InputError("That expiry date cannot be read.", "Give it as MM/YY.")
    return int(found[1]), 2000 + int(found[2])
