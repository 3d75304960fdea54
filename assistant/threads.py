"""Long work on a thread that ends when its caller is cancelled, where `asyncio.to_thread` would let it finish."""

import asyncio
import threading
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_given_up: ContextVar[threading.Event] = ContextVar("given_up")


async def to_stoppable_thread(work: Callable[[], T]) -> T:
    """The work ends at its next `stop_if_given_up`."""
    given_up = threading.Event()

    def watched() -> T:
        _given_up.set(given_up)
        return work()

    try:
        return await asyncio.to_thread(watched)
    finally:
        given_up.set()


def stop_if_given_up() -> None:
    """Inside a transaction, this rolls it back."""
    if (given_up := _given_up.get(None)) and given_up.is_set():
        raise asyncio.CancelledError


def until_given_up(things: Iterable[T]) -> Iterator[T]:
    for thing in things:
        stop_if_given_up()
        yield thing
