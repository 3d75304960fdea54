"""How each kind of message is drawn. A mark carries the meaning where there is no colour."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget

from assistant.store.messages import Message
from assistant.text import clipped
from assistant.ui.plain import Plain, plain

_MOST_NAMED = 6
_MARKS = {
    "request": "›",
    "suggestion": "›",
    "remark": "↳",
    "notice": "•",
    "error": "!",
    "reviewed": "◆",
    "remembered": "+",
    "plan": "≡",
}
ENDINGS = {
    "done": "Done",
    "declined": "Declined",
    "needs_input": "Needs your input",
    "failed": "Failed",
    "stopped": "Stopped",
}


class Line(HorizontalGroup):
    """Text that hangs from a mark."""

    def __init__(self, message: Message) -> None:
        self.message = message
        self.mark, self.text = Plain(_MARKS.get(message.kind, ""), "mark"), Plain(classes="text")
        super().__init__(self.mark, self.text, classes=message.kind)

    def on_compose(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self.text.update(self._content())

    def _content(self) -> Content:
        return plain(self.message.text) + plain(" · /undo" * (self.message.kind == "remembered"), "dim")


class Checklist(Line):
    def _content(self) -> Content:
        steps, done = self.message.text.split("\n"), int(self.message.state)
        lines = [plain("Plan", "bold") + plain(f" · {done} of {len(steps)}", "dim")]
        for place, step in enumerate(steps):
            box = Content.styled("[x] ", "$text-success") if place < done else Content("[ ] ")
            lines.append(box + plain(step, "bold" if place == done else "dim"))
        return Content("\n").join(lines)


class Step(Line, can_focus=True):
    """One line, which opens to the step's reason and outcome."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "open", id="open-step"),
        Binding("up", "move(-1)", id="earlier-step"),
        Binding("down", "move(1)", id="later-step"),
    ]

    def redraw(self) -> None:
        self.mark.show({"ok": "✓", "failed": "✗"}.get(self.message.state, "◌"))
        self.add_class(self.message.state or "step")
        super().redraw()

    def on_click(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        self.toggle_class("open")
        self.redraw()
        self.call_after_refresh(self.scroll_visible, animate=False)

    def action_move(self, direction: int) -> None:
        steps = [line for line in self.query_ancestor("Transcript").children if isinstance(line, Step)]
        if (place := steps.index(self) + direction) < len(steps):
            steps[max(place, 0)].focus()
        else:
            self.screen.query_one("Prompt").focus()

    def _content(self) -> Content:
        step = self.message
        if not self.has_class("open"):
            outcome = f" → {clipped(step.detail, 200)}" if step.detail and not self.has_class("answered") else ""
            return plain(clipped(step.text, 200)) + plain(outcome, "dim")
        return Content.assemble(
            plain(step.text),
            ("\nReason   ", "dim"),
            plain(step.reason),
            ("\nOutcome  ", "dim"),
            plain(step.detail or "None yet."),
        )


class Closing(Line):
    def _content(self) -> Content:
        memories = self.message.detail.splitlines()
        named = [clipped(text, 40) for text in memories[:_MOST_NAMED]]
        if more := len(memories) - len(named):
            named.append(f"and {more} more")
        status = self.message.state
        ending = Content.styled(ENDINGS[status], "$text-success" if status == "done" else "$text-warning")
        return ending + plain(f" · {self.message.text}" + (f" · from memory: {'; '.join(named)}" if named else ""))


def drawn(message: Message) -> Widget:
    match message.kind:
        case "answer" | "quote":
            return Plain(message.text, message.kind)
        case "reply" | "finding":
            from assistant.ui import prose  # Markdown's parser and highlighter would delay the first frame.

            return prose.Reply(message) if message.kind == "reply" else prose.Finding(message.text)
        case kind:
            return {"plan": Checklist, "step": Step, "closing": Closing}.get(kind, Line)(message)
