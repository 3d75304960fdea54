"""`--offline`, and models that come from a folder."""

import json
import shutil

import pytest

from assistant import Assistant
from assistant.errors import ModelError
from assistant.models import hub
from assistant.models.embeddings import DEFAULT_MODEL, Embedder
from assistant.models.reranker import Reranker
from assistant.paths import Profile
from assistant.settings import RERANKER
from tests.support.inside import parts_in
from tests.ui.driving import chatting


def copy_of(model, folder):
    return str(shutil.copytree(hub.local_folder(model, ["config.json"]), folder))


@pytest.mark.parametrize("name", ["chat", "demo", "run", "serve", "mcp", "bench", "setup", "doctor"])
def test_every_command_that_can_reach_a_model_takes_the_flag(command, name):
    assert command(name, "--offline", "--help").returncode == 0


def test_a_remote_model_is_refused_even_though_the_settings_allow_it(command, scripted_model):
    Profile.open().config.write_text("allow_remote_models = true\n")
    scripted_model.installed["large:cloud"] = {}
    result = json.loads(command("run", "Tell me a joke", "--model", "large:cloud", "--offline", "--json").stdout)
    assert (result["status"], result["model_calls"]) == ("failed", 0)
    assert "leave out --offline" in result["answer"]


def test_setup_fetches_nothing_and_says_what_is_missing(command, scripted_model, monkeypatch):
    monkeypatch.setenv("ASSISTANT_RERANKER_MODEL", "nobody/not-fetched")
    monkeypatch.setenv("HF_ENDPOINT", f"http://{scripted_model.host}")
    done = command("setup", "--model", "new:1b", "--yes", "--offline")
    assert done.returncode == 1
    assert "Offline, the models that search your memory cannot be fetched" in done.stderr
    assert "Offline, the model new:1b cannot be fetched" in done.stderr
    assert "new:1b" not in scripted_model.installed


def test_setup_pulls_the_model_of_every_role(command, scripted_model):
    Profile.open().config.write_text('[navigator]\nmodel = "quick:1b"\n[vision]\nmodel = "seeing:1b"\n')
    command("setup", "--model", "main:1b", "--yes")
    assert {"main:1b", "quick:1b", "seeing:1b"} <= set(scripted_model.installed)


async def test_the_chat_does_not_pull_under_the_setting(scripted_model):
    Profile.open().config.write_text("offline = true\n")
    async with chatting() as user:
        await user.send("/models")
        await user.until(lambda: len(user.app.screen_stack) > 1)
        await user.until_seen("Pull")
        await user.press("p")
        await user.until_seen("cannot be fetched")


@pytest.mark.slow
async def test_the_memory_models_work_from_folders_with_no_cache(tmp_path, monkeypatch):
    Embedder().fetch()
    Reranker().fetch()
    monkeypatch.setenv("ASSISTANT_EMBEDDING_MODEL", copy_of(DEFAULT_MODEL, tmp_path / "embedder"))
    monkeypatch.setenv("ASSISTANT_RERANKER_MODEL", copy_of(RERANKER, tmp_path / "reranker"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "empty"))
    assert not (Embedder().available or Reranker().available)
    async with Assistant.open(model="none") as me:
        for fact in ("I prefer aisle seats", "My dog is called Biscuit"):
            await me.memory.remember(fact)
        assert "Biscuit" in (await me.memory.search("pet", limit=1))[0].text
        window, dog = parts_in(me).reranker.score("Where do I sit?", ["I sit by the window.", "The dog barks."])
        assert window > dog


def test_a_folder_that_lacks_a_file_is_not_looked_for_on_the_hub(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(ModelError, match=r"that folder has no model\.safetensors, tokenizer_config\.json"):
        Reranker(str(tmp_path)).fetch()
