"""The review: everything that would be sent, and the user's yes or no."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.events import Key
from textual.timer import Timer

from assistant.events import Decision, Review, ReviewedValue, Stakes
from assistant.text import counted, listed, printable
from assistant.ui.dialog import Buttons, Dialog, Frame, KeyButton, TextDialog
from assistant.ui.plain import Plain

QUIET_SECONDS = 0.7
"""How long the keyboard must rest before the review listens, so that a sentence being typed cannot answer it."""

MASK = "••••••••"
TITLES: dict[Stakes, str] = {"send": "Send this?", "payment": "Make this payment?", "deletion": "Delete this?"}
YES: dict[Stakes, str] = {"send": "Send", "payment": "Pay", "deletion": "Delete"}


class ValueRow(HorizontalGroup, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "screen.move(-1)"), Binding("down", "screen.move(1)")]

    def __init__(self, value: ReviewedValue) -> None:
        self.value = value
        self.edit: str | None = None
        self._shown, self._source = Plain(classes="value"), Plain(classes="source")
        super().__init__(Plain(value.field, "field"), self._shown, self._source)

    @property
    def text(self) -> str:
        """What editing starts from. A secret is typed afresh."""
        if self.value.secret:
            return ""
        return self.value.value if self.edit is None else self.edit

    def on_mount(self) -> None:
        self._show()

    def change(self, text: str | None) -> None:
        if text is not None and text != printable(self.text):
            self.edit = text
            self._show()

    def _show(self) -> None:
        self._shown.show(MASK if self.value.secret else self.text or "(empty)")
        self._source.show(self.value.source if self.edit is None else "edited by you")


class ReviewDialog(Dialog[Decision]):
    AUTO_FOCUS = ""  # It would scroll to the first value, past the site and the total.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "approve", id="review.approve"),
        Binding("n,escape,enter", "cancel", id="review.decline"),
        Binding("r", "give_reason", id="review.reason"),
        Binding("e", "edit", id="review.edit"),
        Binding("a", "toggle_always", id="review.always"),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__(classes=review.stakes)
        self.review = review
        self.listening = False
        self._rows = [ValueRow(value) for value in review.values]
        self._always = False
        self._quiet: Timer | None = None

    def compose(self) -> ComposeResult:
        review = self.review
        with Frame(TITLES[review.stakes]) as frame:
            frame.can_focus = not self._rows
            yield Plain(f"{review.action} on {review.site}", "title")
            yield from _facts(review)
            if self._rows:
                headings = (Plain(name.title(), name) for name in ("field", "value", "source"))
                yield HorizontalGroup(*headings, classes="headings")
                yield from self._rows
            with Buttons(disabled=True):
                if any(value.editable for value in review.values):
                    yield KeyButton("e", "Edit", "edit")
                if review.stakes == "send":
                    yield KeyButton("a", "[ ] Always allow", "toggle_always").add_class("always")
                yield KeyButton("r", "Say why not", "give_reason")
                yield KeyButton("n", "Decline", "cancel", "primary")
                yield KeyButton("y", YES[review.stakes], "approve", "success" if review.stakes == "send" else "error")

    def on_mount(self) -> None:
        (self._rows[0] if self._rows else self.query_one(Frame)).focus(scroll_visible=False)
        self._wait_for_quiet()

    def on_descendant_focus(self) -> None:
        if self.focused in self._rows:
            self.query_one(Frame).border_subtitle = f"{counted(len(self._rows), 'value')} · ↑↓ to move"

    def on_key(self, key: Key) -> None:
        still_typing = key.is_printable and key.key not in self.active_bindings
        if still_typing or not self.listening:
            key.stop()
            self._wait_for_quiet()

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
            self.query_one(Frame).border_subtitle = "That value can be changed only on the page"

    def action_toggle_always(self) -> None:
        if self.review.stakes == "send":
            self._always = not self._always
            self.query_one(".always", KeyButton).relabel(f"[{'x' if self._always else ' '}] Always allow")

    def _wait_for_quiet(self) -> None:
        if self._quiet:
            self._quiet.stop()
        self._listen(False)
        self._quiet = self.set_timer(QUIET_SECONDS, lambda: self._listen(True))

    def _listen(self, listening: bool) -> None:
        self.listening = listening
        self.query_one(Buttons).disabled = not listening


def _facts(review: Review) -> ComposeResult:
    """What bears on the decision comes before the values, where a long table cannot push it out of sight."""
    facts = [
        ("Sends to", listed(review.destinations), ""),
        ("Total", review.total, "total"),
        ("Required, empty", listed(review.empty_required), "warning"),
        ("Dropped requests", listed(review.dropped), ""),
        *(("Note", note, "warning") for note in review.notes),
    ]
    for name, text, classes in facts:
        if text:
            yield HorizontalGroup(Plain(name, "field"), Plain(text, f"value {classes}"), classes="fact")
