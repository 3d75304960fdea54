"""Completion and `--version`, as a shell meets them."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import version

import pytest

from assistant.paths import Profile
from tests.support.terminal import terminal


def assistant(*arguments, **variables):
    command = [sys.executable, "-m", "assistant", *arguments]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, encoding="utf-8", check=True).stdout


def test_the_version_is_the_installed_one():
    assert assistant("--version") == f"assistant {version('private-web-assistant')}\n"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bash"), reason="There is no bash.")
def test_tab_completes_commands_flags_choices_names_and_files_in_bash(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "preferences.txt").touch()
    routines = Profile.open("marisol").routines
    routines.mkdir(exist_ok=True)
    (routines / "pay-rent.toml").touch()
    with terminal(program=["bash", "--norc"]) as shell:
        try:
            shell.press("assistant --install-completion && . ~/.bashrc && echo $((6 * 7)) ready\r")
            shell.until_seen("42 ready")
            for typed, completed in [
                ("mem\tim\tpref\t", "memory import preferences.txt"),
                ("run --appr\tne\t", "run --approve never"),
                ("--headl\t--priv\t", "--headless --private"),
                ("'go to example.org' --prof\t", "'go to example.org' --profile"),
                ("--profile mar\t", "--profile marisol"),
                ("profile delete mar\t", "profile delete marisol"),
                ("routine run --profile marisol pay\t", "routine run --profile marisol pay-rent"),
            ]:
                shell.press(f"\x15assistant {typed}")
                shell.until_seen(f"assistant {completed}")
        finally:
            shell.process.kill()  # An interactive shell ignores a polite request.


@pytest.mark.parametrize("shell", ["zsh", "fish", "powershell"])
def test_other_shells_are_offered_commands_with_their_help(shell):
    offered = assistant(
        _ASSISTANT_COMPLETE=f"complete_{shell}",
        _TYPER_COMPLETE_ARGS="assistant dem",
        _TYPER_COMPLETE_WORD_TO_COMPLETE="dem",
        _TYPER_COMPLETE_FISH_ACTION="get-args",
    )
    assert "demo" in offered
    assert "Chat on the practice sites" in offered
    assert "doctor" not in offered


def test_a_command_loads_no_other_command():
    program = (
        "import sys; from assistant.cli.app import app, COMMANDS\n"
        "app(['profile', 'list'], standalone_mode=False)\n"
        "print([name for name, place in COMMANDS.items() if place.partition(':')[0] in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "['profile']"
