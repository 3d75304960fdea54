"""Which model is asked, and where it runs."""

import pytest

from assistant import Assistant
from assistant.errors import InputError, ModelError
from assistant.settings import Settings
from assistant.task.model_calls import reply
from tests.support.inside import parts_in
from tests.support.web import eventually


async def test_each_role_may_have_its_own_model_and_options(task_with, scripted_model, profile):
    profile.config.write_text('temperature = 0.5\n[navigator]\nmodel = "quick"\ncontext_tokens = 2048\n')
    scripted_model.installed["quick"] = {}
    task, _ = await task_with(navigator__reply_tokens=100)
    scripted_model.script("Hi", "Hi")
    await reply(task, "chat", "Hello")
    await reply(task, "chat", "Hello", role="navigator")
    exact = {"presence_penalty": 0, "frequency_penalty": 0}
    assert [(request["model"], request["options"]) for request in scripted_model.requests] == [
        ("scripted", {"num_ctx": 4096, "num_predict": 768, "temperature": 0.5, **exact}),
        ("quick", {"num_ctx": 2048, "num_predict": 100, "temperature": 0.5, **exact}),
    ]
    assert task.parts.settings.prompt_room == 1948


@pytest.mark.parametrize(
    ("settings", "sees"),
    [
        ({}, False),
        ({"model": "eyes"}, True),
        ({"vision__model": "eyes"}, True),
        ({"vision__model": "absent"}, False),
        ({"model": "eyes", "vision__model": "none"}, False),
        ({"model": "none", "vision__model": "eyes"}, False),
    ],
)
async def test_vision_needs_a_model_that_has_it(task_with, scripted_model, settings, sees):
    scripted_model.installed["eyes"] = {"capabilities": ["completion", "vision"]}
    task, _ = await task_with(**settings)
    assert await task.parts.connection.sees() is sees


@pytest.mark.parametrize("settings", [{"endpoint": "https://x.invalid/v1"}, {"ollama_host": "x.invalid"}])
async def test_another_machine_is_refused_before_any_connection(task_with, monkeypatch, settings):
    monkeypatch.setattr("httpx.AsyncClient.send", lambda *_, **__: pytest.fail("A request was sent."))
    task, _ = await task_with(**settings)
    with pytest.raises(ModelError, match=r"x\.invalid.*allow_remote_models"):
        await reply(task, "chat", "Hello")


async def test_an_allowed_remote_model_is_named_as_such_in_every_task_and_never_warmed(scripted_model, monkeypatch):
    monkeypatch.setenv("ASSISTANT_ALLOW_REMOTE_MODELS", "true")
    scripted_model.installed["big:cloud"] = {}
    scripted_model.script("Hi", "Hi")
    async with Assistant.open(model="big:cloud") as me:
        assert await me.connect_model() == "remote big:cloud at Ollama's cloud"
        await parts_in(me).connection.warm()
        for _ in range(2):
            messages = [event.message async for event in me.stream("Hello")]
            assert "remote model big:cloud" in messages[0]
    assert not scripted_model.warmings


async def test_connecting_warms_a_local_model_with_the_instructions_for_narrow_questions(thinking_me, scripted_model):
    me, connection = thinking_me[0], parts_in(thinking_me[0]).connection
    assert await me.connect_model() == "scripted"
    assert not scripted_model.warmings
    await eventually(lambda: scripted_model.warmings)
    assert scripted_model.warmings[0]["system"] == connection.instructions("decide")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('api_key = "sesame"', "keys are never read from a file"),
        ('[vision]\napi_key = "sesame"', "keys are never read from a file"),
        ('endpoint = "https://me:sesame@x.invalid"', "no key or query"),
        ('[vision]\nendpoint = "x.invalid?key=sesame"', "vision.endpoint"),
        ('[vision]\nmodle = "sesame"', "no setting vision.modle"),
        ("[planner]\ntemperature = 9", "planner.temperature cannot be 9"),
        ("reply_tokens = 4000", "leaves no room"),
    ],
)
def test_a_bad_model_setting_is_explained_without_showing_a_key(profile, config, message):
    profile.config.write_text(config)
    with pytest.raises(InputError, match=message) as raised:
        Settings.load(profile)
    assert "sesame" not in str(raised.value)
