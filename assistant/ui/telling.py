"""Turns one task's events into the messages that are shown and kept."""

import time
from collections.abc import Callable

from assistant.events import (
    Deciding,
    Event,
    Finished,
    Planned,
    Progressed,
    Remembered,
    Result,
    Reviewed,
    Said,
    StepFinished,
    StepStarted,
)
from assistant.secret_patterns import MASK
from assistant.store.messages import Message
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.text import counted, printable
from assistant.ui.plain import masked
from assistant.ui.transcript import Transcript


class Telling:
    def __init__(self, request: str, transcript: Transcript, keep: Callable[[Message], None]) -> None:
        self.messages: list[Message] = []
        self.deciding = ""
        """What the model is being asked. It is shown while that lasts, and not kept."""
        self._request, self._transcript, self._keep = request, transcript, keep
        self._started = time.monotonic()
        self._plan: Message | None = None
        self._reply: Message | None = None
        self._open_steps: list[Message] = []
        self.add(Message("request", request))

    def add(self, message: Message) -> Message:
        # Masked here as well as when it is drawn, since it is stored, and may be clipped first.
        message.text, message.detail, message.reason = map(_shown, (message.text, message.detail, message.reason))
        self.messages.append(message)
        self._transcript.add(message)
        self._keep(message)
        return message

    def tell(self, event: Event) -> None:
        self.deciding = event.message if isinstance(event, Deciding) else ""
        match event:
            case Deciding():
                pass
            case Said() if self._reply:
                self._reply.text += event.message
                self._transcript.redraw(self._reply)
            case Said():
                self._reply = Message("reply", event.message)
                self._transcript.add(self._reply)
            case Planned():
                steps = (" ".join(step.split()) for step in event.plan.steps)
                self._plan = self.add(Message("plan", "\n".join(steps), state="0"))
            case Progressed():
                if self._plan and len(event.plan.steps) == len(self._plan.text.split("\n")):
                    self._change(self._plan, str(event.plan.done))
            case StepStarted():
                self._open_steps.append(self.add(Message("step", event.message, reason=self._reason())))
            case StepFinished() if self._open_steps:
                self._change(self._open_steps.pop(), "ok" if event.ok else "failed", event.message)
            case Reviewed():
                self.add(Message("reviewed", event.message))
            case Remembered():
                self.add(Message("remembered", event.message))
            case Finished():
                self._finish(event.result)
            case _:
                self.add(Message("notice", event.message))

    def break_off(self) -> None:
        while self._open_steps:
            self._change(self._open_steps.pop(), "failed", "not finished")
        self.keep_unfinished()

    def keep_unfinished(self) -> None:
        """A reply is kept once, when it ends or the chat does."""
        if reply := self._reply:
            self._reply, reply.text = None, masked(reply.text)
            self.messages.append(reply)
            self._keep(reply)

    def _finish(self, result: Result) -> None:
        streamed = self._reply and result.status == "done"
        self.break_off()
        if result.answer and not streamed and result.status != "stopped":
            by_model = (result.model_calls or self._plan) and result.status == "done"
            self.add(Message("finding" if by_model else "answer", result.answer))
            if result.memories_used and masked(result.answer) != printable(result.answer):
                self.add(Message("notice", "Sensitive facts are masked. /reveal shows them."))
        cost = f"{time.monotonic() - self._started:.1f} s · {counted(result.model_calls, 'model call')}"
        memories = "\n".join(" ".join(text.split()) for text in result.memories_used)
        self.add(Message("closing", cost, detail=memories, state=result.status))

    def _change(self, message: Message, state: str, detail: str = "") -> None:
        message.state, message.detail = state, _shown(detail)
        self._transcript.redraw(message)
        self._keep(message)

    def _reason(self) -> str:
        if self._plan and (done := int(self._plan.state)) < len(steps := self._plan.text.split("\n")):
            return f"Step {done + 1} of the plan: {steps[done]}"
        return f"You asked: {self._request}"


def _shown(text: str) -> str:
    return PLACEHOLDER.sub(MASK, masked(text))
