"""The `assistant` command."""

import sys
from contextlib import suppress
from typing import NoReturn

from assistant.cli.interrupts import comes_of_interrupt, heeding_interrupts, leave_interrupted
from assistant.errors import AssistantError, disk_trouble, in_lines


def main() -> None:
    try:
        with heeding_interrupts():
            # Imported here, so that Ctrl+C during start-up is as quiet as it is later.
            from assistant.cli.app import app

            app(prog_name="assistant")
    except BaseException as error:
        if comes_of_interrupt(error):
            leave_interrupted()
        if isinstance(error, AssistantError | OSError):
            _fail(error if isinstance(error, AssistantError) else disk_trouble(error))
        raise


def _fail(error: AssistantError) -> NoReturn:
    from assistant.cli.options import say

    with suppress(OSError):  # The output itself may be what cannot be written.
        say(in_lines(error), aside=True)
    sys.exit(1)
