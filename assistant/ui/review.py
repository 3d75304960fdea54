"""The review: everything that would be sent, and the user's yes or no."""

from itertools import pairwise
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.events import Key
from textual.timer import Timer

from assistant.approval.diff import diff_of
from assistant.events import THIS_COMPUTER, Decision, Detail, Review, ReviewedValue, Stakes
from assistant.memory.sensitivity import names_sensitive
from assistant.text import counted, listed, printable
from assistant.ui.dialog import Buttons, Frame, Interruption, KeyButton, TextDialog
from assistant.ui.plain import Plain, masked, plain

LONE_KEY_SECONDS = 0.6
"""How long a yes waits for another key, which would show that it was only the start of a word."""

MASK = "••••••••"
TITLES: dict[Stakes, str] = {
    "send": "Send this?",
    "payment": "Make this payment?",
    "deletion": "Delete this?",
    "script": "Run this script?",
}
YES: dict[Stakes, str] = {"send": "Send", "payment": "Pay", "deletion": "Delete", "script": "Run"}
_DIFF_STYLES = {"-": "$text-error", "+": "$text-success", " ": "$text-muted"}


class ValueRow(HorizontalGroup, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "screen.move(-1)"), Binding("down", "screen.move(1)")]

    def __init__(self, value: ReviewedValue) -> None:
        self.value = value
        self.edit: str | None = None
        self._revealed = False
        self._shown, self._source = Plain(classes="value"), Plain(classes="source")
        super().__init__(Plain(value.field, "field"), self._shown, self._source)

    @property
    def text(self) -> str:
        """What editing starts from. A secret is typed afresh."""
        if self.value.secret:
            return ""
        return self.value.value if self.edit is None else self.edit

    @property
    def is_sensitive(self) -> bool:
        return bool(self.text) and (names_sensitive(self.value.field) or masked(self.text) != printable(self.text))

    def on_mount(self) -> None:
        self._show()

    def toggle_mask(self) -> None:
        self._revealed = not self._revealed
        self._show()

    def change(self, text: str | None) -> None:
        if text is not None and text != printable(self.text):
            self.edit = text
            self._show()

    def _show(self) -> None:
        hidden = self.value.secret or (names_sensitive(self.value.field) and self.text and not self._revealed)
        if self.value.replaces and not hidden:
            self._shown.update(self._changes())
        else:
            self._shown.update(plain(MASK if hidden else self.text or "(empty)", revealed=self._revealed))
        self._source.show(self.value.source if self.edit is None else "edited by you")

    def _changes(self) -> Content:
        diff = self.value.diff if self.edit is None else diff_of(self.value.replaces, self.edit)
        lines = [plain(line, _DIFF_STYLES[line[0]], revealed=self._revealed) for line in diff]
        return Content("\n").join(lines or [plain(self.text, revealed=self._revealed)])


