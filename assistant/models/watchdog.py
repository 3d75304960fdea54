"""Ends a program that the assistant started, should the assistant be killed before it can do that itself.

Run as a script, this file is the small process that keeps watch. It waits on a pipe, which the system closes however
the assistant ends. So it imports nothing but the standard library.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress


class Watchdog:
    def __init__(self, leader: int) -> None:
        """`leader` heads a process group of its own."""
        self._watcher = subprocess.Popen(
            [sys.executable, "-I", "-S", __file__, str(leader)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Out of reach of whatever ends the assistant's own group.
        )

    def release(self) -> None:
        """Call this once the program has ended, since its number may be given to another."""
        self._watcher.kill()
        self._watcher.communicate()


def kill_group(leader: int) -> None:
    with suppress(OSError):  # It has gone already.
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True, check=False)
        else:
            os.killpg(leader, signal.SIGKILL)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdin.buffer.read()
    kill_group(int(sys.argv[1]))
