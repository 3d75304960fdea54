"""What has been said and done, in order."""

from collections.abc import Iterable

from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from assistant.events import Event, Planned, Remembered, Result, Reviewed, Status, StepFinished, StepStarted
from assistant.text import clipped, counted
from assistant.ui.plain import Plain, plain

_MOST_NAMED = 6
ENDINGS: dict[Status, str] = {
    "done": "Done",
    "declined": "Declined",
    "needs_input": "Needs your input",
    "failed": "Failed",
    "stopped": "Stopped",
}


class Line(HorizontalGroup):
    """Text that hangs from a mark. The mark carries the meaning where there is no colour."""

    def __init__(self, mark: str, text: str, classes: str) -> None:
        self.mark, self.text = Plain(mark, "mark"), Plain(text, "text")
        super().__init__(self.mark, self.text, classes=classes)


class Step(Line):
    """One line for a step, which gains its outcome when it ends."""

    def __init__(self, doing: str) -> None:
        super().__init__("◌", doing, "step")
        self._doing = doing
        self.outcome: str | None = None

    def end(self, outcome: str, *, ok: bool) -> None:
        self.outcome = outcome
        self.mark.show("✓" if ok else "✗")
        self.add_class("ok" if ok else "failed")
        self.text.update(Content.assemble(plain(self._doing), plain(outcome and f" → {outcome}", "dim")))


class Transcript(VerticalScroll, can_focus=False):
    """Follows new lines only while the reader is at the bottom."""

    _step: Step | None = None
    """The latest step of the running task."""

    def on_mount(self) -> None:
        self.anchor()

    def welcome(self, things_to_try: Iterable[str]) -> None:
        self.mount(
            VerticalGroup(
                Plain("Your private web assistant", "title"),
                Plain("It runs errands in your browser, and sends nothing until you say yes."),
                Plain("Things to try", "heading"),
                *(Line("›", thing, "suggestion") for thing in things_to_try),
                classes="welcome",
            )
        )

    def request(self, text: str) -> None:
        self.mount(Line("›", text, "request"))

    def notice(self, text: str) -> None:
        self.mount(Line("•", text, "notice"))

    def error(self, text: str) -> None:
        self.mount(Line("!", text, "error"))

    def quote(self, text: str) -> None:
        self.mount(Plain(text, "quote"))

    def event(self, event: Event) -> None:
        match event:
            case StepStarted():
                self._step = Step(event.message)
                self.mount(self._step)
            case StepFinished() if self._step and self._step.outcome is None:
                self._step.end(event.message, ok=event.ok)
            case Planned():
                steps = (f"{number}. {step}" for number, step in enumerate(event.plan.steps, start=1))
                self.mount(Line("≡", "\n".join(["Plan", *steps]), "plan"))
            case Reviewed():
                self.mount(Line("◆", event.message, "reviewed"))
            case Remembered():
                self.mount(Line("+", f"{event.message} · /undo", "remembered"))
            case _:
                self.notice(event.message)

    def finish(self, result: Result, seconds: float) -> None:
        step, self._step = self._step, None
        if step and step.outcome is None:
            step.end("not finished", ok=False)
        elif step and step.outcome == result.answer:
            step.end("", ok=step.has_class("ok"))  # The answer is about to say it.
        if result.answer:
            self.mount(Plain(result.answer, "answer"))
        ending = Content.styled(ENDINGS[result.status], "$text-success" if result.status == "done" else "$text-warning")
        cost = f" · {seconds:.1f} s · {counted(result.model_calls, 'model call')}"
        self.mount(Static(ending + cost + plain(_memories_used(result)), classes="closing"))


def _memories_used(result: Result) -> str:
    named = [clipped(text, 40) for text in result.memories_used[:_MOST_NAMED]]
    if more := len(result.memories_used) - len(named):
        named.append(f"and {more} more")
    return f" · from memory: {'; '.join(named)}" if named else ""
