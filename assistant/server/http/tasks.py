"""The routes that start a task, answer it and stop it. Their docstrings are the text of the OpenAPI page."""

import json
from http import HTTPStatus

from fastapi import APIRouter
from sse_starlette import EventSourceResponse
from starlette.types import Receive, Scope, Send

from assistant.server.http.queue import MOST_TASKS, TaskQueue
from assistant.server.http.refusals import RefusedError, documented
from assistant.server.http.shapes import Answers, Command, TaskEvent, Verdict
from assistant.server.http.turn import Turn

_KEEP_ALIVE = 5
_NOT_OPEN = documented({HTTPStatus.NOT_FOUND: "It was answered already, its time ran out, or its task has ended."})
_NO_TASK = documented({HTTPStatus.NOT_FOUND: "No recent task has that id."})
_QUEUE_FULL = documented({HTTPStatus.TOO_MANY_REQUESTS: f"The queue holds {MOST_TASKS} tasks. See `Retry-After`."})
_EVENTS = {
    "description": "Server-sent events. Each `data:` line holds one of these.",
    "model": TaskEvent,
    "content": {"text/event-stream": {"schema": {"type": "object"}}},  # FastAPI would call it a string.
}


class _Stream(EventSourceResponse):
    """A task's events. However the connection ends, the task does not outlive it."""

    media_type = "text/event-stream"

    def __init__(self, turn: Turn) -> None:
        # As ASCII, since some clients also break lines at Unicode's separators.
        lines = (json.dumps(event.model_dump(exclude_none=True)) async for event in turn.client.events())
        super().__init__(lines, ping=_KEEP_ALIVE, sep="\n")
        self._turn = turn

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._turn.stop()


def task_routes(queue: TaskQueue) -> APIRouter:
    routes = APIRouter(tags=["Tasks"])

    @routes.post(
        "/execute_task", status_code=200, response_class=_Stream, responses={200: _EVENTS, **_NO_TASK, **_QUEUE_FULL}
    )
    async def execute_task(command: Command) -> _Stream:
        """Do a task and stream its events, ending with `finished`. Closing the connection stops the task."""
        return _Stream(queue.admit(command))

    @routes.post("/reviews/{id}", status_code=HTTPStatus.NO_CONTENT, responses=_NOT_OPEN)
    async def answer_review(id: str, verdict: Verdict) -> None:
        """Approve or decline a `review` event, once. No answer in time means no."""
        if not (queue.served and queue.served.decide(id, verdict)):
            raise _not_open("review")

    @routes.post("/questions/{id}", status_code=HTTPStatus.NO_CONTENT, responses=_NOT_OPEN)
    async def answer_question(id: str, given: Answers) -> None:
        """Answer a `question` event, once."""
        if not (queue.served and queue.served.answer(id, given.answers)):
            raise _not_open("question")

    @routes.post("/tasks/{id}/stop", status_code=HTTPStatus.NO_CONTENT, responses=_NO_TASK)
    async def stop_task(id: str) -> None:
        """Stop a task that is waiting or running, and decline its open review. Its stream ends as `stopped`."""
        queue.stop(id)

    return routes


def _not_open(what: str) -> RefusedError:
    return RefusedError(
        HTTPStatus.NOT_FOUND,
        f"No open {what} has that id. It may have been answered, have run out of time, or have ended with its task.",
        f"Use the “id” of the latest {what} event, or start the task again.",
    )
