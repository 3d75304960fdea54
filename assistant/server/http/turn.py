"""One task, from its place in the queue to its result."""

import asyncio
import logging
import traceback
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from assistant.core import Assistant, Internals
from assistant.events import Finished, Result
from assistant.server.http.client import Client
from assistant.server.http.shapes import Command
from assistant.task.conversation import Conversation

STOPPED = Result(status="stopped", answer="Stopped.")


@dataclass(frozen=True)
class Context:
    """What a task leaves for its follow-up, and for no other task."""

    conversation: Conversation = field(default_factory=Conversation)
    address: str | None = None

    @classmethod
    def left_in(cls, internals: Internals) -> "Context":
        tab = internals.parts.browser.current
        address = tab.page.url if tab and tab.page.url.startswith("http") else None
        return cls(internals.conversation, address)


class Turn:
    work: asyncio.Task[Result]
    """Waits for the tasks ahead, then runs this one."""

    def __init__(self, me: Assistant, command: Command) -> None:
        self.client = Client(command.answer_within)
        self._me = me
        self._under_way = False
        self._stopping = False
        self._stop_at_next_event = False

    async def run(self, request: str, url: str | None) -> Result:
        try:
            async with aclosing(self._me.stream(request, url)) as events:
                async for event in events:
                    if isinstance(event, Finished):
                        was_cut_short = self._stopping and event.result.status == "declined"
                        return replace(event.result, status="stopped") if was_cut_short else event.result
                    self._under_way = True
                    self.client.relay(event)
                    if self._stop_at_next_event:
                        self._stop_at_next_event = False
                        self._me.stop()
        except Exception as error:  # noqa: BLE001 - A stream ends with a result whatever happens, and the queue goes on.
            scrub = Internals(self._me).parts.placeholders.scrub
            logging.getLogger(__name__).error(scrub(traceback.format_exc()))
            fault = f"The assistant has a fault: {type(error).__name__}."
            return Result(status="failed", answer=f"{fault} Please report it, with what `assistant serve` printed.")
        raise AssertionError("every task ends with Finished")

    def stop(self) -> None:
        if self._stopping or self.work.done():
            return
        self._stopping = True
        if self.client.decline_reviews():
            self._stop_at_next_event = True  # By then the no is in the history.
        elif self._under_way:
            self._me.stop()
        else:
            self.work.cancel()  # The task that the assistant is running, if any, may be another client's.
