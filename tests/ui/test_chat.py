import asyncio
import os
import socket
from contextlib import closing

import pytest
from textual.events import Key

from assistant.memory.ledger import Ledger
from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from tests.ui.driving import chatting


async def test_commands_explain_themselves_and_start_no_task(tmp_path):
    async with chatting() as user:
        for line, reply in [
            ("/memroy", "Did you mean /memory?"),
            ("/[/x]", "There is no command /[/x]."),
            ("/page", "No page is open."),
            ("/page sideways", "Choose all, text, fields or links."),
            ("/import", "/import needs a file."),
        ]:
            await user.send(line)
            await user.until_seen(reply)
        await user.send(f"/import {tmp_path / 'missing.txt'}")
        await user.until(lambda: user.transcript.count("missing.txt") == 2)
        assert "model call" not in user.transcript


async def test_an_import_that_would_replace_a_value_asks_first(tmp_path):
    (path := tmp_path / "me.txt").write_text("Email: new@example.org")
    async with chatting() as user:
        await user.send("Remember that my email is old@example.org")
        await user.until_seen("model call")
        await user.send(f"/import {path}")
        await user.until_seen("Replace what is known?")
        await user.press("y")
        await user.until_seen("Read 1 memory")


@pytest.mark.parametrize("is_stopped", [True, False])
def test_an_import_shows_that_it_is_under_way_and_esc_stops_it(is_stopped, tmp_path):
    os.mkfifo(path := tmp_path / "slow.txt")  # The import lasts for as long as this is open.

    async def play():
        async with chatting() as user:
            with os.fdopen(os.open(path, os.O_RDWR), "w") as file:
                await user.send(f"/import {path}")
                await user.until_seen("Importing slow.txt… Esc stops.")
                await asyncio.to_thread(file.write, " " * 500_000)  # More than a pipe holds, so it is being read.
                if is_stopped:
                    await user.press("escape")
                file.write("\nEmail: ada@example.org")
            await user.until_seen("Stopped: Importing slow.txt." if is_stopped else "Read 1 memory")
            await user.until(lambda: "Esc stops." not in user.sees)

    asyncio.run(play())  # It waits for the import's thread.
    with closing(open_ledger(Profile.open(None).database)) as db:
        assert len(Ledger(db).all()) == (0 if is_stopped else 1)


async def test_pasting_never_sends_and_keeps_every_line():
    async with chatting() as user:
        await user.paste("one\rtwo\x1b")
        await user.press("ctrl+j", "3")
        assert user.app.focused.text == "one\ntwo\n3"
        assert "two" not in user.transcript


async def test_keys_that_arrive_in_a_burst_keep_their_order():
    async with chatting() as user:
        for key in ("z", "ctrl+u", "a", "x", "backspace", "ctrl+j", "b"):
            user.app.post_message(Key(key, None))
        await user.until(lambda: "b" in user.app.focused.text)
        assert user.app.focused.text == "a\nb"


async def test_a_password_in_a_request_is_not_shown():
    async with chatting() as user:
        await user.request("log in with password hunter2")
        assert "log in with password" in user.transcript
        assert "hunter2" not in user.transcript


async def test_without_ollama_the_chat_opens_and_says_how_to_get_a_model(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ASSISTANT_OLLAMA_HOST", f"127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("PATH", "")
        async with chatting(model="auto") as user:
            await user.until_seen("default · no model")
            assert "Ollama" in user.transcript


async def test_a_crash_is_reported_without_its_values(capsys):
    def crash(password):
        raise ValueError(password)

    with pytest.raises(ValueError, match="hunter2"):
        async with chatting() as user:
            user.app.call_later(crash, "hunter2")
            await user.until(lambda: user.app.crash_report)
    assert "crashed with ValueError" in user.app.crash_report
    assert "hunter2" not in user.app.crash_report + "".join(capsys.readouterr())


async def test_escape_stops_the_task_and_drops_the_queue():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        async with chatting() as user:
            await user.send(f"go to http://127.0.0.1:{silent.getsockname()[1]}/")
            await user.until_seen("◌")
            await user.send("remember that my city is Leeds")
            await user.until_seen("1 queued")
            await user.press("escape")
            await user.until_seen("Stopped")
            assert "Dropped 1 queued request." in user.transcript
            assert await user.app.me.memory.all() == []


async def test_requests_wait_their_turn_behind_the_imported_preferences(tmp_path):
    preferences = tmp_path / "me.txt"
    preferences.write_text("Email: ada@example.org\n")
    async with chatting(preferences=preferences, first_request="what is my email?") as user:
        await user.until_seen("model call")
        assert "ada@example.org" in user.transcript.split("what is my email?")[1]


async def test_starting_preferences_do_not_undo_a_later_change(tmp_path):
    preferences = tmp_path / "me.txt"
    preferences.write_text("Email: old@example.org\n")
    async with chatting(preferences=preferences) as user:
        await user.request("remember that my email is new@example.org")
    async with chatting(preferences=preferences) as user:
        await user.request("what is my email?")
        assert "new@example.org" in user.sees
