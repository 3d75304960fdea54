import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from assistant.settings import Settings

ROOT = Path(__file__).parents[2]


def test_the_version_is_printed(command):
    assert re.fullmatch(r"assistant \d+\.\d+\.\d+\n", command("--version").stdout)


@pytest.mark.parametrize("arguments", [["doctr"], ["doctr", "--json"], ["--profile", "work", "doctor"]])
def test_a_mistyped_or_misplaced_command_does_not_become_a_task(command, arguments):
    done = command(*arguments)
    assert done.returncode == 2
    assert "doctor" in done.stderr


@pytest.mark.parametrize("arguments", [[], ["go to example.test"], ["--headless", "read this page"], ["demo"]])
def test_the_chat_without_a_terminal_points_to_run(command, arguments):
    done = command(*arguments)
    assert done.returncode == 1
    assert "assistant run" in done.stderr


def loaded_by(*arguments):
    probe = "import atexit, sys, assistant.cli; atexit.register(lambda: print(*sys.modules)); assistant.cli.main()"
    return set(subprocess.check_output([sys.executable, "-c", probe, *arguments], text=True).split())


def test_listing_the_commands_loads_nothing_heavy():
    loaded = loaded_by("--help")
    assert "assistant.cli.routine" in loaded
    assert not {"chromadb", "torch", "onnxruntime", "playwright", "textual", "ollama"} & loaded


def test_a_command_does_not_wait_for_the_others_to_load():
    loaded = loaded_by("chat", "--help")
    assert "assistant.cli.chat" in loaded
    assert not {"assistant.cli.memory", "assistant.cli.run", "assistant.settings"} & loaded


def test_doctor_names_what_is_missing_and_what_is_well(command, no_ollama):
    done = command("doctor", "--json")
    findings = {finding["part"]: finding for finding in json.loads(done.stdout)}
    assert done.returncode == 1
    assert findings["Browser"]["ok"]
    assert not findings["Chat model"]["ok"]
    assert "ollama.com/download" in findings["Chat model"]["remedy"]


def test_setup_pulls_a_model_only_with_consent(command, scripted_model, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    assert "ollama pull new:1b" in command("setup", "--model", "new:1b").stderr
    assert "new:1b" not in scripted_model.installed

    assert "Chat model: new:1b" in command("setup", "--model", "new:1b", "--yes").stdout
    assert "new:1b" in scripted_model.installed


def test_every_setting_is_documented():
    manual = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"| `{name}` |" not in manual] == []


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["dev"]
    names = {re.match(r"[\w-]+", line)[0].lower().replace("_", "-") for line in wanted}
    pinned = re.findall(r"^[\w-]+(?===)", (ROOT / "requirements.txt").read_text(encoding="utf-8"), re.MULTILINE)
    assert names <= set(pinned), "Run scripts/pin."
