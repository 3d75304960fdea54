"""Starting Playwright's driver outside the assistant's process group.

A shell, a terminal or a supervisor signals the whole group. If the driver dies of that, Chrome lets the requests that
were waiting at the gate go, unsent values and all. A driver that outlives the assistant ends Chrome instead.
"""

import asyncio
from typing import Any


def keep_drivers_apart() -> None:
    """Playwright has no option for this, so it is added where the running loop starts the process."""
    loop = asyncio.get_running_loop()
    start = loop.subprocess_exec
    if getattr(start, "__module__", None) == __name__:
        return

    async def start_apart(protocol: Any, *command: Any, **options: Any) -> Any:
        if "run-driver" in command:
            options["start_new_session"] = True
        return await start(protocol, *command, **options)

    loop.subprocess_exec = start_apart  # type: ignore[method-assign, assignment]
