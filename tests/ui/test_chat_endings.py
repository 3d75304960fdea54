"""However the real command ends, the terminal is as it was and nothing keeps running."""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from assistant.paths import Profile
from tests.faults.running import until

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
pytestmark = pytest.mark.slow

WITH_A_FAULT = """
from assistant.cli import main
from assistant.ui.prompt import Prompt

def fault(prompt):
    raise ValueError(prompt.text)

Prompt.action_add_line = fault
main()
"""


def read(terminal, until=None):
    shown = b""
    with suppress(OSError):  # Linux reports the end this way.
        while not (until and until in shown) and select.select([terminal], [], [], 120)[0]:
            if not (more := os.read(terminal, 1 << 16)):
                break
            shown += more
    return shown


def running_on(folder):
    listing = subprocess.run(["ps", "-Aww", "-o", "args="], capture_output=True, text=True, check=True).stdout
    return [line for line in listing.splitlines() if str(folder) in line]


@pytest.mark.parametrize("ending", ["quit", "hang-up", "crash"])
def test_the_terminal_is_restored_and_the_browser_is_gone(site, ending):
    ours, theirs = pty.openpty()
    modes, browser = termios.tcgetattr(ours), Profile.open().browser
    request = f"go to {site.page('<title>Here</title>')}"
    command = [sys.executable, "-c", WITH_A_FAULT, "chat", "--headless", "--model", "none", request]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as chat:
        os.close(theirs)
        try:
            assert b"model call" in read(ours, until=b"model call")
            assert running_on(browser)
            if ending == "hang-up":
                chat.send_signal(signal.SIGHUP)
            else:
                os.write(ours, b"\x11" if ending == "quit" else b"hunter2\n")
            _, left_the_app, afterwards = read(ours).rpartition(b"\x1b[?1049l")
            assert chat.wait(60) == (ending == "crash")
            assert termios.tcgetattr(ours) == modes
        finally:
            chat.kill()
            os.close(ours)

    assert left_the_app
    assert (b"crashed with ValueError" in afterwards) == (ending == "crash")
    assert b"hunter2" not in afterwards
    until(lambda: not running_on(browser))


def test_a_typo_in_the_config_is_left_on_the_terminal_as_a_plain_message():
    Profile.open().config.write_text('modle = "none"\n')
    ours, theirs = pty.openpty()
    with subprocess.Popen([sys.executable, "-m", "assistant"], stdin=theirs, stdout=theirs, stderr=theirs) as chat:
        os.close(theirs)
        try:
            afterwards = read(ours).rpartition(b"\x1b[?1049l")[2]
            assert chat.wait(60) == 1
        finally:
            chat.kill()
            os.close(ours)
    assert b"Did you mean 'model'?" in afterwards
    assert b"Traceback" not in afterwards
    assert b"crashed" not in afterwards
