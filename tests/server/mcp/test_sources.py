"""A review never shows another agent's words as the user's."""

from assistant import Assistant
from tests.support.agents import command, connected

FORM = '<form method="post" action="/send"><label>Full name <input name="n"></label><button>Send</button></form>'


async def test_a_value_that_is_half_remembered_names_the_agent_for_its_half(home, site):
    async with Assistant.open(home, model="none") as me:
        await me.memory.remember("First name: Ines")
    async with connected(command(home, "--allow-host", "127.0.0.1")) as agent:
        filled = await agent.run("Fill in this form with last name: Okapi", site.page(FORM))
        assert "No field was changed" not in str(filled)
        await agent.run("Submit it")
        assert "Ines Okapi  (memory: First name, the calling agent)" in agent.forms[0].message
