"""What a real server cannot be made to do on demand, played by the scripted endpoint."""

import base64
import sys
import threading
import time
from io import BytesIO

import pytest
from PIL import Image

from assistant.errors import ModelError
from assistant.models import choice, ollama_server
from assistant.models.chat import Message
from assistant.settings import Settings
from tests.support.ollama import connected, unused_address

HALF = b'{"message": {"role": "assistant", "content": "Hal"}, "done": false}\n'


async def reply(**settings):
    async with connected(Settings().model_copy(update=settings)) as model:
        return (await model.reply([Message("user", "Hello")])).text


@pytest.mark.parametrize(
    ("stream", "message"),
    [
        (HALF + b'{"error": "out of memory"}\n', "out of memory"),
        (HALF, "stopped before"),
        (b"", "stopped before"),
        (b"<html>Welcome</html>", "does not speak Ollama's protocol"),
    ],
)
async def test_a_broken_stream_is_never_taken_for_a_reply(scripted_model, stream, message):
    scripted_model.script(stream)
    with pytest.raises(ModelError, match=message):
        await reply()


async def test_a_silent_server_is_given_up_on(scripted_model, monkeypatch):
    monkeypatch.setattr(ollama_server, "SILENCE_SECONDS", 1)
    given_up = threading.Event()
    scripted_model.script(lambda _: given_up.wait() and b"")
    try:
        with pytest.raises(ModelError, match="did not answer in time"):
            await reply()
    finally:
        given_up.set()


@pytest.mark.parametrize(("capabilities", "think"), [(["completion"], None), (["completion", "thinking"], False)])
async def test_thinking_is_switched_off_only_where_it_exists(scripted_model, capabilities, think):
    scripted_model.installed["scripted"]["capabilities"] = capabilities
    scripted_model.script("Hi")
    await reply()
    assert scripted_model.requests[0].get("think") is think


@pytest.mark.parametrize(
    ("name", "facts"), [("big:cloud", {}), ("big:120b-cloud", {}), ("renamed", {"remote_host": "https://x.invalid"})]
)
async def test_no_prompt_goes_to_a_cloud_model(scripted_model, name, facts):
    scripted_model.installed[name] = facts
    with pytest.raises(ModelError, match="would leave this machine"):
        await reply(model=name)
    assert not scripted_model.prompts


async def test_a_local_server_is_not_reached_through_a_proxy(scripted_model, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://{unused_address()}")
    monkeypatch.setenv("no_proxy", "")
    scripted_model.script("Hi")
    assert await reply() == "Hi"


async def test_a_host_that_means_listen_everywhere_is_reached_on_loopback(scripted_model):
    async with ollama_server.OllamaServer(f"0.0.0.0:{scripted_model.server_port}") as server:
        assert str(server) == scripted_model.host


async def test_auto_takes_the_best_local_chat_model_that_fits(scripted_model, monkeypatch):
    monkeypatch.setattr(choice, "_memory", lambda: 16e9)
    tools = ["completion", "tools"]
    scripted_model.installed = {
        "embedder": {"capabilities": ["embedding"], "size": 9 * 10**9},
        "remote": {"capabilities": tools, "size": 9 * 10**9, "remote_host": "https://x.invalid"},
        "huge": {"capabilities": tools, "size": 40 * 10**9},
        "plain": {"capabilities": ["completion"], "size": 8 * 10**9},
        "best": {"capabilities": tools, "size": 5 * 10**9},
        "small": {"capabilities": tools, "size": 2 * 10**9},
    }
    scripted_model.script("Hi")
    await reply(model="auto")
    assert scripted_model.requests[0]["model"] == "best"


async def test_without_ollama_the_error_says_where_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ModelError, match=r"not installed.*ollama\.com/download"):
        await reply(ollama_host=unused_address())


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in program is a shell script.")
async def test_an_ollama_that_cannot_start_is_quoted(monkeypatch, tmp_path):
    program = tmp_path / "ollama"
    program.write_text("#!/bin/sh\necho 'Error: the disk is full' >&2\nexit 1\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ModelError, match="the disk is full"):
        await reply(ollama_host=unused_address())


async def test_a_malformed_host_names_the_setting():
    with pytest.raises(ModelError, match="ollama_host"):
        await reply(ollama_host="127.0.0.1:port")


async def test_a_server_that_listens_long_before_it_answers_is_waited_for(scripted_model, monkeypatch):
    monkeypatch.setattr(ollama_server, "PROBE_SECONDS", 0.5)
    answer = scripted_model.answer
    monkeypatch.setattr(scripted_model, "answer", lambda *request: time.sleep(1) or answer(*request))
    async with ollama_server.OllamaServer(scripted_model.host) as server:
        await server.ensure_running()
    monkeypatch.setattr(ollama_server, "STARTUP_SECONDS", 0.1)
    with pytest.raises(ModelError, match="did not start"):
        await reply()


async def test_an_mlx_model_is_a_last_choice_and_is_told_its_schema(scripted_model):
    mlx = {"capabilities": ["completion", "tools"], "details": {"format": "safetensors"}, "size": 9}
    scripted_model.installed["big-mlx"] = mlx
    scripted_model.script("{}", "{}")
    for name in ("auto", "big-mlx"):
        async with connected(Settings().model_copy(update={"model": name})) as model:
            await model.reply([Message("user", "Hello")], {"required": ["answer"]})
    assert [request["model"] for request in scripted_model.requests] == ["scripted", "big-mlx"]
    assert ['"answer"' in prompt for prompt in scripted_model.prompts] == [False, True]


@pytest.mark.parametrize(("text_tokens", "widths"), [(100, range(1920, 1921)), (2700, range(900, 1100))])
async def test_a_screenshot_takes_only_the_room_that_the_text_leaves(scripted_model, text_tokens, widths):
    Image.new("RGB", (1920, 1080)).save(png := BytesIO(), "PNG")
    scripted_model.script("Hi")
    async with connected(Settings()) as model:
        await model.reply([Message("user", "ab " * text_tokens, (png.getvalue(),))])
    sent = Image.open(BytesIO(base64.b64decode(scripted_model.requests[0]["messages"][0]["images"][0])))
    assert sent.width in widths
    assert text_tokens + sent.width * sent.height / 32**2 + 768 <= 4096
