from tests.ui.driving import chatting


async def test_a_new_memory_is_shown_with_its_undo_and_an_answer_names_what_it_used():
    async with chatting() as user:
        await user.request("My town is Leeds")
        await user.request("My town is now York")
        assert "(replaces “My town is Leeds”) · /undo" in user.transcript
        await user.request("/undo")
        await user.request("What is my town?")
        assert "from memory: My town is Leeds" in user.transcript


async def test_private_shows_in_the_status_line_and_keeps_nothing():
    async with chatting() as user:
        await user.send("/private")
        await user.until_seen("default (private)")
        await user.request("I'm vegetarian")
        assert await user.app.me.memory.all() == []
