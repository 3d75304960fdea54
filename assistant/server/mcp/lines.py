"""The client's messages, a line each. One that is too long is refused without being held in memory."""

import os
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, BinaryIO, cast

from anyio import BrokenResourceError, ClosedResourceError, to_thread
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from mcp_types import INVALID_REQUEST, ErrorData, JSONRPCError
from pydantic_core import from_json

from assistant.user_files import MB, size_in_words

MOST_BYTES = MB
_ID_AT_THE_END = re.compile(rb'"id"\s*:\s*(-?\d+|"[^"]*")\s*(?:,\s*"jsonrpc"\s*:\s*"2\.0"\s*)?}\s*\Z')
_END_BYTES = 1000


@asynccontextmanager
async def limited_stdio() -> AsyncIterator[tuple[Any, Any]]:
    """The streams of the SDK's `stdio_server`, which by itself reads a line of any length."""

    async def lines(source: BinaryIO) -> AsyncIterator[str]:
        while line := await to_thread.run_sync(source.readline, MOST_BYTES + 1):
            if len(line.removesuffix(b"\n")) <= MOST_BYTES:
                yield line.decode(errors="replace")
                continue
            refusal = _refusal(line, await to_thread.run_sync(_end_of_line, source))
            with suppress(BrokenResourceError, ClosedResourceError):
                await writing.send(SessionMessage(refusal))

    with _standard_input() as source:
        async with stdio_server(cast(Any, lines(source))) as (reading, writing):
            yield reading, writing


@contextmanager
def _standard_input() -> Iterator[BinaryIO]:
    """Meanwhile the programs that the assistant starts find theirs empty, and so cannot swallow a message."""
    source = os.fdopen(os.dup(0), "rb", closefd=False)  # A thread may still be waiting on it at the end.
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    try:
        yield source
    finally:
        os.dup2(source.fileno(), 0)


def _end_of_line(source: BinaryIO) -> bytes:
    end = b""
    while not end.endswith(b"\n") and (piece := source.readline(MB)):
        end = (end + piece)[-_END_BYTES:]
    return end


def _refusal(start: bytes, rest: bytes) -> JSONRPCError:
    message = f"That message is over {size_in_words(MOST_BYTES)}, so nothing was done. Send a shorter one."
    id = _request_id(start, start[-_END_BYTES:] + rest)
    return JSONRPCError(jsonrpc="2.0", id=id, error=ErrorData(code=INVALID_REQUEST, message=message))


def _request_id(start: bytes, end: bytes) -> int | str | None:
    """A client that is not told its id goes on waiting. Some write it before the parameters, and some after."""
    with suppress(ValueError):
        opening = from_json(start.decode(errors="ignore"), allow_partial=True)
        if isinstance(opening, dict) and "method" in opening:
            id = from_json(last[1]) if (last := _ID_AT_THE_END.search(end)) else opening.get("id")
            return id if type(id) in (int, str) else None
    return None
