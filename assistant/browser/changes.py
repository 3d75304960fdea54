"""What an action changed, and how to say it."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.browser.snapshot import Line, Snapshot
from assistant.text import clipped, counted

if TYPE_CHECKING:
    from assistant.browser.tab import Tab


@dataclass
class Changes:
    arrived: str = ""
    """The page that the tab is on now, if that is a new one."""
    new_document: bool = False
    opened: "Tab | None" = None
    closed: bool = False
    covers: list[str] = field(default_factory=list)
    appeared: list[str] = field(default_factory=list)
    vanished: list[str] = field(default_factory=list)
    states: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """Error messages that the page began to show."""
    failures: list[str] = field(default_factory=list)
    """Requests caused by the action that failed."""
    dialogs: list[str] = field(default_factory=list)
    unconfirmed: str | None = None
    """The question of a confirm() that was answered with no."""
    downloads: list[Path] = field(default_factory=list)
    requests: int = 0
    sent: bool = False
    """Something went out with the user's approval."""
    notes: list[str] = field(default_factory=list)

    def compare(self, before: Snapshot, after: Snapshot) -> None:
        self.new_document = after.document != before.document
        if self.new_document or after.address != before.address:
            self.arrived = f"“{clipped(after.title, 80)}” ({clipped(after.address, 150)})".removeprefix("“” ")
        old, new = _texts(before.lines), _texts(after.lines)
        # A form that comes back with the same complaint has still been refused.
        complaints = (line.text for line in after.lines if line.kind == "!")
        self.errors = [text for text in complaints if text and (self.new_document or text not in old)]
        self.covers = [f"A {c.kind} opened: “{c.name}”." for c in after.covers if c.kind not in _kinds(before)]
        if self.new_document:
            return
        self.covers += [f"The {c.kind} closed." for c in before.covers if c.kind not in _kinds(after)]
        self.appeared = [text for text in new - old if text not in self.errors]
        self.vanished = list(old - new)
        earlier = {control.id: control for control in before.controls}
        for control in after.controls:
            if was := earlier.get(control.id):
                gained, lost = set(control.states) - set(was.states), set(was.states) - set(control.states)
                now = sorted(gained - {"focused"}) or [f"not {state}" for state in sorted(lost - {"focused"})]
                if now:
                    self.states.append(f"{control} is now {' and '.join(now)}")
                elif control.value != was.value and control.role not in ("pane", "video", "audio"):
                    self.states.append(f"{control} now holds “{clipped(control.value, 60)}”")
        if not (self.appeared or self.vanished) and list(old) != list(new):
            self.notes.append("The order of the page's items changed.")

    def omit_states(self, beginning: str) -> None:
        """Leave out what a skill's own summary already says of its control."""
        self.states = [state for state in self.states if not state.startswith(beginning)]

    def __str__(self) -> str:
        said = [*self.failures, *self.dialogs]
        if self.arrived:
            said.append(f"Now on {self.arrived}.")
        if self.opened:
            said.append(f"A new tab opened and is now the current one: {clipped(self.opened.page.url, 150)}.")
        if self.closed:
            said.append("The tab closed.")
        said += [f"Downloaded {path}." for path in self.downloads]
        if self.errors:
            said.append(f"The page shows an error: {_quoted(self.errors)}.")
        said += self.covers
        if self.states:
            said.append("; ".join(self.states[:4]) + ".")
        if self.appeared:
            said.append(f"Appeared: {_quoted(self.appeared)}.")
        elif self.vanished and not self.covers:
            said.append(f"Gone: {_quoted(self.vanished)}.")
        if not said and self.requests:
            said.append(f"The page sent {counted(self.requests, 'request')} and looks the same.")
        return " ".join(said + self.notes)


def _texts(lines: list[Line]) -> Counter[str]:
    return Counter(text for line in lines if (text := line.text))


def _kinds(snapshot: Snapshot) -> set[str]:
    return {cover.kind for cover in snapshot.covers}


def _quoted(texts: list[str]) -> str:
    more = f" and {counted(len(texts) - 4, 'more line')}" if len(texts) > 4 else ""
    return ", ".join(f"“{clipped(text, 100)}”" for text in texts[:4]) + more
