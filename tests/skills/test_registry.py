"""Help, docs and added skills all go through the one registry."""

import os
import subprocess
import sys

import pytest

from tests.support.judgement import answer, moves
from tests.support.manual import examples

(EXAMPLE,) = examples("python.md", "Adding a skill", "python")


@pytest.fixture
def with_package(tmp_path):
    """Run `assistant` with a package of skills installed."""

    def run(source, *arguments):
        (info := tmp_path / "my_skills-1.0.dist-info").mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: my-skills\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text("[assistant.skills]\nwords = my_skills\n")
        (tmp_path / "my_skills.py").write_text(source)
        command, environment = [sys.executable, "-m", "assistant", *arguments], {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
        return done.stdout + done.stderr

    return run


def test_an_added_skill_is_listed_beside_the_built_in_ones(with_package):
    output = with_package(EXAMPLE, "skills")
    assert "count_words: Count the words on the page." in output
    assert "close tab WHICH" in output


@pytest.mark.slow
def test_a_model_can_use_the_manuals_example(with_package, scripted_model, site):
    scripted_model.script(moves({"action": "count_words"}), answer("one two three"))
    output = with_package(
        EXAMPLE, "run", "How many words, by your count?", "--url", site.page("one two three"), "--headless"
    )
    assert "There are 3 words." in output


def test_a_package_that_takes_a_built_in_name_is_named_in_the_error(with_package):
    output = with_package(EXAMPLE.replace("count_words", "click"), "skills")
    assert "my_skills cannot be loaded: there is already a skill named click" in output
    assert "Traceback" not in output
