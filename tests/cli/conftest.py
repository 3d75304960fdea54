import os
import shutil
import subprocess
import sys

import pytest

from assistant.browser.executable import find_browser
from assistant.settings import Settings
from tests.support.ollama import unused_address


@pytest.fixture
def command():
    """Run `assistant` as a script would, with no terminal."""

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "assistant", *arguments], stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        done.output = done.stdout + done.stderr
        assert "Traceback" not in done.output
        return done

    return run


@pytest.fixture
def no_ollama(monkeypatch):
    """A machine without Ollama that still has its browser."""
    monkeypatch.setenv("ASSISTANT_BROWSER_EXECUTABLE", str(find_browser(Settings())))
    monkeypatch.setenv("ASSISTANT_OLLAMA_HOST", unused_address())
    monkeypatch.setenv("ASSISTANT_MODEL", "auto")
    folders = os.environ["PATH"].split(os.pathsep)
    monkeypatch.setenv("PATH", os.pathsep.join(path for path in folders if not shutil.which("ollama", path=path)))
