"""How OpenAI-compatible servers differ and fail, played by the scripted endpoint."""

import json
import threading

import pytest

from assistant.errors import ModelError
from assistant.models import endpoint
from assistant.planner.by_model.replies import Answer, GiveUp, one_of
from assistant.secrets import Secret
from assistant.task.model_calls import reply, think
from tests.support.judgement import GIVE_UP
from tests.support.ollama import unused_address
from tests.support.scripted import Refusal

SHAPE = one_of(Answer, GiveUp)
HALF = b'data: {"choices": [{"delta": {"content": "Hal"}}]}\n\n'


@pytest.fixture
async def task(task_with, scripted_model):
    return (await task_with(endpoint=scripted_model.endpoint, api_key="sk-open-sesame"))[0]


async def test_a_server_that_rejects_a_choice_of_schemas_gets_it_wrapped_from_then_on(task, scripted_model):
    scripted_model.script(Refusal(400, "schema must be of type object"), {"reply": GIVE_UP}, GIVE_UP)
    for _ in range(2):
        assert (await think(task, "navigate", "Hi", SHAPE)).root.give_up
    bare, *wrapped = (request["response_format"]["json_schema"]["schema"] for request in scripted_model.requests)
    assert [schema["properties"]["reply"] for schema in wrapped] == [bare, bare]


async def test_a_server_that_knows_no_schemas_is_asked_more_and_more_plainly(task, scripted_model):
    scripted_model.script(*[Refusal(400)] * 3, GIVE_UP)
    assert (await think(task, "navigate", "Hi", SHAPE)).root.give_up
    formats = [request.get("response_format", {}).get("type") for request in scripted_model.requests]
    assert formats == ["json_schema", "json_schema", "json_object", None]


async def test_parameters_that_a_model_rejects_are_given_up(task, scripted_model):
    scripted_model.script(Refusal(400, "'max_tokens' is unsupported"), Refusal(400, "bad 'temperature'"), "Hi")
    assert await reply(task, "chat", "Hello") == "Hi"
    last = scripted_model.requests[-1]
    assert last["max_completion_tokens"] == 768 and not {"max_tokens", "temperature"} & last.keys()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (HALF, "stopped before"),
        (HALF + b'data: {"error": {"message": "out of memory"}}\n\n', "out of memory"),
        (b"<html>Welcome</html>", "does not speak OpenAI's protocol"),
        (Refusal(401), "did not accept the API key"),
        (Refusal(400, "maximum context length is 8"), "longer than the model's context"),
        (Refusal(400, "sk-open-sesame is odd"), "<key> is odd"),
        (Refusal(307, headers={"Location": "/v1/chat/completions"}), "reported an error"),
    ],
)
async def test_a_failure_is_explained_and_never_taken_for_a_reply(task, scripted_model, answer, message):
    scripted_model.script(answer)
    with pytest.raises(ModelError, match=message):
        await reply(task, "chat", "Hello")


async def test_a_silent_server_is_given_up_on(task, scripted_model, monkeypatch):
    monkeypatch.setattr(endpoint, "SILENCE_SECONDS", 0.2)
    given_up = threading.Event()
    scripted_model.script(lambda _: given_up.wait() and b"")
    try:
        with pytest.raises(ModelError, match="did not answer in time"):
            await reply(task, "chat", "Hello")
    finally:
        given_up.set()


async def test_a_server_that_is_not_running_is_named(task_with):
    task, _ = await task_with(endpoint=f"http://{(address := unused_address())}/v1")
    with pytest.raises(ModelError, match=f"{address} cannot be reached"):
        await reply(task, "chat", "Hello")


async def test_a_prompt_is_not_cut_silently(task, scripted_model):
    with pytest.raises(ModelError, match="longer than the model's context"):
        await reply(task, "chat", "word " * 5000)
    cut = {"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 512}}
    scripted_model.script(json.dumps(cut).encode())
    with pytest.raises(ModelError, match="read only part"):
        await reply(task, "chat", "word " * 1000)


async def test_azure_gets_its_deployment_version_and_header(task_with, scripted_model):
    task, _ = await task_with(endpoint=f"http://{scripted_model.host}/", api_version="2024-10-21", api_key="k")
    scripted_model.script("Hi")
    await reply(task, "chat", "Hello")
    [(path, headers)] = scripted_model.envelopes
    assert path == "/openai/deployments/scripted/chat/completions?api-version=2024-10-21"
    assert (headers["api-key"], headers["Authorization"]) == ("k", None)


async def test_a_key_goes_only_to_its_own_endpoint(task_with, scripted_model):
    other = f"http://localhost:{scripted_model.server_port}/v1"
    task, _ = await task_with(endpoint=scripted_model.endpoint, api_key="main", vision__endpoint=other)
    scripted_model.script("Hi", "Hi")
    await reply(task, "chat", "Hello")
    await reply(task, "look", "Hello", role="vision")
    assert [headers["Authorization"] for _, headers in scripted_model.envelopes] == ["Bearer main", None, None]


async def test_a_key_is_found_in_the_keyring(real_keyring, task_with, scripted_model):
    task, _ = await task_with(endpoint=scripted_model.endpoint)
    assert task.parts.secrets.save(Secret(scripted_model.host, "other", None, {"value": "kept"}))
    scripted_model.script("Hi")
    await reply(task, "chat", "Hello")
    assert scripted_model.envelopes[0][1]["Authorization"] == "Bearer kept"


@pytest.mark.parametrize(
    ("thoughts", "tries"), [(json.dumps(GIVE_UP), 1), (f"I could say {json.dumps(GIVE_UP)}, but", 2)]
)
async def test_json_in_place_of_thoughts_is_the_reply_and_real_thoughts_are_not(task, scripted_model, thoughts, tries):
    choice = {"delta": {"content": "", "reasoning_content": thoughts}, "finish_reason": "stop"}
    scripted_model.script(f"data: {json.dumps({'choices': [choice]})}\n\n".encode(), *[GIVE_UP] * (tries - 1))
    assert (await think(task, "navigate", "Hi", SHAPE)).root.give_up
    assert len(scripted_model.requests) == tries


async def test_thinking_is_switched_off_unless_the_server_objects(task, scripted_model):
    scripted_model.script(Refusal(400, "this model must think"), "Hi")
    await reply(task, "chat", "Hello")
    assert [request.get("reasoning_effort") for request in scripted_model.requests] == ["none", None]
