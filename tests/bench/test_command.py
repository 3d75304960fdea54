import json
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support.judgement import GIVE_UP
from tests.support.manual import examples
from tests.support.terminal import terminal

pytestmark = pytest.mark.slow
PLAIN = ("--model", "none", "--headless")


def test_the_manuals_example(command, tmp_path, home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tasks.json").write_text(examples("benchmarks.md", "Scoring models", "json")[0])
    done = command(*shlex.split(examples("benchmarks.md", "Scoring models", "sh")[0])[1:])
    assert done.returncode == 0
    assert "Passed 1 of 1 (100%), 1 not judged" in done.stdout
    assert "[2/2] not judged" in done.stderr
    assert json.loads((home / "bench/first/results.json").read_text())["format"] == 1
    assert "data:image/jpeg" in (home / "bench/first/report.html").read_text(encoding="utf-8")


def test_a_stopped_run_resumes_where_it_was(command, task_file, site):
    file = task_file(*({"start_url": site.page("<p>Hello</p>", f"/start{number}")} for number in (1, 2, 3)))
    arguments = ("bench", str(file), *PLAIN, "--id", "long", "--from", "2")
    with subprocess.Popen(
        [sys.executable, "-m", "assistant", *arguments, "--wait", "600"], stderr=subprocess.PIPE, text=True
    ) as run:
        next(line for line in run.stderr if line.startswith("[1/2]"))
        run.send_signal(signal.SIGTERM)
        assert "--id long" in run.stderr.read()
    assert run.returncode == 130
    results = json.loads(command(*arguments, "--json").stdout)
    assert [task["number"] for task in results["tasks"]] == [2, 3]
    assert [arrival.path for arrival in site.received("/start")] == ["/start2", "/start3"]


def test_reviews_are_declined_unless_allowed_and_paying_never_is(command, task_file, site):
    form = '<form method="post" action="/send-{0}"><button>{0}</button></form>'
    file = task_file(
        *({"start_url": site.page(form.format(word)), "intent": f"Click {word}"} for word in ("Send", "Pay"))
    )
    command("bench", str(file), *PLAIN, "--to", "1")
    assert site.received() == []
    command("bench", str(file), *PLAIN, "--approve", "always")
    assert [arrival.path for arrival in site.received()] == ["/send-Send"]


def test_setup_tries_the_model_only_when_a_person_agrees(command, scripted_model, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    assert "assistant bench --to 5" in command("setup", "--yes").stderr
    assert scripted_model.requests == scripted_model.questions == []

    scripted_model.script(*[GIVE_UP] * 100)
    with terminal("setup") as shown:
        shown.until_seen("[Y/n]")
        if "practice tasks?" not in shown.sees:  # It offers the voice model first, where that is missing.
            shown.press("n\r")
            shown.until_seen("practice tasks?")
        shown.press("y\r")
        shown.until_seen("Report:")
        assert "Passed 4 of 5 (80%). Median" in shown.sees  # Only the form's question needs judgement.
    scripted_model.unused.clear()
    assert scripted_model.questions
