"""Recognising a page that stands in for the one that was asked for, until the visitor has shown to be a person."""

from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote_plus

from assistant.browser.snapshot import TEXT_ROLES, Snapshot
from assistant.text import folded, words
from assistant.word_lists import WordLists

_WORDS = WordLists(Path(__file__).with_suffix(".toml"))
_MOST_CHARACTERS = 1500
_MOST_LINKS = 12


def is_bot_check(page: Snapshot, frames: Collection[str], *, was_refused: bool) -> bool:
    """`frames` are the addresses of its frames. It `was_refused` if the server answered with an error.

    An article about robots has more to say than such a page, and a form with a CAPTCHA has fields of its own.
    """
    if not _is_bare(page):
        return False
    text = f"{page.title}\n{page.text}"
    has_widget = any(sign in frame.lower() for frame in frames for sign in _WORDS.phrases("widgets"))
    if was_refused:
        return has_widget or _WORDS.mentions(text, "demands", "suspicions", "hints")
    fields = [control for control in page.controls if control.role in TEXT_ROLES - {"searchbox"}]
    if any(not _WORDS.mentions(field.name, "answers") for field in fields if field.name) or len(fields) > 1:
        return False
    return _WORDS.mentions(text, "demands") or (
        _WORDS.mentions(text, "suspicions") and (has_widget or _WORDS.mentions(text, "hints", "you"))
    )


def has_lost_search(page: Snapshot, query: str) -> bool:
    """Has a search engine sent the visitor to a page that has nothing to do with the search, as its refusals are?"""
    shown = folded(" ".join([unquote_plus(page.address), page.title, page.text]))
    return _is_bare(page) and not any(word in shown for word in words(query) or [""])


def _is_bare(page: Snapshot) -> bool:
    links = [control for control in page.controls if control.role == "link"]
    return len(page.text) <= _MOST_CHARACTERS and len(links) <= _MOST_LINKS
