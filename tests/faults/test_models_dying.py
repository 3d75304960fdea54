"""Ollama or the reranker dies, or the assistant that started them does."""

import sys

import psutil
import pytest

from assistant import Assistant
from assistant.errors import ModelError
from assistant.models.chat import Message
from assistant.models.reranker import _Worker
from assistant.settings import Settings
from tests.faults.running import all_end, is_alive, kill, running
from tests.support.ollama import connected, unused_address

pytestmark = pytest.mark.slow

WITH_BOTH_LOADED = """
import asyncio, sys
from assistant import Assistant
from assistant.core import Internals

async def main():
    async with Assistant.open(model=sys.argv[1]) as me:
        await Internals(me).parts.connection.warm()
        me.memory.searching.reranker.score("warm", ["up"])
        print("loaded", flush=True)
        await asyncio.Event().wait()

asyncio.run(main())
"""


@pytest.fixture
def host(ollama, monkeypatch):
    """Where nothing runs yet, so that the assistant starts an Ollama of its own."""
    for name, value in {**ollama.environment, "ASSISTANT_OLLAMA_HOST": (address := unused_address())}.items():
        if name != "HOME":
            monkeypatch.setenv(name, value)
    return address


async def test_ollama_killed_in_mid_reply_fails_that_reply_alone_and_leaves_no_model_loaded(ollama, host):
    story = [Message("user", "Tell me a long story.")]
    async with connected(Settings(model=ollama.model, ollama_host=host, reply_tokens=64)) as model:
        server, runners = psutil.Process(model.server._started.pid), []

        def kill_at_the_first_word(_):
            if not runners:
                runners.extend(server.children(recursive=True))
                server.kill()

        with pytest.raises(ModelError, match="Ollama"):
            await model.reply(story, hear=kill_at_the_first_word)
        assert (await model.reply([Message("user", "Say hello.")])).text
    assert runners
    all_end(runners)


def test_ollama_and_the_reranker_end_with_an_assistant_that_is_killed(ollama, host):
    with running(sys.executable, "-c", WITH_BOTH_LOADED, ollama.model) as process:
        assert process.stdout.readline() == "loaded\n"
        assert kill(process).count("ollama") == 2  # The server, and the process that runs its model.


async def test_a_search_is_answered_although_the_reranker_dies_in_the_middle_of_it(home, monkeypatch):
    async with Assistant.open(home, model="none") as me:
        await me.memory.remember("I prefer aisle seats")
        await me.memory.remember("I am allergic to peanuts")
        reranker, score = me.memory.searching.reranker, _Worker.score
        reranker.score("warm", ["up"])
        child = psutil.Process(_Worker.shared(reranker.name)._process.pid)
        monkeypatch.setattr(_Worker, "score", lambda worker, pairs: child.kill() or score(worker, pairs))
        assert (await me.memory.search("where do I sit on a plane?"))[0].text == "I prefer aisle seats"
        assert not is_alive(child)
