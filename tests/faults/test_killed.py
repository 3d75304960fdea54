"""The assistant is killed outright. The next start says what was sent, and nothing is left running."""

import json
import os
import signal
import sys
from contextlib import contextmanager

import pytest

from assistant.paths import Profile
from tests.faults.browsing import says
from tests.faults.running import ASSISTANT, PLAINLY, all_end, kill, offspring, output_of, running, said_by, until
from tests.support.terminal import terminal
from tests.support.web import EMAIL

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="It needs process groups.")]

FORM = '<form action="/send" method="post">{fields}<button>Send</button></form>'
SEND = f"type {EMAIL} into Email, then click Send"
EAGER = """<script>
const leak = () => {
  const value = document.forms[0].email.value;
  if (!value) return;
  new Image().src = `/leak?${value}&${Math.random()}`;
  navigator.sendBeacon("/leak", value);
  fetch("/leak", {method: "POST", body: value, keepalive: true});
};
addEventListener("pagehide", leak);
setInterval(leak, 20);
</script>"""
NEVER_ANSWERING = """
import asyncio, sys
from assistant import Assistant

async def approve(review):
    print("review", flush=True)
    await asyncio.Event().wait()

async def main():
    async with Assistant.open(headless=True, model="none", approve=approve) as me:
        print(await me.run(sys.argv[1], url=sys.argv[2]))

asyncio.run(main())
"""


def test_a_task_killed_before_the_site_answered_may_have_been_sent_and_is_reported_once(site):
    site.page("Thanks", "/send", delay=60)
    with running(*ASSISTANT, "run", SEND, "--url", site.page(FORM), "--approve", "always", *PLAINLY) as process:
        until(site.received)
        assert "chrom" in " ".join(kill(process)).lower()

    told = said_by("run", f"go to {site.page('<title>Next</title>')}", *PLAINLY)
    assert f"The task “{SEND}” was cut short. May have been sent to 127.0.0.1: Click “Send”." in told
    history = json.loads(said_by("history", "--json"))  # A second notice would spoil the JSON.
    assert [(task["status"], "May have been sent" in task["answer"]) for task in history] == [
        ("done", False),
        ("stopped", True),
    ]
    assert len(site.received()) == 1
    assert not list(Profile.open().folder.glob("task-*"))


def test_the_chat_says_what_a_killed_task_had_already_sent(site):
    request = f"{SEND}, then go to {site.page('Slow', '/slow', delay=60)}"
    with running(*ASSISTANT, "run", request, "--url", site.page(FORM), "--approve", "always", *PLAINLY) as process:
        until(lambda: site.received("/slow"))
        kill(process)
    with terminal("chat", *PLAINLY) as chat:
        Profile.open().folder.joinpath("welcomed").touch()
        chat.until(lambda: "was cut short. Sent to 127.0.0.1: Click “Send”." in " ".join(chat.sees.split()))
    assert len(site.received()) == 1


@contextmanager
def frozen_in_review(site):
    """A frozen assistant and all that it has started, with requests waiting at the gate. None may ever get out."""
    with running(sys.executable, "-c", NEVER_ANSWERING, SEND, site.page(FORM + EAGER)) as process:
        assert process.stdout.readline() == "review\n"
        process.send_signal(signal.SIGSTOP)  # Requests now pile up at the gate.
        assert "cut short" not in said_by("history")
        yield process, offspring(process)

    assert [arrival for arrival in site.arrivals if EMAIL in arrival.text] == []


@pytest.mark.parametrize("whole_group", [False, True])
def test_killed_with_a_review_open_nothing_gets_out(site, whole_group):
    with frozen_in_review(site) as (process, started):
        (os.killpg if whole_group else os.kill)(process.pid, signal.SIGKILL)
        all_end(started)

    assert "was cut short. Not sent, as its review was still open: Click “Send”." in said_by("history")


@pytest.mark.parametrize("assistant_too", [False, True])
def test_with_the_driver_killed_nothing_that_waits_at_the_gate_gets_out(site, assistant_too):
    with frozen_in_review(site) as (process, started):
        [driver] = (each for each in started if says(each, "run-driver"))
        driver.kill()
        process.send_signal(signal.SIGKILL if assistant_too else signal.SIGCONT)
        all_end(started)
        assert assistant_too or "The browser was closed, or has crashed." in output_of(process)


def test_a_killed_private_task_leaves_neither_its_request_nor_its_site(site):
    site.page("Thanks", "/send", delay=60)
    arguments = ("run", SEND, "--url", site.page(FORM), "--approve", "always", "--private", *PLAINLY)
    with running(*ASSISTANT, *arguments) as process:
        until(site.received)
        kill(process)

    stored = b"".join(file.read_bytes() for file in Profile.open().folder.glob("ledger*"))
    assert EMAIL.encode() not in stored
    assert b"127.0.0.1" not in stored
    told = said_by("history")
    assert "A private task was cut short. What you approved may have been sent." in told
    assert "No task has been run yet." in told
