"""Listening on loopback, and leaving nothing behind."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager

import uvicorn
from sse_starlette.sse import AppStatus

from assistant.core import Assistant
from assistant.errors import InputError
from assistant.jobs.runner import Runner
from assistant.server.http.app import build_app
from assistant.server.http.queue import TaskQueue
from assistant.store.reports import Report

_LAST_WORDS = 3
"""The seconds that a client which has stopped reading or sending may delay the end."""


class _Server(uvicorn.Server):
    def __init__(self, queue: TaskQueue, token: str) -> None:
        config = uvicorn.Config(
            build_app(queue, token),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            access_log=False,  # A search is in the address.
            log_level="warning",
        )
        super().__init__(config)
        self._queue = queue

    async def serve_until_cancelled(self, listener: socket.socket) -> None:
        serving = asyncio.create_task(self.serve([listener]))
        try:
            await asyncio.shield(serving)
        except asyncio.CancelledError:
            self.should_exit = True
            await serving

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn would raise the signal again when it is done, and end the process before the browser has closed."""
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._queue.close()
        asyncio.get_running_loop().call_later(_LAST_WORDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


async def serve(
    opening: Callable[..., AbstractAsyncContextManager[Assistant]],
    port: int,
    token: str,
    on_ready: Callable[[str], None],
    on_report: Callable[[Report], None] = lambda _: None,
) -> None:
    """Serve, and run standing jobs, until cancelled. `opening` is given `approve` and `ask`, `on_ready` the address."""
    AppStatus.enable_automatic_graceful_drain = False  # It would cut the streams off before their results.
    queue = TaskQueue()
    with _listen(port) as listener:
        async with opening(approve=queue.approve, ask=queue.ask) as queue.me:
            server = _Server(queue, token)
            on_ready(f"http://127.0.0.1:{listener.getsockname()[1]}")
            jobs = asyncio.create_task(Runner(queue.me).keep_running(on_report))
            try:
                await server.serve_until_cancelled(listener)
            finally:
                jobs.cancel()
                await asyncio.wait([jobs])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise InputError(
            f"Port {port} cannot be used: {cause}.", "Choose another with --port, or any free one with --port 0."
        ) from None
