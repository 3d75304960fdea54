"""The `assistant` command."""

import os
import signal
import sys
import threading
from contextlib import suppress
from typing import NoReturn

from assistant.errors import AssistantError, disk_trouble, in_lines

INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    try:
        try:
            # Imported here, so that Ctrl+C during start-up is as quiet as it is later.
            from assistant.cli.app import app

            app(prog_name="assistant")
        finally:
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                signal.signal(signal.SIGINT, signal.SIG_DFL)  # While Python exits, it would print a traceback.
    except BaseException as error:
        if _comes_of_ctrl_c(error):
            _leave_interrupted()
        if isinstance(error, AssistantError | OSError):
            _fail(error if isinstance(error, AssistantError) else disk_trouble(error))
        raise


def _comes_of_ctrl_c(error: BaseException | None) -> bool:
    """A library that is interrupted while it loads often raises an error of its own instead."""
    return error is not None and (isinstance(error, KeyboardInterrupt) or _comes_of_ctrl_c(error.__context__))


def _leave_interrupted() -> NoReturn:
    if any(not thread.daemon for thread in threading.enumerate() if thread is not threading.main_thread()):
        sys.stdout.flush()
        os._exit(INTERRUPTED)  # Python would wait for them, and a download can take an hour.
    sys.exit(INTERRUPTED)


def _fail(error: AssistantError) -> NoReturn:
    from assistant.cli.options import say

    with suppress(OSError):  # The output itself may be what cannot be written.
        say(in_lines(error), aside=True)
    sys.exit(1)
