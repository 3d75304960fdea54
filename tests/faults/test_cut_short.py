"""The news that a task was cut short reaches the user through every door, is true, and is not used up unseen."""

import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from assistant import Assistant
from assistant.core import Internals
from assistant.events import Result
from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.store.history import History
from assistant.store.running import RunningTask
from assistant.upkeep.backup import back_up
from assistant.upkeep.restore import restore
from tests.faults.running import ASSISTANT, PLAINLY, output_of, running, said_by
from tests.support.terminal import terminal
from tests.support.web import eventually

NEWS = "The task “Pay the bill” was cut short. Sent to bank.test."
DYING = """
import os
from assistant.paths import Profile
from assistant.memory.opening import open_ledger
from assistant.store.running import RunningTask

task = RunningTask(open_ledger(Profile.open().database))
task.note("Pay the bill", "Sent to bank.test.")
os._exit(1)
"""


@pytest.fixture
def killed():
    subprocess.run([sys.executable, "-c", DYING], check=False)


@pytest.mark.slow
def test_mcp_says_it_off_the_protocol_and_a_log_does_not_use_it_up(killed):
    done = subprocess.run([*ASSISTANT, "mcp", *PLAINLY], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("", f"{NEWS}\n")
    assert NEWS in said_by("history")
    assert NEWS not in said_by("history")


@pytest.mark.slow
def test_serve_says_it_once_on_a_terminal(killed):
    with terminal("serve", "--port", "0", *PLAINLY) as shown:
        shown.until_seen("Listening")
        assert NEWS in shown.sees
    assert [task["answer"] for task in json.loads(said_by("history", "--json"))] == ["Cut short. Sent to bank.test."]


@pytest.mark.slow
@pytest.mark.parametrize("command", [("history",), ("run", "what do you know about me?", *PLAINLY)])
def test_it_is_kept_while_it_cannot_be_shown(killed, command):
    with subprocess.Popen([*ASSISTANT, *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as unread:
        unread.stderr.close()
    with running(*ASSISTANT, "history") as process:
        assert NEWS in output_of(process)


def test_it_takes_its_place_in_time_among_the_tasks_that_ran_since(killed):
    with closing(open_ledger(Profile.open().database)) as db:
        RunningTask(db).end("Later", Result(status="done", answer="Done."))
        said_by("history")
        assert [task.request for task in History(db).tasks()] == ["Later", "Pay the bill"]


def test_a_backup_made_in_mid_task_does_not_vouch_that_nothing_was_sent(tmp_path):
    with closing(open_ledger(Profile.open().database)) as db:
        (task := RunningTask(db)).note("Pay the bill", "Nothing was sent.")
        file, _ = back_up(Profile.open(), tmp_path / "backup.zip")
        task.end("Pay the bill", Result(status="done", answer="Paid."))
    restore(file, "copy")
    assert "may have gone on and sent more" in said_by("history", "--profile", "copy")


async def test_a_task_that_is_stopped_and_then_abandoned_on_a_slow_disk_enters_the_history():
    async with Assistant.open(headless=True, model="none") as me:
        internals = Internals(me)
        with closing(sqlite3.connect(me.profile.database)) as slow:
            slow.execute("BEGIN IMMEDIATE")
            task = asyncio.create_task(me.run("what do you know about me?"))
            await eventually(lambda: list(me.profile.folder.glob("task-*")))
            me.stop()
            await eventually(lambda: internals.last_result)
            task.cancel()
            for _ in range(10):
                await asyncio.sleep(0)
        await asyncio.wait([task])
        assert [past.status for past in History(internals.parts.database).tasks()] == ["stopped"]
