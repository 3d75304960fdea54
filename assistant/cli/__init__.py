"""The `assistant` command."""

import signal
import sys

from assistant.errors import AssistantError

INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    try:
        # Imported here, so that Ctrl+C during start-up is as quiet as it is later.
        from assistant.cli.app import app

        app(prog_name="assistant")
    except AssistantError as error:
        from assistant.cli.options import say

        say(f"{error.problem}\n{error.remedy}".strip(), aside=True)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
