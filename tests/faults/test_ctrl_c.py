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
from tests.ui.driving import chatting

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


def test_a_run_that_is_stopped_as_it_closes_still_says_that_it_was_sent(site):
    with running(*ASSISTANT, "run", SEND, "--url", site.page(FORM), "--approve", "always", *PLAINLY) as process:
        started = until(lambda: site.received() and offspring(process))
        while "as approved" not in (line := process.stdout.readline()):
            assert line
        press_ctrl_c(process)
        output = output_of(process)
    all_end(started)
    assert output.strip() != "Stopped."
    assert "Sent to 127.0.0.1" in json.loads(said_by("history", "--json"))[0]["answer"]


def test_setup_does_not_wait_for_a_download_that_has_been_stopped(site, tmp_path, monkeypatch):
    commit, name = "0" * 40, "some/model"
    listing = {"id": name, "sha": commit, "siblings": [{"rfilename": "tokenizer.json"}]}
    site.page(json.dumps(listing), f"/api/models/{name}/revision/main")
    site.page(
        json.dumps([{"type": "file", "path": "tokenizer.json", "size": 2, "oid": commit}]),
        f"/api/models/{name}/tree/{commit}",
    )
    site.page("{}", f"/{name}/resolve/{commit}/tokenizer.json", delay=600)
    monkeypatch.setattr(site.RequestHandlerClass, "do_HEAD", site.RequestHandlerClass.do_GET, raising=False)
    settings = {"HF_ENDPOINT": site.url, "HF_HOME": tmp_path, "HF_HUB_CACHE": tmp_path, "HF_HUB_ETAG_TIMEOUT": 600}
    for variable, value in {**settings, "ASSISTANT_EMBEDDING_MODEL": name}.items():
        monkeypatch.setenv(variable, str(value))
    with running(*ASSISTANT, "setup", "--yes", "--model", "none") as process:
        until(lambda: site.received(f"/{name}/resolve") or process.poll() is not None)
        interrupted(process, presses=1)


async def test_in_the_chat_it_withdraws_an_open_review_and_sends_nothing(site):
    async with chatting() as user:
        await user.send(f"go to {site.page(FORM)}, then {SEND}")
        await user.until_review()
        await user.press("ctrl+c")
        await user.until(lambda: "model call" in user.transcript and len(user.app.screen_stack) == 1)
        assert "Stopped" in user.transcript
    assert site.received() == []


async def test_in_the_chat_it_still_copies_what_is_selected():
    async with chatting() as user:
        await user.paste("some words")
        await user.press("shift+home", "ctrl+c")
        assert user.app.clipboard == "some words"
