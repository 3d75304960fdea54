"""Doing one task on its stage: timing it, noting its steps, and stopping it when its time is up."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from pathlib import Path

from playwright.async_api import Error as PlaywrightError

from assistant.bench.results import Step, Trial
from assistant.bench.stage import Stage
from assistant.errors import AssistantError
from assistant.events import Approve, Decision, Finished, Result, Review, StepFinished
from assistant.skills.browsing.extracting import picture_of
from assistant.task.parts import Parts

_PICTURE_PATIENCE_S = 20
_GLANCE_S = 0.02


class Clock:
    """A task's time, which stands still while the user decides."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._stopped: float | None = None

    def restart(self) -> None:
        self._start = time.monotonic()

    @property
    def seconds(self) -> float:
        return (self._stopped or time.monotonic()) - self._start

    def stopping_for(self, approve: Approve) -> Approve:
        async def decide(review: Review) -> bool | Decision:
            stopped = self._stopped = time.monotonic()
            try:
                return await approve(review)
            finally:
                self._start += time.monotonic() - stopped
                self._stopped = None

        return decide


async def attempt(stage: Stage, trial: Trial, clock: Clock, pictures_in: Path | None = None) -> Result:
    """Fill in `trial` as the task goes, so that it keeps the steps even of one that crashes."""
    parts, busy = stage.parts, asyncio.Lock()
    # Each step waits to be let go, so that a picture shows the step before it and no more.
    parts.steering.pace = "step" if pictures_in else "full"

    def glance() -> None:
        if clock.seconds > parts.settings.max_minutes * 60:
            trial.status = "timed_out"
            stage.me.stop()
        elif parts.steering.held and not busy.locked():
            parts.steering.go_on()

    clock.restart()
    async with _repeating(glance), aclosing(stage.me.stream(stage.intent)) as events:
        async for event in events:
            if isinstance(event, StepFinished):
                trial.steps.append(step := Step(message=event.message, ok=event.ok))
                if pictures_in:
                    async with busy:
                        name = f"screenshots/{trial.number}-{len(trial.steps)}.png"
                        step.screenshot = name if await _photograph(parts, pictures_in / name) else None
            elif isinstance(event, Finished):
                result = event.result
    trial.seconds, trial.address = round(clock.seconds, 2), stage.me.address or ""
    trial.status, trial.answer = trial.status or result.status, result.answer
    trial.model_calls, trial.prompt_tokens = result.model_calls, result.prompt_tokens
    trial.reply_tokens = result.reply_tokens
    return result


async def _photograph(parts: Parts, file: Path) -> bool:
    """A page that cannot be pictured is no reason to fail its task."""
    with suppress(PlaywrightError, AssistantError, TimeoutError):
        if tab := parts.browser.current:
            async with asyncio.timeout(_PICTURE_PATIENCE_S):
                png = await picture_of(parts, tab, annotated=False)
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(png)
            return True
    return False


@asynccontextmanager
async def _repeating(action: Callable[[], None]) -> AsyncIterator[None]:
    async def repeat() -> None:
        while True:
            await asyncio.sleep(_GLANCE_S)
            action()

    repeating = asyncio.create_task(repeat())
    try:
        yield
    finally:
        repeating.cancel()
