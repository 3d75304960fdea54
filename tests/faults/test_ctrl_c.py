"""Ctrl+C, once or in a flurry, ends the work without a traceback and leaves nothing running."""

import json
import signal
import sys
import time

import pytest

from assistant.paths import Profile
from tests.faults.running import (
    ASSISTANT,
    PLAINLY,
    all_end,
    offspring,
    output_of,
    press_ctrl_c,
    running,
    said_by,
    until,
)
from tests.support.terminal import terminal
from tests.support.web import EMAIL

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="It needs process groups.")]

FORM = '<form action="/send" method="post">{fields}<button>Send</button></form>'
SEND = f"type {EMAIL} into Email, then click Send"


def interrupted(process, presses):
    started = offspring(process)
    for _ in range(presses):
        press_ctrl_c(process)
        time.sleep(0.02)
    output = output_of(process)
    all_end(started)
    assert process.returncode in (130, -signal.SIGINT)
    return output


@pytest.mark.parametrize("presses", [1, 5])
def test_a_run_that_is_stopped_before_the_site_answers_says_what_may_have_gone(site, presses):
    site.page("Thanks", "/send", delay=60)
    with running(*ASSISTANT, "run", SEND, "--url", site.page(FORM), "--approve", "always", *PLAINLY) as process:
        until(site.received)
        output = interrupted(process, presses)
    # Many presses may end it before it has said so, and then the history does.
    assert "May have been sent to 127.0.0.1" in (output if presses == 1 else said_by("history"))
    assert [task["status"] for task in json.loads(said_by("history", "--json"))] == ["stopped"]
    assert len(site.received()) == 1


@pytest.mark.parametrize("processes", [1, 2])
def test_a_run_can_be_stopped_while_its_browser_starts(site, processes):
    with running(*ASSISTANT, "run", f"go to {site.page('Slow', delay=60)}", *PLAINLY) as process:
        until(lambda: len(offspring(process)) >= processes)
        interrupted(process, presses=2)


def test_an_import_that_is_stopped_keeps_all_of_the_file_or_none(tmp_path):
    (facts := tmp_path / "facts.txt").write_text("".join(f"Locker {number}: {number}\n" for number in range(2000)))
    with running(*ASSISTANT, "memory", "import", facts) as process:
        until(Profile.named(None).database.exists)
        interrupted(process, presses=3)
    assert len(json.loads(said_by("memory", "list", "--json"))) in (0, 2000)


def test_in_the_chat_it_stops_the_task_and_twice_it_quits(site):
    (Profile.open().folder / "welcomed").touch()
    with terminal("chat", *PLAINLY, f"go to {site.page('Slow', '/slow', delay=60)}") as chat:
        chat.until(lambda: site.received("/slow"))
        started = offspring(chat.process)
        chat.press("\x03")
        chat.until_seen("model call")
        assert "Stopped" in chat.sees
        assert chat.process.poll() is None
        chat.press("\x03\x03")
        chat.until(lambda: chat.process.poll() is not None)
        assert chat.process.returncode == 0
    all_end(started)
