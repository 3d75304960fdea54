"""Keeps other libraries from spoiling the screen or holding up the keyboard."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_STDERR = 2


@contextmanager
def terminal_to_ourselves() -> Iterator[None]:
    """Textual draws on `sys.__stderr__`. Give it a private copy, and silence the one that native code writes to."""
    original = sys.__stderr__
    with os.fdopen(os.dup(_STDERR), "w", encoding="utf-8", errors="replace") as terminal:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STDERR)
        sys.__stderr__ = terminal  # type: ignore[misc]
        try:
            yield
        finally:
            sys.__stderr__ = original  # type: ignore[misc]
            os.dup2(terminal.fileno(), _STDERR)


def put_the_keyboard_first() -> None:
    """Let the thread that draws win the interpreter back quickly from one that is importing or loading a model."""
    sys.setswitchinterval(0.0005)
    # The oldest generation is walked without a break, which takes a long time once torch is in it.
    gc.set_threshold(20_000, 10, 100)
