"""What an action changed, and how to say it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from playwright.async_api import Page

from assistant.approval.posted import without_tokens
from assistant.approval.refusals import says_no
from assistant.browser.exchanges import Exchange, last_tries
from assistant.browser.snapshot import FIELD_ROLES, TEXT_ROLES, Control, Line, Snapshot
from assistant.text import clipped, counted, listed

_MOST_LINES_OF_A_MESSAGE = 4


class Popup(Protocol):
    """The tab that an action opened."""

    @property
    def page(self) -> Page: ...

    @property
    def site(self) -> str: ...

    async def wait_until_loaded(self) -> None: ...


@dataclass(frozen=True)
class NewState:
    """A control that holds another value than before, or that is now checked, expanded or the like."""

    control: Control = field(compare=False)
    is_value: bool
    text: str

    def is_of(self, control: Control) -> bool:
        """Its namesakes count too, as the boxes of one code do."""
        return self.control.id == control.id or (self.control.role, self.control.name) == (control.role, control.name)


@dataclass
class Changes:
    arrived: str = ""
    """The page that the tab is on now, if that is a new one."""
    new_document: bool = False
    opened: Popup | None = None
    closed: bool = False
    covers: list[str] = field(default_factory=list)
    appeared: list[str] = field(default_factory=list)
    vanished: list[str] = field(default_factory=list)
    reordered: bool = False
    new_fields: bool = False
    """A field to type into has appeared."""
    states: list[NewState] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """Error messages that the page began to show."""
    failures: list[str] = field(default_factory=list)
    """Requests caused by the action that failed."""
    refusal: str = ""
    """The reason that the server gave for a no."""
    dialogs: list[str] = field(default_factory=list)
    alerts: list[str] = field(default_factory=list)
    """The texts of the page's alert() calls."""
    prompt_answered: bool = False
    """The page called prompt(), and was given the text that the action had for it."""
    dialog: str = ""
    """What a dialog says that has opened."""
    messages: list[str] = field(default_factory=list)
    """What the page says in reply, as against the content that it shows."""
    unconfirmed: str | None = None
    """The question of a confirm() that was answered with no."""
    downloads: list[Path] = field(default_factory=list)
    requests: int = 0
    exchanges: list[Exchange] = field(default_factory=list)
    sent: bool = False
    """Something went out with the user's approval."""
    reached: list[str] = field(default_factory=list)
    """The sites that took it."""
    outcome: str = ""
    """What that achieved, such as "Sent to sam@example.org"."""
    held_back: bool = False
    """The action was approved, and the page has changed without sending anything."""
    notes: list[str] = field(default_factory=list)
    _blamed: list[str] = field(default_factory=list)

    @property
    def is_visible(self) -> bool:
        """Would someone who watched the page have seen anything happen?"""
        moved = self.reordered or self.arrived or self.opened or self.closed or self.downloads or self.dialogs
        return bool(moved or self.covers or self.appeared or self.vanished or self.states or self.errors)

    @property
    def achievement(self) -> str:
        return f"{self.outcome} on {listed(self.reached)}, as approved."

    def compare(self, before: Snapshot, after: Snapshot) -> None:
        self._compare_pages(before, after)
        self._note_messages(before, after)
        self.blame(self._suspects())

    def blame(self, exchanges: Sequence[Exchange]) -> None:
        """Of the requests that may have been the page's own business, these count as the action's."""
        self.failures = [failure for failure in self.failures if failure not in self._blamed]
        self._blamed = [one.problem for one in exchanges if one.problem and one.problem not in self.failures]
        self.refusal = next((one.refusal for one in exchanges if one.refusal), "")
        self.failures += self._blamed

    def _suspects(self) -> list[Exchange]:
        """Where the action visibly worked, a tip of the day that is missing does not undo that."""
        own = [one for one in last_tries(self.exchanges) if one.is_own]
        writes = [one for one in own if one.writes]
        if self.errors or any(map(says_no, self.messages)):
            return own
        if writes:
            return [one for one in writes if one.status != 404 or not self.is_visible]
        return [one for one in own if one.broke or not self.is_visible]

    def _note_messages(self, before: Snapshot, after: Snapshot) -> None:
        earlier = {_prose(line) for line in before.lines} | {control.name for control in before.controls} | {""}
        new = [line for line in after.lines if _prose(line) not in earlier]
        in_dialog = []
        own = [_prose(line) for line in new if line.kind != "-" and "|" not in line.text]
        own = own if len(own) <= _MOST_LINES_OF_A_MESSAGE else []
        if self.new_document:
            own = own or [_prose(line) for line in new if line.kind == "#"][:1]
        elif "dialog" in _kinds(after) and _cover_texts(after) != _cover_texts(before):
            in_dialog = [_prose(line) for line in new if line.in_cover]
            self.dialog = clipped(" ".join(_cover_texts(after)), 300)
        has_fields = any(control.in_cover and control.role in FIELD_ROLES for control in after.controls)
        only_tells = not has_fields and "?" not in self.dialog and len(in_dialog) <= _MOST_LINES_OF_A_MESSAGE
        interruptions = [*self.alerts, *(in_dialog if only_tells else [])]
        self.messages = list(dict.fromkeys([*interruptions, *own]))
        if complaint := next(filter(says_no, interruptions), ""):
            self.failures.append(f"The page reports a failure: “{clipped(complaint, 200)}”.")

    def _compare_pages(self, before: Snapshot, after: Snapshot) -> None:
        self.new_document = after.document != before.document
        if self.new_document or after.address != before.address:
            self.arrived = place_of(after)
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
        self.new_fields = any(one.role in TEXT_ROLES and one.id not in earlier for one in after.controls)
        for control in after.controls:
            state = _new_state(earlier[control.id], control) if control.id in earlier else None
            if state:
                self.states.append(state)
        if not (self.appeared or self.vanished) and list(old) != list(new):
            self.reordered = True

    def omit_value(self, control: Control) -> None:
        """Leave out what a skill's own summary already says of its control."""
        self.states = [state for state in self.states if not (state.is_value and state.is_of(control))]

    def omit_states(self, control: Control) -> None:
        self.states = [state for state in self.states if not state.is_of(control)]

    def __str__(self) -> str:
        said = [*self.failures, *self.dialogs]
        if self.outcome:
            said.insert(0, self.achievement)
        if self.refusal:
            said.append(f"The server refused: “{self.refusal}”.")
        if self.arrived:
            said.append(f"Now on {self.arrived}.")
        if self.opened:
            said.append(f"A new tab opened and is now the current one: {clipped(self.opened.page.url, 150)}.")
        if self.closed:
            said.append("The tab closed.")
        said += [f"Downloaded {path}." for path in self.downloads]
        if self.errors:
            said.append(f"The page shows an error: {_quoted(self.errors)}.")
        said += self._on_the_page()
        if self.reordered:
            said.append("The order of the page's items changed.")
        if not said and self.requests and not self.reached:
            said.append(f"The page sent {counted(self.requests, 'request')} and looks the same.")
        if self.reached and not self.outcome:
            said.append(f"Sent to {listed(self.reached)}, as approved.")
        if self.held_back:
            said.append("The page has sent nothing yet.")
        return " ".join(said + self.notes)

    def _on_the_page(self) -> list[str]:
        if self.outcome:  # That says it better than a list that has been drawn again.
            is_reply = 0 < len(self.appeared) < _MOST_LINES_OF_A_MESSAGE
            opened = self.covers if self.dialog else []
            return opened + ([f"Appeared: {_quoted(self.appeared)}."] if is_reply else [])
        said = list(self.covers)
        if self.states:
            said.append("; ".join(state.text for state in self.states[:4]) + ".")
        if self.appeared:
            said.append(f"Appeared: {_quoted(self.appeared)}.")
        elif self.vanished and not self.covers:
            said.append(f"Gone: {_quoted(self.vanished)}.")
        return said


