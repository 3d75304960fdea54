"""The real command on a pseudo-terminal, read through a terminal emulator."""

import os
import select
import struct
import subprocess
import sys
import time
from contextlib import contextmanager

import pyte
import pytest

PATIENCE_SECONDS = 120


class Terminal:
    def __init__(self, handle, process):
        self._handle, self.process = handle, process
        self._screen = pyte.Screen(100, 30)
        self._stream = pyte.ByteStream(self._screen)

    @property
    def sees(self):
        return "\n".join(self._screen.display)

    def press(self, keys):
        os.write(self._handle, keys.encode())

    def until(self, happened):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not happened():
            assert time.monotonic() < deadline, f"It never happened. The screen shows:\n{self.sees}"
            self._read()

    def until_seen(self, text):
        self.until(lambda: text in self.sees)

    def request(self, text):
        """Send a request in a new conversation, and give the screen once it has its closing line."""
        self.press("\x0e")
        self.until(lambda: "Things to try" in self.sees and "model call" not in self.sees)
        self.press(f"\x1b[200~{text}\x1b[201~")
        self.until_seen(text[:30])
        self.press("\r")
        self.until_seen("model call")
        return self.sees

    def quit(self):
        self.press("\x11")
        self.until(lambda: self.process.poll() is not None)

    def _read(self):
        if select.select([self._handle], [], [], 0.05)[0]:
            try:
                self._stream.feed(os.read(self._handle, 1 << 16))
            except OSError:  # Linux reports the end this way.
                time.sleep(0.05)


@contextmanager
def terminal(*arguments, program=(sys.executable, "-m", "assistant")):
    fcntl, pty, termios = (pytest.importorskip(name) for name in ("fcntl", "pty", "termios"))
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 30, 100, 0, 0))
    command = [*program, *arguments]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        shown = Terminal(ours, process)
        try:
            yield shown
        finally:
            process.terminate()
            shown.until(lambda: process.poll() is not None)
            os.close(ours)
