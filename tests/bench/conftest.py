import json

import pytest

from assistant.bench.results import folder_of
from assistant.bench.runner import Run
from assistant.bench.task_file import read_task_file
from assistant.paths import Profile
from assistant.settings import Settings
from tests.cli.conftest import command

__all__ = ["command"]


@pytest.fixture
def task_file(tmp_path):
    def write(*tasks):
        """Each gets a task_id, and whatever else it lacks."""
        usual = {"start_url": "about:blank", "intent": "Scroll down", "eval": {"eval_types": ["manual"]}}
        file = tmp_path / "tasks.json"
        file.write_text(json.dumps([{"task_id": id} | usual | task for id, task in enumerate(tasks)]))
        return file

    return write


@pytest.fixture
def run_of():
    async def run(file, model="none", **options):
        profile = Profile.open()
        settings = Settings.load(profile, model=model, headless=True)
        suite = read_task_file(file)
        return await Run(
            suite=suite, profile=profile, settings=settings, folder=folder_of("test"), tell=print, **options
        ).carry_out()

    return run
