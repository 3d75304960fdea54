import os
import signal
from pathlib import Path

import pytest

pytest_plugins = [
    "tests.support.web",  # First, since others import it.
    "tests.support.keyring",
    "tests.support.desktop",
    "tests.support.ollama",
    "tests.support.scripted",
    "tests.support.logins",
    "tests.support.practice",
    "tests.support.stores",
    "tests.support.voice",
]
SLOW_FIXTURES = {"site", "practice", "command", "server", "agent", "ollama", "real_keyring"}

# A shell starts background jobs with Ctrl+C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Every browser comes with a driver, which Node would otherwise compile anew.
os.environ.setdefault("NODE_COMPILE_CACHE", str(Path(__file__).parents[1] / ".tools" / "node-cache"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a home of its own, so that none can touch a real profile."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ASSISTANT_HOME", str(folder))
    return folder


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that needs a site to browse, or another program running, is slow without having to say so."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
