"""Looking a page's words up in `login_words.toml`."""

from pathlib import Path

from assistant.browser.snapshot import Control, Snapshot
from assistant.word_lists import WordLists

LOGIN_WORDS = WordLists(Path(__file__).with_suffix(".toml"))


def headings(page: Snapshot) -> list[str]:
    return [page.title, *(line.text for line in page.lines if line.kind == "#")]


def ways_on(page: Snapshot) -> list[Control]:
    return [c for c in page.usable_controls if c.role in ("link", "button", "clickable", "menuitem", "tab")]


def way_to(page: Snapshot, kind: str) -> Control | None:
    """The link or button that says this and least else: "Sign in" before "Sign in with Google"."""
    ways = (way for way in ways_on(page) if LOGIN_WORDS.mentions(way.name, kind))
    return min(ways, key=lambda way: len(way.name), default=None)
