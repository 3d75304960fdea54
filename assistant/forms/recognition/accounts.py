"""Reading whose account a page is logged in to."""

import re
from collections.abc import Iterable

from assistant.browser.snapshot import Control, Snapshot
from assistant.forms.recognition.login_words import LOGIN_WORDS
from assistant.language.values.emails import EMAIL
from assistant.text import clipped, holds

_REACH = 2
_END_OF_NAME = re.compile(r"[|·•(!,]|\.(?:\s|$)| [-–—] ")


def account_named(page: Snapshot, way_out: Control) -> str:
    """The account that the page says is logged in, if it says so."""
    for line in page.lines:
        if name := _name_after(line.text.replace(way_out.name, "|"), "logged_in_as"):
            return name
    for text in _beside(page, way_out):
        if name := _name_after(text, "greeting"):
            return name
        if address := EMAIL.search(text):
            return address[0]
    return ""


def shows_account(page: Snapshot, way_out: Control, names: Iterable[str]) -> bool:
    """Many pages put a bare name beside the way out. Anywhere else, a name may be anybody's."""
    named = account_named(page, way_out)
    return any(is_same_account(name, text) for name in names for text in ([named] if named else _beside(page, way_out)))


def is_same_account(name: str, shown: str) -> bool:
    """ "Ada" is "Ada King" and "ada@example.org". Two addresses must be equal."""
    own, other = EMAIL.search(name), EMAIL.search(shown)
    if own and other:
        return own[0].casefold() == other[0].casefold()
    return holds(re.sub(r"@\S+", "", shown), re.sub(r"@\S+", "", name))


def _beside(page: Snapshot, way_out: Control) -> list[str]:
    place = next(place for place, line in enumerate(page.lines) if way_out in line.controls)
    near = page.lines[max(place - _REACH, 0) : place + 1]
    return [line.text.replace(way_out.name, "|") for line in reversed(near) if len(line.text) < 200]


def _name_after(text: str, kind: str) -> str:
    phrases = "|".join(map(re.escape, LOGIN_WORDS.phrases(kind)))
    found = re.search(rf"\b(?:{phrases})\b[\s,:]*(.*)", text, re.IGNORECASE)
    if not found:
        return ""
    name = _END_OF_NAME.split(found[1])[0].strip()
    # "Welcome to the shop" greets nobody.
    return clipped(name, 60) if kind != "greeting" or name[:1].isupper() or "@" in name else ""
