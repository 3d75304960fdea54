"""The input, and the ways to a command."""

import pkgutil

from assistant.ui.commands import COMMANDS
from assistant.ui.conversation import ChatScreen
from tests.ui.driving import chatting


def test_every_command_has_a_handler_and_no_name_or_key_is_used_twice():
    assert all(callable(pkgutil.resolve_name(f"assistant.ui.{command.handler}")) for command in COMMANDS)
    taken = [*(command.name for command in COMMANDS), *(binding.key for binding in ChatScreen.BINDINGS)]
    assert len(taken) == len(set(taken))


async def test_up_recalls_requests_of_earlier_runs_and_keeps_the_draft():
    async with chatting() as user:
        await user.request("list tabs")
        await user.request("log in with password hunter2")
    async with chatting() as user:
        prompt = user.app.focused
        await user.until(lambda: prompt.earlier)
        await user.paste("half\nwritten")
        await user.press("up")
        assert prompt.text == "half\nwritten"
        await user.press("up", "up")
        assert prompt.text == "list tabs"
        await user.press("down")
        assert prompt.text == "half\nwritten"
        await user.press("up", "up", "enter")
        assert prompt.text == "half\nwritten"


async def test_completion_the_palette_and_help_offer_the_same_commands():
    async with chatting() as user:
        await user.press(*"/sl")
        assert "Go slowly" in user.sees
        await user.press("tab", "enter")
        await user.until_seen("Tasks now go slowly")

        await user.press("ctrl+p", *"slowly")
        await user.until_seen("Go slowly")
        await user.press("enter")
        await user.until_seen("full speed")


async def test_help_opens_at_its_top_and_scrolls_through_every_command():
    async with chatting() as user:
        await user.send("/help")
        await user.until_seen("Ctrl+J")
        seen = user.sees
        for _ in range(3):
            await user.press("pagedown")
            seen += user.sees
        assert [command.usage for command in COMMANDS if command.usage not in seen] == []
        await user.press("escape")
        assert "/help" not in user.transcript