class ReviewDialog(Interruption[Decision]):
    AUTO_FOCUS = ""  # It would scroll to the first value, past the site and the total.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "approve", id="review.approve"),
        Binding("n,escape,enter", "cancel", id="review.decline"),
        Binding("r", "give_reason", id="review.reason"),
        Binding("e", "edit", id="review.edit"),
        Binding("v", "reveal", id="review.reveal"),
        Binding("t", "toggle_technical", id="review.technical"),
        Binding("a", "toggle_always", id="review.always"),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__(classes=review.stakes)
        self.review = review
        self._rows = [ValueRow(value) for value in review.values]
        self._always = False
        self._yes: Timer | None = None

    def compose(self) -> ComposeResult:
        review = self.review
        stays_here = review.site == THIS_COMPUTER
        title, yes = ("Save this?", "Save") if stays_here else (TITLES[review.stakes], YES[review.stakes])
        with Frame(title) as frame:
            frame.can_focus = not self._rows
            yield Plain(f"{review.action} on {review.site}" if review.site else review.action, "title")
            yield from _facts(review)
            if review.stakes == "script":
                yield from _listing("\n".join(review.notes).rstrip())
            if self._rows:
                headings = (Plain(name.title(), name) for name in ("field", "value", "source"))
                yield HorizontalGroup(*headings, classes="headings")
                yield from self._rows
            yield from _technical(review)
            with Buttons(disabled=True):
                if any(value.editable for value in review.values):
                    yield KeyButton("e", "Edit", "edit")
                if review.stakes == "send":
                    yield KeyButton("a", "[ ] Always allow", "toggle_always").add_class("always")
                yield KeyButton("r", "Say why not", "give_reason")
                yield KeyButton("n", "Decline", "cancel", "primary")
                yield KeyButton("y", yes, "approve", "success" if review.stakes == "send" else "error")

    def on_mount(self) -> None:
        (self._rows[0] if self._rows else self.query_one(Frame)).focus(scroll_visible=False)

    def on_descendant_focus(self) -> None:
        if self.focused in self._rows:
            reveal = " · v shows what is masked" * any(row.is_sensitive for row in self._rows)
            self._hint(f"{counted(len(self._rows), 'value')} · ↑↓ to move{reveal}")
        elif self.review.stakes == "script":
            self._hint(f"{counted(len(self.query('.code')), 'line')} · ↑↓ to scroll")

    def screen_key(self, key: Key) -> None:
        active = self.active_bindings.get(key.key)
        if self._yes:
            key.stop()
            if key.key != "enter":  # Many people end a "y" with Enter.
                self._yes.stop()
                self._yes = None
                self._hint("Not approved, as another key followed. Press y alone")
                self.wait_for_quiet()
        elif not self.listening or (key.is_printable and not active):
            key.stop()
            self.wait_for_quiet()
        elif active and active.binding.action == "approve":
            key.stop()
            self.listen(False)
            self._hint("Approving… any key takes it back")
            self._yes = self.set_timer(LONE_KEY_SECONDS, self.action_approve)

    def action_approve(self) -> None:
        edits = {index: row.edit for index, row in enumerate(self._rows) if row.edit is not None}
        self.answer(Decision(approved=True, edits=edits, always=self._always))

    def action_give_reason(self) -> None:
        def decline(reason: str | None) -> None:
            if reason is not None:
                self.answer(Decision(approved=False, reason=reason.strip()))

        self.app.push_screen(TextDialog("Decline", "What should be different?", verb="Decline"), decline)

    def action_move(self, step: int) -> None:
        """Go to the next value. Past either end, scroll to whatever is left to read."""
        place = next(index for index, row in enumerate(self._rows) if row is self.focused) + step
        if 0 <= place < len(self._rows):
            self._rows[place].focus()
        else:
            self.query_one(Frame).scroll_relative(y=3 * step, animate=False)

    def action_edit(self) -> None:
        if not isinstance(row := self.focused, ValueRow):
            return
        if row.value.editable:
            self.app.push_screen(TextDialog("Edit", row.value.field, row.text, secret=row.value.secret), row.change)
        else:
            self._hint("That value can be changed only on the page")

    def action_reveal(self) -> None:
        for row in self._rows:
            row.toggle_mask()

    def action_toggle_technical(self) -> None:
        self.toggle_class("unfolded")
        if self.has_class("unfolded"):
            self.call_after_refresh(self.query_one(Frame).scroll_end, animate=False)

    def action_toggle_always(self) -> None:
        if self.review.stakes == "send":
            self._always = not self._always
            self.query_one(".always", KeyButton).relabel(f"[{'x' if self._always else ' '}] Always allow")

    def _hint(self, text: str) -> None:
        self.query_one(Frame).border_subtitle = text


def _listing(code: str) -> ComposeResult:
    """Long lines wrap, so that no part of the code is off to the side."""
    for number, line in enumerate(code.split("\n"), start=1):
        yield HorizontalGroup(Plain(str(number), "number"), Plain(line, "value"), classes="code")


def _facts(review: Review) -> ComposeResult:
    """What bears on the decision comes before the values, where a long table cannot push it out of sight."""
    facts = [
        *(_fact(detail, earlier) for earlier, detail in pairwise((None, *review.details)) if detail),
        ("Total", review.total, "total"),
        ("Sends to", listed(place for place in review.destinations if place != THIS_COMPUTER), ""),
        ("Required, empty", listed(review.empty_required), "warning"),
        ("Dropped requests", listed(review.dropped), ""),
        *(("Note", note, "warning") for note in review.notes if review.stakes != "script"),
    ]
    for name, text, classes in facts:
        if text:
            yield HorizontalGroup(Plain(name, "field"), Plain(text, f"value {classes}"), classes="fact")


def _fact(detail: Detail, earlier: Detail | None) -> tuple[str, str, str]:
    """A run of items is named once."""
    name = "" if earlier and earlier.name == detail.name else detail.name
    return name, detail.text, "" if detail.kind in ("page", "charge", "other") else "main"


def _technical(review: Review) -> ComposeResult:
    """Folded away until it is asked for."""
    rows = [*(("Request", request) for request in review.requests), *((v.field, v.value) for v in review.technical)]
    if not rows:
        return
    what = counted(len(review.technical), "technical field") if review.technical else "the request"
    yield Plain(f"t shows {what}", "fold")
    for name, text in rows:
        yield HorizontalGroup(Plain(name, "field"), Plain(text, "value"), classes="technical")