def place_of(page: Snapshot) -> str:
    return titled(page.title, without_tokens(page.address))


def titled(title: str, address: str) -> str:
    place = f"({clipped(address, 150)})"
    return f"“{clipped(title, 80)}” {place}" if title.strip() else place


def _new_state(before: Control, now: Control) -> NewState | None:
    gained = set(now.states) - set(before.states) - {"focused"}
    lost = set(before.states) - set(now.states) - {"focused"}
    states = sorted(gained) or [f"not {state}" for state in sorted(lost)]
    if states:
        return NewState(now, is_value=False, text=f"{now} is now {' and '.join(states)}")
    if now.value != before.value and now.role not in ("pane", "video", "audio"):
        return NewState(now, is_value=True, text=f"{now} now holds “{clipped(now.value, 60)}”")
    return None


def _prose(line: Line) -> str:
    """A line without its links and buttons."""
    return " ".join(part for part in line.parts if isinstance(part, str))


def _cover_texts(page: Snapshot) -> list[str]:
    return [prose for line in page.lines if line.in_cover and (prose := _prose(line))]


def _texts(lines: list[Line]) -> Counter[str]:
    return Counter(text for line in lines if (text := line.text))


def _kinds(snapshot: Snapshot) -> set[str]:
    return {cover.kind for cover in snapshot.covers}


def _quoted(texts: list[str]) -> str:
    more = f" and {counted(len(texts) - 4, 'more line')}" if len(texts) > 4 else ""
    return ", ".join(f"“{clipped(text, 100)}”" for text in texts[:4]) + more
