"""Keeps other libraries from spoiling the screen."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

_STDERR = 2


@contextmanager
def terminal_to_ourselves() -> Iterator[None]:
    """Textual draws on `sys.__stderr__`. Give it a private copy, and silence the one that native code writes to."""
    # tqdm's own lock starts a helper process, which fails on the stand-in for stderr that Textual installs.
    tqdm.set_lock(threading.RLock())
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
