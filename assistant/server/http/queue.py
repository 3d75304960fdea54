"""The tasks of every client, one at a time and in the order that they came."""

import asyncio
from collections.abc import Mapping
from http import HTTPStatus

from assistant.core import Assistant, Internals
from assistant.events import Decision, Finished, Notice, Question, Result, Review
from assistant.server.http.client import Client
from assistant.server.http.refusals import RefusedError
from assistant.server.http.shapes import Command
from assistant.server.http.turn import STOPPED, Context, Turn
from assistant.text import counted

MOST_TASKS = 16
"""The running one included."""
_MOST_CONTEXTS = 100
_RETRY_AFTER = {"Retry-After": "5"}


class TaskQueue:
    me: Assistant
    """Opened with this queue's `approve` and `ask`."""

    def __init__(self) -> None:
        self.served: Client | None = None
        """The client whose task is running. Reviews and questions go to nobody else."""
        self._turns: dict[str, Turn] = {}
        self._contexts: dict[str, Context] = {}
        self._last_id = ""
        self._floor = asyncio.Lock()
        self._closed = False

    async def approve(self, review: Review) -> bool | Decision:
        return await self.served.approve(review) if self.served else False

    async def ask(self, question: Question) -> Mapping[str, str] | None:
        return await self.served.ask(question) if self.served else None

    def admit(self, command: Command) -> Turn:
        self._require_room()
        if command.follows is not None:
            self._require_known(command.follows)
        turn, ahead = Turn(self.me, command), len(self._turns)
        turn.client.tell("accepted", f"Waiting behind {counted(ahead, 'task')}." if ahead else "Starting.")
        turn.work = asyncio.create_task(self._take(turn, command))
        turn.work.add_done_callback(lambda _: self._finish(turn))
        self._turns[turn.client.task_id] = turn
        return turn

    def stop(self, id: str) -> None:
        """A task that has just ended needs no stopping, and its client could not have known."""
        self._require_known(id)
        if turn := self._turns.get(id):
            turn.stop()

    def forget_contexts(self) -> None:
        """They may quote a memory that has been erased."""
        self._contexts = dict.fromkeys(self._contexts, Context())

    async def close(self) -> None:
        self._closed = True
        for turn in self._turns.values():
            turn.stop()
        await asyncio.gather(*(turn.work for turn in self._turns.values()), return_exceptions=True)

    async def _take(self, turn: Turn, command: Command) -> Result:
        async with self._floor:
            internals, id = Internals(self.me), turn.client.task_id
            context, url = self._contexts.get(command.follows or "", Context()), command.url
            if not url and context.address and command.follows != self._last_id:
                turn.client.tell(Notice.type, "Another task has run since, so the page is opened again.")
                url = context.address
            internals.conversation = context.conversation.copy()
            self.served, self._last_id = turn.client, id
            try:
                return await turn.run(command.command, url)
            finally:
                self.served = None
                if internals.last_task_was_off_record:
                    self.forget_contexts()
                self._contexts[id] = Context.left_in(internals)

    def _finish(self, turn: Turn) -> None:
        del self._turns[turn.client.task_id]
        self._contexts.setdefault(turn.client.task_id, Context())
        self._contexts = dict(list(self._contexts.items())[-_MOST_CONTEXTS:])
        result = STOPPED if turn.work.cancelled() else turn.work.result()
        turn.client.relay(Finished(message=result.answer, result=result))

    def _require_room(self) -> None:
        if self._closed:
            raise RefusedError(HTTPStatus.SERVICE_UNAVAILABLE, "The assistant is shutting down.", "Start it again.")
        if len(self._turns) >= MOST_TASKS:
            raise RefusedError(
                HTTPStatus.TOO_MANY_REQUESTS,
                f"The queue is full: it holds {MOST_TASKS} tasks, and they run one at a time.",
                "Try again shortly, or stop one.",
                _RETRY_AFTER,
            )

    def _require_known(self, id: str) -> None:
        if id not in self._turns and id not in self._contexts:
            raise RefusedError(
                HTTPStatus.NOT_FOUND,
                f"No task has that id. Only the last {_MOST_CONTEXTS} since the start are known.",
                "Use the “task” of a recent event.",
            )
