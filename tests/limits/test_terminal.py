"""What a page, a site's guide or a file says cannot steer the terminal."""

import json
import subprocess
import sys

import pytest

from assistant.paths import Profile
from assistant.text import printable
from tests.limits.samples import GUIDE, ROUTINE, place_for

STEERING = "Zed\x1b]0;title\x07\x9b2J\u202eend"
ESCAPED = json.dumps(STEERING).strip('"')


def output_of(*arguments):
    command = [sys.executable, "-X", "utf8", "-m", "assistant", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8").stdout


@pytest.mark.parametrize(
    "command",
    [
        "routine list",
        "routine show trip",
        "routine export trip",
        "guide validate GUIDE",
        "bench TASKS",
        "profile restore ABSENT",
        pytest.param("run --headless --model none --url PAGE READ", marks=pytest.mark.slow),
    ],
)
def test_a_command_prints_it_as_text(command, tmp_path, site):
    routine = ROUTINE.replace("Zoë", ESCAPED).replace("Town", ESCAPED)
    place_for("trip.toml", Profile.open().routines).write_text(routine, encoding="utf-8")
    (guide := tmp_path / "agents.json").write_text(json.dumps(GUIDE | {"pages": {STEERING: {}}}))
    (tasks := tmp_path / "tasks.json").write_text(json.dumps({"task_id": STEERING}))
    page = site.page(f"<title>{STEERING}</title><p>{STEERING}</p>")
    given = {"GUIDE": guide, "TASKS": tasks, "ABSENT": STEERING, "PAGE": page, "READ": "read the page"}
    printed = output_of(*(given.get(word, word) for word in command.split()))
    assert "Zed" in printed
    assert printable(printed) == printed
