"""A mistyped ASSISTANT_* variable does not pass in silence."""

import json

import pytest

from assistant.upkeep.variables import Stray, stray_variables
from tests.ui.driving import chatting


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ASSISTANT_MODLE", "ASSISTANT_MODEL"),
        ("ASSISTANT_VISION_MODEL", "ASSISTANT_VISION__MODEL"),
        ("ASSISTANT_HOST", "ASSISTANT_OLLAMA_HOST"),
        ("ASSISTANT_APIKEY", "ASSISTANT_API_KEY"),
        ("ASSISTANT_ID", None),
    ],
)
def test_the_nearest_real_name_is_given(monkeypatch, typed, meant):
    monkeypatch.setenv(typed, "1")
    assert stray_variables() == [Stray(typed, meant)]


def test_real_names_are_left_in_peace(monkeypatch):
    for name in ("ASSISTANT_TOKEN", "ASSISTANT_VISION_API_KEY", "ASSISTANT_PLANNER__MODEL", "assistant_max_steps"):
        monkeypatch.setenv(name, "1")
    assert stray_variables() == []


def test_doctor_names_it_without_its_value(command, home, monkeypatch):
    home.write_text("a file, so that the slow checks are not reached")
    monkeypatch.setenv("ASSISTANT_API_KYE", "not-to-be-shown")
    done = command("doctor", "--json")
    first = json.loads(done.stdout)[0]
    assert (first["part"], first["ok"], first["remedy"]) == ("Variables", True, "Did you mean ASSISTANT_API_KEY?")
    assert "not-to-be-shown" not in done.output


def test_a_task_still_runs_and_its_output_stays_clean(command, monkeypatch):
    monkeypatch.setenv("ASSISTANT_HEADLES", "1")
    done = command("run", "help", "--json", "--model", "none")
    assert json.loads(done.stdout)["status"] == "done"
    assert "Did you mean ASSISTANT_HEADLESS?" in done.stderr


async def test_the_chat_says_so_as_it_opens(monkeypatch):
    monkeypatch.setenv("ASSISTANT_HEADLES", "1")
    async with chatting() as user:
        await user.until_seen("ASSISTANT_HEADLESS?")
