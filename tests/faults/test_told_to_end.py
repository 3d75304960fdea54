"""Whichever command is running, and whenever Ctrl+C or SIGTERM comes, it ends quietly and leaves nothing behind."""

import json
import os
import signal
import subprocess
import sys
from itertools import count

import pytest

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

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="It needs process groups.")]

# The real command, which signals itself as it first calls the function or imports the module that is named.
SIGNALLED_AT = """
import os, signal, sys
from assistant.cli import main

moment, ending, presses = sys.argv.pop(1), int(sys.argv.pop(1)), int(sys.argv.pop(1))

def watch(frame, event, _):
    if event == "call" and moment in (frame.f_code.co_qualname, frame.f_globals.get("__name__")):
        sys.setprofile(None)
        for _ in range(presses):
            os.killpg(0, ending)

sys.setprofile(watch)
main()
"""
RUN = ("run", "go to about:blank", *PLAINLY)
SERVE, MCP, BENCH = ("serve", "--port", "0", *PLAINLY), ("mcp", *PLAINLY), ("bench", "--to", "1", *PLAINLY)
DOCTOR, SEARCH = ("doctor", "--model", "none"), ("memory", "search", "seat")


@pytest.fixture(autouse=True)
def scratch(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(folder := tmp_path_factory.mktemp("t")))
    return folder


def signalled(moment, *arguments, ending=signal.SIGINT, presses=1):
    command = (sys.executable, "-c", SIGNALLED_AT, moment, str(int(ending)), str(presses), *arguments)
    with running(*command, stdin=subprocess.PIPE) as process:
        started = set()
        until(lambda: started.update(offspring(process)) or process.poll() is not None)
        output_of(process)
    all_end(started)
    return process.returncode


@pytest.mark.parametrize(
    ("moment", "arguments"),
    [
        ("playwright", RUN),
        ("Processes.end", BENCH),
        ("Database.close", ("run", "what do you know about me?", *PLAINLY)),
        ("assembled", SERVE),
        ("Door.__init__", MCP),
        ("Processes.behind", BENCH),
        ("lock_folder", DOCTOR),
        ("Memories.search", SEARCH),
    ],
)
def test_two_presses_at_an_awkward_moment_leave_no_process_and_no_profile(moment, arguments, scratch):
    assert signalled(moment, *arguments, presses=2) in (0, 130)  # 0, if the work was already done.
    assert [left for left in scratch.iterdir() if not left.name.startswith(("playwright", "org.chromium"))] == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_backup_that_is_ended_leaves_no_part_of_itself(ending, scratch, tmp_path):
    said_by("memory", "add", "I prefer aisle seats")
    assert signalled("copy_into", "profile", "backup", tmp_path / "backup.zip", ending=ending) == 130
    assert not (tmp_path / "backup.zip").exists()
    assert list(scratch.iterdir()) == []
    assert len(json.loads(said_by("memory", "list", "--json"))) == 1


def test_a_background_job_of_a_script_ignores_ctrl_c_and_can_still_be_ended():
    with running("sh", "-c", 'trap "" INT; exec "$@"', "sh", *ASSISTANT, *MCP, stdin=subprocess.PIPE) as process:
        print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"}), file=process.stdin, flush=True)
        assert process.stdout.readline()
        process.terminate()
        assert process.wait(60) == 130


def test_one_press_ends_setup_at_its_question_about_the_chat_model(scripted_model, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    with terminal("setup", "--model", "new:1b") as setup:
        for asked in count(1):
            setup.until(lambda asked=asked: setup.sees.count("[Y/n]") == asked)
            if "new:1b" in setup.sees:
                break
            setup.press("n\r")  # Some other model that this machine lacks.
        os.kill(setup.process.pid, signal.SIGINT)
        setup.until(lambda: setup.process.poll() is not None)
        assert setup.process.returncode == 130


def test_mcp_ends_its_step_and_its_browser_and_keeps_the_task_in_the_history(site):
    hello = {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "any", "version": "1"}}
    opening = {"name": "open_page", "arguments": {"address": site.page("Slow", "/slow", delay=60)}}
    with running(*ASSISTANT, *MCP, "--allow-host", "127.0.0.1", stdin=subprocess.PIPE) as process:
        for message in (
            {"id": 1, "method": "initialize", "params": hello},
            {"method": "notifications/initialized"},
            {"id": 2, "method": "tools/call", "params": opening},
        ):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=process.stdin, flush=True)
        until(lambda: site.received("/slow"))
        started = offspring(process)
        press_ctrl_c(process)
        assert process.wait(60) == 130
        output_of(process)
    all_end(started)
    assert [task["answer"] for task in json.loads(said_by("history", "--json"))] == ["Stopped."]
