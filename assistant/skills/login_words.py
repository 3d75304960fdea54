"""Looking a page's words up in `login_words.toml`."""

from pathlib import Path

from assistant.approval.wording import pattern_of
from assistant.browser.snapshot import Control, Snapshot
from assistant.text import folded

_WORDS = Path(__file__).with_suffix(".toml")


def speaks_of(text: str, kind: str) -> bool:
    return bool(pattern_of(kind, _WORDS).search(folded(text)))


def headings(page: Snapshot) -> list[str]:
    return [page.title, *(line.text for line in page.lines if line.kind == "#")]


def way_to(page: Snapshot, kind: str) -> Control | None:
    """The link or button that says this and least else: "Sign in" before "Sign in with Google"."""
    ways = [c for c in page.usable_controls if c.role in ("link", "button", "clickable", "menuitem", "tab")]
    return min((way for way in ways if speaks_of(way.name, kind)), key=lambda way: len(way.name), default=None)
