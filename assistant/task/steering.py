"""The user's hold on a running task: its pace, a pause, and words that change its course."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

Pace = Literal["full", "slow", "step"]
_SLOW_SECONDS = 1.5


class SteeredError(Exception):
    """The next step was chosen before the user spoke or changed the page. It is no failure: plan again."""


class Steering:
    def __init__(self) -> None:
        self.pace: Pace = "full"
        self.held = ""
        """The step that is waiting to start. While there is one, no action is in flight."""
        self.taken_over = False
        self.remarks: list[str] = []
        """What the user has said that the task has not yet heard."""
        self.highlighted = ""
        """The page text that was sent along with the request. It is not the user's words."""
        self._listening = False
        self._page_was_theirs = False
        self._free = asyncio.Event()
        self._free.set()

    @property
    def paused(self) -> bool:
        return not self._free.is_set()

    def pause(self) -> None:
        self._free.clear()

    def take_over(self) -> None:
        self.taken_over = self._page_was_theirs = True
        self.pause()

    def go_on(self) -> None:
        self.taken_over = False
        self._free.set()

    def steer(self, remark: str) -> bool:
        """False if no model is planning the task, so that nothing could hear it."""
        if self._listening:
            self.remarks.append(remark)
        return self._listening

    @contextmanager
    def listening(self) -> Iterator[None]:
        self._listening, self._page_was_theirs = True, self.taken_over
        try:
            yield
        finally:
            self._listening = False

    def hear(self) -> list[str]:
        heard, self.remarks, self._page_was_theirs = self.remarks, [], self.taken_over
        return heard

    def check_course(self) -> None:
        if self._listening and (self.remarks or (self._page_was_theirs and not self.taken_over)):
            raise SteeredError

    async def before(self, step: str) -> None:
        """Return when this step may start."""
        self.check_course()
        if self.pace == "slow":
            await asyncio.sleep(_SLOW_SECONDS)
        elif self.pace == "step":
            self.pause()
        self.held = step
        try:
            while self.paused:
                await self._free.wait()
        finally:
            self.held = ""
        self.check_course()
