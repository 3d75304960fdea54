"""Keeps the open conversation on disk as it happens, without making the screen wait."""

import asyncio
import uuid
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from assistant.errors import StoreError

if TYPE_CHECKING:
    from assistant.store.conversations import Conversations
    from assistant.store.messages import Message

Found = TypeVar("Found")


class Record:
    def __init__(self, store: "Conversations", on_failure: Callable[[StoreError], object]) -> None:
        self.store = store
        self.conversation = uuid.uuid4().hex
        self._on_failure = on_failure
        self._has_failed = False
        self._loop = asyncio.get_running_loop()
        self._writer = ThreadPoolExecutor(max_workers=1)  # One thread keeps the order.

    def turn_to(self, conversation: str | None) -> None:
        self.conversation = conversation or uuid.uuid4().hex

    def keep(self, message: "Message") -> None:
        self._writer.submit(self.store.keep, self.conversation, message).add_done_callback(self._check)

    def withdraw(self, messages: "Collection[Message]") -> None:
        self._writer.submit(self.store.withdraw, messages).add_done_callback(self._check)

    async def after_writes(self, work: Callable[..., Found], *arguments: object) -> Found:
        """Use the store once it has everything said so far."""
        return await self._loop.run_in_executor(self._writer, work, *arguments)

    async def flush(self) -> None:
        await self.after_writes(lambda: None)

    def _check(self, written: Future[None]) -> None:
        if isinstance(error := written.exception(), StoreError) and not self._has_failed:
            self._has_failed = True
            self._loop.call_soon_threadsafe(self._on_failure, error)
