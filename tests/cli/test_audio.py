"""`assistant run --audio`."""

import json
import re

import pytest

from tests.support.voice import ESPEAK_RATE, spoken

soundfile = pytest.importorskip("soundfile")


@pytest.mark.slow
def test_a_spoken_task_is_printed_and_done(command, transcriber, tmp_path):
    soundfile.write(path := tmp_path / "request.wav", spoken("Remember that I like green tea."), ESPEAK_RATE)
    done = command("run", "--audio", str(path), "--model", "none", "--json")
    assert re.search("heard: remember.*green tea", done.stderr.lower())
    result = json.loads(done.stdout)
    assert result["status"] == "done"
    assert "green tea" in result["answer"].lower()


@pytest.mark.parametrize("arguments", [[], ["go back", "--audio", "a.wav"], ["--no-plan", "--audio", "a.wav"]])
def test_run_takes_a_task_or_a_recording_but_not_both(command, arguments):
    done = command("run", *arguments)
    assert done.returncode == 2
    assert "TASK" in done.stderr


def test_doctor_says_when_the_voice_model_is_missing(command, monkeypatch, tmp_path):
    monkeypatch.setenv("ASSISTANT_VOICE_MODEL", str(tmp_path))
    findings = json.loads(command("doctor", "--model", "none", "--json").stdout)
    (voice,) = (finding for finding in findings if finding["part"] == "Voice")
    assert not voice["ok"]
    assert "assistant setup" in voice["remedy"]
