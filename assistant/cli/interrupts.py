"""Ctrl+C: the first stops the work and tidies up, and no number of them ends in a traceback."""

import asyncio
import os
import signal
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

from assistant.cli import INTERRUPTED

Outcome = TypeVar("Outcome")

_GRACE_S = 5
_ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def run_until_interrupted(work: Coroutine[Any, Any, Outcome]) -> Outcome:
    """Like `asyncio.run`, whose second Ctrl+C would break into the tidying. Being told to end counts as Ctrl+C."""
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        task = loop.create_task(work)
        is_stopping = False

        def interrupt(*_: object) -> None:
            nonlocal is_stopping
            if is_stopping or task.done():
                _leave_soon()
            else:
                is_stopping = True
                loop.call_soon_threadsafe(task.cancel)

        for ending in _ENDINGS:
            if signal.getsignal(ending) != signal.SIG_IGN:  # As under nohup.
                signal.signal(ending, interrupt)
        try:
            return loop.run_until_complete(task)
        except asyncio.CancelledError:
            raise KeyboardInterrupt from None


def _leave_soon() -> None:
    """Leaving in mid-step is as safe as being killed: the task is on record, and what it started is tethered."""
    timer = threading.Timer(_GRACE_S, os._exit, [INTERRUPTED])
    timer.daemon = True
    timer.start()
