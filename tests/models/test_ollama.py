"""Against a real Ollama server."""

import asyncio
import json

import pytest

from assistant.errors import ModelError
from assistant.models.chat import Message
from assistant.models.ollama import connect
from assistant.models.ollama_server import OllamaServer
from assistant.settings import Settings
from tests.support.ollama import connected, unused_address

pytestmark = pytest.mark.slow

COLOUR = {"type": "object", "properties": {"colour": {"enum": ["red", "blue"]}}, "required": ["colour"]}
QUESTION = [Message("user", "What colour is the sky? Answer in JSON.")]


@pytest.fixture
async def model(ollama):
    async with connected(Settings(ollama_host=ollama.host, model=ollama.model)) as model:
        yield model


@pytest.fixture
def stopped(ollama, monkeypatch):
    """Settings for an Ollama that is installed but not running."""
    for name, value in ollama.environment.items():
        monkeypatch.setenv(name, value)
    return Settings(ollama_host=unused_address(), model=ollama.model)


async def is_running(host):
    async with OllamaServer(host) as server:
        return await server.version() is not None


async def test_a_reply_keeps_to_its_schema(model):
    assert json.loads((await model.reply(QUESTION, COLOUR)).text)["colour"] in ("red", "blue")


async def test_a_prompt_that_does_not_fit_is_refused_and_not_cut(model):
    with pytest.raises(ModelError, match=r"longer than the model's context.*context_tokens"):
        await model.reply([Message("user", "one two three " * 3000)])


async def test_a_reply_that_goes_on_is_ended_and_marked(ollama):
    async with connected(Settings(ollama_host=ollama.host, model=ollama.model, reply_tokens=2)) as model:
        assert (await model.reply(QUESTION, COLOUR)).ran_out


async def test_warming_loads_the_model_as_a_reply_needs_it(ollama):
    async with connected(Settings(ollama_host=ollama.host, model=ollama.model, context_tokens=2560)) as model:
        await model.warm("Be brief.")
        assert [loaded.context_length for loaded in (await model.server.ps()).models] == [2560]


async def test_the_compatible_client_streams_counts_and_keeps_to_a_choice_of_schemas(ollama):
    pieces = []
    settings = Settings(endpoint=f"http://{ollama.host}/v1", model=ollama.model)
    choice = {"anyOf": [COLOUR | {"additionalProperties": False}, {"const": {"colour": "red"}}]}
    async with connected(settings) as model:
        reply = await model.reply(QUESTION, choice, pieces.append)
    assert json.loads(reply.text)["colour"] in ("red", "blue")
    assert len(pieces) > 1 and "".join(pieces) == reply.text
    assert 10 < reply.prompt_tokens < 60 and not reply.ran_out


async def test_the_compatible_client_quotes_the_server_on_a_missing_model(ollama):
    async with connected(Settings(endpoint=f"http://{ollama.host}/v1", model="absent")) as model:
        with pytest.raises(ModelError, match=r"absent.*not found.*Check the settings"):
            await model.reply(QUESTION)


async def test_the_model_still_answers_after_a_cancelled_reply(model):
    endless = {"type": "array", "items": {"const": "again"}, "minItems": 500}
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.3):
            await model.reply(QUESTION, endless)
    assert "colour" in json.loads((await model.reply(QUESTION, COLOUR)).text)


async def test_a_missing_model_comes_with_the_command_that_gets_it(ollama):
    with pytest.raises(ModelError, match="ollama pull absent:1b"):
        await connect(Settings(ollama_host=ollama.host, model="absent:1b"))


async def test_auto_passes_over_a_model_too_small_to_plan(ollama):
    with pytest.raises(ModelError, match=r"large enough.*ollama pull qwen3\.5"):
        await connect(Settings(ollama_host=ollama.host, model="auto"))


async def test_a_server_that_was_running_is_left_running(model, ollama):
    await model.close()
    assert await is_running(ollama.host)


async def test_ollama_is_started_when_needed_and_ended_afterwards(stopped):
    async with connected(stopped):
        assert await is_running(stopped.ollama_host)
    assert not await is_running(stopped.ollama_host)


async def test_a_server_started_in_vain_is_ended(stopped):
    with pytest.raises(ModelError, match="does not have"):
        await connect(stopped.model_copy(update={"model": "absent"}))
    assert not await is_running(stopped.ollama_host)


async def test_one_assistant_carries_on_when_another_ends_their_server(stopped):
    async with connected(stopped) as first, connected(stopped) as second:
        await first.close()
        assert "colour" in json.loads((await second.reply(QUESTION, COLOUR)).text)
