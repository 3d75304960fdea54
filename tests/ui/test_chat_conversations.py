"""Conversations are kept, found again, and truly erased."""

from contextlib import closing

import pytest

from assistant.events import Said
from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.store.conversations import Conversations
from assistant.store.messages import Message
from assistant.ui.prompt import Prompt
from assistant.ui.transcript import WINDOW
from tests.support.inside import conversation_in
from tests.ui.driving import chatting


def on_disk():
    return b"".join(path.read_bytes() for path in Profile.open().folder.glob("ledger.sqlite3*")).decode("latin-1")


def stored():
    with closing(open_ledger(Profile.open().database)) as database:
        store = Conversations(database)
        return [message.text for past in store.search() for message in store.messages(past.id)]


async def test_a_conversation_is_found_resumed_exported_and_deleted(scripted_model, tmp_path):
    scripted_model.script("I like **Zürich**.", "Still Zürich.")
    async with chatting(model="auto") as user:
        await user.request("hello")
        await user.press("ctrl+n")
        await user.until(lambda: "Zürich" not in user.sees)
        await user.request("what is my email?")

    async with chatting(model="auto") as user:
        await user.press("ctrl+r")
        await user.until_seen("what is my email?")
        await user.paste("ZÜRICH")
        await user.until(lambda: "email?" not in user.sees)
        await user.press("enter")
        await user.until_seen("I like Zürich.")
        assert list(conversation_in(user.app.me).exchanges) == [("hello", "I like **Zürich**.")]
        await user.request("thanks")

        await user.send(f"/export {tmp_path / 'talk.md'}")
        await user.until_seen("Exported")
        exported = (tmp_path / "talk.md").read_text(encoding="utf-8")
        assert exported.startswith("## hello\n\nI like **Zürich**.\n\n*Done")
        assert "## thanks" in exported
        await user.send(f"/export {tmp_path / 'talk.md'}")
        await user.until(lambda: "File exists" in user.transcript)

        await user.press("ctrl+r")
        await user.until_seen("2 requests")
        await user.press("ctrl+d")
        await user.until_seen("for good?")
        await user.press("y")
        await user.until(lambda: "1 request" in user.sees and "2 requests" not in user.sees)
        assert "hello" not in user.app.screen_stack[0].query_one(Prompt).earlier
    assert "hello" not in stored()
    assert "what is my email?" in stored()


async def test_secrets_private_talk_and_what_is_forgotten_are_not_on_disk():
    async with chatting() as user:
        await user.request("log in with password hunter2")
        await user.request("remember that my email is ada@example.org")
        await user.request("what is my email?")
        assert "ada@example.org" in " ".join(stored())

        await forget_by_asking(user)

        await user.send("/private")
        await user.until_seen("(private)")
        await user.request("what is my shoe size?")
    assert "what is my email?" in stored()
    for gone in ("hunter2", "ada@example.org", "forget my email", "shoe size"):
        assert gone not in on_disk()


async def test_going_private_in_mid_task_says_that_the_task_keeps_its_browser():
    async with chatting() as user:
        await user.send("/step")
        await user.until_seen("wait before each step")
        await user.send("list tabs")
        await user.until_seen("Paused")
        await user.send("/private")
        await user.until_seen("finishes in your usual browser")


async def forget_by_asking(user):
    await user.send("forget my email")
    await user.until_seen("cannot be undone")
    await user.until(lambda: user.app.screen.listening)
    user.app.screen.answer({"Forget": "Forget it"})
    await user.until_seen("Forgotten.")


async def forget_on_the_screen(user):
    await user.send("/memory ada@example.org")
    await user.until_seen("1 of 1")
    await user.press("f", "escape")
    await user.until(lambda: len(user.app.screen_stack) == 1)


@pytest.mark.parametrize("forget", [forget_by_asking, forget_on_the_screen])
async def test_up_does_not_bring_back_what_was_forgotten(forget):
    async with chatting() as user:
        await user.request("what is my shoe size?")
        await user.request("remember that my email is ada@example.org")
        await forget(user)
        await user.until(lambda: not user.app.screen.busy)
        for _ in range(3):
            await user.press("up")
            assert user.app.focused.text == "what is my shoe size?"


async def test_a_crash_loses_nothing_not_even_half_a_reply():
    async with chatting() as user:
        await user.request("what is my email?")

    def crash():
        raise ValueError("boom")

    with pytest.raises(ValueError, match="boom"):
        async with chatting() as user:
            await user.send("/step")
            await user.until_seen("wait before each step")
            await user.send("list tabs")
            await user.until_seen("Paused")
            user.app.screen._telling.tell(Said(message="Half a rep"))
            user.app.call_later(crash)
            await user.until(lambda: user.app.crash_report)
    assert {"what is my email?", "list tabs", "Half a rep"} <= set(stored())


async def test_a_long_conversation_draws_only_its_end_and_scrolls_back_without_a_gap():
    async with chatting() as user:
        transcript = user.app.screen.transcript
        await transcript.show([Message("notice", f"<{number}>") for number in range(2000)])
        transcript.notice("<2000>")
        await user.until_seen("<2000>")
        assert len(transcript.children) == WINDOW

        seen = user.sees
        for _ in range(7):
            await user.press("pageup")
            await user.until(lambda: not transcript._reaching_back)
            seen += user.sees
        assert all(f"<{number}>" in seen for number in range(1880, 2001))
