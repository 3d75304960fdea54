"""Desktop notifications. Whoever passes the screen can read one, so it never has a report's own text."""

import asyncio
import logging
from contextlib import suppress

from assistant.store.reports import Report
from assistant.text import clipped, printable

_NAME = "Assistant"
_PATIENCE_S = 5
_LONGEST_LINE = 160
# Some desktops read a notification as markup, with links and pictures. Others would show an entity as it is written.
_INERT = str.maketrans("<>&", "‹›＆")
_BY_STATE = {
    "waiting": "An errand is waiting for you in the chat.",
    "failed": "An errand has failed. The chat says why.",
}


async def notify(report: Report) -> None:
    """Where there is no desktop, the chat still has the report."""
    if not (text := report.brief or _BY_STATE.get(report.state)):
        return
    # It logs each failure with a traceback, which would be drawn over the chat.
    logging.getLogger("desktop_notifier").setLevel(logging.CRITICAL)
    from desktop_notifier import DesktopNotifier

    notifier = DesktopNotifier(app_name=_NAME, app_icon=None)
    lines = (clipped(line, _LONGEST_LINE) for line in printable(text).translate(_INERT).splitlines())
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_S):
                await notifier.send(_NAME, "\n".join(lines))
    finally:
        if bus := getattr(notifier._backend, "bus", None):  # The library never closes its connection to D-Bus.
            bus.disconnect()
