"""What a task has seen and done. Prompts are written from it, and a model's claims are checked against it."""

import re
from dataclasses import dataclass, field

from assistant.browser.snapshot import Snapshot
from assistant.text import clipped, folded

_SHOWN_LINES = 8
_MOST_NOTES = 8


def as_data(text: str) -> str:
    """Mark text as a website's, in a way that the text itself cannot undo."""
    return f"<page>\n{re.sub(r'(?i)<(?=/?page)', '‹', text)}\n</page>"


def without_markup(quote: str) -> str:
    """A model may copy a line of the view, as in `[7 link "Aster"] 120 EUR`."""
    named = re.sub(r'\[\d+ \w+(?: "([^"]*)")?(?: = "([^"]*)")?[^\]]*\]', r"\1 \2", quote)
    return " ".join(re.sub(r"</?page>", "", named).lstrip("#-! ").split())


def _quoted_words(quote: str) -> str:
    return folded(without_markup(quote))


def _clipped_to_bytes(text: str, most: int) -> str:
    return clipped(text, most * len(text) // max(len(text.encode(errors="ignore")), 1))


@dataclass
class Journal:
    lines: list[str] = field(default_factory=list)
    """Each step with its outcome, in the skills' own words."""
    notes: list[tuple[str, str]] = field(default_factory=list)
    _pages: list[tuple[str, str]] = field(default_factory=list)
    _read: int = 0

    def see(self, snapshot: Snapshot, view: str) -> None:
        """The view adds what only it says, such as a field's value and a control's state."""
        self.learn(snapshot.address, f"{snapshot.text} {_quoted_words(view)}")

    def learn(self, source: str, text: str) -> None:
        if (page := (source, f" {folded(text)} ")) not in self._pages:
            self._pages.append(page)

    def source_of(self, quote: str) -> str | None:
        """Where these words were last seen."""
        wanted = _quoted_words(quote)
        return next((source for source, text in reversed(self._pages) if wanted and f" {wanted} " in text), None)

    @property
    def last(self) -> str:
        return self.lines[-1] if self.lines else ""

    def note(self, text: str, address: str) -> None:
        """Notes are the model's own, so they are never evidence."""
        if text and (text, address) not in self.notes:
            self.notes = [*self.notes, (text, address)][-_MOST_NOTES:]

    def told(self) -> str:
        """A long result is shown once; afterwards its start is enough."""
        first_new, self._read = self._read, len(self.lines)
        numbered = list(enumerate(self.lines))[-max(_SHOWN_LINES, len(self.lines) - first_new) :]
        room = max(1500 // max(len(self.lines) - first_new, 1), 110)
        shown = [f"- {_clipped_to_bytes(line, room if place >= first_new else 110)}" for place, line in numbered]
        shown += [f"- Noted at {clipped(source, 80)}: {quote}" for quote, source in self.notes]
        return "\n".join(shown)
