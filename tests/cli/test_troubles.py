"""Each common trouble gives its cause and the next step. `command` itself fails on a traceback."""

import asyncio
import json
import re

import pytest

from assistant import Assistant
from assistant.browser.executable import find_browser
from assistant.paths import Profile
from assistant.settings import Settings
from tests.support.ollama import unused_address


@pytest.fixture
def failure(command):
    """Run a task that must fail, and give what the user reads."""

    def run(*arguments):
        done = command("run", *arguments, "--headless")
        assert done.returncode == 1
        return done.output

    return run


@pytest.mark.parametrize("arguments", [[], ["run", "go back"], ["setup"], ["doctor"]])
def test_a_typo_in_the_config_is_named_with_its_correction(command, arguments):
    config = Profile.open().config
    config.write_text('modle = "none"\n')
    done = command(*arguments)
    assert done.returncode == 1
    assert f"{config} has an unknown setting, 'modle'" in done.output
    assert "Did you mean 'model'?" in done.output


def test_json_is_still_one_object_when_the_task_cannot_start(command):
    Profile.open().config.write_text("model = \n")
    result = json.loads(command("run", "go back", "--json").stdout)
    assert (result["status"], result["model_calls"]) == ("failed", 0)
    assert "not valid TOML" in result["answer"]


def test_no_browser(failure, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    if find_browser(Settings()):
        pytest.skip("This machine has a browser in a fixed place, which cannot be hidden.")
    message = failure(f"go to http://{unused_address()}", "--model", "none")
    assert "No Chrome, Chromium or Edge was found" in message
    assert "assistant setup" in message


def test_no_ollama(failure, no_ollama):
    message = failure("Work out which of my books is the best present")
    assert "Ollama is not installed" in message
    assert "ollama.com/download" in message


@pytest.mark.slow
async def test_a_browser_profile_in_use(failure, practice):
    async with Assistant.open(headless=True, model="none") as first:
        assert (await first.run(f"go to {practice.url}")).status == "done"
        message = await asyncio.to_thread(failure, f"go to {practice.url}", "--model", "none")
        assert (await first.run(f"go to {practice.url}")).status == "done"
    assert re.search("in use|using", message)
    assert "--profile" in message


@pytest.mark.slow
def test_an_address_where_nothing_answers(failure):
    address = unused_address()
    message = failure(f"go to http://{address}/", "--model", "none")
    assert "127.0.0.1" in message
    assert "Check" in message


@pytest.mark.slow
def test_an_address_that_is_malformed(failure):
    message = failure("Fill in this form", "--url", "http://[oops", "--model", "none")
    assert "[oops" in message
    assert "address" in message
