"""Ctrl+C: the first stops the work and tidies up, and no number of them ends in a traceback.

Being told to end, or losing the terminal, counts as Ctrl+C.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager
from typing import Any, NoReturn, TypeVar

Outcome = TypeVar("Outcome")

INTERRUPTED = 128 + signal.SIGINT
_ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_TIDYING_GRACE_S = 5
_THREADS_GRACE_S = 1


def _break_in() -> None:
    raise KeyboardInterrupt


class _Interrupts:
    have_come = False
    stop_work: Callable[[], object] = _break_in


@contextmanager
def heeding_interrupts() -> Iterator[None]:
    """Run a whole command inside this."""
    heeded = [ending for ending in _ENDINGS if signal.getsignal(ending) != signal.SIG_IGN]  # Not so under nohup.
    try:
        sys.unraisablehook = _report_unless_interrupt
        for ending in heeded:
            signal.signal(ending, _on_interrupt)
        yield
    finally:
        for ending in heeded:
            signal.signal(ending, signal.SIG_DFL)  # While Python exits, a handler would print a traceback.


def run_until_interrupted(work: Coroutine[Any, Any, Outcome]) -> Outcome:
    """Like `asyncio.run`, whose second Ctrl+C would break into the tidying, and whose first waits for every thread."""
    with closing(work):
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        try:
            _Interrupts.stop_work = lambda: None
            with asyncio.Runner() as runner:
                loop = runner.get_loop()
                task = loop.create_task(work)
                _Interrupts.stop_work = lambda: task.done() or loop.call_soon_threadsafe(task.cancel)
                if _Interrupts.have_come:  # Just now, or earlier in a library that swallowed it.
                    task.cancel()
                try:
                    return loop.run_until_complete(task)
                except asyncio.CancelledError:
                    loop.set_default_executor(ThreadPoolExecutor())  # The runner waits for this idle one instead.
                    raise KeyboardInterrupt from None
        finally:
            _Interrupts.stop_work = _break_in


def comes_of_interrupt(error: BaseException | None) -> bool:
    """A library that is interrupted while it loads often raises an error of its own instead."""
    if isinstance(error, KeyboardInterrupt) or (isinstance(error, SystemExit) and error.code == INTERRUPTED):
        return True
    return error is not None and comes_of_interrupt(error.__context__)


def leave_interrupted() -> NoReturn:
    _leave_within(_THREADS_GRACE_S)  # Python waits for every thread, and a download can take an hour.
    sys.exit(INTERRUPTED)


def _on_interrupt(*_: object) -> None:
    if _Interrupts.have_come:
        _leave_within(_TIDYING_GRACE_S)
    else:
        _Interrupts.have_come = True
        _Interrupts.stop_work()


def _leave_within(seconds: float) -> None:
    """Leaving in mid-step is as safe as being killed: the task is on record, and what it started ends with it."""
    timer = threading.Timer(seconds, os._exit, [INTERRUPTED])
    timer.daemon = True
    timer.start()


def _report_unless_interrupt(unraisable: "sys.UnraisableHookArgs") -> None:
    """Python prints an interrupt that lands in a finalizer, as it can during any import."""
    if not isinstance(unraisable.exc_value, KeyboardInterrupt):
        sys.__unraisablehook__(unraisable)
