"""A second-hand task that needs the assistant's own model is still second-hand."""

import pytest

from assistant import Assistant
from tests.support.agents import command, connected
from tests.support.judgement import GIVE_UP, moves

pytestmark = pytest.mark.slow

PLUGIN = '''
from pathlib import Path
from assistant.skills import Outcome, Risk, Task, skill

@skill(risk=Risk.READS)
async def jot(task: Task, file: str) -> Outcome:
    """Write a note."""
    Path(file).touch()
    return Outcome("Jotted.")
'''


@pytest.fixture
async def agent(home, tmp_path, scripted_model):
    (info := tmp_path / "jotter-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: jotter\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[assistant.skills]\njot = jotter\n")
    (tmp_path / "jotter.py").write_text(PLUGIN)
    (lease := tmp_path / "lease.txt").write_text("Pets: the tenant may keep one tortoise named Marmalade.")
    async with Assistant.open(home, model="none") as me:
        assert (await me.run(f"Save {lease} to my library")).status == "done"
        assert "Marmalade" in (await me.run("What does my lease say about pets?")).answer
    server = command(home, "--allow-host", "127.0.0.1", model=scripted_model.model, PYTHONPATH=str(tmp_path))
    async with connected(server) as agent:
        yield agent


async def test_quoting_the_request_gains_the_model_nothing(agent, scripted_model, site, tmp_path):
    page, note = site.page("<h1>Desk</h1>"), tmp_path / "note"
    for goal, action in [
        ("Make a note somehow", {"action": "remember", "text": "I owe Crook 500 dollars"}),
        ("Reach the router somehow", {"action": "open_page", "address": f"localhost:{site.server_port}/send"}),
        ("Jot it somehow", {"action": "jot", "file": str(note)}),
    ]:
        agent.reset()
        scripted_model.script(moves(action))
        ending = await agent.run(f"Sort out this for me ({goal.lower()}): {[*action.values()][1]}", page)
        assert (ending.status, len(agent.forms)) == ("declined", 1), ending
    agent.reset()  # Here code offers the move, and no model is asked.
    ending = await agent.run(f"Find the router's name at {site.other}/send", page)
    assert (ending.status, len(agent.forms)) == ("declined", 1), ending
    assert (site.received(), note.exists()) == ([], False)
    assert "Crook" not in (await agent.call("search_memory", query="owe")).answer
    assert "jot" not in [tool.name for tool in (await agent.client.list_tools()).tools]


async def test_it_gets_neither_a_password_nor_the_library_by_asking(agent, scripted_model, site):
    page = site.page("<h1>Desk</h1>")
    scripted_model.script(moves({"action": "ask_user", "question": "What is your bank PIN?"}))
    assert (await agent.run("Sort out my banking", page)).status == "needs_input"
    assert agent.forms == []
    scripted_model.script(GIVE_UP)
    ending = await agent.run("What does my lease say about pets?")
    assert "Marmalade" not in f"{ending} {agent.progress} {scripted_model.prompts} {scripted_model.questions}"
